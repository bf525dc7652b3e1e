"""What each page answers, and the ways in which pages once misled."""

import io
import re
import zipfile

import pytest

from service.explorer.glossary import prose
from service.explorer.links import page_of, url
from tests.service.explorer.evidence import (
    CHIPS,
    CROWD,
    DEMAND,
    TRACED_RUN,
    addresses,
)
from tests.support import records, serving_files
from tests.support.crawl import crawl, link, said, sheet, text_of
from tests.support.data import DATA, H200_RECORD, ROOT, SUMMARIES, needs_real_data

PILOT = (
    "--accelerator nvidia-h200-sxm --devices 2 --engine vllm --precision fp8 --accuracy gsm8k=94.2 "
    "--dataset ours"
)


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("/", "Last loaded"),
        ("/plan", "Rent 200 NVIDIA H200 SXM from Nebius, for about $510,000 a month"),
        ("/energy", "The least energy at any speed device scope"),
        ("/trends", "1.4164 ratio derived"),
        ("/scaling", "32 devices 6,000 tokens/s measured 1 ratio derived"),
        ("/cost", "Blank for want of"),
        ("/model", "Llama 2 70B"),
        ("/changes", "added"),
        ("/search", "25,262 tokens/s measured"),
        ("/audit", "rows had a log to check"),
    ],
)
async def test_a_page_gives_its_answer(client, loaded, path, says):
    assert says in text_of(await client.get((await addresses(loaded))[path]))


async def test_a_plan_s_memo_comes_alone_or_with_its_evidence(client):
    page = await client.get(url("/plan", **DEMAND))
    memo = await client.get(link(page, "Memo alone"))
    assert "attachment" in memo.headers["content-disposition"] and "NVIDIA H200 SXM" in memo.text
    pack = zipfile.ZipFile(io.BytesIO((await client.get(link(page, "Memo with"))).content))
    assert any(name.endswith("report.html") for name in pack.namelist())


async def test_a_mean_worked_out_again_says_why_its_basis_differs(client):
    assert "worked it out again from the samples" in await said(client, "/benchmark", id=TRACED_RUN)


async def test_a_mistake_keeps_the_form_and_its_lists(client):
    page = await client.get("/benchmarks?release=v4.1&minDevices=eight")
    assert page.status_code == 400 and 'value="eight"' in page.text
    assert '<option value="v4.1" selected>' in page.text and '<option value="v6.1">' in page.text


async def test_a_list_sorts_and_pages_both_ways(client):
    first = await client.get("/benchmarks?workload=mixtral-8x7b&release=v5.1&sort=-result")
    second = await client.get(link(first, "Next page"))
    assert f"51 to {CROWD} of {CROWD}" in text_of(second)
    assert text_of(await client.get(link(second, "Previous page"))) == text_of(first)
    assert text_of(await client.get(f"{first.url}&page=2")) == text_of(second)
    assert text_of(first).index("1,059") < text_of(first).index("1,058")
    assert "unlike terms" in await said(client, "/benchmarks", sort="-result")
    assert (await sheet(client, "/benchmarks"))[0]["release"] == "v6.1"


def test_prose_spells_out_codes_and_leaves_ids_and_markup_as_text():
    shown = prose("<b> TTFT at NODE scope, TTFT of mlperf/OPEN/x in accuracyTarget")
    assert shown.startswith("&lt;b&gt;") and shown.count("term-ttft") == 1
    assert ">node scope</button>" in shown and "mlperf/OPEN/x" in shown and ">accuracy target<" in shown


async def test_no_link_is_dead_and_no_code_reaches_a_page(client, loaded):
    visited, faults = await crawl(client, 1, *(await addresses(loaded)).values(), page_of(H200_RECORD))
    assert faults == [] and visited > 60


async def test_a_pilot_is_held_to_thresholds(pages, graph):
    assert graph.command("load", ROOT / "examples/pilot/result.json", *PILOT.split()).returncode == 0
    given = {"pilot": "ours", "score": "gsm8k", "minScore": 90}
    assert "Pass, at concurrency" in await said(pages, "/acceptance", **given)
    rows = await sheet(pages, "/acceptance", **given, maxTtftMs=1, maxPowerWatts=900)
    assert [row["outcome"] for row in rows] == ["PASS", "FAIL", "NOT_MEASURED"]


async def test_sweeps_that_meet_at_one_size_are_not_said_never_to(pages, graph, tmp_path):
    rows = [serving_files.api_row(rate, hardware=chip) for chip, rate in (("h100", 100.0), ("h200", 300.0))]
    await graph.load(serving_files.write_json(tmp_path / "sweep.json", rows))
    text = await said(pages, "/claim-rows", **CHIPS, statedRatio=3)
    assert "1 pair gives 3" in text and "no like-for-like pair" not in text


async def test_a_source_that_is_only_cited_has_no_link(pages, graph, tmp_path):
    chip = records.record("accelerator", "chip", tdp_w=700, sources=["absent"])
    await graph.load(records.written(tmp_path / "chip.json", chip))
    assert (await crawl(pages, 1, page_of("accelerators/chip")))[1] == []


@needs_real_data
async def test_the_public_data_gives_the_audit_and_the_claim_their_answers_and_no_dead_link(pages, graphs):
    await graphs.holding("starter", DATA / "records", SUMMARIES["v5.1"], DATA / "mlperf/v6.0")
    chips = {"baselineAccelerator": "nvidia-h200-sxm", "candidateAccelerator": "nvidia-b200"}
    text = await said(pages, "/claim-rows", **chips, statedRatio=3, workload="llama2-70b")
    assert "supported See the pair llama2-70b at 99 server" in text and "contradicted See the pair" in text
    run = page_of("mlperf/v6.0/closed/NVIDIA/B200-SXM-180GBx8_TRT/whisper/Offline")
    sides = text_of(await pages.get(run)).partition("What the value counts")[2].split("As it was published")
    assert "mlperf_log_detail.txt : line 92" in sides[0] and "summary_results.json" in sides[1]
    assert "The same finding about" in await said(pages, "/audit", release="v6.0")
    assert (await crawl(pages, 1, run, page_of("accelerators/nvidia-h200-sxm")))[1] == []


async def test_a_model_leads_only_to_what_its_sources_can_answer(graph, pages):
    await graph.load(ROOT / "examples/inferencex", ROOT / "examples/mlenergy.json")
    query = "MATCH (b:Benchmark) RETURN b.model_id, collect(DISTINCT b.origin), max(b.has_power)"
    found = await graph.cypher(query)
    assert {("MLENERGY",), ("INFERENCEX",)} <= {tuple(origins) for _, origins, _ in found}
    for model, origins, has_power in found:
        page = await said(pages, "/model", id=model)
        assert ("Plan a fleet for it" in page) is ("INFERENCEX" in origins)
        assert ("Its energy against speed" in page) is has_power


@pytest.mark.parametrize(
    "path", ["/frontier", "/energy", "/trends", "/audit", "/changes", "/benchmarks", "/accelerator"]
)
async def test_a_buyer_meets_no_word_of_ours(client, loaded, path):
    text = text_of(await client.get((await addresses(loaded))[path]))
    # But for the names of files and data sets.
    assert not re.findall(r"(?i)\b(?:cohort|sweep)s?\b(?![-./])", text)


async def test_an_address_takes_a_term_that_the_form_has_no_runs_to_offer_for(client):
    for scope in ("FACILITY", "NODE", "PACKAGE", "RACK"):
        assert f"has energy measured at {scope.lower()} scope" in await said(client, "/energy", scope=scope)
    for scenario in ("INTERACTIVE", "MULTI_STREAM", "SINGLE_STREAM"):
        assert "No closed MLPerf result matches" in await said(
            client, "/trends", workload="mixtral-8x7b", scenario=scenario
        )
