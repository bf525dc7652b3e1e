"""Search, by the words that people type."""

import pytest

from tests.support.data import H200_RECORD, H200_RUN, SUMMARIES, needs_real_data
from tests.support.lookups import found, listed


@pytest.mark.parametrize(
    ("text", "among"),
    [
        (H200_RUN, H200_RUN),
        ("H200 Llama 2 70B", H200_RUN),
        ("H200 25,262.1 tokens/s", H200_RUN),
        ("H200 0.2299", H200_RECORD),
        ("nvidia-h200-sxm", "accelerators/nvidia-h200-sxm"),
    ],
)
async def test_search_takes_what_people_type(dashboard, text, among):
    assert among in [each["id"] for each in (await found(dashboard, text))["nodes"]]


async def test_search_counts_all_and_pages_one_kind(dashboard):
    whole = await found(dashboard, "H200", kind="benchmark")
    first = await found(dashboard, "H200", kind="benchmark", first=5)
    rest = await found(dashboard, "H200", kind="benchmark", after=first["pageInfo"]["endCursor"])
    assert first["nodes"] + rest["nodes"] == whole["nodes"]
    assert first["totalCount"] == len(whole["nodes"]) > 24


@needs_real_data
async def test_real_names_find_their_runs_and_no_others(graphs):
    graph = await graphs.holding(SUMMARIES["v4.1"], SUMMARIES["v5.1"])
    for text, wanted in (
        ("H200 Llama 2 70B", {"model": "llama2-70b", "accelerator": "H200"}),
        ("Llama 3.1 405B", {"model": "llama3.1-405b"}),
        ("GPT-J", {"model": "gptj"}),
    ):
        hits = await found(graph, text, kind="Benchmark")
        assert hits["totalCount"] >= (await listed(graph, wanted))["totalCount"] > 0
        assert {each["benchmark"]["workload"] for each in hits["nodes"]} == {wanted["model"]}
    query = (
        '{ auditCoverage(release: "v5.1") { withRowAndLog summary } discrepancies(release: "v0") { '
        "totalCount } }"
    )
    answer = await graph.query(query)
    assert (
        answer["auditCoverage"]["summary"].startswith("0 of 1,") and not answer["discrepancies"]["totalCount"]
    )
