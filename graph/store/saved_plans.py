"""Saved plans and their moves. No statement makes them, so no load, unload or rebuild touches them.

A move is an entry of the log of changes too. Every write is under the writers' lock.
"""

import datetime
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from graph.analysis.saved_plans.grounds import Grounds, WorkedOut
from graph.analysis.saved_plans.model import VERSION, Answer, Move, Reason, SavedPlan
from graph.model.changes import OF_SAVED_PLANS, PLAN, REASON, SAVED_PLAN, Change, ChangeKind, FieldChange
from graph.model.selection import Page, Paging
from graph.store import change_log
from graph.store.database import Database, Transaction, run
from graph.store.values import native

_WANTED = """
    MATCH (m:PlanMove) WHERE m.plan = coalesce($plan, m.plan) AND m.version <= $version
        AND m.acknowledged = coalesce($acknowledged, m.acknowledged)
"""


class Wanted(Struct, frozen=True):
    plan: str | None = None
    acknowledged: bool | None = None


class _StoredMove(Struct):
    before: Answer
    after: Answer
    reasons: tuple[Reason, ...]


async def exist(database: Database) -> bool:
    return bool(await database.read_at_leader("MATCH (p:SavedPlan) RETURN 1 LIMIT 1"))


async def every(database: Database, name: str | None = None) -> list[SavedPlan]:
    query = """
        MATCH (p:SavedPlan) WHERE p.name = coalesce($name, p.name)
        RETURN p {
            .name, .version, .saved_at, .worked_out_on, .asked, .failure,
            .question_json, .saved_answer_json, .answer_json
        } ORDER BY toLower(p.name), p.name
    """
    return [_plan(native(each)) for (each,) in await database.read(query, name=name)]


async def with_grounds(database: Database) -> list[tuple[SavedPlan, Grounds | None]]:
    """As last committed, also on a cluster. One that cannot be read has none."""
    query = "MATCH (p:SavedPlan) RETURN properties(p) ORDER BY toLower(p.name), p.name"
    found: list[tuple[SavedPlan, Grounds | None]] = []
    for (properties,) in await database.read_at_leader(query):
        plan = _plan(native(properties))
        grounds = None
        try:
            if plan.answer:
                grounds = msgspec.json.decode(properties.get("grounds_json", ""), type=Grounds)
        except msgspec.MsgspecError as error:
            plan = msgspec.structs.replace(plan, failure=_damaged(error))
        found.append((plan, grounds))
    return found


async def create(
    transaction: Transaction, name: str, question: dict[str, Any], found: WorkedOut, day: datetime.date
) -> None:
    query = "CREATE (p:SavedPlan:Private) SET p = $node, p.saved_at = datetime()"
    node = {
        "id": SAVED_PLAN + name,
        "name": name,
        "question_json": _json(question),
        "saved_answer_json": _json(found.answer),
    }
    await run(transaction, query, node=node | _latest(found, day))


async def update(transaction: Transaction, found: dict[str, WorkedOut], day: datetime.date) -> None:
    await _set(transaction, {name: _latest(each, day) for name, each in found.items()})


async def note_failures(transaction: Transaction, failures: dict[str, str]) -> None:
    await _set(transaction, {name: {"failure": text} for name, text in failures.items()})


async def is_taken(transaction: Transaction, name: str) -> bool:
    return bool(await run(transaction, "MATCH (p:SavedPlan {id: $id}) RETURN 1", id=SAVED_PLAN + name))


async def delete(transaction: Transaction, name: str) -> None:
    """With its moves."""
    await run(transaction, "MATCH (p:SavedPlan {id: $id}) DETACH DELETE p", id=SAVED_PLAN + name)
    await run(transaction, "MATCH (m:PlanMove {plan: $name}) DETACH DELETE m", name=name)


async def log(transaction: Transaction, moves: Sequence[Move]) -> list[Move]:
    """Gives them back with their ids."""
    nodes = []
    # The log is read from its greatest id down.
    for number, move in enumerate(reversed(moves)):
        fields = [FieldChange(PLAN, str(move.before), str(move.after))]
        fields += [FieldChange(REASON, None, each.message) for each in move.reasons]
        change = Change(
            at=move.at,
            dataset=OF_SAVED_PLANS,
            kind=ChangeKind.CHANGED,
            subject=SAVED_PLAN + move.plan,
            fields=tuple(fields),
        )
        own = {"plan": move.plan, "version": VERSION, "acknowledged": False}
        stored = _json(_StoredMove(move.before, move.after, move.reasons))
        nodes.append(change_log.node_of([change], move.at, number) | own | {"move_json": stored})
    logged = [
        msgspec.structs.replace(move, id=str(node["id"]))
        for move, node in zip(moves, reversed(nodes), strict=True)
    ]
    await run(
        transaction, "UNWIND $nodes AS node CREATE (m:LoadChange:PlanMove:Private) SET m = node", nodes=nodes
    )
    return logged


async def acknowledge(transaction: Transaction, ids: Sequence[str]) -> None:
    await run(transaction, "MATCH (m:PlanMove) WHERE m.id IN $ids SET m.acknowledged = true", ids=list(ids))


async def moves(database: Database, wanted: Wanted, paging: Paging) -> Page[Move]:
    """The latest first."""
    query = f"""
        {_WANTED} AND m.id < $last
        RETURN m.id, m.plan, m.at, m.acknowledged, m.move_json ORDER BY m.id DESC LIMIT $limit
    """
    last = paging.after.id if paging.after else "~"
    rows = await database.read(query, last=last, limit=paging.first + 1, **_parameters(wanted))
    found = [
        Move(
            id=place,
            plan=plan,
            at=at.to_native(),
            acknowledged=acknowledged,
            **msgspec.structs.asdict(msgspec.json.decode(text, type=_StoredMove)),
        )
        for place, plan, at, acknowledged, text in rows[: paging.first]
    ]
    return Page(found, len(rows) > paging.first)


async def count_moves(database: Database, wanted: Wanted) -> int:
    return int((await database.read(f"{_WANTED} RETURN count(m)", **_parameters(wanted)))[0][0])


async def unacknowledged(database: Database, names: Sequence[str]) -> list[int]:
    query = f"{_WANTED} RETURN m.plan, count(m)"
    counts = {row[0]: row[1] for row in await database.read(query, **_parameters(Wanted(None, False)))}
    return [counts.get(each, 0) for each in names]


def _parameters(wanted: Wanted) -> dict[str, Any]:
    return msgspec.structs.asdict(wanted) | {"version": VERSION}


async def _set(transaction: Transaction, changes: dict[str, dict[str, Any]]) -> None:
    rows = [[SAVED_PLAN + name, each] for name, each in changes.items()]
    await run(transaction, "UNWIND $rows AS row MATCH (p:SavedPlan {id: row[0]}) SET p += row[1]", rows=rows)


def _latest(found: WorkedOut, day: datetime.date) -> dict[str, Any]:
    return {
        "version": VERSION,
        "asked": found.asked,
        "answer_json": _json(found.answer),
        "grounds_json": _json(found.grounds),
        "worked_out_on": day,
        "failure": None,
    }


def _plan(properties: dict[str, Any]) -> SavedPlan:
    """One that cannot be read is still listed, and says why."""
    known = {
        name: properties[name] for name in ("name", "saved_at", "asked", "failure") if properties.get(name)
    }
    known["worked_out_on"] = str(properties["worked_out_on"])
    if (version := properties["version"]) > VERSION:
        failure = f"A newer evigraph saved it, in version {version}. Upgrade evigraph."
        return msgspec.convert(known | {"failure": failure}, SavedPlan)
    try:
        parts = ("question", "saved_answer", "answer")
        return msgspec.convert(
            known | {name: msgspec.json.decode(properties.get(f"{name}_json") or "") for name in parts},
            SavedPlan,
        )
    except msgspec.MsgspecError as error:
        return msgspec.convert(known | {"failure": _damaged(error)}, SavedPlan)


def _damaged(error: Exception) -> str:
    return f"What is stored of it is damaged ({error}). Save it again."


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
