"""PUT and DELETE /datasets/NAME, and the same through the page's form."""

import asyncio
import html
import io
import re
import tarfile

import httpx
import pytest

from service.features.uploads import desk
from tests.support.crawl import text_of
from tests.support.data import ROOT
from tests.support.servers import client_of

PILOT = ROOT / "examples/pilot"
RESULT, LOG = (PILOT / "result.json").read_bytes(), (PILOT / "nvidia-smi.csv").read_bytes()
QUOTES = (ROOT / "examples/economics/rentals.csv").read_bytes()
FLAGS = {"accelerator": "H200 SXM", "devices": 2, "engine": "vllm"}
PUT = "/datasets/rents?filename=rentals.csv"
LISTED = "{ datasets { name location } }"

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.fixture(scope="module")
async def site(graphs):
    async with client_of(graphs.address, max_upload_mb=2) as client:
        yield client


def refusal(response):
    [error] = response.json()["errors"]
    return response.status_code, error["message"]


async def listed(site):
    found = (await site.post("/graphql", json={"query": LISTED})).json()["data"]["datasets"]
    return {each["name"]: each["location"] for each in found}


def tar_of(*members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in members:
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = tarfile.SYMTYPE, str(content)
                archive.addfile(member)
    return packed.getvalue()


async def test_a_pilot_with_its_power_log_is_what_load_makes_of_it(site, graph, scratch):
    files = [("file", ("result.json", RESULT)), ("power", ("nvidia-smi.csv", LOG))]
    assert await listed(site) == {}
    response = await site.put("/datasets/lab/pilot", params=FLAGS, files=files)
    assert response.status_code == 201
    assert response.json()["datasets"][0]["files"] == {"pilot result": 1}
    assert await listed(site) == {"lab/pilot": "result.json"}
    assert str(scratch) not in response.text + str(await graph.dump())

    flags = [each for name, value in FLAGS.items() for each in (f"--{name}", value)]
    again = graph.command(
        "load", PILOT / "result.json", "--power", PILOT / "nvidia-smi.csv", "--dataset", "lab/pilot", *flags
    )
    assert "0 added, 0 changed, 0 removed" in again.stdout

    assert (await site.delete("/datasets/lab/pilot")).json()["change_counts"] == {"REMOVED": 1}
    assert await listed(site) == {}
    assert (await site.delete("/datasets/lab/pilot")).status_code == 404


async def test_of_two_workers_one_gets_the_name_and_replacing_must_be_asked_for(site, graph):
    dearer = QUOTES.replace(b"2,40", b"2,90").replace(b"2.40", b"2.90")
    async with client_of(graph.address) as other:
        answers = await asyncio.gather(site.put(PUT, content=QUOTES), other.put(PUT, content=dearer))
    assert sorted(each.status_code for each in answers) == [201, 409]
    won = answers[0].status_code == 201
    assert "replace=true" in refusal(answers[won])[1]
    assert await graph.cypher("MATCH (q:Quote) RETURN q.price") == [[2.4 if won else 2.9]]
    assert (await site.put(f"{PUT}&replace=true", content=dearer if won else QUOTES)).status_code == 200
    assert await graph.cypher("MATCH (q:Quote) RETURN q.price") == [[2.9 if won else 2.4]]


async def test_a_second_upload_waits_its_turn_and_a_long_line_is_turned_away(site, monkeypatch, scratch):
    running, go_on = [], asyncio.Event()

    async def held(work):
        running.append(work)
        await go_on.wait()
        raise desk.LimitError("Read.")

    monkeypatch.setattr(desk, "in_child", held)
    monkeypatch.setattr(desk, "MOST_IN_LINE", 2)
    both = asyncio.gather(site.put(PUT, content=QUOTES), site.put(PUT, content=QUOTES))
    async with asyncio.timeout(60):
        while not running or [each.read_bytes() for each in scratch.glob("*/*/*.csv")] != [QUOTES] * 2:
            await asyncio.sleep(0.01)
    third = await site.put(PUT, content=QUOTES)
    assert refusal(third) == (503, "2 uploads are under way or waiting. Try again.")
    assert len(running) == 1
    go_on.set()
    assert [refusal(each)[1] for each in await both] == ["Read.", "Read."]


async def in_pieces(*pieces):
    for each in pieces:
        yield each


async def test_what_is_refused_changes_nothing(site, graph, tmp_path):
    too_large = (413, "The body is larger than the limit of 2,000,000 bytes.")
    assert refusal(await site.put(PUT, content=b" " * 2_000_001)) == too_large
    assert refusal(await site.put(PUT, content=in_pieces(QUOTES, *[b"\n" * 10**6] * 2))) == too_large

    status, message = refusal(await site.put("/datasets/a?filename=notes.txt", content=b"a,b\n" * 300_000))
    assert (status, message.partition(": the")[0]) == (400, "notes.txt: unknown format")

    (tmp_path / "rentals.csv").write_bytes(QUOTES)
    linked = tar_of(("rentals.csv", tmp_path / "rentals.csv"))
    assert refusal(await site.put("/datasets/a?filename=a.tgz", content=linked)) == (
        400,
        "a.tgz: member 'rentals.csv': it leads outside the archive",
    )

    files = [("file", ("result.json", RESULT)), ("power", ("nvidia-smi.csv", LOG))]
    whole = site.build_request("PUT", "/datasets/a", params=FLAGS, files=files)
    kind = {"content-type": whole.headers["content-type"]}
    assert "cut short" in refusal(await site.put(whole.url, content=whole.read()[:-200], headers=kind))[1]
    assert "Two files" in refusal(await site.put(whole.url, files=[files[0]] * 2))[1]
    assert "part named" in refusal(await site.put(whole.url, files={"log": ("a.csv", LOG)}))[1]
    named = await site.put(whole.url, files=files[:1], data={"power": str(PILOT / "nvidia-smi.csv")})
    assert "opens no path" in refusal(named)[1]
    assert "?filename=" in refusal(await site.put("/datasets/a", content=QUOTES))[1]
    assert await graph.dump() == []


async def test_a_sender_that_hangs_up_leaves_nothing(site, graph):
    messages = [{"type": "http.request", "body": QUOTES, "more_body": True}, {"type": "http.disconnect"}]

    async def hanging_up(scope, receive, send):
        async def cut_off():
            return messages.pop(0)

        await site.app(scope, cut_off, send)
        await send({"type": "http.response.start", "status": 499, "headers": []})
        await send({"type": "http.response.body"})

    async with httpx.AsyncClient(transport=httpx.ASGITransport(hanging_up)) as client:
        assert (await client.put(f"http://localhost{PUT}")).status_code == 499
    assert await listed(site) == {}


async def test_a_sender_that_stalls_and_a_reading_that_is_too_long_are_ended(graph):
    async def stalling():
        yield QUOTES
        await asyncio.Event().wait()

    async with client_of(graph.address, max_upload_seconds=0.001) as hasty:
        assert refusal(await hasty.put(PUT, content=stalling()))[0] == 408
        status, message = refusal(await hasty.put(PUT, content=QUOTES))
        assert status == 413 and "EVIGRAPH_MAX_UPLOAD_SECONDS" in message
        assert await listed(hasty) == {}


@pytest.mark.parametrize("asked", [f"PUT {PUT}", "DELETE /datasets/rents", "POST /upload", "POST /unload"])
@pytest.mark.parametrize(
    "headers",
    [{"origin": "https://a.example"}, {"sec-fetch-site": "same-site"}, {"x-forwarded-for": "192.0.2.1"}],
    ids=["another origin", "another site", "a reader"],
)
async def test_only_an_editor_on_this_site_may_write(site, asked, headers):
    assert (await site.request(*asked.split(), content=QUOTES, headers=headers)).status_code == 403


async def test_a_reader_is_offered_no_way_to_write(site, graph):
    await graph.load(ROOT / "examples/records/lab.yaml", dataset="lab")
    as_reader = {"x-forwarded-for": "192.0.2.1"}
    assert (await site.get("/upload", headers=as_reader)).status_code == 403
    for headers, offered in ((as_reader, []), ({}, ["/unload", "/upload"])):
        page = (await site.get("/datasets", headers=headers)).text
        assert "lab" in page and sorted(set(re.findall(r'"(/u[np]load)"', page))) == offered


async def test_the_form_loads_only_what_was_checked(site, graph):
    async def posted(content, **fields):
        return await site.post("/upload", files={"file": ("<b>Rents.csv", content)}, data=fields)

    checked = await posted(QUOTES)
    assert "2.4 EUR for each device and hour, rental" in text_of(checked)
    assert "Would load b-rents" in text_of(checked)
    confirmed = {"step": "load", "checked": re.search(r'name="checked" value="(\w+)"', checked.text)[1]}
    assert "Would load" in text_of(await posted(QUOTES + b"\n", **confirmed))
    assert await listed(site) == {}

    # Somebody else takes the name meanwhile.
    await graph.load(ROOT / "examples/records/lab.yaml", dataset="b-rents")
    taken = await posted(QUOTES, **confirmed)
    assert taken.status_code == 409 and "Check again" in text_of(taken)
    assert "b-rents is loaded" in text_of(await posted(QUOTES, **confirmed | {"step": "replace"}))
    assert await listed(site) == {"b-rents": "<b>Rents.csv"}

    refused = await posted(b"nothing known")
    assert "<b>" not in refused.text and "<b>Rents.csv: unknown format" in html.unescape(refused.text)
