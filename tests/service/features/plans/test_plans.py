"""Plans through GraphQL, the command and the pack."""

import csv
import io
import json
import zipfile

import pytest
from pytest import approx

from service.explorer.links import url
from tests.support.crawl import text_of
from tests.support.data import DATA, needs_real_data
from tests.support.servers import client_of
from tests.support.serving_files import api_row, pilot_options, vllm_result, write_json

PUBLISHED = [
    DATA / f"inferencex/api/{each}_dsr1_2026-06.json" for each in ("benchmarks", "benchmarks-history")
]
DEMAND = {"workload": "DeepSeek R1", "outputTokensPerSecond": 20000, "minInteractivity": 50}
ROWS = [
    api_row(100, 55, date="2026-01-05"),
    api_row(110, 55),
    api_row(200, 30, conc=54),
    api_row(60, 100, conc=5),
    api_row(300, 60, conc=40, hardware="b200"),
    api_row(250, 40, conc=50, hardware="mi355x"),
]
FLAGS = [
    "--output-tokens-per-second",
    "20,000",
    "--min-interactivity",
    "50",
    "--tier",
    "retail",
    "--as-of",
    "2026-10-01",
]
QUOTE = {
    "type": "quote",
    "supplier": "Example",
    "date": "2026-09-20",
    "currency": "USD",
    "accelerator": "nvidia-b200",
}


@pytest.fixture
async def swept(graph, tmp_path):
    await graph.load(write_json(tmp_path / "rows.json", ROWS))
    return graph


async def plan(graph, selection, inputs=None, **demand):
    query = f"""query($d: Demand!, $i: BuyerInputs) {{
        plan(demand: $d, tier: RETAIL, asOf: "2026-10-01", inputs: $i) {{ {selection} }} }}"""
    return (await graph.query(query, d=DEMAND | demand, i=inputs))["plan"]


async def test_each_option_is_whole_replicas_of_the_latest_run(swept):
    figures = "power costPerMonth costPerMillionTokens spareCapacity variation age between"
    found = await plan(
        swept,
        f"""caveats crossover {{ value }} excluded
        {{ accelerator {{ id }} reason nearestMiss {{ concurrency }} }}
        options {{ replicas deviceCount runnerUp {{ deviceCount }}
            {" ".join(f"{each} {{ value low high basis }}" for each in figures.split())} }}""",
        averageLoad=0.5,
    )
    b200, h200 = found["options"]
    assert [(each["replicas"], each["deviceCount"]) for each in (b200, h200)] == [(9, 72), (23, 184)]
    assert (b200["power"]["value"], b200["power"]["basis"]) == (72 * 1710, "ESTIMATED")
    assert b200["costPerMonth"]["value"] == approx(72 * 3.70 * 730)
    assert b200["costPerMillionTokens"]["value"] == approx(72 * 3.70 / (10_000 * 3600) * 1e6)
    assert (b200["spareCapacity"]["value"], b200["age"]["value"]) == (approx(0.08), 213)
    assert (h200["variation"]["value"], h200["runnerUp"]) == (approx(10 / 110), {"deviceCount": 336})
    assert (h200["between"]["low"], h200["between"]["high"]) == approx((110, 200))
    assert found["crossover"]["value"] == approx(h200["costPerMonth"]["value"] / (72 * 730))
    [left_out] = found["excluded"]
    assert "gives 40 tokens/s a user (median), under 50" in left_out["reason"]
    assert left_out["nearestMiss"] == {"concurrency": 50}
    assert any("no headroom" in each for each in found["caveats"])


async def test_other_limits(swept):
    async def sizes(**demand):
        return [
            each["deviceCount"]
            for each in (await plan(swept, "options { deviceCount }", **demand))["options"]
        ]

    assert await sizes(p99=True) == [336]
    assert await sizes(accelerator=["H200"], headroom=0.1, spareReplicas=1) == [208]
    assert await sizes(maxPowerKw=200) == [72]
    assert await sizes(minAccuracy=0.9) == await sizes(maxTtftMs=10) == []


@pytest.mark.parametrize(
    ("demand", "said"),
    [
        ({"workload": "deepsek-r1"}, "Did you mean deepseek-r1?"),
        ({"workload": "deepseek-r2"}, "is loaded. There are runs of other models: deepseek-r1."),
        ({"precision": ["fp4"]}, "has no run at fp4. It has runs at fp8."),
        (
            {"minInteractivity": 5000},
            "Nothing measured at 8192/1024 tokens in/out or longer meets these limits.",
        ),
        ({"inputLength": 9000}, "No run covers 9000/1024 tokens in/out"),
    ],
)
async def test_an_empty_answer_names_what_is_there(swept, demand, said):
    found = await plan(
        swept, "options { replicas } caveats nearby { inputLength options { replicas } }", **demand
    )
    assert found["options"] == [] and said in found["caveats"][0]
    assert [len(each["options"]) for each in found["nearby"]] == ([2] if "inputLength" in demand else [])


async def test_quotes_price_whole_nodes_and_break_even(swept, tmp_path):
    bought = {"id": "buy", "price": 480_000, "price_basis": "purchase", "price_per": "node"}
    bought |= {"devices": 16, "nodes": 1}
    rented = {"id": "rent", "price": 4, "price_basis": "rental", "price_per": "device", "period": "hour"}
    await swept.load(
        write_json(tmp_path / "quotes.json", [QUOTE | bought, QUOTE | rented | {"includes": ["energy"]}])
    )
    selection = (
        "options "
        "{ offers { nodes deviceCount costPerMonth { value unavailable { message } } breakEven { value } } }"
    )
    inputs = {"currency": "USD", "termYears": 4, "tariffPerKwh": 0.1, "pue": 1.3}
    inputs |= dict.fromkeys(
        ["financingRate", "network", "installation", "colocationPerYear", "staffingPerYear"], 0
    )
    _, blank = (await plan(swept, selection, inputs))["options"][0]["offers"]
    assert "assumedPower" in blank["costPerMonth"]["unavailable"]["message"]
    buy, rent = (await plan(swept, selection, inputs | {"assumedPower": "ALL_IN"}))["options"][0]["offers"]
    owning = 5 * 480_000 / 48 + 80 * 1.71 * 730 * 0.1
    assert (buy["nodes"], buy["deviceCount"], buy["costPerMonth"]["value"]) == (5, 80, approx(owning))
    assert (rent["deviceCount"], buy["breakEven"]["value"]) == (72, approx(owning / (72 * 4 * 730)))


async def test_a_pilot_is_a_candidate(swept, tmp_path):
    tokens = {"total_input_tokens": 1_638_400, "total_output_tokens": 204_800, "output_throughput": 2048.0}
    times = {f"{each}_{name}_ms": 7.5 for each in ("mean", "median", "p99") for name in ("tpot", "itl")}
    result = vllm_result(
        **tokens, **times, total_token_throughput=18432.0, model_id="deepseek-ai/DeepSeek-R1"
    )
    options = pilot_options(devices=8, precision="fp8", input_length=8192, output_length=1024)
    await swept.load(write_json(tmp_path / "result.json", result), options=options, dataset="ours")
    found = await plan(swept, "options { ownPilot deviceCount }", accelerator=["H200"])
    assert found["options"] == [{"ownPilot": True, "deviceCount": 80}]


async def test_three_commands_give_a_verified_memo(swept, tmp_path):
    asked, pack = tmp_path / "demand.json", tmp_path / "memo.zip"
    printed = swept.command("plan", "deepseek r1", *FLAGS, "--save", asked)
    assert printed.stdout.startswith(
        "Get a quote to rent 72 NVIDIA B200: expect about $194,000 a month and 123 kW.\n"
    )
    assert swept.command("pack", "--plan", asked, "-o", pack).returncode == 0
    verified = swept.command("pack", "--verify", pack, "--tree", tmp_path / "rows.json")
    assert (verified.returncode, verified.stdout[:8]) == (0, "VERIFIED"), verified.stdout
    with zipfile.ZipFile(pack) as archive:
        archive.extractall(tmp_path / "opened")
    memo = (tmp_path / "opened/report.html").read_text().partition("</section>")[0]
    assert all(each in memo for each in ("$194,000", "Assumptions", "Risks", "The pilot to run", "<svg"))
    evidence = json.loads((tmp_path / "opened/evidence.json").read_text())
    evidence["grounds"]["request"]["demand"]["output_tokens_per_second"] = 10_000
    write_json(tmp_path / "opened/evidence.json", evidence)
    assert (
        "replicas is 9, and the evidence gives 5"
        in swept.command("pack", "--verify", tmp_path / "opened").stdout
    )


async def test_a_doubted_run_that_was_passed_over_is_named_everywhere(swept, tmp_path):
    false = api_row(500, 60, conc=2)
    await swept.load(write_json(tmp_path / "false.json", [false]))
    found = await plan(swept, "passedOver { accelerator { name } benchmark { id } deviceCount reason }")
    [run] = found["passedOver"]
    assert (run["accelerator"]["name"], run["deviceCount"]) == ("NVIDIA H200 SXM", 40)
    said = "A doubted run was passed over. It would need 40 devices, in place of 184."
    assert said in run["reason"] and said in swept.command("plan", "dsr1", *FLAGS).stdout
    rows = csv.DictReader(io.StringIO(swept.command("plan", "dsr1", *FLAGS, "--format", "csv").stdout))
    assert [each["passed_over"] for each in rows] == ["", run["benchmark"]["id"], ""]
    async with client_of(swept.address) as client:
        for path in ("/plan", "/memo"):
            assert said in text_of(await client.get(url(path, **DEMAND)))


async def test_a_faulty_file_is_refused_with_its_place(swept, tmp_path):
    (tmp_path / "demand.yaml").write_text("model: DeepSeek-R1\nheadroom: lots\n")
    assert "demand.yaml: headroom:" in swept.command("plan", "--file", tmp_path / "demand.yaml").stderr


async def test_the_best_run_meets_at_least_a_target_and_warns_of_a_long_wait(graph, tmp_path):
    slow = {"median_ttft": 43, "p99_ttft": 60, "median_e2el": 60, "p99_e2el": 80}
    await graph.load(
        write_json(
            tmp_path / "r.json", [api_row(300, 55, conc=140, more_metrics=slow), api_row(100, 90, conc=9)]
        )
    )
    rate = "outputTokensPerSecondPerDevice { value caveats }"
    [found] = (
        await graph.query(f"""{{ frontiers {{ at(interactivity: 50) {{ {rate} }}
            between: at(interactivity: 70) {{ {rate} }}
            best(minInteractivity: 50) {{ {rate} }}
            quick: best(minInteractivity: 50, maxTtftMs: 2000)
            {{ {rate} }} }} }}""")
    )["frontiers"]
    figures = {name: each["outputTokensPerSecondPerDevice"] for name, each in found.items()}
    assert [figures[each]["value"] for each in ("at", "best", "quick")] == [None, 300, 100]
    assert "first token is 43 s" in figures["best"]["caveats"][-1]
    assert any("more than twofold" in each for each in figures["between"]["caveats"])


@needs_real_data
@pytest.mark.parametrize(
    ("lengths", "precision", "more", "expected"),
    [
        ((8192, 1024), "fp8", {"maxTtftMs": 2000}, [184, 88, 96]),
        ((8192, 1024), "fp8", {"maxTtftMs": 2000, "maxPowerKw": 200}, [None, 88, None]),
        ((1024, 8192), "fp4", {}, [None, 8, 48]),
        ((1024, 1024), "fp8", {"maxTtftMs": 2000}, [72, 64, 48]),
    ],
)
async def test_the_published_sweeps(graphs, lengths, precision, more, expected):
    graph = await graphs.holding(*PUBLISHED)
    selection = """excluded { reason }
        options { accelerator { id } replicas deviceCount power { value } costPerMonth { value } }"""
    found = await plan(
        graph, selection, inputLength=lengths[0], outputLength=lengths[1], precision=[precision], **more
    )
    by_part = {each["accelerator"]["id"].partition("/")[2]: each for each in found["options"]}
    three = [by_part.get(each) for each in ("nvidia-h200-sxm", "nvidia-b200", "amd-instinct-mi355x")]
    assert [each and each["deviceCount"] for each in three] == expected
    if "maxPowerKw" in more:
        assert any("0.64 kW over" in each["reason"] for each in found["excluded"])
    elif lengths == (8192, 1024):
        assert [each["replicas"] for each in three] == [23, 11, 12]
        assert [each["power"]["value"] for each in three] == approx([252_080, 150_480, 200_640])
        assert [each["costPerMonth"]["value"] for each in three[1:]] == approx([237_688, 203_232])
    elif precision == "fp4":
        assert [each["replicas"] for each in three[1:]] == [2, 6]


async def test_a_pilot_of_several_runs_is_judged_at_each_load(graph, tmp_path):
    for users, seconds in ((4, 200.0), (32, 50.0)):
        run = vllm_result(max_concurrency=users, duration=seconds, output_throughput=50_000 / seconds)
        write_json(
            tmp_path / f"{users}.json",
            run | {"request_throughput": 200 / seconds, "total_token_throughput": 250_000 / seconds},
        )
    await graph.load(tmp_path, dataset="ours", options=pilot_options())
    printed = graph.command(
        "accept-pilot", "ours", "--min-output-tokens-per-second", "500", "--format", "csv"
    )
    rows = csv.DictReader(io.StringIO(printed.stdout))
    assert [(row["load"], row["outcome"]) for row in rows] == [
        ("concurrency 4", "FAIL"),
        ("concurrency 32", "PASS"),
    ]
