"""Adds a toy source and a toy derived figure to a copy of the source, where docs/architecture.md says to."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from unittest.mock import patch

import httpx
import pytest

from tests.support.data import ROOT
from tests.support.servers import serving

ORIGIN = """
    TOY = (
        auto(),
        "A toy.",
        Traits("ToyBench", "toy/NAME", (ProvenanceKind.SUMMARY_ROW, ProvenanceKind.ACCURACY)),
    )
    TOY_SWEEP = (
        auto(),
        "A toy's sweep.",
        Traits("ToySweep", "toy-sweep/NAME", (), sweeps_with="TOY_SWEEP", by_task=True),
    )
"""
LOADER = """
from graph.model.benchmarks import Facts
from graph.model.figures import Citation, reported
from graph.model.ids import Kind
from graph.model.statements import Statement, cites, properties_of
from graph.model.vocabulary import Origin, PowerScope, Precedence, ProvenanceKind
from loaders.readers import Format
from loaders.serving import hardware_links


def read_document(file, entries, batch):
    if "toy" not in entries[0].value:
        return False
    for entry in entries:
        row, citation = entry.value, Citation(batch.source(file), entry.place)
        statement = Statement(
            id=f"toy/{row['toy']}",
            precedence=Precedence.PUBLISHED_TABLE,
            properties=properties_of(Facts(origin=Origin.TOY)),
            result=reported("output_tokens_per_second", row["rate"], citation),
            figures=[
                reported("power", row["watts"], citation, scope=PowerScope.NODE),
                reported("idle_power", row["idle"], citation, scope=PowerScope.NODE),
            ],
            links=[cites(citation, ProvenanceKind.SUMMARY_ROW)],
        )
        if "task" in row:
            statement.id = f"toy-sweep/{row['toy']}"
            facts = Facts(origin=Origin.TOY_SWEEP, workload="toy", release="1", task="chat", precision="fp8")
            statement.properties = properties_of(facts)
            statement.figures.append(reported("interactivity_median", 50, citation))
            part = batch.options.catalogue.resolve(Kind.ACCELERATOR, "L4")
            statement.links += hardware_links(part, 1, batch)
        batch.add(statement, file, entry.place)
    return True


FORMATS = (Format("toy results", read_document),)
"""
# It reads a stored figure that no other rule does.
FIGURE = """
@Derivation(
    quantity=Quantity("Share of power drawn when idle", "ratio"),
    formula="idle_power / power",
    description="A toy figure.",
    needs="Both powers",
    reads=("idle_power", POWER),
    scoped=True,
).declare
def idle_share(own, run):
    return divide(own.key, own.formula, measurement(run, "idle_power"), power(run))
"""
# What `make docs` does, and some commands: in one process, to import the copy only once.
COMMANDS = """
import os, pathlib, runpy
from tests.support.commands import command

runpy.run_module("tools.docs", run_name="__main__")
for name, line in {
    "load": "load toy.json",
    "pack": "pack --baseline toy/one --candidate toy/two --output later.zip",
    "earlier": "pack --verify earlier.zip",
    "later": "pack --verify later.zip",
}.items():
    done = command(*line.split(), "--json", environment=os.environ)
    assert done.returncode == 0, done
    pathlib.Path(f"{name}.out").write_text(done.stdout)
"""
RUNS = [
    {"toy": "one", "rate": 500, "watts": 1000, "idle": 250},
    {"toy": "two", "rate": 9, "watts": 8, "idle": 4},
    {"toy": "three", "rate": 500, "watts": 250, "idle": 50, "task": True},
]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("with-toys")
    for name in ("graph", "loaders", "service", "tools", "docs"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copy(ROOT / "evigraph_command.py", root)

    # The source: a member of Origin, and a folder that reads its files.
    vocabulary = root / "graph/model/vocabulary.py"
    heading = '"""The kind of source that a benchmark came from."""\n'
    vocabulary.write_text(vocabulary.read_text("utf-8").replace(heading, heading + ORIGIN), "utf-8")
    (root / "loaders/toy").mkdir()
    (root / "loaders/toy/loader.py").write_text(LOADER)
    # The figure.
    with (root / "graph/rules/derivations.py").open("a") as derivations:
        derivations.write(FIGURE)
    return root


@pytest.fixture(scope="module")
async def toy(graphs, copy):
    """The copy, serving the toy's runs. The graph also has an example that the real source loaded."""
    graph = await graphs.clear()
    await graph.load(ROOT / "examples/mlperf")
    [[example]] = await graph.cypher("MATCH (b:Benchmark) RETURN min(b.id)")
    # An addition comes with a new version.
    with patch("service.features.packs.writing.own_version", return_value="0.0.1"):
        graph.command("pack", "--cohort", example, "--output", copy / "earlier.zip").check_returncode()

    (copy / "toy.json").write_text(json.dumps(RUNS))
    environment = graph.environment | {"PYTHONPATH": os.pathsep.join(map(str, (copy, ROOT)))}
    subprocess.run([sys.executable, "-c", COMMANDS], cwd=copy, env=environment, check=True)
    with serving(environment) as served:
        yield served


def data(toy, query):
    response = toy.post(query).json()
    assert "errors" not in response, response["errors"]
    return response["data"]


def test_its_file_is_recognised(toy, copy):
    assert '"toy results": 1' in (copy / "load.out").read_text()


def test_graphql_has_the_source(toy):
    fields = "id origin provenance { kind present sources { name } }"
    found = data(toy, f"{{ benchmarks(filter: {{origin: TOY}}, first: 1) {{ nodes {{ {fields} }} }} }}")
    steps = [
        {"kind": "SUMMARY_ROW", "present": True, "sources": [{"name": "toy.json"}]},
        {"kind": "ACCURACY", "present": False, "sources": []},
    ]
    assert found["benchmarks"]["nodes"] == [{"id": "toy/one", "origin": "TOY", "provenance": steps}]


def test_a_source_that_sweeps_a_task_has_its_cohort_and_energy(toy):
    fit = data(toy, '{ serviceFit(service: INTERACTIVE, workload: "toy") { advice energyCohorts { name } } }')
    assert fit["serviceFit"]["energyCohorts"] == [{"name": "toy chat 1 fp8 (toy_sweep)"}]
    assert "ToySweep's tests of energy: 1" in fit["serviceFit"]["advice"]
    sheet = httpx.get(f"{toy.url}/energy", params={"workload": "toy", "format": "csv"}, timeout=60).text
    assert "toy-sweep/three" in sheet


async def test_graphql_has_the_figure_with_and_without_its_evidence(graphs, toy):
    def figure(run_id, selection):
        query = f'{{ benchmark(id: "{run_id}") {{ idleShare {{ {selection} }} }} }}'
        return data(toy, query)["benchmark"]["idleShare"]

    bare = {"key": "idle_share", "value": 0.25, "unit": "ratio", "basis": "DERIVED", "scope": "NODE"}
    assert figure("toy/one", " ".join(bare)) == bare
    assert figure(
        "toy/one", " ".join(bare) + " name formula inputs { value } evidence { source { name } }"
    ) == {
        **bare,
        "name": "Share of power drawn when idle",
        "formula": "idle_power / power",
        "inputs": [{"value": 250}, {"value": 1000}],
        "evidence": [{"source": {"name": "toy.json"}}],
    }
    # The stored property is for Cypher. No selection reads it in place of the rule.
    await graphs.cypher("MATCH (b:Benchmark {id: 'toy/two'}) SET b.derived_idle_share = 7.0", write=True)
    assert figure("toy/two", "value")["value"] == figure("toy/two", "value formula")["value"] == 0.5


async def test_cypher_has_both(graphs, toy):
    query = """MATCH (b:Benchmark {id: 'toy/one'})-[cites:CITES]->(source)
        RETURN b.origin, cites.role, source.name, b.derived_idle_share, b.derived_joules_per_token"""
    assert await graphs.cypher(query) == [["TOY", "SUMMARY_ROW", "toy.json", 0.25, 2]]


def test_the_page_and_its_csv_have_both(toy):
    page = httpx.get(f"{toy.url}/benchmark", params={"id": "toy/one"}, timeout=60).text
    assert "ToyBench" in page and "Share of power drawn when idle" in page
    sheet = httpx.get(f"{toy.url}/benchmark", params={"id": "toy/one", "format": "csv"}, timeout=60).text
    assert [row["value"] for row in csv.DictReader(sheet.splitlines()) if row["key"] == "idle_share"] == [
        "0.25"
    ]


def test_a_pack_has_the_figure_and_an_earlier_pack_still_verifies(toy, copy):
    table = zipfile.Path(copy / "later.zip", "tables/figures.csv").read_text("utf-8")
    assert "toy/one,idle_share,Share of power drawn when idle,0.25,ratio,DERIVED" in table
    for name in ("earlier", "later"):
        outcome = json.loads((copy / f"{name}.out").read_text())
        assert outcome["changed"] == outcome["answered_otherwise"] == [] and outcome["recomputed"]


def test_the_docs_have_both(toy, copy):
    expected = {
        "schema.graphql": [
            '"""A toy."""\n  TOY',
            'idleShare: Figure! @derived(formula: "idle_power / power")',
        ],
        "docs/graph.md": [
            "`toy/NAME`",
            "| `derived_idle_share` | float | `idle_power / power`. A toy figure. |",
        ],
        "docs/reference.md": [
            "| `idleShare` | `idle_power / power` | Both powers |",
        ],
    }
    assert re.search(
        r"^\| ratio \| .*`idle_share`", (copy / "docs/reference.md").read_text("utf-8"), re.MULTILINE
    )
    for path, lines in expected.items():
        assert [each for each in lines if each not in (copy / path).read_text("utf-8")] == []
