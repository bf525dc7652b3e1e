import datetime
import json
from types import SimpleNamespace
from unittest.mock import patch

from graph.store.reads import prices
from loaders.options import LoadOptions
from tests.support.downloads import reply
from tests.support.price_lists import entry, json_list, rent_list
from tests.support.serving_files import api_row

H200, B200 = "accelerators/nvidia-h200-sxm", "accelerators/nvidia-b200"
ROWS = "h200-sxm,H200,8,28,north,11.6", "h200-sxm,H200,8,28,west,11.6", "b200,B200,8,44,north,"
OSS = "deepinfra/openai/gpt-oss-120b"


def dated(month):
    return LoadOptions(edition=datetime.datetime(2026, month, 1, tzinfo=datetime.UTC))


async def rents(graph):
    found = await prices.rents(graph.database, [H200, B200])
    return [(each.usd_per_device_hour, each.date.month) for group in found for each in group]


async def test_they_are_asked_for_from_the_root_an_accelerator_and_a_model(graph, tmp_path):
    await graph.load(rent_list(tmp_path, *ROWS), json_list(tmp_path, {OSS: entry()}), options=dated(1))
    query = """query($after: String) {
        prices(first: 2, after: $after) { totalCount nodes { id } pageInfo { endCursor hasNextPage } }
        spot: prices(filter: {accelerator: ["H200"], supplier: ["NEB"], terms: SPOT}) { totalCount }
        named: prices(filter: {model: ["models/gpt-oss-120b"]}) { totalCount }
        accelerator(id: "nvidia-h200-sxm") { prices(filter: {terms: ON_DEMAND}) { nodes {
            regions stale(asOf: "2026-04-02") promptPrice { value }
            devicePrice { value basis evidence { locator source { name } } } } } }
        model(id: "gpt-oss-120b") { prices { nodes { supplier devices outputPrice { value } model { id } } } }
    }"""
    data = await graph.query(query)
    rest = (await graph.query(query, after=data["prices"]["pageInfo"]["endCursor"]))["prices"]
    assert len({each["id"] for each in data["prices"]["nodes"] + rest["nodes"]}) == rest["totalCount"] == 4
    assert (data["spot"], data["named"], rest["pageInfo"]["hasNextPage"]) == (*[{"totalCount": 1}] * 2, False)
    cited = [{"locator": "line 2", "source": {"name": "vms.csv"}}]
    figure = {"value": 3.5, "basis": "DECLARED", "evidence": cited}
    assert data["accelerator"]["prices"]["nodes"] == [
        {"regions": ["north", "west"], "stale": True, "promptPrice": None, "devicePrice": figure}
    ]
    assert data["model"]["prices"]["nodes"] == [
        {
            "supplier": "DeepInfra",
            "devices": None,
            "outputPrice": {"value": 4e-7},
            "model": {"id": "models/gpt-oss-120b"},
        }
    ]
    own = rest["nodes"][0]["id"]
    found = """query($id: ID!, $text: String!) {
        record(id: $id) { kind } searchResults(text: $text) { nodes { id } }
    }"""
    assert await graph.query(found, id=own, text=own) == {
        "record": {"kind": "ListedPrice"},
        "searchResults": {"nodes": [{"id": own}]},
    }
    listed = json.loads(graph.command("prices", "--model", "gpt oss 120b", "--format", "json").stdout)
    assert [each["output, USD/Mtok"] for each in listed] == [0.4]


async def test_only_a_change_of_price_is_logged_and_a_bad_row_loses_nothing(graph, tmp_path):
    async def load(month, *rows, **shape):
        return await graph.load(rent_list(tmp_path, *rows, **shape), options=dated(month))

    await load(1, *ROWS)
    assert not (await load(2, *reversed(ROWS))).change_counts
    assert await rents(graph) == [(3.5, 2), (5.5, 2)]
    [change] = (await load(3, *ROWS[:2], "b200,B200,8,40,north,")).changes
    assert str(change).endswith("usd_per_hour 44 -> 40 USD/h; usd_per_device_hour 5.5 -> 5 USD/h")

    report = await load(4, *ROWS[:2], "b200,B200,8,0,north,")
    assert (report.change_counts, await rents(graph)) == ({}, [(3.5, 4), (5, 3)])
    assert "kept under their earlier day: 1" in report.warnings[0].cause
    await load(5, *ROWS[:2], end="")
    assert await rents(graph) == [(3.5, 5), (5, 3)]

    uncited = "MATCH (p:ListedPrice) WHERE NOT (p)-[:CITES]->(:Source {id: p.source_id}) RETURN p.id"
    assert await graph.cypher(uncited) == []
    before, backup = await graph.dump(), tmp_path / "backup"
    assert graph.command("rebuild").returncode == graph.command("backup", backup).returncode == 0
    assert await graph.dump() == before
    await graph.unload(report.datasets[0].name)
    assert await graph.dump() == []
    await graph.clear()
    assert (graph.command("restore", backup).returncode, await graph.dump()) == (0, before)


async def test_a_price_follows_its_file_to_the_next_edition(graph, tmp_path):
    for rows in (ROWS, ("cpu,,,1,north,", *ROWS)):
        await graph.load(rent_list(tmp_path, *rows))
    cited = "MATCH (p:ListedPrice)-[c:CITES]->(s) RETURN DISTINCT p.source_id = s.id, p.locator = c.locator"
    assert await graph.cypher(cited) == [[True, True]]


async def test_the_later_list_prevails_whole_and_a_later_model_is_linked(graph, tmp_path):
    own = {
        "deepinfra/acme/Kestrel-7B": entry(),
        "bedrock/eu-west-1/openai.gpt-oss-120b-1:0": entry(2e-7, provider="bedrock"),
    }
    own["openai.gpt-oss-120b-1:0"] = entry(provider="bedrock_converse")
    report = await graph.load(json_list(tmp_path, {OSS: entry(3e-7), **own}, "new.json"), options=dated(2))
    old = {OSS: entry(cache_read_input_token_cost=1e-8)}
    await graph.load(json_list(tmp_path, old, "old.json"), options=dated(1))
    [found] = await prices.token_prices(graph.database, ["gpt-oss-120b"])
    assert {(each.supplier, each.usd_per_prompt_token, each.usd_per_cached_token) for each in found} == {
        ("DeepInfra", 3e-7, None),
        ("AWS Bedrock", 1e-7, None),
    }
    assert report.missing_references == []
    await graph.load(json_list(tmp_path, [api_row(100.0, model="acme/Kestrel-7B")], "runs.json"))
    linked = "MATCH (p:ListedPrice)-[:PRICES]->(:Model)<-[:RAN_MODEL]-(b) RETURN p.workload = b.workload"
    assert await graph.cypher(linked) == [[True]]


async def test_a_sync_on_another_day_moves_the_day_and_logs_nothing(graph, tmp_path, download_server):
    body = rent_list(tmp_path, *ROWS).read_bytes()
    download_server.replies = lambda request: (
        reply(304, b"") if request.headers["If-None-Match"] else reply(body=body, etag='"1"')
    )
    listed = tmp_path / "sources.yaml"
    listed.write_text(f"sources: {{rents: 'http://{download_server.host}/nebius/vms.csv'}}")

    earlier = SimpleNamespace(date=SimpleNamespace(today=lambda: datetime.date(2025, 6, 1)))
    with (
        patch("service.features.sync.use_case.datetime", earlier),
        patch("loaders.formats.datetime", earlier),
    ):
        assert graph.command("sync", listed).stdout.startswith("Loaded rents: 3 prices.")
    days = "MATCH (p:ListedPrice) RETURN DISTINCT toString(p.date)"
    assert await graph.cypher(days) == [["2025-06-01"]]
    assert graph.command("sync", listed).stdout.startswith("rents is up to date.")
    assert await graph.cypher(days) == [[str(datetime.date.today())]]
    assert await graph.cypher("MATCH (c:LoadChange) RETURN DISTINCT c.kind") == [["ADDED"]]

    download_server.replies = [reply(body=body[:-12])]
    failed = graph.command("sync", listed)
    assert (failed.returncode, "cut short" in failed.stderr, len(await rents(graph))) == (1, True, 2)
