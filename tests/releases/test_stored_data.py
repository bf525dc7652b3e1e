"""What a release stored opens whole: its backup, its home, its packs and its saved demand."""

import csv
import hashlib
import io
import json
import shlex
import zipfile

import pytest

from tests.releases.outputs import answer, contents, printed
from tests.releases.recorded import Home, assert_kept, every_release, facts_in, stored_by, unpack
from tests.support.commands import command
from tests.support.neo4j import throwaway_home

pytestmark = every_release

# Of what the examples alone state, since a later starter set or loader may add to the rest.
COUNTS = """
    RETURN COUNT { (:Dataset) }, COUNT { (:Quote) }, COUNT { (:Quote)-->() }, COUNT { (:Team)--() },
    COUNT { (b:Benchmark) WHERE NOT 'starter' IN b.datasets },
    COUNT { (b:Benchmark)-[:RAN_ON|ON_SYSTEM|IN_COHORT]->() WHERE NOT 'starter' IN b.datasets },
    COUNT { (s:Source {kind: 'file'}) }
"""
OTHERS_RUNS = "MATCH (b:Benchmark) WHERE NOT 'starter' IN b.datasets RETURN b.id, b.result ORDER BY b.id"


def assert_whole(graph, release):
    for asked in stored_by(release)["answers"]:
        assert answer(graph, asked["command"], asked["query"]) == asked["answer"], asked["query"]
    held = set(contents(graph))
    # Release 1 said that a run used every engine that its system had installed.
    corrected = {each.replace(" HAD_INSTALLED ", " USED_ENGINE ") for each in held}
    assert_kept(facts_in(release / "contents.txt.xz"), held | corrected)


def test_its_backup_restores_and_the_same_files_replace_what_it_holds(release, place, graph):
    printed(graph, "restore", release / "backup.jsonl.gz")
    assert_whole(graph, release)
    restored, others_runs = (answer(graph, "cypher", each) for each in (COUNTS, OTHERS_RUNS))

    # The starter set is not the same files: each release has its own.
    loads = {line: name for line, name in stored_by(release)["loads"].items() if line != "starter"}
    for line, name in loads.items():
        # The files lie elsewhere now, so their data sets have to be named.
        printed(graph, "load", *shlex.split(line), "--dataset", name)
    assert_whole(graph, release)
    assert answer(graph, "cypher", COUNTS) == restored

    printed(graph, "load", "starter")
    assert answer(graph, "cypher", OTHERS_RUNS) == others_runs


@pytest.mark.parametrize(
    ("path", "stem", "releases"),
    [
        ("examples/records/lab.yaml", "lab", []),
        ("examples/records/summary.csv", "summary-v99.0", ["v99.0"]),
        ("examples/procurement", "procurement", []),
    ],
)
def test_a_file_keeps_the_name_of_its_data_set(release, place, graph, path, stem, releases):
    def name_at(folder):
        digest = hashlib.sha256("\x1f".join([f"{folder}/{path}", *releases]).encode())
        return f"{stem}-{digest.hexdigest()[:8]}"

    stored = stored_by(release)
    assert stored["loads"][path] == name_at(stored["place"])
    assert json.loads(printed(graph, "load", path, "--json"))["datasets"][0]["name"] == name_at(place)


def test_its_home_opens_whole(release, starts_neo4j):
    with throwaway_home() as path:
        unpack(release / "home.tar.xz", path)
        password = (path / "neo4j/password").read_text()
        assert_whole(Home(path), release)
        assert (path / "neo4j/password").read_text() == password


def verify(pack, tree):
    outcome = command("pack", "--verify", pack, "--tree", tree, "--json", environment={})
    assert outcome.stdout, outcome.stderr
    return json.loads(outcome.stdout)


def test_its_packs_verify(release, place):
    for name, pack in stored_by(release)["packs"].items():
        outcome, then = verify(release / name, pack["tree"]), pack["outcome"]
        assert outcome["changed"] == [], name
        assert outcome["answered_otherwise"] == [], name
        for count in ("pack_files", "sources", "recomputed", "read_again"):
            assert outcome[count] >= then[count], f"{name}: {outcome}"


def test_its_pack_still_notices_a_changed_source(release, place):
    summary = place / "examples/procurement/summary.csv"
    summary.write_text(summary.read_text().replace("24000", "25000"))
    assert "summary.csv" in " ".join(verify(release / "shortlist.zip", summary.parent)["changed"])


def test_its_saved_demand_is_planned_packed_and_held_against_a_pilot(release, place, graph):
    if not (release / "demand.json").exists():
        pytest.skip("This release had no plans.")

    def fleets(table):
        rows = (row for row in csv.DictReader(io.StringIO(table)) if row["outcome"] != "not compared")
        return [(row["benchmark"], row["device_count"]) for row in rows]

    printed(graph, "restore", release / "backup.jsonl.gz")
    then = fleets(zipfile.Path(release / "plan.zip", "tables/plan.csv").read_text())
    assert fleets(printed(graph, "plan", "--file", "demand.json", "--format", "csv")) == then
    printed(graph, "pack", "--plan", "demand.json", "--output", "memo.zip")
    assert fleets(zipfile.Path("memo.zip", "tables/plan.csv").read_text()) == then
    # The pilot is of another model.
    judged = graph.command("accept-pilot", "trial", "--plan", "demand.json")
    assert (judged.returncode, "FAIL" in judged.stdout) == (3, True)
