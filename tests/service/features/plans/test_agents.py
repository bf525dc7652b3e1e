"""Agentic runs through plans, frontiers, energy, trends and the acceptance of pilots."""

import csv
import io
import json
import zipfile

import pytest
from pytest import approx

from graph.analysis.plans.risks import UNVERIFIED
from graph.rules import agentic
from service.explorer.links import url
from tests.support.agentic_files import agentic_row, artifact_of
from tests.support.client_files import metric, phased_export
from tests.support.crawl import text_of
from tests.support.data import DATA, needs_real_data
from tests.support.servers import client_of
from tests.support.serving_files import api_row, pilot_options, vllm_result, write_json

ROWS = [
    agentic_row(16, 100, more_metrics={"avg_power_w": 400}),
    agentic_row(32, 60, more_metrics={"avg_power_w": 440}),
    agentic_row(64, 40, more_metrics={"avg_power_w": 500}),
    agentic_row(128, 55, hardware="b200", tp=4, spec_method="mtp", offload="dram"),
    agentic_row(64, 45, hardware="mi355x"),
]
AGENTS = {"concurrentAgents": 500, "minInteractivity": 50}
TOKENS = {"outputTokensPerSecond": 9000, "minInteractivity": 50}
FLEETS = {"nvidia-b200": 16, "nvidia-h200-sxm": 128}
_FIELDS = """summary caveats traffic traces percentile inputLength
    options { accelerator { id } deviceCount replicas stack caveats interactivity { key value } ttft { key }
        benchmark { concurrency traffic } }
    excluded { accelerator { id } reason nearestMiss { concurrency } }"""


@pytest.fixture
def load(graph, tmp_path):
    return lambda *rows, name="rows": graph.load(write_json(tmp_path / f"{name}.json", rows), dataset=name)


async def plan(graph, workload="DeepSeek-R1", **demand):
    query = f"query($d: Demand!) {{ plan(demand: $d) {{ {_FIELDS} nearby {{ {_FIELDS} }} }} }}"
    return (await graph.query(query, d={"workload": workload} | demand))["plan"]


def slug(part):
    return part["accelerator"]["id"].partition("/")[2]


def fleets(found):
    return {slug(each): each["deviceCount"] for each in found["options"]}


async def test_agents_are_planned_at_p90_unless_another_percentile_is_asked(graph, load):
    await load(*ROWS)
    found = await plan(graph, **AGENTS)
    assert (fleets(found), found["traffic"], found["percentile"]) == (FLEETS, "AGENTIC", 90)
    first, (missed,) = found["options"][0], found["excluded"]
    assert (first["interactivity"], first["ttft"]) == (
        {"key": "interactivity_p90", "value": 55},
        {"key": "ttft_p90"},
    )
    assert first["stack"].endswith("cache offload to dram, 128 agents a replica")
    assert agentic.FORCED_ACCEPTANCE in first["caveats"]
    assert agentic.SHARED_TRACES in found["caveats"]
    assert "gives 45 tokens/s a user (p90), under 50" in missed["reason"]

    assert fleets(await plan(graph, **AGENTS, percentile=50))["nvidia-h200-sxm"] == 64
    assert fleets(await plan(graph, **AGENTS, endToEnd=True)) == {"nvidia-h200-sxm": 256}
    tail = await plan(graph, **AGENTS, percentile=99)
    assert (tail["options"], "no p99" in tail["summary"]) == ([], True)


async def test_tokens_a_second_are_planned_on_agentic_runs_where_there_are_no_others(graph, load):
    await load(*ROWS)
    found = await plan(graph, **TOKENS)
    assert fleets(found) == {"nvidia-b200": 12, "nvidia-h200-sxm": 80}
    assert "For agentic traffic" in found["summary"]
    assert "prompts of 99,000 tokens, mean answers of 1,000 tokens, 95% of" in " ".join(found["caveats"])

    fixed = await plan(graph, **TOKENS, inputLength=1024, outputLength=1024)
    assert (fixed["options"], [fleets(each) for each in fixed["nearby"]]) == ([], [fleets(found)])
    users = await plan(graph, concurrentUsers=500)
    assert (users["options"], users["nearby"], "concurrent agents" in users["summary"]) == ([], [], True)


async def test_a_model_with_both_kinds_offers_both_and_never_mixes_them(graph, load):
    await load(api_row(100, 55, more_metrics={"p90_tpot": 1 / 52, "p90_ttft": 0.5}), name="fixed")
    assert "no agentic run" in (await plan(graph, **AGENTS))["summary"]
    await load(*ROWS)
    found = await plan(graph, **TOKENS)
    (beside,) = found["nearby"]
    assert (fleets(found), found["percentile"], beside["percentile"]) == ({"nvidia-h200-sxm": 96}, 50, 90)
    assert {each["benchmark"]["traffic"] for each in beside["options"]} == {"agentic"}
    assert fleets(await plan(graph, **TOKENS, trafficKind="AGENTIC")) == fleets(beside)
    assert fleets(await plan(graph, **AGENTS)) == FLEETS

    exact = await plan(graph, **TOKENS, inputLength=8192, outputLength=1024, percentile=90)
    assert (exact["nearby"], exact["options"][0]["interactivity"]["value"]) == ([], approx(52))
    assert "also has agentic runs" in " ".join(exact["caveats"])


async def test_artifacts_plan_as_rows_do_and_other_traces_are_kept_apart(graph, load):
    await load(*map(artifact_of, ROWS))
    found = await plan(graph, **AGENTS)
    assert (fleets(found), found["traces"]) == (FLEETS, "traces-a")
    assert agentic.SHARED_TRACES not in found["caveats"]

    await load(agentic_row(250, 70, hardware="b300"), name="unnamed")
    assert fleets(await plan(graph, **AGENTS)) == FLEETS | {"nvidia-b300": 16}

    await load(artifact_of(agentic_row(500, 70), "example/short"), name="short")
    found = await plan(graph, **AGENTS)
    assert fleets(found) == FLEETS
    assert "kept apart: short, unnamed" in " ".join(found["caveats"])
    assert fleets(await plan(graph, **AGENTS, traces="example/short")) == {"nvidia-h200-sxm": 8}
    assert "runs on: short, traces-a, unnamed" in (await plan(graph, **AGENTS, traces="x"))["summary"]


async def test_frontiers_energy_and_trends_follow_the_newest_sweep_at_p90(graph, load):
    query = """{
        frontiers(accelerator: ["h200"]) { caveats points { interactivity { value } }
            best(minInteractivity: 50) { interactivity { value } }
            median: best(minInteractivity: 50, percentile: 50) { interactivity { value } } }
        energyFrontiers { points { interactivity { value } } }
        trend(workload: "DeepSeek-R1", accelerator: ["h200"], minInteractivity: 50) {
            steps { result { value } } }
    }"""

    def speeds(frontiers):
        return [point["interactivity"]["value"] for each in frontiers for point in each["points"]]

    await load(*ROWS)
    found = await graph.query(query)
    (frontier,) = found["frontiers"]
    assert speeds(found["frontiers"]) == speeds(found["energyFrontiers"]) == [40, 60, 100]
    assert [frontier[each]["interactivity"]["value"] for each in ("best", "median")] == [60, 1.5 * 40]
    assert {agentic.CACHED_INPUT, agentic.SHARED_TRACES} <= set(frontier["caveats"])

    later = {"date": "2026-11-15", "curve_workflow_run_id": "31"}
    kept = ROWS[1] | {"curve_date": "2026-11-15", "curve_workflow_run_id": "31"}
    await load(kept, agentic_row(8, 120, **later), name="appended")
    assert speeds((await graph.query(query))["frontiers"]) == [60, 120]

    await load(agentic_row(4, 130, date="2026-11-20", curve_workflow_run_id="32"), name="newer")
    found = await graph.query(query)
    assert (speeds(found["frontiers"]), found["energyFrontiers"]) == ([130], [])
    assert [step["result"]["value"] for step in found["trend"][0]["steps"]] == [120, 32.5]
    assert fleets(await plan(graph, **AGENTS))["nvidia-h200-sxm"] == 1000


async def test_energy_answers_beside_a_doubted_run_that_has_no_p99(graph, load):
    await load(ROWS[0], agentic_row(32, 60, more_metrics={"avg_power_w": 440, "median_tpot": 1}))
    found = await graph.query("{ energyFrontiers { points { benchmark { doubts { code } } } } }")
    (frontier,) = found["energyFrontiers"]
    assert [bool(each["benchmark"]["doubts"]) for each in frontier["points"]] == [True, False]


async def test_the_command_the_page_the_csv_and_the_memo_give_one_answer(graph, load, tmp_path):
    await load(*ROWS)
    saved, memo = tmp_path / "demand.json", tmp_path / "memo.zip"
    flags = ["DeepSeek-R1", "--concurrent-agents", "500", "--min-interactivity", "50", "--tier", "retail"]
    printed = graph.command("plan", *flags, "--save", saved).stdout
    table = graph.command("plan", "--file", saved, "--format", "csv").stdout
    rows = [each for each in csv.DictReader(io.StringIO(table)) if each["outcome"] == "option"]
    assert [(each["device_count"], each["traffic"], each["percentile"]) for each in rows] == [
        ("16", "AGENTIC", "90"),
        ("128", "AGENTIC", "90"),
    ]
    assert all(agentic.SHARED_TRACES in each["caveats"] for each in rows)
    assert graph.command("pack", "--plan", saved, "--output", memo).returncode == 0
    assert graph.command("pack", "--verify", memo).returncode == 0
    report = " ".join(zipfile.Path(memo, "report.html").read_text().split())
    assert "500 agents at once, on agentic traffic, at least 50 tokens/s for each user (p90)" in report
    async with client_of(graph.address) as client:
        page = text_of(await client.get(url("/plan", workload="deepseek-r1", **AGENTS)))
        assert "drawn at p90" in (await client.get(url("/frontier", target=50))).text
    for text in (printed, report, page):
        assert "to rent 16 " in text
        assert "stands for coding agents" in " ".join(text.split())


async def test_a_pilot_of_fixed_lengths_never_passes_a_plan_on_agentic_runs(graph, load, tmp_path):
    await load(*ROWS)
    result = write_json(tmp_path / "result.json", vllm_result())
    await graph.load(result, dataset="trial", options=pilot_options(workload="DeepSeek-R1"))
    for peak in ({"concurrentAgents": 1}, {"outputTokensPerSecond": 1}):
        demand = write_json(tmp_path / "demand.json", {"workload": "DeepSeek-R1"} | peak)
        outcome = graph.command("accept-pilot", "trial", "--plan", demand)
        assert outcome.returncode == 3
        assert "ran requests of fixed lengths; the plan is for agentic" in " ".join(outcome.stdout.split())


async def test_a_point_that_inferencex_did_not_run_is_marked(graph, load):
    await load(ROWS[1], ROWS[3] | {"run_url": None})
    found = await plan(graph, **AGENTS)
    marked = {slug(each): UNVERIFIED in each["caveats"] for each in found["options"]}
    assert marked == {"nvidia-b200": True, "nvidia-h200-sxm": False}


async def test_an_agentic_pilot_passes_only_on_a_load_like_the_plans(graph, load, tmp_path):
    async def unmet(agents=32, tpot=16, prompt=90_000, data=None, **more):
        replay = {"type": "concurrency", "concurrency": agents, "timing_mode": "agentic_replay"}
        document = phased_export(
            replay,
            data={"prompts": None} | (data or {"dataset": "traces-a"}),
            request_count=metric(100),
            output_token_throughput=metric(1000),
            input_sequence_length=metric(prompt),
            output_sequence_length=metric(1000),
            inter_token_latency=metric(12, "ms") | {"p50": 12, "p90": tpot},
            **more,
        )
        options = pilot_options(workload="DeepSeek-R1", devices=8, precision="fp8")
        await graph.load(write_json(tmp_path / "aiperf.json", document), dataset="trial", options=options)
        query = """query($d: Demand!) {
            pilotAcceptances(pilot: "trial", demand: $d) { checks { criterion outcome } } }"""
        (found,) = (await graph.query(query, d={"workload": "DeepSeek-R1"} | AGENTS))["pilotAcceptances"]
        return {each["criterion"]: each["outcome"] for each in found["checks"] if each["outcome"] != "PASS"}

    await load(*ROWS)
    assert await unmet() == {}
    assert await unmet(agents=31, tpot=21) == {"USERS": "FAIL", "TPOT": "FAIL"}
    assert await unmet(prompt=2000) == {"LENGTHS": "NOT_MEASURED"}
    assert await unmet(metadata={"submission_valid": False}) == {"LENGTHS": "NOT_MEASURED"}
    assert await unmet(agents=500, data={"path": "/ours.jsonl"}) == {"LENGTHS": "NOT_MEASURED"}

    found = await plan(graph, **AGENTS)
    assert (fleets(found), found["traces"]) == (FLEETS, None)
    assert "kept apart: own-traces" in " ".join(found["caveats"])
    assert fleets(await plan(graph, **AGENTS, traces="own-traces")) == {"nvidia-h200-sxm": 8}


@needs_real_data
async def test_the_published_sweeps_give_the_worked_values(graph):
    path = DATA / "inferencex-agentic/dsv41flash-2026-11-abridged.json"
    await graph.load("starter")
    await graph.load(path)
    load_of = {each["id"]: each["conc"] for each in json.loads(path.read_text())}
    chips = ("gb300", "b300", "b200", "h200", "mi325x", "h100")
    columns = [
        (AGENTS, "4:447911 4:447977 8:447768 128:447786 128:448377 4000:443075"),
        (
            {"concurrentAgents": 5000, "minInteractivity": 100},
            "30:448284 158:447980 80:447768 2504:447783 2504:448374",
        ),
        (AGENTS | {"endToEnd": True}, "42:448283 16:447980 8:447768 128:447786 128:448377"),
    ]
    for demand, cells in columns:
        found = await plan(graph, "DeepSeek-V4.1-Flash", **demand)
        pairs = (each.split(":") for each in cells.split())
        assert {
            slug(each).removesuffix("-sxm").rpartition("-")[2]: (
                each["deviceCount"],
                each["benchmark"]["concurrency"],
            )
            for each in found["options"]
        } == {chip: (int(devices), load_of[row]) for chip, (devices, row) in zip(chips, pairs, strict=False)}
        missed = {slug(each): each["nearestMiss"]["concurrency"] for each in found["excluded"]}
        assert missed["amd-instinct-mi355x"] == 128
