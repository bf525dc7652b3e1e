"""The secrets and the false dates that release 2 stored are gone once the graph is opened.

Release 2 wrote the backup. It had loaded `ADDRESSES` from a server that said Last-Modified, a third address
as `mine` with --edition, a fourth that was unloaded, and as `table` a file in the user's own repository.
"""

import json
import zlib
from pathlib import Path

import msgspec
import pytest

from graph.store.migrations import m003_addresses_and_editions as m003
from loaders.reading.stamps import Stamp
from service.features.backups import use_case as backups
from service.runtime import open_graph
from tests.graph.store.test_new_editions import quote
from tests.support.records import RUN, benchmark, record, summary_row, written
from tests.support.serving_files import vllm_result, write_json

BACKUP = Path(__file__).with_name("fixtures") / "addresses_of_release_2.jsonl.gz"
ADDRESSES = {
    "http://files.example/s/hunter2a1b2c3d4e5f6": [summary_row()],
    "http://files.example/hunter2/lab.json?sas=hunter2x&token=hunter2y": [
        record("source", "a"),
        benchmark("a"),
    ],
}
NAMES = ["download-v5.1-cd0d057f", "lab-f0e8f9dd", "mine", "table"]
DATASETS = "{ datasets { name location edition reloadReasons reloadCommand } }"


async def all_text(graph):
    values = (
        zlib.decompress(value) if isinstance(value, bytes) else value
        for (each,) in await graph.database.read("MATCH (n) RETURN properties(n)")
        for value in each.values()
    )
    return str(list(values))


async def test_its_backup_restores_clean_and_each_address_replaces_its_data_set(graph, monkeypatch):
    assert graph.command("restore", BACKUP).returncode == 0
    text = await all_text(graph)
    assert "hunter2" not in text and "edition 2026-12-25" not in text
    found = (await graph.query(DATASETS))["datasets"]
    assert [each["name"] for each in found] == NAMES
    assert found[1]["location"].startswith("http://files.example/.../lab.json#")
    assert [each["edition"] for each in found] == [None, None, "2026-06-01T00:00:00+00:00", None]
    assert "2026-12-25" in found[3]["reloadReasons"][-1] and "table.json" in found[3]["reloadCommand"]
    run = await graph.benchmark(RUN, "result { value evidence { source { url } } }")
    assert run["result"] == {
        "value": 21000,
        "evidence": [{"source": {"url": "http://files.example/.../mine.json"}}],
    }
    noted = "MATCH (:Note)-[:ABOUT]->(s:Source) RETURN s.path, s.url, s.gone"
    assert await graph.cypher(noted) == [["download", "http://files.example/.../download", None]]

    def download(url, path, advance, known):
        path.write_text(json.dumps(ADDRESSES[address]))
        return Stamp()

    monkeypatch.setattr("loaders.reading.downloads.download", download)
    for renewed in (False, True):
        for address in ADDRESSES:
            typed = address.replace("2a1", "3a1").replace("2x", "3x") if renewed else address
            (loaded,) = (await graph.load(typed)).datasets
            assert loaded.name in NAMES and loaded.change.added == loaded.change.removed == 0
    found = (await graph.query(DATASETS))["datasets"]
    assert [(each["name"], each["reloadReasons"]) for each in found[:2]] == [(each, []) for each in NAMES[:2]]
    assert await graph.cypher(noted) == [["download", "http://files.example/.../download", None]]


async def test_an_address_in_a_pilots_row_is_cut_down_as_a_load_would(graph, tmp_path, monkeypatch):
    file = write_json(tmp_path / "result.json", vllm_result(base_url="https://lab.example/hunter2/v1"))
    flags = ["--accelerator", "nvidia-h200-sxm", "--devices", "1", "--engine", "vllm"]
    with monkeypatch.context() as patched:
        patched.setattr("loaders.pilot.results.cited_in", str)
        graph.command("load", file, *flags)
    assert "hunter2" in await all_text(graph)
    await graph.database.write("MATCH (m:Meta {id: 'meta/graph'}) SET m.format_version = 2")
    async with open_graph(graph.address):
        assert "hunter2" not in await all_text(graph)
    assert "0 added, 0 changed, 0 removed" in graph.command("load", file, *flags).stdout


def as_logged(field):
    """Release 2 cut a long value at its end."""
    values = (field.before, field.after)
    return " -> ".join(f"{each:,.0f}" if isinstance(each, float) else f"{each[:57]}..." for each in values)


async def test_the_log_of_a_quote_that_was_loaded_twice_is_cleaned(graph, tmp_path, monkeypatch):
    # As release 2 named the file of an address, and logged it.
    secret = "hunter2" * 7
    with monkeypatch.context() as patched:
        patched.setattr("graph.projection.cited_files.without_places", dict)
        patched.setattr("graph.model.changes.FieldChange.__str__", as_logged)
        for value in (0, 1):
            await graph.load(written(tmp_path / f"{secret}.json", quote(0, value)))
    as_downloaded = """
        MATCH (d:Dataset), (m:Meta {id: 'meta/graph'}) SET d.location = $address, m.format_version = 2
    """
    await graph.database.write(as_downloaded, address=f"http://files.example/{secret}.json")
    log = "MATCH (c:LoadChange {kind: 'CHANGED'}) RETURN c.summaries, c.fields_json"
    assert "hunter2" in str(await graph.cypher(log))
    async with open_graph(graph.address):
        cleaned = str(await graph.cypher(log))
    assert "hunter2" not in cleaned and "300,000 -> 300,001" in cleaned


async def test_a_migration_that_is_cut_short_goes_on_with_a_load_that_was_staged(graph, monkeypatch):
    async def cut_short(*arguments):
        raise RuntimeError

    with monkeypatch.context() as patched:
        patched.setattr(m003, "_finish", cut_short)
        with pytest.raises(RuntimeError):
            await backups.restore(graph.database, BACKUP, backups.check(BACKUP)[0], replace=True)
    # As if the statement of the first address's file were still to be applied.
    source = "MATCH (s:Statement) WHERE s.subject STARTS WITH 'sources/files/hunter2'"
    [[subject, name, *edit]] = await graph.database.read(
        f"{source} RETURN s.subject, s.dataset, s.fingerprint, s.body"
    )
    await graph.database.write(
        f"""{source} MATCH (c:Meta {{id: 'meta/commit'}}) DELETE s REMOVE c.restoring
        CREATE (:StagedChunk {{number: 0, body: $body}}), (:Meta {{id: 'meta/rebuild', staged: true}})""",
        body=msgspec.msgpack.encode({subject: {name: edit}}),
    )
    async with open_graph(graph.address):
        assert "hunter2" not in await all_text(graph)
    cited = "MATCH (:Note)-->(s:Source)<-[:CITES]-(b:Benchmark) RETURN s.datasets, b.id"
    assert await graph.cypher(cited) == [[NAMES[:1], RUN]]
