"""Cohorts, and the standings of their members."""

from collections.abc import Sequence

import msgspec

from graph.model.cohorts import Cohort, Standing
from graph.model.quantities import QUANTITIES
from graph.model.selection import BenchmarkFilter, CohortFilter, Page, Paging, Position
from graph.store.database import Database
from graph.store.reads import filters
from graph.store.reads.benchmarks import keyset

_COHORT = "n {.*, size: COUNT { (n)<-[:IN_COHORT]-() }}"
# Looking for a property that a node lacks means reading all that it has, and few have power.
_STANDINGS = """[b IN members | [b.id, b.may_be_ranked, b.result]
    + CASE WHEN b.has_power THEN [b.derived_joules_per_token, b.power_scope] ELSE [null, null] END]"""
LOWEST_FIRST = [key for key, known in QUANTITIES.items() if known.lower_is_better]


async def by_id(database: Database, ids: Sequence[str]) -> list[Cohort | None]:
    query = f"UNWIND $ids AS id MATCH (n:Cohort {{id: id}}) RETURN collect({_COHORT})"
    rows = (await database.read(query, ids=list(ids)))[0][0]
    found = {cohort.id: cohort for cohort in msgspec.convert(rows, list[Cohort])}
    return [found.get(cohort_id) for cohort_id in ids]


async def page(database: Database, wanted: CohortFilter, paging: Paging) -> Page[Cohort]:
    condition, parameters = filters.cohorts(wanted)
    beyond, order = keyset(paging)
    query = f"""
        MATCH (n:Cohort) WHERE n.gone IS NULL AND {condition}
        WITH n, n AS b WHERE {beyond}
        WITH n, b ORDER BY {order} LIMIT $limit
        RETURN collect({_COHORT})
    """
    after = paging.after or Position("")
    parameters |= {"after_id": after.id, "after_value": after.value, "limit": paging.first + 1}
    rows = (await database.read(query, **parameters))[0][0]
    return Page(msgspec.convert(rows[: paging.first], list[Cohort]), len(rows) > paging.first)


async def accelerator_ids(database: Database, ids: Sequence[str]) -> list[list[str]]:
    query = """
        UNWIND $ids AS id
        RETURN COLLECT {
            MATCH (:Cohort {id: id})<-[:IN_COHORT]-(b:Benchmark) UNWIND b.accelerator_ids AS part
            RETURN DISTINCT part ORDER BY part
        }
    """
    return [each for (each,) in await database.read(query, ids=list(ids))]


async def standings(database: Database, wanted: BenchmarkFilter, ids: Sequence[str]) -> list[list[Standing]]:
    condition, parameters = filters.benchmarks(wanted)
    member = "(b:Benchmark)"
    if wanted.include_secondary:
        member, condition = f"()<-[:SAME_RUN_AS*0..1]-{member}", f"id IN b.cohort_ids AND {condition}"
    query = f"""
        UNWIND $ids AS id
        WITH id, COLLECT {{
            MATCH (:Cohort {{id: id}})<-[:IN_COHORT]-{member}
            WHERE {condition} AND b.may_be_ranked IS NOT NULL
            RETURN DISTINCT b
        }} AS members
        RETURN {_STANDINGS}
    """
    rows = await database.read(query, ids=list(ids), **parameters)
    return [msgspec.convert(each, list[Standing]) for (each,) in rows]
