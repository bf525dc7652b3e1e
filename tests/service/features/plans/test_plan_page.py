"""The plan's page in Chromium, on a desk, on a phone and on paper, and the command beside it."""

import csv
import io
import re

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from loaders.options import LoadOptions, PilotOptions
from service.explorer.links import url
from tests.service.explorer.test_browser import browser, signed_in, site  # noqa: F401
from tests.support.price_lists import entry, json_list, rent_list
from tests.support.questions import flags
from tests.support.serving_files import api_row, vllm_result, write_json

MARKUP = "<img src=x onerror=alert(1)> & Sons"
ROWS = [
    api_row(100, 55),
    api_row(50, 100, conc=4),
    api_row(400, 55, isl=1024, conc=58),
    api_row(500, 60, model="llama70b", conc=2),
    api_row(200, 55, model="gptoss120b", hardware="b200", conc=29),
]
ASKED = {"inputLength": 3000, "outputLength": 300, "requestsPerSecond": 40, "minInteractivity": 30}
COVERED = {"workload": "deepseek-r1"} | ASKED
OWN_COSTS = ("financingRate", "network", "installation", "colocationPerYear", "staffingPerYear")
BUYING = COVERED | dict.fromkeys(OWN_COSTS, "0") | {"termYears": 4, "tariffPerKwh": 0.1}
BUYING |= {"assumedPower": "ALL_IN", "own.supplier": MARKUP, "own.priceBasis": "PURCHASE"}
BUYING |= {"own.accelerator": "accelerators/nvidia-h200-sxm", "own.price": 30_000}
NO_FLEET = COVERED | {"minInteractivity": 5000}


@pytest.fixture(scope="module")
async def graph(graphs, tmp_path_factory):
    """With a model whose only run is doubted, and one that has only a pilot of no set lengths."""
    folder = tmp_path_factory.mktemp("plan-page")
    tokens = json_list(folder, {"deepinfra/deepseek-ai/DeepSeek-R1-0528": entry(5e-7, 2e-6)})
    await graphs.holding(
        write_json(folder / "rows.json", ROWS), rent_list(folder, "h200-8,H200,8,28,eu,1"), tokens
    )
    pilot = PilotOptions(accelerator="nvidia-h200-sxm", devices=2, engine="vllm", precision="fp8")
    result = vllm_result()
    await graphs.load(
        write_json(folder / "result.json", result), dataset="t", options=LoadOptions(pilot=pilot)
    )
    return graphs


@pytest.fixture
def page(signed_in, graph):  # noqa: F811
    return signed_in


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
async def test_the_answer_comes_first_and_the_page_fits_and_is_accessible(page, width, scheme):
    await page.set_viewport_size({"width": width, "height": 740})
    await page.emulate_media(color_scheme=scheme)
    for demand, opening in ((BUYING, f"Buy 152 NVIDIA H200 SXM from {MARKUP}, with"), (NO_FLEET, "Nothing")):
        await page.goto(url("/plan", **demand))
        await expect(page.locator("#answer")).to_contain_text(opening)
        await expect(page.locator("#answer")).to_be_in_viewport(ratio=1)
        await expect(page.locator("main .basis:visible")).to_have_count(0)
        await page.locator("main .more").evaluate_all("all => all.forEach(each => each.open = true)")
        assert await page.evaluate("document.documentElement.scrollWidth") <= width
        assert not re.search("sweep|cohort", await page.locator("main").inner_text(), re.IGNORECASE)
        checked = await Axe().run(page, options={"resultTypes": ["violations"]})
        found = checked.response["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


async def test_the_charts_show_the_figures_of_the_plan(page):
    await page.goto(url("/plan", **BUYING))
    costs = page.get_by_role("region", name="Choices").locator("td.cost")
    drawn = page.locator(".by-volume tbody td:nth-child(3)")
    assert await costs.all_inner_texts() == ["$110,000", "$220,000", "$390,000"]
    assert await drawn.all_inner_texts() == ["$110,000\n152 devices", "$390,000\n152 devices", "$220,000"]
    # Each dot is at its cost on the axis, and on its curve.
    plot = page.locator(".plot > svg")
    ticks = await plot.locator(".ground, .rule").evaluate_all("all => all.map(each => each.y1.baseVal.value)")
    assert await plot.locator("text").nth(1).text_content() == "200k"
    heights = await plot.locator("circle").evaluate_all("all => all.map(each => each.cy.baseVal.value)")
    read = sorted(200_000 * (ticks[0] - each) / (ticks[0] - ticks[1]) for each in heights)
    exact = await costs.locator("data").evaluate_all("all => all.map(each => Number(each.value))")
    assert read == pytest.approx(exact, rel=0.01)
    assert await page.locator(".enough b").all_inner_texts() == ["152", "88 to 152"]
    whole, low = [(await each.bounding_box())["width"] for each in await page.locator(".enough .sure").all()]
    assert low / whole == pytest.approx(88 / 152, rel=0.01)


async def test_on_paper_the_risks_are_unfolded_and_the_controls_are_gone(page):
    await page.goto(url("/plan", **BUYING))
    risk = page.locator(".opening").get_by_text("There is no headroom")
    await expect(risk).to_be_hidden()
    await page.emulate_media(media="print")
    for shown in (page.locator(".plot > svg"), page.locator(".enough .range")):
        await expect(shown).to_be_visible()
    assert await risk.evaluate("each => each.checkVisibility()")
    await expect(page.locator("form:visible, nav:visible, .button:visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", await page.pdf(format="A4"))) <= 2


async def test_the_form_offers_only_what_has_an_answer_and_names_a_box_by_its_label(page):
    async def offered(name):
        return await page.locator(f"#field-{name} option").all_text_contents()

    await page.goto("/plan")
    assert (await offered("workload"))[1:] == ["deepseek-r1", "gpt-oss-120b"]
    assert await offered("tier") == ["retail", "hyperscaler"]
    await page.goto("/plan?asOf=2026-08-01")
    assert "neocloud" in await offered("tier")
    await page.goto(url("/plan", **COVERED, tier="NEOCLOUD"))
    await expect(page.locator("#answer")).to_contain_text("Rent 152")
    refused = await page.request.get(url("/plan", **COVERED, pue=0.5))
    assert "“Power usage effectiveness” must be 1 or more" in await refused.text()


async def test_the_command_is_brief_and_opens_as_the_page_does(page, graph):
    await page.goto(url("/plan", **COVERED))
    lines = graph.command("plan", "dsr1", *flags(ASKED)).stdout.splitlines()
    assert lines[0] == await page.locator("#answer").inner_text() and len(lines) <= 18
    *cautions, of_a_reader = await page.locator(".cautions li").all_inner_texts()
    assert cautions and "public prices only" in of_a_reader
    assert [each.strip() for each in lines[5 : 5 + len(cautions)]] == cautions


async def test_without_a_tier_the_csv_has_the_modelled_cost_that_the_table_prints(graph):
    asked = ("plan", "gpt-oss-120b", "--output-tokens-per-second", "1000")
    (row,) = csv.DictReader(io.StringIO(graph.command(*asked, "--format", "csv").stdout))
    assert float(row["cost_per_month"]) == pytest.approx(8 * float(row["hourly_rate"]) * 730)
    assert row["cost_per_month"] == row["total_per_month"]
