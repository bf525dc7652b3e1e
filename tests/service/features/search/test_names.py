"""Every name that a page prints is found by search, and accepted by whatever asks for its kind."""

import pytest

from graph.model.ids import Kind, kind_of
from graph.model.selection import Paging
from graph.store.reads.search import Sought, search
from service.explorer.links import url
from service.reads import names
from tests.support.crawl import said
from tests.support.data import DATA, H200_RECORD, H200_RUN, SUMMARIES, needs_real_data
from tests.support.lookups import found, listed
from tests.support.named_things import FALCON_RUN, OPEN_RUN

DEMAND = {"workload": "deepseek-r1", "outputTokensPerSecond": 2000, "minInteractivity": 10}
PRINTED = """{
  models(first: 1000) { nodes { id name benchmarks(first: 0) { totalCount } } }
  accelerators(first: 1000) { nodes { id name benchmarks(first: 0) { totalCount } } }
  engines(first: 1000) { nodes { id name benchmarks(first: 0) { totalCount } } }
}"""
CLAIM = """query($name: ID!) {
  rowsBehindClaim(baselineAccelerator: $name, candidateAccelerator: $name, statedRatio: 9, workload: "none") {
    summary } }"""


async def ids_found(graph, text, kind):
    query = "query($text: String!, $kind: [String!]) { search(text: $text, kind: $kind, first: 1000) { id } }"
    return {each["id"] for each in (await graph.query(query, text=text, kind=kind))["search"]}


async def refused_names(graph, step=1):
    """Each with where it is refused. One name in `step` is tried."""
    refused, printed = [], await graph.query(PRINTED)
    for kind in ("model", "accelerator", "engine"):
        for node in printed[f"{kind}s"]["nodes"][::step]:
            name, runs = node["name"], node["benchmarks"]["totalCount"]
            one = await graph.query(f"query($name: ID!) {{ it: {kind}(id: $name) {{ id }} }}", name=name)
            accepted = {
                "search": node["id"] in await ids_found(graph, name, kind),
                "search of runs": (await found(graph, name, kind="Benchmark", first=0))["totalCount"] >= runs,
                "its page": one["it"] == {"id": node["id"]},
                "filter": (await listed(graph, {kind: name}))["totalCount"] == runs,
                "claim": kind != "accelerator" or "errors" not in await graph.response(CLAIM, name=name),
            }
            refused += [(name, where) for where, works in accepted.items() if not works]

    # A table of runs prints these: the system, the model as its source names it, and the serving stack.
    systems = "MATCH (b {primary: true})-[:ON_SYSTEM]->(s) RETURN s.name, min(s.id), min(b.id)"
    for name, system, run in sorted(await graph.cypher(systems))[::step]:
        if not {system, run} <= await ids_found(graph, name, ["System", "Benchmark"]):
            refused.append((name, "search, which /compare and /claim ask"))
    for field, picker in (("model", "model"), ("workload", "workload"), ("framework", "framework")):
        shown = "b.division = 'OPEN'" if field == "model" else f"b.{field} IS NOT NULL"
        query = f"MATCH (b:Benchmark {{primary: true}}) WHERE {shown} RETURN b.{field}, min(b.id)"
        for name, run in sorted(await graph.cypher(query))[::step]:
            if not (await listed(graph, {picker: name, "ids": run}))["totalCount"]:
                refused.append((name, f"the filter {picker}"))
            if not await ids_found(graph, name, "Benchmark"):
                refused.append((name, "search"))
    return refused


async def unknown_names(graph):
    """Asks the resolver and the index, on which search and the pickers rest, at a fraction of their cost."""
    known = await graph.api.read(names.resolver)
    meant = [(kind_of(key), each.name, key) for key, each in known.loaded.items()]
    ran = "MATCH (b:Benchmark {primary: true, division: 'OPEN'}) RETURN DISTINCT b.model, b.model_id"
    meant += [(Kind.MODEL, name, key) for name, key in await graph.cypher(ran) if key]
    unknown = [name for kind, name, key in meant if known.meant(kind, name).ids != (key,)]
    for name, key in await graph.cypher("MATCH (s:System) RETURN s.name, min(s.id)"):
        hits = await search(graph.database, Sought(phrase=name), [Kind.SYSTEM.value], Paging(first=1000))
        unknown += [] if key in {each.id for each in hits.page.items} else [name]
    return unknown


async def test_every_printed_name_is_accepted(named):
    assert await refused_names(named) == []


@pytest.mark.parametrize(
    ("text", "among", "never"),
    [
        ("Llama 3.1 70B", OPEN_RUN, H200_RUN),
        ("llama 2 70b on h200", H200_RUN, OPEN_RUN),
        ("meta-llama/Llama-3.1-70B-Instruct", "models/llama-3-1-70b", "models/llama-3-3-70b"),
        ("Llama 3 8B", "benchmarks/eight", "models/llama-3-1-8b"),
        ("TensorRT-LLM", H200_RUN, FALCON_RUN),
        ("Falcon FX900", FALCON_RUN, FALCON_RUN.replace("F8", "F8L")),
        ("falcon fx9", FALCON_RUN, OPEN_RUN),
        ("Mixtral on Acme's falcon, offline", FALCON_RUN, FALCON_RUN.replace("Offline", "Server")),
        ("H200 about 25,000 tokens/s", H200_RUN, OPEN_RUN),
    ],
)
async def test_ordinary_wording(named, text, among, never):
    ids = await ids_found(named, text, None)
    assert among in ids and never not in ids


@pytest.mark.parametrize(
    ("text", "run", "shown"),
    [
        ("H200 does 0.23 J/token", H200_RECORD, "0.22987 J/token, node scope"),
        ("H200 6153W", H200_RUN, "Mean power 6,153 W, node scope"),
        ("H200 3,158 tokens/s/GPU", H200_RUN, "3,157.8 tokens/s/device"),
    ],
)
async def test_a_hit_shows_the_figure_that_matched(named, pages, text, run, shown):
    assert run in await ids_found(named, text, "Benchmark")
    assert shown in await said(pages, "/search", q=text)


async def test_a_figure_in_another_unit_and_an_unknown_word_find_nothing(named):
    assert not await ids_found(named, "H200 6153 tokens/s", None)
    assert (await found(named, "H200 zorblax 6153W"))["suggestions"] == ["H200 6153W"]


async def test_runs_are_compared_by_their_systems_names(named, pages):
    for path in ("/compare", "/claim"):
        text = await said(pages, path, baseline="Falcon FX900", candidate="Falcon FX900L")
        assert "Which is the baseline?" in text and "Which is the candidate?" in text
    text = await said(pages, "/compare", baseline="Falcon FX900 server", candidate="Falcon")
    assert "mixtral-8x7b Server" in text.partition("Which is the candidate?")[2].partition("(F8")[0]
    compared = named.command("compare", "Falcon FX900", "Falcon FX900L")
    assert compared.stdout.startswith("Comparable") and f"taken for {FALCON_RUN}" in compared.stderr
    refused = named.command("compare", "DGX H100", "NVIDIA H200")
    assert refused.returncode and "Some pairs that share a cohort" in refused.stderr


async def test_a_vague_name_is_refused_with_its_choices(named, pages):
    (error,) = (await named.response(CLAIM, name="H200"))["errors"]
    assert "nvidia-h200-sxm or nvidia-h200-nvl" in error["message"]
    usual, vague = [
        await pages.get(url("/plan", **DEMAND, **{"own.accelerator": name, "own.price": 0.3}))
        for name in ("H200", "H100")
    ]
    assert "taken for the NVIDIA H200 SXM" in usual.text
    assert vague.status_code == 400 and "nvidia-h100-sxm or " in vague.text


async def test_history_and_search_take_a_configuration(named):
    query = "MATCH (b:Benchmark) WHERE b.configuration IS NOT NULL RETURN b.id, b.configuration LIMIT 1"
    ((run, configuration),) = await named.cypher(query)
    assert run in named.command("history", configuration, "--format", "csv").stdout
    assert run in await ids_found(named, configuration, "Benchmark")


@needs_real_data
async def test_every_name_of_the_public_data_is_accepted(graphs):
    graph = await graphs.holding(*SUMMARIES.values(), "starter", DATA / "mlenergy")
    assert await unknown_names(graph) == []
    assert await refused_names(graph, step=40) == []
    assert (await listed(graph, {"model": "Llama 3.1 70B", "division": "OPEN"}))["totalCount"] == 21
