"""One recommendation at real prices, in GraphQL, the command, the page, its CSV and the memo."""

import csv
import io
import json
import zipfile

import pytest
from pytest import approx

from service.explorer.links import url
from tests.support.crawl import text_of
from tests.support.data import DATA, needs_real_data
from tests.support.price_lists import entry, json_list, rent_list
from tests.support.servers import client_of
from tests.support.serving_files import api_row, write_json

ROWS = [api_row(110, 55), api_row(300, 60, conc=40, hardware="b200"), api_row(250, 40, hardware="mi355x")]
DEMAND = {"workload": "DeepSeek R1", "outputTokensPerSecond": 20000, "minInteractivity": 50}
FLAGS = ("plan", "dsr1", "--output-tokens-per-second", "20000", "--min-interactivity", "50")
PLAN = """query($d: Demand!, $i: BuyerInputs) { plan(demand: $d, inputs: $i) {
    summary headline cautions pilot
    recommendation { supplier priceKind option { accelerator { name } } costPerMonth { value } }
    choices { kind supplier price { value } costPerMonth { value } } } }"""


def rental(supplier, accelerator, price):
    terms = {"price_basis": "rental", "price_per": "device", "period": "hour", "currency": "USD"}
    days = {"date": "2026-09-20", "expires": "2099-01-01"}
    return {"type": "quote", "supplier": supplier, "accelerator": accelerator, "price": price} | terms | days


@pytest.fixture
async def listed(graph, tmp_path):
    rents = "b200-8,B200,8,44,eu,1", "h200-8,H200,8,8,eu,1", "mi-8,MI355X,8,7.77,eu,1"
    tokens = {"deepinfra/deepseek-ai/DeepSeek-R1-0528": entry(5e-7, 2e-6)}
    for path in (
        write_json(tmp_path / "rows.json", ROWS),
        rent_list(tmp_path, *rents),
        json_list(tmp_path, tokens),
    ):
        await graph.load(path)
    return graph


async def test_every_surface_recommends_the_same_and_the_pack_verifies(listed, tmp_path):
    found = (await listed.query(PLAN, d=DEMAND))["plan"]
    best, headline = found["recommendation"], found["headline"]
    assert (best["priceKind"], best["option"]["accelerator"]["name"]) == ("LIST", "NVIDIA H200 SXM")
    assert best["costPerMonth"]["value"] == approx(184 * 730) and "8 NVIDIA H200" in found["pilot"]
    assert [each["kind"] for each in found["choices"]] == ["RENT", "RENT", "PER_TOKEN"]
    assert listed.command(*FLAGS).stdout.startswith(headline)
    printed = json.loads(listed.command(*FLAGS, "--format", "json").stdout)
    assert printed["recommendation"]["cost_per_month"]["value"] == best["costPerMonth"]["value"]
    async with client_of(listed.address) as client:
        page, memo, table, pack = [
            await client.get(url(path, **DEMAND, **more))
            for path, more in (
                ("/plan", {}),
                ("/memo", {}),
                ("/plan", {"format": "csv"}),
                ("/memo", {"zip": "1"}),
            )
        ]
    for text in (listed.command(*FLAGS).stdout, text_of(page), text_of(memo)):
        assert found["cautions"] and all(each in text for each in (headline, *found["cautions"]))
    (row,) = (each for each in csv.DictReader(io.StringIO(table.text)) if each["recommended"] == "true")
    assert (row["supplier"], float(row["total_per_month"])) == (best["supplier"], approx(184 * 730))

    (tmp_path / "pack.zip").write_bytes(pack.content)
    with zipfile.ZipFile(tmp_path / "pack.zip") as archive:
        archive.extractall(tmp_path / "opened")
    evidence = (tmp_path / "opened/evidence.json").read_text()
    assert "h200-8" in evidence and "mi-8" not in evidence
    trees = [part for each in ("rows.json", "nebius", "list.json") for part in ("--tree", tmp_path / each)]
    outcome = json.loads(listed.command("pack", "--verify", tmp_path / "pack.zip", *trees, "--json").stdout)
    assert outcome["changed"] == [] and not [each for each in outcome["not_checked"] if "prices/" in each]
    forged = evidence.replace('"usd_per_device_hour": 1.0', '"usd_per_device_hour": 0.5')
    (tmp_path / "opened/evidence.json").write_text(forged)
    said = listed.command("pack", "--verify", tmp_path / "opened", *trees).stdout
    assert "usd_per_device_hour is 0.5 in the pack" in said and "choices.csv" in said


async def test_a_price_typed_on_the_page_and_what_each_surface_asks_for(listed, tmp_path):
    own = {"own.accelerator": "B200", "own.price": "1", "own.currency": "eur", "own.supplier": "<Ours>"}
    bought = own | {"own.priceBasis": "PURCHASE", "exchangeRates": "EUR=1.5"}
    async with client_of(listed.address) as client:
        lacking, converted, blank, refused = [
            text_of(await client.get(url("/plan", **DEMAND, **each)))
            for each in (own, own | {"exchangeRates": "EUR=1.5"}, bought, {"averageLoad": "7"})
        ]
        memo = text_of(await client.get(url("/memo", **DEMAND, **own, exchangeRates="EUR=1.5")))
    assert "give “Exchange rates”" in lacking
    assert all("Rent 72 NVIDIA B200 from <Ours>" in each and "$79,000" in each for each in (converted, memo))
    assert "give “Term”" in blank and "termYears" not in blank and "averageLoad" not in refused
    price = {"accelerator": "B200", "price": 30_000, "price_basis": "purchase"}
    inputs = write_json(tmp_path / "buyer.json", {"currency": "USD", "prices": [price]})
    said = listed.command(*FLAGS, "--inputs", inputs).stdout
    assert "--inputs FILE" in said and "term_years" in said and "termYears" not in said
    assert "--average-load must be" in listed.command(*FLAGS, "--average-load", "7.5").stderr


async def test_a_quote_counts_if_its_name_is_of_one_part_and_is_never_dropped_unsaid(listed, tmp_path):
    written = {"Plain": "B200", "Lower": "b200", "Usual": "H200", "Vague": "8x B200 180GB", "Other": "B300"}
    quotes = [rental(supplier, name, 0.3) for supplier, name in written.items()]
    await listed.load(write_json(tmp_path / "q.json", quotes))
    found = (await listed.query(PLAN.replace("choices {", "choices { risks"), d=DEMAND))["plan"]
    risks = {each["supplier"]: each["risks"] for each in found["choices"] if each["supplier"] in written}
    assert risks.keys() == {"Plain", "Lower", "Usual"} and risks["Plain"] == []
    assert "taken for the NVIDIA H200 SXM" in risks["Usual"][0]
    assert "perhaps cheaper: Vague (unclear accelerator)." in found["summary"]


@needs_real_data
async def test_the_published_lists_and_sweeps(graph, tmp_path):
    quotes = [rental("Dear", "B200", 4.37), rental("Cheap", "H200", 1.10)]
    sweeps = DATA / "inferencex/ci/run_18577146883/agg_70b_8k1k.json"
    for path in (DATA / "prices", sweeps, write_json(tmp_path / "quotes.json", quotes)):
        await graph.load(path)
    chat = {"inputLength": 3000, "outputLength": 300, "requestsPerSecond": 40, "averageLoad": 0.5}
    choices = (await graph.query(PLAN, d={"workload": "gpt-oss-120b"} | chat))["plan"]["choices"]
    paid = {(each["supplier"].lower()[:8], round(each["costPerMonth"]["value"], 2)) for each in choices}
    assert {("together", 33_112.80), ("deepinfr", 8_514.72)} <= paid
    long = {
        "inputLength": 8192,
        "outputLength": 1024,
        "outputTokensPerSecond": 12_000,
        "minInteractivity": 30,
    }
    found = (await graph.query(PLAN, d={"workload": "Llama 3.3 70B"} | long))["plan"]
    assert found["recommendation"]["option"]["accelerator"]["name"] == "NVIDIA H200 SXM"
    rents = {each["price"]["value"] for each in found["choices"] if each["kind"] == "RENT"}
    assert {1.10, 4.37, 3.50, 5.50} <= rents
