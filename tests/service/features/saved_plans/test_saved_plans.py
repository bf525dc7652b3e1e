"""A saved plan through loads, syncs, backups and days, on every surface."""

import asyncio
import datetime
import html
import json
import re

import pytest
from msgspec.structs import replace

from graph.store import rebuilds
from graph.store.database import Database
from service.explorer.links import url
from service.features.plans import watching
from service.features.saved_plans import use_case
from service.reads import quotes
from tests.service.app.test_help_examples import example
from tests.service.features.saved_plans import watched
from tests.service.features.saved_plans.watched import DEMAND, FASTER, FLAGS, LISTED, QUOTED, REQUEST
from tests.support.crawl import link, said, sheet, text_of
from tests.support.servers import client_of
from tests.support.serving_files import write_json

MOVES = "{ planMoves { nodes { plan before { inWords } after { inWords } reasons { kind subject } } } }"
# As the first release with saved plans wrote them. Every later one must open these.
ANSWER_1 = """{"recommendation": "rent 72 NVIDIA B200 from Nebius", "summary": "Rent them.", "kind": "RENT",
    "price_kind": "LIST", "supplier": "Nebius", "accelerator_id": "accelerators/nvidia-b200", "devices": 72,
    "run_id": "RUN", "price_id": "prices/p", "cost_per_month": 315360.0, "cost_low": null, "cost_high": null,
    "currency": "USD", "caveats": []}"""
QUESTION_1 = """{"demand": {"workload": "dsr1", "output_tokens_per_second": 20000, "min_interactivity": 50},
    "tier": "RETAIL", "inputs": {"currency": "USD", "exchange_rates": [{"currency": "EUR", "rate": 1.1}],
    "amounts_per": "SYSTEM", "pue": [1.2, 1.4], "network": null, "prices": [{"accelerator": "B200",
    "price": 9, "price_basis": "RENTAL", "price_per": "DEVICE", "supplier": "Dear"}]}}"""
GROUNDS_1 = """{"release": "0.0", "load": "8192/1024 tokens in/out",
    "runs": {"RUN": {"chip": "CHIP", "setup": "a", "figures": "b", "rate": 2400.0}}, "other_runs": ["c"],
    "prices": {"list CHIP Nebius 8": {"id": "prices/p", "name": "the listed rent", "amount": 6.0,
        "unit": "USD/device/hour", "date": "2026-10-01"}},
    "names": {"CHIP": "NVIDIA B200"}, "fleets": {"CHIP": {"chip": "CHIP", "run": "RUN", "devices": 72}},
    "offers": {"list CHIP Nebius": {"chip": "CHIP", "run": "RUN", "devices": 72,
        "price": "list CHIP Nebius 8", "paid_devices": 72.0, "cost": 315360.0}},
    "recommended": "list CHIP Nebius", "chosen_chip": "CHIP"}""".replace("CHIP", "accelerators/nvidia-b200")


@pytest.fixture
async def saved(graph, tmp_path):
    await watching.save((await watched.fill(graph, tmp_path)).database, "chat", REQUEST)
    return graph


async def moves(graph):
    """The latest first."""
    return [
        (each["before"]["inWords"], each["after"]["inWords"], *(reason["kind"] for reason in each["reasons"]))
        for each in (await graph.query(MOVES))["planMoves"]["nodes"]
    ]


async def test_loads_and_unloads_report_and_log_each_move(saved, tmp_path):
    run = watched.faster_run(tmp_path)
    assert (await saved.load(run, dry_run=True)).saved_plans is None
    printed = saved.command("load", run, "--dataset", "faster").stdout
    assert f"1 moved.\n  chat:\n    From {LISTED}\n    To {FASTER}\n    Why: The run inferencex/" in printed
    changes = saved.command("changes", "--dataset", "saved plans").stdout
    assert f"From {LISTED}; To {FASTER}; Why: The run inferencex/" in changes
    assert f"To {LISTED}" in saved.command("unload", "faster").stdout
    report = json.loads(saved.command("load", watched.quote(tmp_path), "--json").stdout)["saved_plans"]
    (move,) = report["moves"]
    assert (move["after"]["cost_per_month"], move["reasons"][0]["subject"]) == (105120, "quotes/hushed")
    assert await moves(saved) == [
        (LISTED, QUOTED, "NEW_PRICE"),
        (FASTER, LISTED, "RUN_GONE"),
        (LISTED, FASTER, "NEW_RUN"),
    ]
    assert await saved.cypher("MATCH (n:SavedPlan|PlanMove) WHERE NOT n:Private RETURN n") == []


async def test_a_sync_moves_a_plan_once_for_all_its_sources(saved, tmp_path):
    sources = {"runs": watched.faster_run(tmp_path), "quotes": watched.quote(tmp_path)}
    listed = write_json(
        tmp_path / "s.json", {"sources": {k: {"location": str(v)} for k, v in sources.items()}}
    )
    assert json.loads(saved.command("sync", listed, "--dry-run", "--json").stdout)["saved_plans"] is None
    assert "Worked out 1 saved plan again: 1 moved." in saved.command("sync", listed).stdout
    ((before, _, *reasons),) = await moves(saved)
    assert (before, reasons) == (LISTED, ["NEW_PRICE", "NEW_RUN"])


async def test_cron_hears_of_an_expiry_until_it_is_acknowledged_and_once(saved, tmp_path, monkeypatch):
    def check(*flags):
        done = saved.command("saved-plans", "check", *flags)
        return done.returncode, done.stdout

    await saved.load(watched.quote(tmp_path))
    assert check()[0] == check()[0] == 3
    assert "Acknowledged 1 move." in saved.command("saved-plans", "acknowledge", "chat").stdout
    commits = await saved._commits_seen()
    assert check() == (0, "")
    assert await saved._commits_seen() == commits

    monkeypatch.setattr(quotes, "today", lambda: datetime.date(2099, 1, 2))
    other = Database(saved.address)
    both = await asyncio.gather(use_case.recheck(saved.database), use_case.recheck(other))
    await other.close()
    assert sorted(len(each.moves) for each in both) == [0, 1]
    status, printed = check("--acknowledge")
    assert (status, printed.count("Why: ")) == (3, 1)
    assert "The quote of Hushed for NVIDIA B200 expired on 2099-01-01." in printed
    assert check() == (0, "")


async def test_the_command_keeps_content_and_replaces_only_when_asked(saved, tmp_path):
    own = {"currency": "USD", "pue": [1.2, 1.4], "prices": [{"accelerator": "B200", "price": 3}]}
    inputs = write_json(tmp_path / "inputs.json", own)
    refused = saved.command(*FLAGS, "--inputs", inputs, "--watch", "chat")
    assert (refused.returncode, refused.stdout, "--replace" in refused.stderr) == (1, "", True)
    assert saved.command(*FLAGS, "--inputs", inputs, "--watch", "chat", "--replace").returncode == 0
    inputs.unlink()
    assert (await use_case.recheck(saved.database)).worked_out == 1
    assert "chat: rent 72 NVIDIA B200 from your supplier" in saved.command("saved-plans", "list").stdout
    shown = saved.command("saved-plans", "show", "chat", "--details").stdout
    assert "Pue: 1.2, 1.4" in shown and "guidellm" in shown and str(tmp_path) not in shown
    async with client_of(saved.address) as client:
        assert "form cannot hold all of it" in await said(client, "/saved-plans", name="chat")
    for word in ("list", "show", "check", "acknowledge", "remove"):
        assert saved.command(*example(f"saved-plans {word}")[1:]).returncode == 0
    assert "No plan is saved as" in saved.command("saved-plans", "show", "chat").stderr
    assert "needs a name" in saved.command(*FLAGS, "--watch", " ").stderr


async def test_a_failure_is_said_and_spares_the_load_and_the_other_plans(saved, tmp_path, monkeypatch):
    await watching.save(saved.database, "broken", replace(REQUEST, as_of=datetime.date(2030, 1, 1)))
    work_out = watching.work_out
    with monkeypatch.context() as patch:
        patch.setattr(watching, "work_out", lambda on, asked: 1 / 0 if asked.as_of else work_out(on, asked))
        done = saved.command("load", watched.faster_run(tmp_path))
        assert done.returncode == 0 and f"To {FASTER}" in done.stdout
        assert 'Warning: The saved plan "broken" could not be worked out again.' in done.stdout
        async with client_of(saved.address) as client:
            assert "broken could not be worked out again" in await said(client, "/")
        assert [saved.command("saved-plans", "check", "--acknowledge").returncode for _ in "12"] == [3, 1]
        patch.setattr(use_case, "under_lock", None)
        report = await saved.load(watched.quote(tmp_path))
        assert [each.plan for each in report.saved_plans.failures] == [None]
    found = await use_case.recheck(saved.database)
    assert ([each.plan for each in found.moves], found.failures) == (["broken", "chat"], [])


async def test_it_survives_a_rebuild_and_a_backup(saved, tmp_path, monkeypatch):
    await saved.load(watched.quote(tmp_path))
    assert await rebuilds.rebuild(saved.database, forced=True)
    assert saved.command("backup", tmp_path / "all.gz").returncode == 0
    await saved.clear()
    monkeypatch.setattr(quotes, "today", lambda: datetime.date(2099, 1, 2))
    assert "1 moved." in saved.command("restore", tmp_path / "all.gz").stdout
    assert [each[2] for each in await moves(saved)] == ["PRICE_EXPIRED", "NEW_PRICE"]


async def test_version_1_opens_and_a_later_version_is_left_alone(saved):
    stored = {"question_json": QUESTION_1, "answer_json": ANSWER_1, "grounds_json": GROUNDS_1, "version": 1}
    await saved.cypher("MATCH (p:SavedPlan) SET p += $stored", True, stored=stored)
    (move,) = (await use_case.recheck(saved.database)).moves
    assert (move.before.cost, [each.kind for each in move.reasons]) == (
        "$315,360",
        ["PRICE_CHANGED", "RULES"],
    )
    for change, words in (("answer_json = '['", "damaged"), ("version = 99", "Upgrade evigraph")):
        before = await saved.cypher(f"MATCH (p:SavedPlan) SET p.{change} RETURN properties(p)", True)
        (failure,) = (await use_case.recheck(saved.database)).failures
        assert words in failure.message and words in saved.command("saved-plans", "list").stdout
        assert await saved.cypher("MATCH (p:SavedPlan) RETURN properties(p)") == before


async def test_pages_save_for_an_editor_and_show_a_reader_nothing(saved, tmp_path):
    name, own = (
        "<b>Q3</b> & #1/2",
        {"own.accelerator": "B200", "own.price": 9.5, "headroom": "0%", "p99": "false"},
    )
    saving_at = url("/saved-plans/save", **DEMAND, **own)
    async with client_of(saved.address, tokens="a-reader", editor_tokens="an-editor") as client:
        client.headers["authorization"] = "Bearer an-editor"
        page = await client.post(saving_at, data={"name": name}, follow_redirects=True)
        assert LISTED in text_of(page) and "<b>" not in page.text
        assert "own.price=9.5" in link(page, "The whole plan")
        statuses = [
            (await client.post(saving_at, data=form)).status_code
            for form in ({"name": name}, {"name": "\x07"}, {"name": name, "replace": "true"})
        ]
        assert statuses == [409, 400, 303]
        await saved.load(watched.quote(tmp_path))
        await client.app.state.api.database.read("RETURN 1")
        for path, given in (("/", {}), ("/changes", {}), ("/saved-plans", {"name": name})):
            assert f"From {LISTED} To {QUOTED} Why" in await said(client, path, **given), path
        assert f'href="{html.escape(url("/saved-plans", name=name))}"' in (await client.get("/changes")).text
        rows = await sheet(client, "/saved-plans")
        assert [each["open_moves"] for each in rows] == ["1", "1"] and "{" not in "".join(rows[0].values())
        assert (await sheet(client, "/saved-plans", name="chat"))[0][
            "after_estimated_cost_per_month"
        ] == "105120.0"

        client.headers["authorization"] = "Bearer a-reader"
        for address in ("/", "/changes", "/saved-plans", "/saved-plans?format=csv", url("/plan", **DEMAND)):
            response = (await client.get(address)).raise_for_status()
            assert not re.search("Hushed|Q3|name=chat|saved-plans/", response.text), address
        assert (await client.get("/saved-plans?name=chat")).status_code == 403
        for path in (saving_at, "/saved-plans/acknowledge", "/saved-plans/remove"):
            assert (await client.post(path, data={"name": "chat"})).status_code == 403
