"""The explorer in headless Chromium. Any console error, dialog or outside request fails a test."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from service.explorer.links import page_of
from tests.service.explorer.evidence import (
    DEMAND,
    LABEL_MARKUP,
    MARKUP,
    SERVER_RUN,
    STOCK_RUN,
    TRACED_RUN,
    addresses,
)
from tests.support.data import DATA, H200_RUN, needs_real_data
from tests.support.servers import serving

TOKEN = "made-up-token"
# A bound on waiting, not a measure of speed.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
async def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        report = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        report("the browser tests need chromium on PATH")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def site(browser, graphs):
    with serving(graphs.environment | {"EVIGRAPH_TOKENS": TOKEN}) as served:
        yield served.url


@asynccontextmanager
async def watched(browser, site):
    faults = []

    async def stay_on_site(route):
        faults.append(f"a request to {route.request.url}")
        await route.abort()

    async with await browser.new_context(base_url=site) as context:
        context.set_default_timeout(PATIENCE_MS)
        await context.route(lambda address: not address.startswith(f"{site}/"), stay_on_site)
        page = await context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: faults.append("a dialog") or dialog.dismiss())
        yield page, faults


@pytest.fixture
async def signed_in(browser, site):
    async with watched(browser, site) as (page, faults):
        await page.context.add_cookies([{"name": "evigraph_token", "value": TOKEN, "url": site}])
        yield page
    assert faults == []


@pytest.fixture
def page(signed_in, loaded):
    return signed_in


async def search(page, text):
    await page.goto("/datasets")
    await page.keyboard.press("/")
    await page.keyboard.type(text)
    await page.keyboard.press("Enter")


async def follow(page, node_id):
    await page.locator(f'main a[href="{page_of(node_id)}"]').first.press("Enter")
    await page.wait_for_url(lambda address: address.endswith(page_of(node_id)))


async def open_energy_down_to_the_trace(page):
    energy = page.locator("details[data-key=joules_per_token]")
    await energy.locator("summary").press("Enter")
    await expect(energy.get_by_text("power / outputTokensPerSecond")).to_be_visible()
    await expect(energy.locator("li.depth-1").first).to_contain_text("Mean power")
    await expect(energy.get_by_role("link", name="spl.txt").first).to_be_visible()
    await expect(energy.get_by_text("sha256").first).to_be_visible()
    await energy.get_by_role("link", name="See the power trace").first.press("Enter")
    await expect(page.locator(".chart .js-line")).to_be_in_viewport()
    await expect(page.locator(".chart .shapelayer path")).to_have_count(2)
    return energy


async def test_from_a_search_to_the_trace_by_keyboard(page):
    await search(page, "H200 MaxQ")
    await follow(page, TRACED_RUN)
    energy = await open_energy_down_to_the_trace(page)
    await expect(energy.locator("summary")).to_contain_text("0.2 J/token, node scope derived")
    await expect(page.get_by_role("row", name="The timed run")).to_contain_text(
        "4,000 W, node scope measured"
    )
    await expect(page.get_by_role("row", name="Another account's window")).to_contain_text("derived")


async def test_two_unlike_rows_are_refused(page):
    await page.goto("/benchmarks?release=v4.1")
    for run in (STOCK_RUN, SERVER_RUN):
        await page.check(f'input[value="{run}"]')
    await page.get_by_role("button", name="Compare the two ticked").click()
    await expect(page.locator(".verdict")).to_contain_text("Not comparable")
    await expect(page.locator(".verdict")).to_contain_text("Scenario: server against offline")
    assert await page.locator("details[data-key=ratio]").count() == 0


async def test_words_find_the_other_side_of_a_comparison(page):
    await page.goto(page_of(H200_RUN))
    await page.get_by_role("link", name="Compare with").click()
    await page.get_by_label("Candidate").fill("H200 llama2 Offline v4.1")
    await page.keyboard.press("Enter")
    await page.get_by_role("link", name="(H200-SXM-141GBx8_TRT)").click()
    await expect(page.locator("details[data-key=ratio] summary")).to_contain_text("1.2391")
    await expect(page.get_by_text("power mode mismatch", exact=True)).to_be_visible()


async def test_filters_live_in_the_address(page, site):
    await page.goto("/cohorts")
    await page.get_by_label("Release").select_option("v4.1")
    await page.get_by_label("Scenario").select_option("SERVER")
    await page.get_by_role("button", name="Apply").click()
    await expect(page).to_have_url(f"{site}/cohorts?release=v4.1&scenario=SERVER")
    await expect(page.get_by_label("Scenario")).to_have_value("SERVER")
    await page.locator("tbody a").click()
    await expect(page.locator(".key")).to_contain_text("TTFT p99 <= 2000 ms")


async def test_markup_in_a_record_stays_text(page):
    await search(page, "onerror")
    await expect(page.get_by_role("link", name=MARKUP, exact=True).first).to_be_visible()
    for node_id in (
        "benchmarks/markup",
        "accelerators/markup-chip",
        "gotchas/markup-trap",
        "sources/scripted",
    ):
        await page.goto(page_of(node_id))
        await expect(page.locator("h1")).to_contain_text(MARKUP)
        assert MARKUP in await page.title()
        assert await page.locator('main img, a[href^="javascript"]').count() == 0


async def test_markup_in_a_chart_label_stays_text(page, loaded):
    cohort = (await loaded.benchmark(TRACED_RUN, "cohorts { id }"))["cohorts"][0]["id"]
    await page.goto(page_of(cohort))
    await expect(page.locator(".chart .ytick").last).to_contain_text(LABEL_MARKUP)


async def test_bases_differ_without_colour_and_themes_follow_the_system(page):
    await page.goto(page_of(H200_RUN))
    shapes = await page.locator("footer .basis").evaluate_all(
        "all => all.map(getComputedStyle).map(s => `${s.borderStyle} ${s.backgroundColor.endsWith(' 0)')}`)"
    )
    assert len(set(shapes)) == 4
    background = "getComputedStyle(document.body).backgroundColor"
    light = await page.evaluate(background)
    await page.emulate_media(color_scheme="dark")
    assert await page.evaluate(background) != light


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
async def test_every_page_fits_and_passes_an_accessibility_check(page, loaded, width, scheme):
    await page.set_viewport_size({"width": width, "height": 740})
    await page.emulate_media(color_scheme=scheme)
    charted, findings = set(), []
    for path, address in (await addresses(loaded) | {"/acceptance": "/acceptance"}).items():
        await page.goto(address)
        if await page.locator(".chart").count():
            await expect(page.locator(".chart .trace").first).to_be_visible()
            charted.add(path)
        checked = await Axe().run(page, options={"resultTypes": ["violations"]})
        findings += [
            (path, each["id"], each["nodes"][0]["html"])
            for each in checked.response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        await page.locator("main details").evaluate_all("all => all.forEach(each => each.open = true)")
        assert await page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert findings == []
    assert charted == {
        "/",
        "/cohort",
        "/benchmark",
        "/accelerator",
        "/frontier",
        "/energy",
        "/trends",
    }


async def test_on_a_phone_the_menu_is_one_row_and_results_and_the_button_are_within_reach(page):
    await page.set_viewport_size({"width": 360, "height": 740})
    await page.goto("/benchmarks")
    tops = await page.locator("nav summary").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().top)"
    )
    assert len(tops) == 4 and len(set(tops)) == 1
    await expect(page.locator("tbody tr").first).to_be_in_viewport()
    await page.locator(".pick input").first.check()
    await expect(page.get_by_role("button", name="Compare the two ticked")).to_be_in_viewport()
    await page.get_by_role("link", name="Change the question").click()
    await expect(page.locator("#form")).to_be_in_viewport()


async def test_from_the_home_page_to_a_memo_by_keyboard(page):
    await page.goto("/")
    await page.get_by_role("link", name="What should I buy?").press("Enter")
    await page.locator("#field-workload").press("d")
    for name in (
        "outputTokensPerSecond",
        "requestsPerSecond",
        "concurrentAgents",
        "inputLength",
        "outputLength",
        "minInteractivity",
    ):
        await page.keyboard.press("Tab")
        await page.keyboard.type(str(DEMAND.get(name, "")))
    await page.keyboard.press("Enter")
    await expect(page.locator("#answer")).to_contain_text("Rent 200 NVIDIA H200")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Memo with its evidence").press("Enter")
    assert (await download.value).suggested_filename.endswith(".zip")


async def test_the_menu_a_term_and_a_sort_work_by_keyboard(page):
    await page.goto("/cohorts")
    await page.get_by_role("button", name="cohort", exact=True).press("Enter")
    await expect(page.locator("#term-cohort")).to_be_visible()
    await page.keyboard.press("Escape")
    await page.locator("nav summary").last.press("Enter")
    await page.get_by_role("link", name="Accelerators").press("Enter")
    # A script adds this button, and until it has run there is only the term's of the same name.
    await page.get_by_role("columnheader").get_by_role("button", name="TDP").press("Enter")
    watts = await page.locator("td[data-label=TDP] data").evaluate_all(
        "all => all.map(each => Number(each.value))"
    )
    assert len(watts) > 3 and watts == sorted(watts, reverse=True)


async def test_sign_in_keeps_an_anchor_and_a_csv_link_leads_to_it(browser, site, loaded):
    async with watched(browser, site) as (page, _):
        await page.goto(f"{page_of(TRACED_RUN)}#trace")
        await page.get_by_label("Token").fill(TOKEN)
        await page.keyboard.press("Enter")
        await expect(page).to_have_url(f"{site}{page_of(TRACED_RUN)}#trace")
        await page.context.clear_cookies()
        await page.get_by_role("link", name="CSV").click()
        await expect(page.locator("h1")).to_have_text("Sign in")


async def test_the_console_runs_a_query_with_variables(page):
    await page.goto("/console")
    await page.get_by_label("Query").fill("query($id: ID!) {\n  benchmark(id: $id) { deviceCount }\n}")
    await page.get_by_label("Variables").fill(f'{{"id": "{H200_RUN}"}}')
    await page.keyboard.press("Control+Enter")
    await expect(page.locator(".answer td")).to_have_text(["8"])


async def test_signing_in_and_out(browser, site, loaded):
    async with watched(browser, site) as (page, _):
        await page.goto(page_of(H200_RUN))
        await page.get_by_label("Token").fill("wrong")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("alert")).to_contain_text("not accepted")
        await page.get_by_label("Token").fill(TOKEN)
        await page.keyboard.press("Enter")
        await expect(page).to_have_url(site + page_of(H200_RUN))
        (cookie,) = await page.context.cookies()
        assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Strict")

        await page.get_by_role("button", name="Sign out").click()
        await expect(page.locator("h1")).to_have_text("Sign in")
        await page.goto("/cohorts")
        await expect(page.locator("h1")).to_have_text("Sign in")


@needs_real_data
async def test_the_h200_maxq_run_opens_down_to_its_real_trace(signed_in, graphs):
    await graphs.holding("starter", DATA / "mlperf/v4.1/results.tar.xz")
    await search(signed_in, "H200 MaxQ Llama 2 70B Offline")
    await follow(signed_in, H200_RUN)
    energy = await open_energy_down_to_the_trace(signed_in)
    await expect(energy.locator("summary")).to_contain_text("0.24357")
    await expect(signed_in.locator("#trace")).to_contain_text("3,634 samples")
    await expect(signed_in.get_by_role("row", name="The timed run")).to_contain_text("6,153 W")
    await expect(signed_in.get_by_role("row", name="Another account's window")).to_contain_text("5,806.9 W")
