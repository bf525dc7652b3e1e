"""The log of changes. One node holds many of one load, data set and kind, so that a large load adds few."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

import msgspec

from graph.model.changes import KEPT_DAYS, SAVED_PLAN, Change, ChangeKind, FieldChange
from graph.model.selection import Page, Paging
from graph.store.database import Database, Transaction, run
from graph.store.reads import nodes
from graph.store.statements import batches

_IN_A_NODE = 1000
_EARLIEST, _LATEST = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (1970, 9999))
_WANTED = """
    MATCH (c:LoadChange) WHERE c.at >= coalesce($since, c.at) AND c.dataset = coalesce($dataset, c.dataset)
        AND c.kind = coalesce($kind, c.kind)
"""


class Wanted(msgspec.Struct, frozen=True):
    since: datetime.datetime | None = None
    dataset: str | None = None
    kind: ChangeKind | None = None


async def append(transaction: Transaction, changes: Iterable[Change], at: datetime.datetime) -> None:
    oldest = at - datetime.timedelta(days=KEPT_DAYS)
    await run(transaction, "MATCH (c:LoadChange) WHERE c.at < $oldest DETACH DELETE c", oldest=oldest)
    groups = defaultdict(list)
    for each in changes:
        groups[each.dataset, each.kind].append(each)
    parts = (batch for key in sorted(groups) for batch in batches(groups[key], _IN_A_NODE))
    for number, batch in enumerate(parts):
        await run(transaction, "CREATE (c:LoadChange) SET c = $node", node=node_of(batch, at, number))


def node_of(batch: Sequence[Change], at: datetime.datetime, number: int) -> dict[str, object]:
    node: dict[str, object] = {
        "id": f"changes/{at:%Y%m%dT%H%M%S%f}-{number:05}",
        "at": at,
        "dataset": batch[0].dataset,
        "kind": batch[0].kind.value,
        "subjects": [each.subject for each in batch],
    }
    if batch[0].fields:
        node["summaries"] = list(map(str, batch))
        node["fields_json"] = msgspec.json.encode([each.fields for each in batch]).decode()
    if gone := {each.former_id: each.name for each in batch if each.name}:
        node |= {"gone_ids": list(gone), "gone_names": list(gone.values())}
    return node


async def forget(transaction: Transaction, at: str) -> None:
    """The changes of a write that is undone. `at` is in ISO 8601."""
    query = """
        MATCH (c:LoadChange) WHERE duration.inSeconds(c.at, datetime($at)) = duration('PT0S') DETACH DELETE c
    """
    await run(transaction, query, at=at)


async def page(database: Database, wanted: Wanted, paging: Paging) -> Page[Change]:
    """The latest load first."""
    last_node, _, last_place = (paging.after.id if paging.after else "~").partition("#")
    heads = await database.read(
        f"{_WANTED} AND c.id <= $last RETURN c.id, size(c.subjects) ORDER BY c.id DESC LIMIT $limit",
        last=last_node,
        limit=paging.first + 2,
        **_parameters(wanted),
    )
    places: list[tuple[str, int]] = []
    for node, size in heads:
        first = int(last_place) + 1 if node == last_node and last_place.isdecimal() else 0
        places += [(node, each) for each in range(first, size)][: paging.first + 1 - len(places)]
    query = (
        "MATCH (c:LoadChange) WHERE c.id IN $ids RETURN c.id, c.at, "
        "c.dataset, c.kind, c.subjects, c.fields_json"
    )
    found = {}
    by_node = {node: [place for _, place in group] for node, group in groupby(places, itemgetter(0))}
    for node, at, dataset, kind, subjects, text in await database.read(query, ids=list(by_node)):
        fields = msgspec.json.decode(text or "[]", type=list[tuple[FieldChange, ...]])
        for place in by_node[node]:
            found[node, place] = Change(
                at=at.to_native(),
                dataset=dataset,
                kind=ChangeKind(kind),
                subject=subjects[place],
                fields=fields[place] if fields else (),
                id=f"{node}#{place}",
            )
    return Page([found[each] for each in places[: paging.first] if each in found], len(places) > paging.first)


async def names(database: Database, ids: Sequence[str]) -> list[str | None]:
    """Of subjects. One that has left the graph has the name that it left with."""
    found = dict(zip(ids, await nodes.names(database, ids), strict=True))
    found |= {each: each.removeprefix(SAVED_PLAN) for each in ids if each.startswith(SAVED_PLAN)}
    if gone := [each for each, name in found.items() if name is None]:
        query = """
            MATCH (c:LoadChange) WHERE c.gone_ids IS NOT NULL
            WITH c.gone_ids AS ids, c.gone_names AS names ORDER BY c.id
            UNWIND range(0, size(ids) - 1) AS place WITH ids[place] AS id, names[place] AS name
            WHERE id IN $gone RETURN collect([id, name])
        """
        found.update((await database.read(query, gone=gone))[0][0])
    return [found[each] for each in ids]


async def count(database: Database, wanted: Wanted) -> int:
    return int((await database.read(f"{_WANTED} RETURN sum(size(c.subjects))", **_parameters(wanted)))[0][0])


def _parameters(wanted: Wanted) -> dict[str, object]:
    """A time without a zone is in UTC."""
    since = wanted.since and wanted.since.replace(tzinfo=wanted.since.tzinfo or datetime.UTC)
    # Neo4j is sent the time in UTC, and the first and last hours of the calendar may have none.
    since = since and min(max(since, _EARLIEST), _LATEST)
    return {"since": since, "dataset": wanted.dataset, "kind": wanted.kind and wanted.kind.value}
