"""Uploads in headless Chromium, on a phone's width."""

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from service.explorer.links import url
from tests.service.explorer.test_browser import browser as browser
from tests.service.explorer.test_browser import watched
from tests.support.data import ROOT
from tests.support.servers import serving
from tests.support.serving_files import api_row, vllm_result, write_json, write_nvidia_smi

WIDTH = 360
DEMAND = {"workload": "deepseek-r1", "outputTokensPerSecond": 4000, "inputLength": 1000, "outputLength": 250}
DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def site(browser, graphs, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    with serving(graphs.environment | {"TMPDIR": str(scratch), "EVIGRAPH_MAX_UPLOAD_MB": "1"}) as served:
        yield served.url
        assert list(scratch.iterdir()) == []


@pytest.fixture
async def page(browser, site, graph, tmp_path):
    await graph.load(write_json(tmp_path / "sweep.json", [api_row(100.0, isl=1000, osl=250)]))
    async with watched(browser, site) as (page, faults):
        await page.set_viewport_size({"width": WIDTH, "height": 740})
        yield page
    # The browser logs each refusal.
    assert [each for each in faults if "status of 400" not in each] == []


async def check_layout(page):
    found = (await Axe().run(page, options={"resultTypes": ["violations"]})).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert await page.evaluate("document.documentElement.scrollWidth") <= WIDTH


def button(page, name):
    return page.get_by_role("button", name=name)


async def fill(page, **boxes):
    for name, text in boxes.items():
        await page.get_by_label(name.replace("_", " ").capitalize(), exact=True).fill(text)


async def test_a_pilot_is_uploaded_mended_and_accepted_and_moves_the_plan(page, graph, tmp_path):
    flags = ("--output-tokens-per-second", 4000, "--input-length", 1000, "--output-length", 250)
    graph.command("plan", "deepseek-r1", *flags, "--watch", "fleet")
    result = write_json(tmp_path / "result.json", vllm_result(model_id="deepseek-ai/DeepSeek-R1"))
    log = write_nvidia_smi(tmp_path / "power.csv")
    await page.goto(url("/plan", **DEMAND))
    await expect(page.locator("main")).to_contain_text("40 NVIDIA H200")
    await page.get_by_role("link", name="Upload its result").click()
    await page.wait_for_selector(".scripted")

    await page.evaluate(DROP, [[each.name, each.read_text()] for each in (log, result)])
    await expect(page.get_by_role("alert")).to_contain_text("give “Accelerator”, “Devices”, “Engine”")
    await expect(page.get_by_label("Workload", exact=True)).to_be_hidden()
    await fill(page, accelerator="H200", devices="2", engine="vllm")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("Did you mean")
    await expect(page.get_by_label("Devices", exact=True)).to_have_value("2")
    await check_layout(page)

    await fill(page, accelerator="H200 SXM")
    await button(page, "Check again").click()
    await expect(page.locator(".preview")).to_contain_text("Mean power: 800 W (measured, device scope)")
    await expect(page.locator(".preview")).to_contain_text("does not state “Precision”, “Input length”")
    await check_layout(page)
    await fill(page, precision="fp8", input_length="1000", output_length="250", name_of_the_data_set="trial")
    await expect(button(page, "Load result")).to_be_hidden()
    await button(page, "Check again").click()
    await button(page, "Load trial").click()
    await expect(page.get_by_text("trial is loaded")).to_be_visible()
    await expect(page.locator(".report")).to_contain_text("Worked out 1 saved plan again: 1 moved.")
    await check_layout(page)

    plan = await page.get_by_role("link", name="See the plan").get_attribute("href")
    await page.get_by_role("link", name="Accept it against the plan").click()
    await expect(page.locator(".verdict")).to_contain_text("Pass")
    await page.goto(plan)
    await expect(page.locator("main")).to_contain_text("16 NVIDIA H200")

    await page.goto("/datasets")
    await button(page, "Unload trial").click()
    await expect(page.get_by_text("Would unload trial")).to_be_visible()
    await check_layout(page)
    await button(page, "Unload trial").click()
    await expect(page.get_by_role("heading", name="trial is unloaded")).to_be_visible()
    await page.goto(plan)
    await expect(page.locator("main")).to_contain_text("40 NVIDIA H200")


async def test_a_log_fills_in_the_plan(page, tmp_path):
    (large := tmp_path / "large.csv").write_bytes(b" " * 1_200_000)
    await page.goto("/plan")
    await page.get_by_text("Or start from a log of your traffic").click()
    await page.get_by_label("Drop a log").set_input_files(large)
    await expect(page.get_by_role("alert")).to_have_text("That is 1.2 MB, and the limit is 1 MB.")
    await button(page, "Remove large.csv").click()
    await page.get_by_label("Drop a log").set_input_files(ROOT / "examples/traffic.csv")
    await expect(page.locator(".preview")).to_contain_text("From traffic.csv")
    await fill(page, scale="200")
    await button(page, "Read the log").click()
    await expect(page.locator(".preview")).to_contain_text("times 200")
    await check_layout(page)
    await page.get_by_label("Model", exact=True).select_option("deepseek-r1")
    await page.get_by_role("link", name="Plan for this traffic").click()
    await page.wait_for_url("**/plan?*")
    await expect(page.get_by_label("Model", exact=True)).to_have_value("deepseek-r1")
    await expect(page.get_by_label("Mean tokens in a prompt")).not_to_have_value("")
