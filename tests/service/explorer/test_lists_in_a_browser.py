"""Lists, tables and their forms in Chromium, on a desktop and at a phone's width."""

import datetime
import re

import pytest
from playwright.async_api import expect

from service.explorer.links import page_of, url
from tests.service.explorer.test_browser import browser as browser
from tests.service.explorer.test_browser import watched
from tests.support.energy_files import energy_row, task_file
from tests.support.mlperf_trees import Tree
from tests.support.records import benchmark, summary_row, written
from tests.support.servers import serving
from tests.support.serving_files import api_row, write_json

TRACED_RUN = "mlperf/v6.0/closed/ExampleCo/Kestrel/llama2-70b-99/Offline"
SOFTWARE = "TensorRT 10.8, CUDA 12.8, cuDNN 8.9.7, Driver 570.124, DALI 1.36.0, Triton 24.06, vLLM {}"
DAYS = 210


def _serving_rows():
    """Two chips on two stacks, and a second pair of lengths whose best run changes every day."""
    rows = [
        api_row(output, speed, conc=users, hardware=chip, framework=stack)
        for chip, stack in (("b200", "sglang"), ("mi355x", "atom"))
        for output, speed, users in ((200.0, 20.0, 64), (100.0, 50.0, 16))
    ]
    days = (datetime.date(2026, 1, 1) + datetime.timedelta(days=each) for each in range(DAYS))
    return rows + [
        api_row(
            100.0 + number / 10, 60.0, hardware="b200", osl=8192, date=str(day), image=SOFTWARE.format(number)
        )
        for number, day in enumerate(days)
    ]


@pytest.fixture(scope="module")
async def site(browser, graphs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    tree = Tree(folder, "v6.0")
    traced = tree.add(result=20000.0, watts=4000.0, system="Kestrel")
    window = {"description": "Less its first tenth", "trim_start_fraction": 0.1}
    account = benchmark(
        release="v6.0",
        result_path=traced.row["Location"],
        power_w=3500,
        power_scope="node",
        power_window=window,
    )
    # The second model has a power, and no speed to place it by.
    energies = task_file(
        energy_row(p99_itl_ms=None), energy_row(model_id="Qwen/Qwen3-8B", median_itl_ms=None, p99_itl_ms=None)
    )
    await graphs.clear()
    await graphs.load(
        "starter",
        tree.root,
        written(folder / "account.json", account),
        write_json(folder / "rows.json", _serving_rows()),
        write_json(folder / "chat.json", energies),
    )
    gone = summary_row("closed/Acme/results/Other8/llama2-70b-99.9/Offline", Performance_Result=9000)
    for rows in (
        (summary_row(Software=SOFTWARE.format("0.9.1")), gone),
        (summary_row(Software=SOFTWARE.format("0.9.2"), Performance_Result=21000),),
    ):
        await graphs.load(written(folder / "summary.json", *rows), dataset="table")
    with serving(graphs.environment) as served:
        yield served.url


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
async def page(browser, site, request):
    async with watched(browser, site) as (page, faults):
        await page.set_viewport_size({"width": request.param, "height": 740})
        yield page
    assert faults == []


async def options(page, name):
    return (await page.locator(f"#field-{name} option").all_text_contents())[1:]


async def apply(page):
    async with page.expect_navigation():
        await page.get_by_role("button", name="Apply").click()


async def test_a_chip_without_the_stack_is_explained_and_runs_have_dates(page):
    await page.goto("/frontier")
    await page.locator("#field-cohort").select_option(label="deepseek-r1 8192/1024 fp8 (inferencex)")
    await apply(page)
    for chip in ("NVIDIA B200", "AMD Instinct MI355X"):
        await page.get_by_label(chip, exact=True).check()
    await page.locator("#field-framework").select_option("atom")
    await page.locator("#field-target").fill("30")
    await apply(page)
    reason = "No NVIDIA B200 run here used the serving stack atom. Its runs used sglang."
    await expect(page.get_by_text(reason)).to_be_visible()
    await expect(page.get_by_text("run on 2026-03-02")).to_be_visible()
    await page.locator("details.figure summary").click()
    await expect(page.locator("td[data-label=Date]")).to_have_text(["2026-03-02"] * 2)


async def test_a_change_shows_what_differs_and_a_removed_run_its_name(page):
    await page.goto("/changes?dataset=table")
    await expect(page.get_by_text("Result: 20,000 → 21,000 tokens/s")).to_be_visible()
    await expect(page.get_by_text(re.compile(r"Software: ….*vLLM 0\.9\.1 → ….*vLLM 0\.9\.2"))).to_be_visible()
    removed = page.locator("tbody tr", has_text="removed")
    await expect(removed).to_contain_text("Acme, 8x NVIDIA H200 SXM, llama2-70b-99.9 Offline")
    await expect(removed.get_by_role("link")).to_have_count(0)


async def test_both_sides_of_a_disputed_peak_are_figures(page):
    await page.goto("/audit?kind=SPECIFICATION")
    own, other = await page.locator("article", has_text="dense FP8, and").locator(".sides > div").all()
    await expect(own).to_contain_text("According to InferenceX GPU specifications")
    await expect(own).to_contain_text("5,033 TFLOP/s of dense FP8")
    await expect(other).to_contain_text("4,600 TFLOP/s of FP8")
    assert not re.search(r"[\[{]'|_gbps: ", await page.locator("main").inner_text())


async def test_every_entry_of_the_energy_lists_has_an_answer(page):
    await page.goto("/energy")
    assert await options(page, "scope") == ["device"]
    models = await options(page, "workload")
    assert "llama3.1-70b" in models and "qwen3-8b" not in models
    for model in models:
        await page.locator("#field-workload").select_option(model)
        await apply(page)
        await expect(page.locator("td[data-label=Energy] data").first).to_be_visible()
    await page.goto(url("/energy", workload="llama3.1-70b", maxTpotMs=500, p99="true"))
    await expect(page.get_by_text("No run has an undoubted p99").first).to_be_visible()


async def test_the_timed_run_s_watts_stand_under_its_label(page):
    await page.goto(page_of(TRACED_RUN))
    row = page.get_by_role("region", name="Power windows").locator("tbody tr").first
    await expect(row.get_by_text("The timed run")).to_be_visible()
    await expect(row).to_contain_text("4,000 W")


async def test_sorting_and_filtering_keep_the_place_and_the_chart(page):
    await page.goto(page_of("accelerators/nvidia-b200"))
    other = page.locator(".chips a", has_text="8192/1024 fp8")
    chosen = await other.inner_text()
    await other.click()
    await expect(page.locator("#frontier")).to_contain_text(chosen)

    async def is_in_place():
        await expect(page.locator(".chart .trace").first).to_be_attached()
        await expect(page.locator("#by-scenario")).to_be_in_viewport()
        await expect(page.locator("#frontier")).to_contain_text(chosen)

    async with page.expect_navigation():
        await page.get_by_role("link", name="Scenario").click()
    await is_in_place()
    await page.locator("#field-workload").select_option("deepseek-r1")
    await apply(page)
    await is_in_place()
    async with page.expect_navigation():
        await page.get_by_role("link", name="Clear").click()
    await is_in_place()


async def test_a_long_trend_says_where_it_stops_and_what_differs(page):
    await page.goto(url("/trends", workload="deepseek-r1", minInteractivity=55, scenario="SERVER"))
    await expect(
        page.get_by_text(f"the latest 200 steps of each line. The CSV has all {DAYS}")
    ).to_be_visible()
    rows = page.locator("tbody tr")
    await expect(rows).to_have_count(200)
    await expect(rows.first.locator("td[data-label=Ratio]")).to_contain_text("1.001")
    await expect(rows.last).to_contain_text(re.compile(r"vLLM 208 → .*vLLM 209"))
    sheet = await page.request.get(await page.get_by_role("link", name="CSV").get_attribute("href"))
    assert len((await sheet.text()).splitlines()) == DAYS + 1
