"""A reader meets the graph as it would be if nothing private had ever been loaded."""

import base64
import datetime
import io
import json
import re
import zipfile

import graphql
import pytest
import strawberry

from graph.store.public_view import public_view
from service.api.execution import Api
from service.api.strawberry_internals import core_schema
from service.app.schema import build_schema
from service.explorer.links import url
from tests.service.explorer import evidence
from tests.support import records
from tests.support.data import H200_RUN
from tests.support.servers import client_of
from tests.support.whole_schema import every_field

READER, EDITOR = ({"authorization": f"Bearer {each}"} for each in ("reads", "edits"))
# A supplier, a note, a part that only a quote names, own rates, a data set that was unloaded, and prices.
SECRETS = (
    "zebra",
    "under nda",
    "okapi",
    "quokka",
    "tapir",
    "777123",
    "777,123",
    "0.4321",
    "0.8765",
    "0.5432",
)
PRIVATE_IDS = ("quotes/q-buy", "assumptions/own", "accelerators/okapi-x9")
DEMAND = (
    '{workload: "deepseek-r1", outputTokensPerSecond: 20000, minInteractivity: 50, '
    "inputLength: 8192, outputLength: 1024}"
)
ROOMY = {"max_query_tokens": 10**5, "max_depth": 100, "max_cost": 10**15, "max_seconds": 600}


def quote(slug, **fields):
    usual = {"supplier": "Zebra Foundry", "date": str(datetime.date.today()), "currency": "USD"}
    usual |= {"notes": "Confidential, under NDA", "price_basis": "purchase", "price_per": "system"}
    return {"id": slug, "price": 777123, "devices": 8, **usual, **fields}


def quotes(rent):
    hourly = {"price_basis": "rental", "price_per": "device", "period": "hour"}
    return (
        quote("q-buy", benchmark=H200_RUN, accelerator="H200 SXM"),
        quote("q-rent", accelerator="B200 SXM", price=rent, **hourly),
        quote("q-next", accelerator="Okapi X9", system="not-loaded-zebra"),
    )


async def load_private(graph, folder):
    rates = {"type": "assumption_set", "id": "own", "name": "Quokka rates", "date": "2026-10-01"}
    rates |= {"source": "Quokka desk", "accelerators": {"nvidia-h200-sxm": {"retail": 0.8765}}}
    for name, *entries in (
        ("zebra-deal", *quotes(0.5432)),
        ("zebra-deal", *quotes(0.4321)),
        ("zebra-again", quote("q-buy", price=777123.5)),
        ("quokka", rates),
        ("tapir", quote("q-old", accelerator="Tapir T1")),
    ):
        await graph.load(records.written(folder / f"{name}.json", *entries), dataset=name)
    await graph.cypher("MATCH (s:Source {name: 'tapir.json'}) SET s.checked = true", write=True)
    await graph.unload("tapir")
    own = "CREATE (:Private:Gotcha {id: 'gotchas/own', name: 'Zebra'})-[:AFFECTS]->(b)"
    await graph.cypher(f"MATCH (b:Benchmark {{id: $id}}) {own}", write=True, id=H200_RUN)


async def questions(graph):
    async def ids(label):
        rows = await graph.cypher(f"MATCH (n:{label}) RETURN n.id ORDER BY n.id LIMIT 1")
        return [each for (each,) in rows]

    run, other = evidence.STOCK_RUN, evidence.H100_RUN
    (cohort,) = [each["id"] for each in (await graph.benchmark(H200_RUN, "cohorts { id }"))["cohorts"]]
    texts = {
        "ID": [H200_RUN],
        **{f"{each.lower()}.id": await ids(each) for each in ("Engine", "Gotcha", "System", "Source")},
        "accelerator.id": ["nvidia-h200-sxm", "okapi-x9"],
        "model.id": ["deepseek-r1"],
        "cohort.id": [cohort],
        "record.id": ["accelerators/nvidia-h200-sxm", *PRIVATE_IDS, "gotchas/own"],
        "records.kind": ["Quote", "AssumptionSet", "Source", "Accelerator", "Dataset"],
        **{name: [cohort] for name in ("shortlist.cohort", "costRanking.cohort")},
        **{name: ["q-buy"] for name in ("quote.id", "economics.quote")},
        "compare.baseline": [other],
        "compare.candidate": [run],
        "text": ["H200", "zebra", "okapi", "okapy x9", "quotes/q-buy"],
        "key": ["result"],
    }
    values = {name: list(map(json.dumps, each)) for name, each in texts.items()} | {
        "Demand": [DEMAND],
        "evidencePack.plan": [DEMAND],
        "BuyerInputs": ['{currency: "USD"}'],
        "shortlist.gates": ["{}", "{liveQuote: true}"],
        "benchmarks.filter": [f'{{ids: ["{H200_RUN}"]}}', '{accelerator: "okapy x9"}'],
        "changes.first": ["1000"],
        "sources.first": ["200"],
        "first": ["3"],
    }
    return list(every_field(core_schema(build_schema()), values, seed=0))


async def addresses(graph):
    pages = list((await evidence.addresses(graph)).values())
    pages += [url("/memo", **evidence.DEMAND), url("/benchmark", id=H200_RUN), "/export.csv"]
    pages += [url("/record", id=each) for each in (*PRIVATE_IDS, "accelerators/nvidia-h200-sxm")]
    pages += [url("/search", q=each) for each in ("zebra", "okapy")]
    pages += [url("/console", query="{ quotes { nodes { notes } } datasets { name location } }")]
    return [*pages, *(f"{each}{'&' if '?' in each else '?'}format=csv" for each in pages)]


def met(text, asked, *others):
    """The secrets that it holds, also in a zip, apart from those that the question gave."""
    for packed in re.findall(r'"zipBase64":"([^"]*)"', text):
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))) as pack:
            text = text.replace(packed, " ".join(pack.read(each).decode() for each in pack.namelist()))
    # A figure that only begins or ends as a price does is another.
    found = {
        each for each in (*SECRETS, *others) if re.search(rf"(?<!\d){re.escape(each)}(?!\d)", text, re.I)
    }
    return {each for each in found if each not in asked.lower()}


def unscored(response):
    """The index of names weighs a word by how many names it holds, whoever may see them."""
    return json.loads(re.sub(r'"(score|endCursor)": ?("[^"]*"|[^,}]*)', r'"\1":0', response.text))


@pytest.fixture(scope="module")
async def site(graphs, explorer_files, tmp_path_factory):
    """With what a reader was told before anything private was loaded."""
    await graphs.holding(*(each for each in explorer_files if not str(each).endswith("quotes.yaml")))
    async with client_of(graphs.address, tokens="reads", editor_tokens="edits", **ROOMY) as client:
        client.before = {
            query: await client.post("/graphql", json={"query": query}, headers=READER)
            for query in await questions(graphs)
        }
        await load_private(graphs, tmp_path_factory.mktemp("vault"))
        client.folder = str(tmp_path_factory.getbasetemp()).lower()
        yield client


async def test_the_walk_asks_for_every_field(site):
    schema, asked = core_schema(build_schema()), set()
    types = graphql.TypeInfo(schema)

    class Noting(graphql.Visitor):
        def enter_field(self, node, *_):
            asked.add((types.get_parent_type().name, node.name.value))

    for query in site.before:
        graphql.visit(graphql.parse(query), graphql.TypeInfoVisitor(types, Noting()))
    kinds = [each for each in schema.type_map.values() if graphql.is_object_type(each)]
    assert {(each.name, name) for each in kinds if each.name[0] != "_" for name in each.fields} <= asked


async def test_no_field_tells_a_reader_more_than_before_though_an_editor_asked_first(site):
    told_editors = set()
    for query, before in site.before.items():
        editors = await site.post("/graphql", json={"query": query}, headers=EDITOR)
        told_editors |= met(editors.text, query, site.folder)
        readers = await site.post("/graphql", json={"query": query}, headers=READER)
        assert met(readers.text, query, site.folder) == set(), query[:80]
        codes = {each["extensions"]["code"] for each in readers.json().get("errors", ())}
        assert codes <= {"FORBIDDEN", "NOT_FOUND", "BAD_USER_INPUT"}, (query[:80], readers.text[-400:])
        # A pack holds the time at which it was made.
        if "evidencePack" not in query:
            assert unscored(readers) == unscored(before), query[:80]
    assert told_editors >= {*SECRETS, site.folder} - {"777,123"}


async def test_no_page_or_csv_tells_a_reader_a_secret_though_an_editor_asked_first(site, graphs):
    told_editors = set()
    for address in await addresses(graphs):
        told_editors |= met((await site.get(address, headers=EDITOR)).text, address, site.folder)
        readers = await site.get(address, headers=READER)
        assert readers.status_code < 500, address
        assert met(readers.text, address, site.folder) == set(), address
        assert not re.search("<code>(evigraph (load|sync|db)|make) ", readers.text), address
    assert told_editors >= {"zebra", "under nda", "okapi", "quokka", "0.4321", site.folder}


async def test_an_editors_etag_confirms_nothing_to_a_reader(site):
    asked = {"query": "{ quotes { totalCount } }"}
    editors = await site.get("/graphql", params=asked, headers=EDITOR)
    readers = await site.get(
        "/graphql", params=asked, headers=READER | {"if-none-match": editors.headers["etag"]}
    )
    assert [each.json()["data"]["quotes"]["totalCount"] for each in (editors, readers)] == [3, 0]


async def test_a_readers_plan_rests_on_public_prices_and_says_so(site):
    query = f"{{ plan(demand: {DEMAND}) {{ summary choices {{ priceKind }} }} }}"
    editors, readers = [
        (await site.post("/graphql", json={"query": query}, headers=each)).json()["data"]["plan"]
        for each in (EDITOR, READER)
    ]
    assert [{"priceKind": "QUOTE"} in each["choices"] for each in (editors, readers)] == [True, False]
    assert {"priceKind": "LIST"} in readers["choices"]
    assert ["public prices only" in each["summary"] for each in (editors, readers)] == [False, True]
    for path in ("/plan", "/memo"):
        page = await site.get(url(path, **evidence.DEMAND), headers=READER)
        assert "public prices only" in page.text.partition('<details class="behind"')[0]


@pytest.mark.parametrize(
    "query",
    [
        f'{{ shortlist(cohort: "{H200_RUN}", gates: {{liveQuote: true}}) {{ asOf }} }}',
        f'{{ checkClaim(claim: {{baseline: "{H200_RUN}", baselineQuote: "q-buy", measure: COST, '
        "statedRatio: 2}) { verdict } }",
    ],
)
async def test_what_rests_on_a_quote_is_refused_to_a_reader_and_not_failed(site, query):
    (error,) = (await site.post("/graphql", json={"query": query}, headers=READER)).json()["errors"]
    assert error["extensions"]["code"] == "FORBIDDEN"


async def test_an_editors_link_does_not_tell_a_reader_that_nothing_is_there(site):
    plan, quoted = [
        await site.get(each, headers=READER)
        for each in ("/saved-plans?name=chat", url("/record", id="quotes/q-buy"))
    ]
    assert plan.status_code == 403 and "log has the details" not in plan.text
    assert "No record that a reader may see" in quoted.text


async def test_a_name_that_was_taught_for_a_quote_is_suggested_to_editors_alone(site, tmp_path, monkeypatch):
    (tmp_path / "names.yaml").write_text("accelerators: {gerenuk-g7: {name: Gerenuk G7}}")
    monkeypatch.setenv("EVIGRAPH_CATALOGUE", str(tmp_path / "names.yaml"))
    asked = {"query": '{ benchmarks(filter: {accelerator: "gerenuc g7"}) { suggestions } }'}
    answers = [await site.post("/graphql", json=asked, headers=each) for each in (EDITOR, READER)]
    assert ["Gerenuk" in each.text for each in answers] == [True, False]


async def test_a_field_that_knows_nothing_of_roles_is_safe(site, graphs):
    @strawberry.type
    class Query:
        @strawberry.field
        async def everything(self, info: strawberry.Info) -> str:
            query = "MATCH (n) RETURN properties(n), n.location, [(n)--(other) | other.id]"
            return repr(await info.context.database.read(query))

    api = Api(strawberry.Schema(Query), graphs.database)
    editors, readers = [await each.execute("{ everything }") for each in (api, api.for_readers(None))]
    assert met(editors.data["everything"], "", site.folder) >= {"zebra", "okapi", "tapir", site.folder}
    assert met(readers.data["everything"], "", site.folder) == set()


async def test_a_file_of_the_teams_own_host_has_no_address_for_a_reader(site, graphs, tmp_path):
    own = records.record("source", "own", url="https://lab.example/.../runs.json")
    await graphs.load(records.written(tmp_path / "own.json", own), dataset="own")
    query, readers = '{ source(id: "own") { url } }', Api(build_schema(), public_view(graphs.database))
    assert (await graphs.query(query))["source"]["url"]
    assert (await readers.execute(query)).data == {"source": {"url": None}}


async def test_a_folder_with_quotes_shows_a_reader_its_records(site, graphs, tmp_path):
    readers = Api(build_schema(), public_view(graphs.database))
    records.written(tmp_path / "runs.json", records.benchmark("beside-quotes"))
    query = """{
        benchmark(id: "beside-quotes") { datasets sources { name } }
        sources { totalCount }
        accelerators(first: 500) { nodes { id } }
        datasets { name statementCount }
    }"""
    await graphs.load(tmp_path, dataset="mixed")
    before = await readers.execute(query)
    records.written(tmp_path / "zebra-too.json", quote("q-mixed", accelerator="Okapi X10"))
    await graphs.load(tmp_path, dataset="mixed")
    assert before.data["benchmark"]["datasets"] == ["mixed"]
    assert (await readers.execute(query)).data == before.data
    assert (await graphs.query(query)) != before.data
