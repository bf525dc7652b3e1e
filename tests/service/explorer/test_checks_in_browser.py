"""The pages that compare, check and shortlist, in Chromium at the widths of a desk and of a phone."""

import re

import pytest
from playwright.async_api import expect

from service.explorer.links import page_of, url
from service.explorer.paging import PAGE_SIZE
from tests.service.explorer.evidence import CHIPS
from tests.service.explorer.test_browser import TOKEN, browser, signed_in, site  # noqa: F401
from tests.support import records, serving_files
from tests.support.mlperf_trees import Tree

H100 = "NVIDIA H100-SXM-80GB"
NO_CHIP = {"accelerator_model_name": "N/A", "accelerators_per_node": 0}
TRAP = page_of("gotchas/trap")


def run(system, scenario, model="llama3.1-8b"):
    return f"mlperf/v5.1/closed/ExampleCo/{system}/{model}/{scenario}"


def row(system, model="mixtral-8x7b", scenario="Offline", division="closed", **columns):
    return records.summary_row(f"{division}/Acme/results/{system}/{model}/{scenario}", **columns)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks")
    tree = Tree(folder)
    for system, scenario in (("Cpu1", "Offline"), ("Cpu2", "Offline"), ("Cpu2", "Server")):
        tree.add("llama3.1-8b", scenario, 500.0 + len(tree.runs), system=system, **NO_CHIP)
    tree.add("llama3.1-8b", "Server", system="Odd", host_processor_model_name="Other CPU", **NO_CHIP)
    tree.add("llama2-70b-99", "Server", system="Logged", watts=4000.0)
    tree.write_summary()
    table = records.written(
        folder / "table.json",
        row("Slow", Performance_Result=1000, Accelerator=H100),
        row("Best", Performance_Result=1250, Accelerator=H100),
        row("New", Performance_Result=1400),
        row("Unlogged", "llama2-70b-99", "Server"),
        row("Strict", "llama2-70b-99.9", "Server"),
        row("Tuned", "llama2-70b-99.9", "Server", "open"),
    )
    points = [
        serving_files.api_row(load * 50 / 8, hardware=chip, isl=length, conc=load)
        for chip, length, load in (
            ("h200", 8192, 16),
            ("b200", 8192, 64),
            ("h200", 1024, 16),
            ("b200", 1024, 16),
            ("h200", 8192, 8),
            ("b200", 8192, 8),
        )
    ]
    curated = records.written(
        folder / "curated.json",
        records.record(
            "gotcha", "trap", name="A trap", applies_when=["has_power"], affects=["nvidia-h100-sxm"]
        ),
        *(records.record("gotcha", f"small-{n}", severity="minor") for n in range(PAGE_SIZE)),
        records.record("gotcha", "zz-grave", name="The gravest", severity="blocker"),
        *(records.benchmark(f"crowd-{n}", name=f"Crowd {n}") for n in range(PAGE_SIZE + 1)),
        records.benchmark("stray", accelerator_ids=["never-described"]),
    )
    return tree.root, table, serving_files.write_json(folder / "points.json", points), curated


@pytest.fixture
async def held(graphs, files):
    return await graphs.holding(*files)


@pytest.fixture(params=[1280, 360])
async def page(request, signed_in, held):  # noqa: F811
    await signed_in.set_viewport_size({"width": request.param, "height": 740})
    yield signed_in
    assert await signed_in.evaluate("document.documentElement.scrollWidth") <= request.param


async def test_two_cpu_systems_are_led_to_their_fair_pair(page):
    await page.goto(url("/compare", baseline=run("Cpu1", "Offline"), candidate=run("Odd", "Server")))
    await expect(page.get_by_text("(Cpu2), against")).to_be_visible()
    await page.goto(url("/compare", baseline=run("Cpu1", "Offline"), candidate=run("Cpu2", "Server")))
    await page.get_by_role("link", name="Compare the nearest fair pair").click()
    await expect(page.locator(".verdict strong")).to_have_text("Comparable")
    await expect(page.get_by_label("Baseline")).to_have_value(run("Cpu1", "Offline"))
    await expect(page.get_by_label("Candidate")).to_have_value(run("Cpu2", "Offline"))


async def test_the_nearest_fair_pair_keeps_the_lengths(page, held):
    query = (
        "MATCH (b:Benchmark {input_length: 8192}) WHERE b.concurrency > 8 RETURN b.id ORDER BY b.concurrency"
    )
    (baseline,), (candidate,) = await held.cypher(query)
    await page.goto(url("/compare", baseline=baseline, candidate=candidate))
    await page.get_by_role("link", name="Compare the nearest fair pair").click()
    await expect(page.locator(".verdict strong")).to_have_text("Comparable")
    await expect(page.get_by_role("row", name="Input length").locator("td")).to_have_text(["8192", "8192"])


async def test_suggestions_that_stop_short_say_so(page):
    await page.goto(url("/compare", baseline="Crowd"))
    await expect(page.get_by_text(f"only the first {PAGE_SIZE} are listed")).to_be_visible()


async def test_the_rows_behind_a_claim_open_with_the_verdict(page):
    await page.goto(url("/claim-rows", **CHIPS, statedRatio=1.4, workload="mixtral-8x7b"))
    await expect(page.locator(".verdict")).to_be_in_viewport()
    await expect(page.locator(".verdict strong")).to_have_text("Contradicted")
    await expect(page.locator(".verdict")).to_contain_text("the one fair comparison, which gives 1.12")
    await expect(page.locator("article .tag").first).to_have_text("true of this pair")
    await expect(page.locator("main .good")).to_have_count(0)


async def test_a_limit_finds_the_server_systems_that_kept_within_it(page):
    await page.goto(url("/shortlist", workload="llama2-70b"))
    await page.locator("#field-maxTpotMs").fill("150")
    await page.keyboard.press("Enter")
    await expect(page.locator(".notice")).to_contain_text("a log is within yours")
    await expect(page.locator(".notice")).to_contain_text("loaded log meets yours: 1.")
    await page.locator("tbody a").click()
    await expect(page.get_by_role("region", name="Ranked", exact=True)).to_contain_text("ExampleCo")
    await expect(page.get_by_role("region", name="Unknown")).to_contain_text("Acme")


async def test_the_main_ranking_is_first_and_leads_to_its_other_target(page):
    await page.goto(url("/cohorts", workload="llama2-70b", scenario="SERVER"))
    rows = [r"at 99\s.*closed", r"at 99\.9\s.*closed", r"at 99\.9\s.*open"]
    await expect(page.locator("tbody tr")).to_have_text([re.compile(each, re.DOTALL) for each in rows])
    await expect(page.locator("#field-accelerator")).not_to_contain_text("accelerators/")
    await page.locator("tbody a").first.click()
    await page.get_by_role("link", name="1 run at 99.9").click()
    await expect(page.locator("h1")).to_contain_text("llama2-70b-99.9 Server")


async def test_apply_keeps_a_gotcha_s_broad_view(page):
    await page.goto(TRAP)
    await expect(page.locator("tbody tr")).to_have_count(1)
    await page.get_by_role("link", name="2 runs").click()
    await expect(page.locator("tbody tr")).to_have_count(2)
    async with page.expect_navigation():
        await page.get_by_role("button", name="Apply").click()
    await expect(page.locator("tbody tr")).to_have_count(2)
    await page.get_by_role("link", name="See those that it bears on").click()
    await expect(page.locator("tbody tr")).to_have_count(1)


async def test_the_gravest_gotcha_of_all_pages_is_first(page):
    await page.goto("/gotchas")
    await expect(page.locator("main li a").first).to_have_text("The gravest")
    await page.get_by_role("link", name="Next page").click()
    await expect(page.locator("main li a")).to_have_count(2)


async def test_the_console_shows_both_lists_and_its_csv_has_both(page):
    await page.goto("/console")
    await page.get_by_label("Query").fill("{ gotchas(first: 2) { nodes { id } } datasets { name } }")
    await page.get_by_role("button", name="Run").click()
    await expect(page.get_by_role("region", name="gotchas")).to_contain_text("gotchas/small-0")
    await expect(page.get_by_role("region", name="datasets")).to_contain_text("curated")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="CSV").click()
    text = (await (await download.value).path()).read_text()
    assert "gotchas/small-0" in text and "curated" in text


async def test_signing_out_twice_and_in_again_leads_home(page, site):  # noqa: F811
    other = await page.context.new_page()
    for tab in (page, other):
        await tab.goto("/gotchas")
    for tab in (other, page):
        await tab.get_by_role("button", name="Sign out").click()
        await expect(tab.locator("h1")).to_have_text("Sign in")
    await page.get_by_label("Token").fill(TOKEN)
    await page.keyboard.press("Enter")
    await expect(page).to_have_url(f"{site}/")
    await expect(page.get_by_role("button", name="Sign out")).to_be_visible()
