"""Nodes of any label, by id or by the page."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from graph.model.entities import LoadedName, Record
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.model.selection import Page, Paging
from graph.model.statements import Account, Properties
from graph.projection.merging import best_first
from graph.store import node_changes, statements
from graph.store.database import Database
from graph.store.labels import OWN_MEASUREMENT, by_label
from graph.store.projector import stated_names
from graph.store.reads import decoding
from graph.store.reads.catalogues import LOADED
from graph.store.reads.filters import Clause
from graph.store.state import read_state
from graph.store.values import plain

EVERY: Clause = ("true", {})

# Of node `n`: all its figures, or its result and those of `$keys`.
_FIGURES = f"[(n)-[:HAS_MEASUREMENT]->(m) WHERE %s AND {OWN_MEASUREMENT} | {decoding.MEASUREMENT}]"
_ALL_FIGURES, SOME_FIGURES = _FIGURES % "true", _FIGURES % "m.key IN $keys + coalesce(n.result_key, '')"


def of_any_label(ids: Sequence[str]) -> Clause:
    """Cypher that yields each of these ids with its node `n`, through the index of its label."""
    groups = by_label(ids)
    branches = [
        f"UNWIND $ids.{label} AS id MATCH (n:{label} {{id: id}}) RETURN id, n" for label in sorted(groups)
    ] or ["UNWIND [] AS id MATCH (n:Meta {id: id}) RETURN id, n"]
    return f"CALL () {{ {' UNION ALL '.join(branches)} }}", {
        "ids": {str(label): each for label, each in groups.items()}
    }


async def by_id(database: Database, kind: Kind, shape: type[Any], ids: Sequence[str]) -> list[Any]:
    return await by_kind_and_id(database, {kind: shape}, [(kind, each) for each in ids])


async def by_kind_and_id(
    database: Database, shapes: Mapping[Kind, type[Any]], keys: Sequence[tuple[Kind, str]]
) -> list[Any]:
    """Nodes of several kinds in one query, each in the shape of its kind."""
    kinds = sorted({kind for kind, _ in keys})
    lists = (
        f"COLLECT {{ UNWIND ${kind} AS id MATCH (n:{kind} {{id: id}}) RETURN properties(n) }}"
        for kind in kinds
    )
    ids = {kind.value: [node_id for own, node_id in keys if own is kind] for kind in kinds}
    found = {
        (kind, each["id"]): decoding.node(each, shapes[kind])
        for kind, rows in zip(
            kinds, (await database.read(f"RETURN [{', '.join(lists)}]", **ids))[0][0], strict=True
        )
        for each in rows
    }
    return [found.get(key) for key in keys]


async def page(database: Database, label: str, paging: Paging, where: Clause = EVERY) -> Page[Properties]:
    query = f"""
        MATCH (n:{label}) WHERE n.id > $after AND n.gone IS NULL AND {where[0]}
        WITH n ORDER BY n.id LIMIT $limit
        RETURN collect(properties(n))
    """
    after = paging.after.id if paging.after else ""
    found = (await database.read(query, after=after, limit=paging.first + 1, **where[1]))[0][0]
    return Page(found[: paging.first], len(found) > paging.first)


async def count(database: Database, label: str, where: Clause = EVERY) -> int:
    query = f"MATCH (n:{label}) WHERE n.id > '' AND n.gone IS NULL AND {where[0]} RETURN count(n)"
    return int((await database.read(query, **where[1]))[0][0])


async def records(database: Database, ids: Sequence[str]) -> list[Record | None]:
    match, parameters = of_any_label(ids)
    found = dict((await database.read(f"{match} RETURN collect([id, properties(n)])", **parameters))[0][0])
    labels = {node_id: label for label, group in by_label(ids).items() for node_id in group}
    return [record(labels[node_id], found[node_id]) if node_id in found else None for node_id in ids]


async def names(database: Database, ids: Sequence[str]) -> list[str | None]:
    match, parameters = of_any_label(ids)
    found = dict((await database.read(f"{match} RETURN collect([id, n.name])", **parameters))[0][0])
    return [found.get(node_id) for node_id in ids]


async def loaded_names(
    database: Database, kinds: Sequence[Kind], keys: Sequence[None]
) -> list[tuple[LoadedName, ...]]:
    """Of every node of these kinds that a data set states."""
    lists = (
        f"""COLLECT {{
            MATCH (n:{kind}) WHERE {LOADED} WITH n ORDER BY n.id
            RETURN [n.id, toStringOrNull(n.name), toStringOrNull(n.workload), n.unresolved IS NOT NULL]
        }}"""
        for kind in kinds
    )
    rows = (await database.read(f"RETURN {' + '.join(lists)}"))[0][0]
    return [tuple(LoadedName(key, name or key, *more) for key, name, *more in rows)] * len(keys)


def record(label: str, properties: Properties) -> Record:
    return Record(
        properties["id"], str(label), properties.get("name", ""), plain(dict(sorted(properties.items())))
    )


async def figures(
    database: Database, keys: Sequence[str] | None, ids: Sequence[str]
) -> list[dict[str, Figure]]:
    """Each node's stored figures by key: all of them, or its result and those of `keys`."""
    match, parameters = of_any_label(ids)
    query = f"{match} RETURN collect([id, {_ALL_FIGURES if keys is None else SOME_FIGURES}])"
    found = dict((await database.read(query, keys=list(keys or ()), **parameters))[0][0])
    return [decoding.figures(found.get(node_id, [])) for node_id in ids]


async def accounts(database: Database, ids: Sequence[str]) -> list[list[Account]]:
    """What each data set says of each id, the prevailing account first."""
    rows = await database.read(statements.ACCOUNTS_OF_SUBJECTS, subjects=list(ids))
    found = statements.by_subject(ids, rows[0])
    return [best_first(statements.accounts_in(found[node_id])) for node_id in ids]


async def analyst_properties(database: Database, ids: Sequence[str]) -> list[Properties]:
    found, stated, state = await asyncio.gather(
        records(database, ids), accounts(database, ids), read_state(database)
    )
    ours = node_changes.ours(state.projected_names)
    return [
        {
            name: each.fields[name]
            for name in sorted(each.fields.keys() - ours[each.kind] - stated_names(said))
        }
        if each
        else {}
        for each, said in zip(found, stated, strict=True)
    ]
