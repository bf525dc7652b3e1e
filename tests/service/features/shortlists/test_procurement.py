"""A buyer's queries and commands, on the examples."""

import base64
import csv
import io
import json

import pytest

from graph.model.vocabulary import PowerScope
from loaders.options import LoadOptions, PilotOptions, PowerOptions
from service.features.packs import verifying
from tests.support import serving_files
from tests.support.data import ROOT
from tests.support.procurement import BEHIND, SHORTLIST, checked, ids

EXAMPLES = ROOT / "examples/procurement"


def example(system):
    submitter = "ExampleSystems" if system.startswith("Heron") else "SampleServers"
    return f"mlperf/v98.0/closed/{submitter}/{system}/llama2-70b-99.9/Offline"


HERON, OSPREY = example("Heron8"), example("Osprey8")


@pytest.fixture(scope="module")
async def graph(graphs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pilot")
    public = [serving_files.api_row(6.25 * each, conc=each, isl=1000, osl=250) for each in (4, 16, 64)]
    await (await graphs.clear()).load(EXAMPLES, serving_files.write_json(folder / "api.json", public))
    pilot = PilotOptions(
        accelerator="nvidia-h200-sxm",
        devices=8,
        engine="vllm",
        workload="deepseek-r1",
        precision="fp8",
        input_length=1000,
        output_length=250,
        accuracy={"gsm8k": 94.0},
        power=PowerOptions((str(serving_files.write_meter(folder / "meter.csv")),), scope=PowerScope.NODE),
    )
    result = serving_files.write_json(folder / "result.json", serving_files.vllm_result())
    await graphs.load(result, dataset="trial", options=LoadOptions(pilot=pilot))
    return graphs


@pytest.mark.parametrize("baseline", [None, "", "mlperf/none", "') DETACH DELETE n //"])
async def test_a_claim_without_a_known_result_is_unverifiable(graph, baseline):
    found = await checked(graph, 1.4, baseline, OSPREY)
    assert (found["verdict"], found["codes"]) == ("UNVERIFIABLE", {"NO_RESULT_PATH"})


@pytest.mark.parametrize(
    ("field", "code", "message"),
    [
        ("checkClaim(claim: {statedRatio: -1.4})", "BAD_USER_INPUT", "must be above 0, not -1.4"),
        ('shortlist(cohort: "x", gates: {minDevices: 9, maxDevices: 8})', "BAD_USER_INPUT", "conflict"),
        ('shortlist(cohort: "none")', "NOT_FOUND", "No cohort or benchmark has the id 'none'"),
        ('scaling(benchmark: "none")', "NOT_FOUND", "No benchmark has the id 'none'"),
        (
            'rowsBehindClaim(statedRatio: 2, baselineAccelerator: "h1", candidateAccelerator: "h1")',
            "NOT_FOUND",
            "Did you mean Example H1?",
        ),
        (
            f'pilotAcceptance(pilot: "{HERON}", thresholds: {{maxTpotMs: 1}})',
            "BAD_USER_INPUT",
            "no pilot",
        ),
        ("evidencePack", "BAD_USER_INPUT", "A pack is of one thing"),
        (f'evidencePack(baseline: "{HERON}")', "BAD_USER_INPUT", "needs both results"),
        (
            f'evidencePack(cohort: "{HERON}", gates: {{maxNodes: 1}})',
            "BAD_USER_INPUT",
            "Gates apply only",
        ),
    ],
)
async def test_a_mistake_gets_a_clear_error(graph, field, code, message):
    (error,) = (await graph.response(f"{{ {field} {{ __typename }} }}"))["errors"]
    assert error["extensions"]["code"] == code
    assert message in error["message"]


async def test_a_claim_about_cost_holds_only_while_its_quotes_do(graph):
    terms = {"measure": "COST", "baselineQuote": "osprey-8", "candidateQuote": "heron-8"}
    live = await checked(graph, 1.2, OSPREY, HERON, **terms, asOf="2026-11-02")
    late = await checked(graph, 1.2, OSPREY, HERON, **terms, asOf="2027-01-01")
    assert live["verdict"] == "SUPPORTED"
    assert (late["verdict"], late["codes"]) == ("UNVERIFIABLE", {"UNDATED_ECONOMICS"})


async def test_a_shortlist_gates_on_quotes_and_watches_previews(graph):
    gates = {"maxDevices": 16, "maxLeadTimeWeeks": 12, "minSupportYears": 3}
    found = (await graph.query(SHORTLIST, cohort=HERON, gates=gates))["shortlist"]
    assert {group: ids(entries) for group, entries in found.items()} == {
        "ranked": [HERON],
        "unknown": [example("Heron16")],
        "failed": [example("Heron32"), OSPREY],
        "watchList": [example("OspreyNext8")],
    }
    assert found["ranked"][0]["quoteId"] == "quotes/heron-8"
    assert found["failed"][1]["reasons"] == [{"gate": "LEAD_TIME", "outcome": "FAILED"}]


async def test_a_shortlist_gates_on_least_throughput(graph):
    found = (await graph.query(SHORTLIST, cohort=HERON, gates={"maxDevices": 8, "minThroughput": 25000}))[
        "shortlist"
    ]
    assert ids(found["ranked"]) == [OSPREY]
    reasons = dict(zip(ids(found["failed"]), (each["reasons"] for each in found["failed"]), strict=True))
    assert reasons[HERON] == [{"gate": "THROUGHPUT", "outcome": "FAILED"}]


@pytest.mark.parametrize(("limit", "sweeps"), [(1000, 1), (1, 0)])
async def test_a_service_is_told_of_the_sweeps_that_have_a_run_within_its_limits(graph, limit, sweeps):
    printed = graph.command(
        "service-fit", "request_serving", "--workload", "DeepSeek-R1", "--max-tpot-ms", str(limit)
    ).stdout
    assert printed.count("cohorts/inferencex-deepseek-r1") == sweeps
    assert ("`evigraph plan` sizes a fleet" in printed) == bool(sweeps)


async def test_the_rows_behind_a_claim_stand_beside_the_fair_pair(graph):
    found = (await graph.query(BEHIND, ratio=1.52, old="Example O2", new="Example H1"))["rowsBehindClaim"]
    (pair,) = found["pairs"]
    assert (pair["verdict"], pair["candidate"]["id"]) == ("MISLEADING", example("Heron16"))
    assert (found["fair"]["candidate"]["id"], found["fair"]["computedRatio"]["value"]) == (HERON, 0.8)


async def test_a_pilot_is_held_to_thresholds_and_placed_beside_a_public_result(graph):
    query = """{ pilotAcceptance(pilot: "trial", thresholds: {
        quality: [{key: "gsm8k", min: 90}], minOutputTokensPerSecond: 400, maxTtftMs: 800, maxTpotMs: 50,
        maxErrorRate: 0, maxPowerWatts: 2000, powerScope: RACK
    }) { outcome checks { outcome } nearest {
        benchmark { concurrency } differences { field } comparison { ratio { value } }
    } } }"""
    found = (await graph.query(query))["pilotAcceptance"]
    outcomes = [found["outcome"], *(each["outcome"] for each in found["checks"])]
    assert outcomes == ["FAIL", "PASS", "PASS", "FAIL", "PASS", "PASS", "NOT_MEASURED"]
    assert found["nearest"] == {
        "benchmark": {"concurrency": 16},
        "differences": [{"field": "origin"}, {"field": "engine"}],
        "comparison": {"ratio": {"value": 500 / 800}},
    }


async def test_a_pack_from_the_api_verifies(graph, tmp_path):
    query = "query($id: ID!) { evidencePack(shortlist: $id, gates: {liveQuote: true}) { zipBase64 } }"
    pack = (await graph.query(query, id=HERON))["evidencePack"]
    (tmp_path / "pack.zip").write_bytes(base64.b64decode(pack["zipBase64"]))
    outcome = verifying.verify(str(tmp_path / "pack.zip"), [str(EXAMPLES)])
    assert (outcome.changed, outcome.not_checked, outcome.sources) == ([], [], 2)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["compare", HERON, OSPREY], "Ratio of results: 1.25 (derived)"),
        (["check-claim", "--ratio", "1.4", "--baseline", HERON, "--candidate", OSPREY], "CONTRADICTED. "),
        (
            [
                "rows-behind-claim",
                "--ratio",
                "1.9",
                "--baseline",
                "Example H1",
                "--candidate",
                "Example H1",
            ],
            "! SCALE_OMITTED: ",
        ),
        (["service-fit", "rag"], "None fits"),
        (["shortlist", HERON, "--max-nodes", "2"], "NODES failed: Nodes: 4, above the most of 2."),
        (["scaling", HERON, "--format", "csv"], ",32,4,86400.0,tokens/s,MEASURED,0.9,DERIVED,"),
        (["accept-pilot", "trial", "--min-quality", "gsm8k=95"], "FAIL. The pilot fails on quality"),
    ],
)
async def test_each_command_prints_its_answer(graph, arguments, expected):
    done = graph.command(*arguments)
    assert done.returncode == 0, done.stderr
    assert expected in done.stdout


async def test_a_shortlist_is_also_csv_and_json(graph):
    table = csv.DictReader(io.StringIO(graph.command("shortlist", HERON, "--format", "csv").stdout))
    whole = json.loads(graph.command("shortlist", HERON, "--format", "json").stdout)
    assert [row["benchmark"] for row in table] == ids(whole["ranked"] + whole["watch_list"])


async def test_the_command_writes_a_pack_and_replaces_none_unasked(graph, tmp_path):
    arguments = (
        "pack",
        "--baseline",
        HERON,
        "--candidate",
        OSPREY,
        "--ratio",
        1.25,
        "-o",
        tmp_path / "p.zip",
    )
    assert graph.command(*arguments).returncode == 0
    assert verifying.verify(str(tmp_path / "p.zip"), [str(EXAMPLES)]).changed == []
    again = graph.command(*arguments)
    assert (again.returncode, "--force" in again.stderr) == (1, True)
