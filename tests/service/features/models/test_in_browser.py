"""A model's page and a search, in Chromium at the widths of a desk and of a phone."""

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from service.explorer.links import url
from tests.service.explorer.test_browser import browser, search, signed_in, site  # noqa: F401


@pytest.fixture(params=[1280, 375])
async def page(request, signed_in, named):  # noqa: F811
    await signed_in.set_viewport_size({"width": request.param, "height": 800})
    return signed_in


async def faults_of(page):
    found = (await Axe().run(page)).response["violations"]
    too_wide = await page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [each["id"] for each in found if each["impact"] in ("serious", "critical")] + [
        "too wide"
    ] * too_wide


async def test_no_two_runs_of_a_model_read_the_same(page):
    await page.goto(url("/model", id="Llama 3.1 70B"))
    rows = page.get_by_role("region", name="Benchmarks").locator("tbody tr")
    words = [tuple(await row.locator("td:not(.number)").all_inner_texts()) for row in await rows.all()]
    assert len(set(words)) == len(words) >= 5
    for told in ("batches of up to 16", "submitted as Box_tuned", "filed under llama2-70b", "0.88"):
        await expect(page.get_by_text(told).first).to_be_visible()
    assert await faults_of(page) == []


async def test_a_search_shows_its_reading_and_the_figure_that_matched(page):
    await search(page, "H200 6.15 kW")
    await expect(page.locator("#reading")).to_contain_text("a figure that rounds to 6.15 kW")
    await expect(page.locator(".matched").first).to_contain_text("6,153 W")
    assert await faults_of(page) == []
