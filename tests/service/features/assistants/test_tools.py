"""The SDK's own client, over both transports."""

import html
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.service.explorer.evidence import CHIPS, DEMAND, H100_RUN, SERVER_RUN, STOCK_RUN
from tests.support.data import H200_RUN
from tests.support.graphs import EVIGRAPH
from tests.support.servers import client_of

SITE = "https://evigraph.example"
PAIR = {"baseline": H100_RUN, "candidate": STOCK_RUN}
PLAN = {"demand": DEMAND | {"workload": "DeepSeek R1", "outputTokensPerSecond": 20000}}
QUOTES = {"query": "{ quotes { nodes { supplier } } }"}
# Each tool's inputs, and what both its answer and its page then say.
CALLS = {
    "find": ({"text": "H200 25,262.1", "kind": "Benchmark"}, "H200-SXM-141GBx8_TRT_MaxQ"),
    "run": ({"id": H200_RUN}, "25,262"),
    "compare": (PAIR, "1.276"),
    "check_claim": ({"claim": PAIR | {"statedAs": "2x"}}, "contradicted"),
    "rows_behind_claim": (CHIPS | {"statedRatio": 1.28}, "1.276"),
    "plan": (PLAN, "a peak of 20,000 output tokens/s"),
    "query": (
        {"query": "query($id: ID!) { benchmark(id: $id) { name } }", "variables": {"id": H200_RUN}},
        "8x NVIDIA H200",
    ),
}


@pytest.fixture(scope="module")
async def guarded(graphs):
    async with client_of(
        graphs.address, tokens="reads", editor_tokens="edits", site_url=f"{SITE}/"
    ) as client:
        yield client


@asynccontextmanager
async def over_http(site, token="reads", mode="auto"):
    headers = {"authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(transport=httpx2.ASGITransport(site.app), headers=headers) as http,
        Client(streamable_http_client("http://localhost/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


def over_stdio(graph, *flags):
    environment = graph.environment | {"EVIGRAPH_SITE_URL": SITE}
    return Client(StdioServerParameters(command=EVIGRAPH, args=["mcp", *flags], env=environment))


async def ask(client, tool, given):
    result = await client.call_tool(tool, given)
    answer = json.loads(result.content[0].text)
    assert result.is_error == ("refused" in answer)
    return answer


@pytest.mark.parametrize("transport", ["stdio", "http", "http with a handshake"])
async def test_each_tool_answers_a_reader_and_links_to_the_same_answer(loaded, guarded, client, transport):
    mode = "auto" if transport == "http" else "legacy"
    async with over_stdio(loaded) if transport == "stdio" else over_http(guarded, mode=mode) as assistant:
        tools = (await assistant.list_tools()).tools
        assert {each.name: each.annotations.read_only_hint for each in tools} == dict.fromkeys(CALLS, True)
        answers = {tool: await ask(assistant, tool, given) for tool, (given, _) in CALLS.items()}
        unlike = await ask(assistant, "compare", {"baseline": H100_RUN, "candidate": SERVER_RUN})
        quotes = await ask(assistant, "query", QUOTES)
    for tool, (_, said) in CALLS.items():
        link = answers[tool].pop("link")
        assert said.lower() in json.dumps(answers[tool]).lower() and link.startswith(f"{SITE}/"), tool
        if transport == "http":
            page = await client.get(link.removeprefix(SITE))
            assert page.status_code == 200 and said.lower() in html.unescape(page.text).lower(), tool
    assert "OFFLINE against SERVER" in unlike["refused"] and "tokens/s" not in json.dumps(unlike)
    assert len(unlike["nearestFairPair"]) == 2
    assert "supplier" not in json.dumps(quotes.get("data"))


async def test_an_answer_opens_with_the_verdict_of_its_page(loaded, guarded):
    async def page_of(answer):
        page = await guarded.get(answer["link"].removeprefix(SITE), headers={"authorization": "Bearer reads"})
        return html.unescape(page.text)

    async with over_http(guarded) as assistant:
        plan, rows = [await ask(assistant, each, CALLS[each][0]) for each in ("plan", "rows_behind_claim")]
    assert list(plan)[:4] == ["headline", "basis", "asked", "cautions"]
    assert f'<h2 id="answer">{plan["headline"]}</h2>' in await page_of(plan)
    assert "public prices only" in plan["cautions"][-1]
    assert next(iter(rows)) == "verdict"
    assert f"<strong>{rows['verdict'].capitalize()}</strong>" in await page_of(rows)


async def test_the_query_tool_says_how_to_learn_the_schema(loaded, guarded):
    async with over_http(guarded) as assistant:
        (about,) = [each.description for each in (await assistant.list_tools()).tools if each.name == "query"]
        answer = await ask(assistant, "query", {"query": re.search("{.*}", about)[0]})
    assert "cohorts" in [each["name"] for each in answer["data"]["__type"]["fields"]]


async def test_quotes_go_to_an_assistant_that_is_made_an_editor(loaded, guarded):
    held = await loaded.query(QUOTES["query"])
    assert held["quotes"]["nodes"]
    for connection in (over_stdio(loaded, "--editor"), over_http(guarded, "edits")):
        async with connection as assistant:
            assert (await ask(assistant, "query", QUOTES))["data"] == held


@pytest.mark.parametrize("headers", [{}, {"authorization": "Bearer wrong"}])
async def test_no_token_no_answer(guarded, headers):
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    response = await guarded.post("/mcp", json=listing, headers=headers)
    assert response.status_code == 401 and "compare" not in response.text


async def test_a_query_for_bare_values_gets_their_meaning(loaded, guarded):
    query = f'{{ benchmark(id: "{STOCK_RUN}") {{ resultPerDevice {{ value }} power {{ value }} }} }}'
    async with over_http(guarded) as assistant:
        found = (await ask(assistant, "query", {"query": query}))["data"]
    assert found["benchmark"]["resultPerDevice"] == "3,912.84 tokens/s/device (derived) [1]"
    assert found["benchmark"]["power"].startswith("unavailable. No power was measured")
    assert found["caveatsOfFigures"]["[1]"].startswith("A division, not a measurement")


async def test_a_plan_says_what_a_total_lacks_and_its_link_keeps_a_range(loaded, guarded, client):
    bought = {"accelerator": "B200", "price": 35000, "priceBasis": "purchase"}
    own = {"currency": "USD", "network": [1, 200], "prices": [bought]}
    async with over_http(guarded) as assistant:
        answer = await ask(assistant, "plan", PLAN | {"inputs": own})
    assert "termYears" in answer["cannotBeTotalledSuchAs"][0]["missing"]
    page = await client.get(answer["link"].removeprefix(SITE))
    assert page.url.path == "/console" and page.status_code == 200 and "[1, 200]" in page.text


async def test_mistakes_and_limits_are_refusals_that_say_why(loaded, guarded):
    deep = "{ benchmarks { nodes { " + "repeats { " * 20 + "id" + " }" * 23
    long = "{ benchmarks(first: 1000) { nodes { id name gotchas { why gotcha { symptom } } } } }"
    wrong = [
        ("run", {"id": "nothing"}, "`find` gives ids"),
        ("compare", PAIR | {"candidate": "nothing"}, "nothing"),
        ("plan", PLAN | {"file": "demand.json"}, "unknown field 'file'"),
        ("query", {"query": "mutation { unload }"}, "Only queries"),
        ("query", {"query": deep}, "limit of 15 levels"),
        ("query", {"query": long}, "Ask for fewer rows"),
        ("query", QUOTES | {"variables": "first=5"}, "give an object"),
    ]
    async with over_http(guarded) as assistant:
        for tool, given, why in wrong:
            assert why in (await ask(assistant, tool, given))["refused"]


def test_a_server_does_without_the_sdk_until_it_is_asked():
    check = "import sys, service.app.serving; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
