from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from service.explorer.links import url
from tests.service.explorer.test_browser import browser as browser
from tests.service.explorer.test_browser import watched as tab_on
from tests.service.features.saved_plans import watched
from tests.support.servers import serving


async def test_from_saving_a_plan_to_acknowledging_its_move(browser, graph, tmp_path):
    await watched.fill(graph, tmp_path)
    findings = []

    async def inspect(page):
        checked = await Axe().run(page, options={"resultTypes": ["violations"]})
        findings.extend(
            (page.url, each["id"], each["nodes"][0]["html"]) for each in checked.response["violations"]
        )
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360

    with serving(graph.environment) as served:
        async with tab_on(browser, served.url) as (page, faults):
            await page.set_viewport_size({"width": 360, "height": 740})
            await page.goto(url("/plan", **watched.DEMAND))
            await page.get_by_label("Name of this plan").fill("Support chat")
            await page.keyboard.press("Enter")
            await expect(page.get_by_role("heading", level=1)).to_have_text("Support chat")

            await graph.load(watched.faster_run(tmp_path))
            await page.goto("/")
            await expect(page.locator("main")).to_contain_text(watched.FASTER)
            await inspect(page)
            await page.get_by_role("link", name="1 move to acknowledge").click()
            await expect(page.get_by_role("row", name="Support chat")).to_contain_text(watched.FASTER)
            await inspect(page)
            await page.get_by_role("link", name="Support chat").click()
            await expect(page.locator("main")).to_contain_text("takes 40 devices, where it took 72")
            await inspect(page)
            await page.get_by_role("button", name="Acknowledge 1 move").click()
            await expect(page.get_by_text("acknowledged", exact=True)).to_be_visible()
            await page.get_by_text("Remove this plan").click()
            await page.get_by_role("button", name="Delete it").click()
            await expect(page.get_by_text("No plan is saved.")).to_be_visible()
    assert (faults, findings) == ([], [])
