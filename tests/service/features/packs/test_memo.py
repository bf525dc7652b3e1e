"""A plan's pack, from evidence that needs no graph."""

import re
import shutil

import pytest
from msgspec.structs import replace
from playwright.async_api import async_playwright

from graph.analysis.costs.model import AssumedPower, StatedPrice
from graph.analysis.detailed_runs import DetailedRun
from graph.analysis.plans import planning
from graph.analysis.plans.model import Packaging
from graph.analysis.shortlists.model import ShortlistRequest
from service.features.packs import privacy, writing
from service.features.packs.evidence import REPORT, Evidence, PackKind
from tests.support.plans import FAST, OLD, SLOW, plan_evidence, purchase, rent, rental, token_price
from tests.support.priced import DAY, inputs

LONG = "Consolidated Example Computing and Hosting Services of Northern Europe"
OWN = inputs(
    assumed_power=AssumedPower.ALL_IN,
    term_years=(3, 5),
    tariff_per_kwh=(0.1, 0.2),
    support_per_year=9000,
    grams_co2_per_kwh=300,
)


def packed(found):
    needed = privacy.needed_by(planning.work_out(found), found)
    runs = [
        DetailedRun(
            run=run,
            quotes=tuple(
                each for each in needed.quotes if each.accelerator_id in run.benchmark.accelerator_ids
            ),
        )
        for run in needed.runs
    ]
    kept = replace(needed, runs=[], quotes=[])
    evidence = Evidence(kind=PackKind.PLAN, request=ShortlistRequest(as_of=DAY), runs=runs, plan=kept)
    pack = writing.build(evidence, DAY)
    return pack, {each.name: each.text for each in pack.files}


def crowded():
    """A purchase with every line and range, among many choices with long names."""
    prices = [purchase(FAST, 200_000, LONG), rent(FAST, 0.1, supplier=f"Old {LONG}", date=OLD)]
    prices += [rent(FAST, 3 + each, supplier=f"{LONG} {each}") for each in range(9)]
    prices += [token_price(1 + each, 2, f"{LONG} {each}") for each in range(9)]
    prices += [rental(SLOW, 1, f"Abroad {LONG}", currency="EUR")]
    demand = {"input_length": 3000, "output_length": 1000, "max_power_kw": 500, "headroom": 0.2}
    return plan_evidence(
        *prices, inputs=OWN, packaging={FAST: Packaging(4, 72)}, min_interactivity=50, **demand
    )


def first_page(report):
    return report[: report.index("</div>", report.index('class="signature"'))]


def test_the_first_page_holds_what_is_signed():
    text = " ".join(re.sub("<[^>]*>", " ", first_page(packed(crowded())[1][REPORT])).split())
    said = (
        f"Supplier {LONG}",
        "Price 200,000.00 USD/node, by a quote of 2026-10-01",
        "Outlay $820,000",
        "Term Owned, and spread over 3 to 5 years",
        "Headroom 20% above the peak",
        "Load 100% of the peak",
        "Colocation $500",
        "tonnes of CO2",
        "The median of 9 prices",
        "What could change this",
        "Your lengths were not measured",
    )
    assert [each for each in said if each not in text] == []


async def test_the_first_page_prints_on_one():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=program)).new_page()
        await page.set_content(first_page(packed(crowded())[1][REPORT]))
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "1.5cm")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper, margin=margin))) == 1


def test_a_pack_holds_only_the_prices_and_costs_that_its_choices_read():
    elsewhere = StatedPrice(accelerator="accelerators/other", price=1.2345, supplier="Elsewhere")
    own = inputs(colocation_per_year=98765, prices=(elsewhere,))
    found = plan_evidence(rent(FAST, 3, 4), rent(FAST, 7.891, 8), inputs=own)
    pack, texts = packed(found)
    assert (pack.prices_of, pack.listed_prices_of) == (["your own cost figures"], ["A list"])
    assert [each for each in ("7.891", "98765", "Elsewhere") if each in "".join(texts.values())] == []
    assert planning.work_out(found).headline in texts[REPORT]
