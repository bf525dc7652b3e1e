"""The log, as the command, the API and the page give it."""

from tests.support.crawl import said, sheet
from tests.support.records import RUN, summary_row, written
from tests.support.servers import client_of

GONE = "closed/Acme/results/Other8/llama2-70b-99.9/Offline"
NAME = "Acme, 8x NVIDIA H200 SXM, llama2-70b-99.9 Offline, MLPerf v5.1 (Other8)"


async def test_a_removed_run_keeps_its_name_and_a_result_its_unit(graph, tmp_path):
    path = tmp_path / "summary.json"
    await graph.load(written(path, summary_row(), summary_row(GONE, Performance_Result=9000)))
    await graph.load(written(path, summary_row(Performance_Result=21000)))

    log = await graph.query("{ changes { nodes { kind name loaded fields { lines } } } }")
    gone = [each["kind"] for each in log["changes"]["nodes"] if each["name"] == NAME and not each["loaded"]]
    assert gone == ["REMOVED", "ADDED"]
    printed = graph.command("changes").stdout
    assert f"({NAME})" in printed and "result 20,000 -> 21,000 tokens/s" in printed
    async with client_of(graph.address) as client:
        page, rows = await said(client, "/changes"), await sheet(client, "/changes", kind="CHANGED")
    assert f"{NAME} removed" in page and "Result: 20,000 → 21,000 tokens/s" in page
    assert (rows[0]["subject"], rows[0]["difference"]) == (RUN, "Result: 20,000 → 21,000 tokens/s")
