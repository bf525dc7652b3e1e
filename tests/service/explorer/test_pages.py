"""The pages over HTTP: their figures, their CSV, and their answers to mistakes."""

import html
import json
import re

import pytest

from graph.errors import DatabaseUnavailableError
from service.app.pages import PAGES
from service.explorer import visit
from service.explorer.links import page_of, url
from tests.service.explorer.evidence import (
    CROWD,
    H100_RUN,
    MARKUP,
    ODD_RUN,
    STOCK_RUN,
    TRACED_RUN,
    addresses,
    own_sweep,
)
from tests.support.crawl import sheet, text_of
from tests.support.data import H200_RUN
from tests.support.servers import client_of

NEEDING_AN_ID = {"/cohort", "/benchmark", "/accelerator", "/gotcha", "/record", "/model"}


async def cohort_of(graph, run):
    return (await graph.benchmark(run, "cohorts { id }"))["cohorts"][0]["id"]


async def test_every_page_shows_its_queries_and_offers_csv(client, loaded):
    for path, address in (await addresses(loaded)).items():
        response = await client.get(address)
        assert response.status_code == 200, path
        assert re.search(r'class="graphql">.*class="cypher">[^<]*RETURN', response.text, re.DOTALL), path
        assert "default-src 'none'; script-src 'self';" in response.headers["content-security-policy"]
        assert "format=csv" in response.text
        table = await client.get(f"{address}{'&' if '?' in address else '?'}format=csv")
        # This graph has no saved plan, so that CSV is its header.
        assert table.headers["content-type"].startswith("text/csv"), path
        assert table.text.count("\n") > (0 if path == "/saved-plans" else 1), path


async def test_the_query_that_a_page_shows_runs_as_shown(client, loaded):
    page = (await client.get(page_of(H200_RUN))).text
    query, variables = (
        html.unescape(re.search(f'class="{name}">([^<]*)', page)[1]) for name in ("graphql", "variables")
    )
    assert (await loaded.query(query, **json.loads(variables)))["benchmark"]["id"] == H200_RUN


async def test_a_figure_is_rounded_beside_its_basis_and_given_in_full(client):
    text = text_of(await client.get(page_of(H200_RUN)))
    assert "0.24357 J/token, node scope derived In full 0.2435658332115422 J/token" in text
    assert "6,153 W, node scope measured" in text
    assert "0.43385 J/token, facility scope estimated" in text


async def test_a_run_without_its_trace_says_how_to_load_it(client):
    assert "evigraph load PATH --release v4.1" in text_of(await client.get(page_of(H200_RUN)))


async def test_a_gotcha_says_why_it_applies(client):
    assert "It is a power-tuned MaxQ run." in text_of(await client.get(page_of(H200_RUN)))


async def test_an_id_may_hold_what_an_address_may_not(client):
    response = await client.get(page_of(ODD_RUN))
    assert response.status_code == 200
    assert ODD_RUN in text_of(response)


async def test_a_ranking_by_energy_as_csv_keeps_units_bases_and_reasons(client, loaded):
    cohort = await cohort_of(loaded, TRACED_RUN)
    rows = await sheet(client, "/cohort", id=cohort, by="JOULES_PER_TOKEN")
    energy = ["", "_unit", "_basis", "_scope"]
    assert [(row["rank"], row["id"]) for row in rows] == [("1", TRACED_RUN), ("2", ODD_RUN)]
    assert [rows[0][f"joules_per_token{each}"] for each in energy] == ["0.2", "J/token", "DERIVED", "NODE"]
    assert (rows[0]["result_unit"], rows[0]["result_basis"]) == ("tokens/s", "MEASURED")
    unmetered = (await sheet(client, "/cohort", id=cohort))[-1]
    assert unmetered["joules_per_token"] == ""
    assert "power" in unmetered["joules_per_token_unavailable"].lower()


async def test_a_name_like_a_formula_stays_text_in_csv(client):
    assert f"'=1+1 {MARKUP}" in [row["name"] for row in await sheet(client, "/accelerators")]


async def test_the_next_page_keeps_the_filter(client):
    first = await client.get("/benchmarks?submitter=Acme&release=v5.1")
    second = await client.get(html.unescape(re.search(r'rel="next" href="([^"]*)"', first.text)[1]))
    picks = [re.findall(r'name="pick" value="([^"]*)"', each.text) for each in (first, second)]
    assert [len(each) for each in picks] == [visit.PAGE_SIZE, CROWD - visit.PAGE_SIZE]
    assert len({*picks[0], *picks[1]}) == CROWD
    assert 'rel="next"' not in second.text


async def test_csv_holds_every_page(client, monkeypatch):
    monkeypatch.setattr(visit, "MAX_PAGE_SIZE", 25)
    assert (
        len({row["id"] for row in await sheet(client, "/benchmarks", submitter="Acme", release="v5.1")})
        == CROWD
    )


@pytest.mark.parametrize(
    ("baseline", "ratio", "verdict"),
    [(H100_RUN, 1.28, "Supported"), (H100_RUN, 1.5, "Contradicted"), (H200_RUN, 1.24, "Misleading")],
)
async def test_a_claim_gets_its_verdict(client, baseline, ratio, verdict):
    response = await client.get(url("/claim", baseline=baseline, candidate=STOCK_RUN, statedRatio=ratio))
    assert f"<strong>{verdict}</strong>" in response.text


async def test_a_shortlist_keeps_unknown_apart_from_failed(client, loaded):
    asked = {"id": await cohort_of(loaded, TRACED_RUN), "maxPowerWatts": 4200}
    lists = {row["id"].split("/")[4]: row["list"] for row in await sheet(client, "/shortlist", **asked)}
    assert lists.items() >= {"Kestrel_H200x8_MaxQ": "ranked", "Marked": "unknown", "Broken": "failed"}.items()
    assert "power: failed" in text_of(await client.get(url("/shortlist", **asked)))


async def test_a_frontier_marks_interpolation_and_does_not_extrapolate(client, loaded):
    asked = {"accelerator": "accelerators/nvidia-h200-sxm", "cohort": await own_sweep(loaded)}
    *points, between = await sheet(client, "/frontier", **asked, target=35)
    assert [row["output_tokens_per_second_per_device"] for row in points] == ["200.0", "100.0", "40.0"]
    assert between["output_tokens_per_second_per_device_basis"] == "ESTIMATED"
    beyond = await client.get(url("/frontier", **asked, target=500))
    assert "No undoubted run is within the limits" in text_of(beyond)


@pytest.mark.parametrize(
    ("address", "status", "says"),
    [
        ("/cohorts?scenario=batch", 400, 'Scenario: "batch" is not one of offline, server'),
        ("/benchmarks?minDevices=eight", 400, 'Fewest devices: "eight" is not a whole number'),
        ("/benchmarks?after=nonsense", 400, "is not a cursor"),
        ("/memo", 400, "A memo is of a plan"),
        ("/benchmark", 400, "needs an id"),
        ("/claim?statedRatio=-1", 400, "Try again"),
        (url("/shortlist", id=H200_RUN, minDevices=8, maxDevices=4), 400, "Try again"),
        ("/console?query={nope}", 400, "Line 1, column 2: Cannot query field"),
        ("/console?variables=[1]", 400, "must be a JSON object"),
        ("/console?variables={", 400, "not JSON"),
        *((f"{path}?id=no/such", 404, 'has the id "no/such"') for path in sorted(NEEDING_AN_ID)),
        ("/frontier?cohort=no/such", 404, 'has the id "no/such"'),
        ("/shortlist?id=no/such", 404, "no/such"),
        ("/compare?baseline=zzzz", 404, "No benchmark has the id or the name"),
        ("/no/such/page", 404, "Nothing is at this address"),
        ("/search?q=zzzz", 200, "Nothing matches"),
        ("/cohorts?workload=zzzz", 200, "No group matches"),
    ],
)
async def test_a_mistake_gets_a_helpful_page(client, address, status, says):
    response = await client.get(address)
    assert response.status_code == status
    assert says in text_of(response)


async def test_a_database_that_is_down_gets_a_page_that_says_what_to_do(client, monkeypatch):
    async def refuse(*_, **__):
        raise DatabaseUnavailableError("Neo4j cannot be reached.")

    monkeypatch.setattr(client.app.state.api.database, "read", refuse)
    response = await client.get("/cohorts")
    assert response.status_code == 503
    assert "Neo4j cannot be reached. evigraph db status" in text_of(response)


async def test_sign_in_leads_only_to_this_server(loaded):
    async with client_of(loaded.address, tokens="made-up-token") as guarded:
        response = await guarded.post("/sign-in", data={"token": "made-up-token", "next": "//a.example"})
    assert (response.status_code, response.headers["location"]) == (303, "/")


async def test_every_page_copes_with_an_empty_graph(pages, graph):
    for path in PAGES.keys() - NEEDING_AN_ID - {"/memo"}:
        response = await pages.get(path)
        assert response.status_code == 200, path
        assert re.search('class="(empty|notice|answer)', response.text), path


async def test_a_browser_that_opens_the_target_of_a_form_is_sent_home(pages):
    opened = await pages.get("/sign-out", headers={"accept": "text/html"}, follow_redirects=False)
    assert (opened.status_code, opened.headers["location"]) == (303, "/")
    assert (await pages.get("/sign-out", headers={"accept": "*/*"})).status_code == 405
