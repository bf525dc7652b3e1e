"""Each page's CSV holds the rows that the page shows, with their figures, and no others."""

import csv
import html
import io
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from loaders.options import LoadOptions, PilotOptions
from service.app.pages import PAGES
from service.explorer.links import url
from tests.service.explorer.evidence import TRACED_RUN, addresses
from tests.support import serving_files

PILOT = PilotOptions(accelerator="nvidia-h200-sxm", devices=2, engine="vllm", precision="fp8")

TABLE_ROW = r"<tr>\s*<td.*?</tr>"
FIGURE = r'<details class="figure" data-key.*?</summary>'
CARD = r"<article.*?</article>"
# What a row is on a page, where it is not that of a table.
ROWS = {
    "/": r"<li><a href=\"/model\?.*?</li>",
    "/model": r"<tr>\s*<td class=\"pick.*?</tr>",
    "/search": r'<li class="step">.*?</li>',
    "/audit": r"<li><a href=\"/(?:benchmark|record|accelerator).*?</li>|<article.*?(?=<details|</article>)",
    "/benchmark": FIGURE,
    "/gotchas": r"<li>\s*<p>.*?</p>",
    "/record": r"<dt>.*?</dt>",
    "/compare": rf'{FIGURE}|<span class="quantity">.*?</span>',
    "/claim": r'<div class="card headline">.*?</summary>',
    "/claim-rows": f"{TABLE_ROW}|{CARD}",
}
# The rows of a CSV that its page gives no row of its own.
BESIDES = {
    "/": lambda row: not row["workload"],
    "/record": lambda row: row["field"] in ("id", "name") or row["value"] == "",
    "/compare": lambda row: row["unavailable"],
    # The page says how many lines of a single step it leaves to the CSV.
    "/trends": lambda row: not row["ratio"],
    # It tabulates the best choices, says that the CSV has all, and tells in prose what is left out.
    "/plan": lambda row: row["outcome"] != "option",
}
GOTCHA = "board-power-vs-system-power-measurement-boundary"
VARIANTS = [
    url("/gotcha", id=GOTCHA),
    url("/gotcha", id=GOTCHA, broad="true"),
    url("/shortlist", workload="deepseek-r1"),
    url("/console", query="{ gotchas(first: 2) { nodes { id } } datasets { name } }"),
    "by energy",
]


@pytest.fixture(scope="module")
async def everything(graphs, explorer_files, tmp_path_factory):
    """With a pilot, whose rate is doubted."""
    result = serving_files.vllm_result()
    result["output_throughput"] *= 2
    pilot = serving_files.write_json(tmp_path_factory.mktemp("pilot") / "result.json", result)
    await graphs.holding(*explorer_files)
    await graphs.load(pilot, dataset="trial", options=LoadOptions(pilot=PILOT))
    (cohort,) = (await graphs.benchmark(TRACED_RUN, "cohorts { id }"))["cohorts"]
    return await addresses(graphs) | {
        "/acceptance": url("/acceptance", pilot="trial", maxTtftMs=1, minOutputTokensPerSecond=1),
        "/search": url("/search", q="mixtral", kind="Benchmark"),
        "by energy": url("/cohort", id=cohort["id"], by="J/token"),
    }


def plain(text):
    """A number or words, however a page or a CSV writes them."""
    try:
        return float(text)
    except ValueError:
        return re.sub(r"[\s_]+", " ", text.removeprefix("'").removesuffix("_json")).strip().casefold()


def marks(row):
    """What tells a row of a page: the things that it links to and its figures, or else its first words."""
    links = (urlsplit(html.unescape(each)).query for each in re.findall(r'href="([^"]*)"', row))
    subjects = ("id", "cohort", "baseline", "candidate", "dataset", "workload")
    found = [value for link in links for name, value in parse_qsl(link) if name in subjects]
    found += re.findall(r'<data value="([^"]*)"', row)
    words = html.unescape(re.sub(r"<[^>]*>", "", row.partition("</td>")[0])).partition(": ")[0]
    return set(map(plain, found or re.findall(r'data-key="([^"]*)"', row) or [words]))


async def shown_at(pages, address):
    """The rows of every page of the list, and the address of its CSV."""
    rows, sheet = [], None
    while address:
        text = (await pages.get(address)).raise_for_status().text
        sheet = sheet or html.unescape(re.search(r'href="([^"]*)">CSV<', text)[1])
        main = re.search(r"<main.*?(?=<details class=\"behind)", text, re.DOTALL)[0]
        main = re.sub(r'<ul class="citations">.*?</ul>|<thead>.*?</thead>', "", main, flags=re.DOTALL)
        rows += re.findall(ROWS.get(urlsplit(address).path, TABLE_ROW), main, re.DOTALL)
        following = re.search(r'rel="next" href="([^"#]*)', main)
        address = following and html.unescape(following[1])
    return rows, sheet


@pytest.mark.parametrize(
    "name", [*(path for path in PAGES if path not in ("/memo", "/saved-plans")), *VARIANTS]
)
async def test_a_csv_holds_the_rows_of_its_page(pages, everything, name):
    address = everything.get(name, name)
    shown, link = await shown_at(pages, address)
    rows = list(csv.DictReader(io.StringIO((await pages.get(link)).text)))
    assert shown and rows
    held = [{plain(each) for cell in row.values() for each in (cell, *cell.split("; "))} for row in rows]
    wanted = list(map(marks, shown))
    assert [each for each in wanted if not any(each <= cells for cells in held)] == []
    besides = BESIDES.get(urlsplit(address).path, lambda row: False)
    unshown = [
        row for row, cells in zip(rows, held, strict=True) if not any(each <= cells for each in wanted)
    ]
    assert [row for row in unshown if not besides(row)] == []
