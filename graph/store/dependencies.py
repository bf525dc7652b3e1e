"""Which ids must be projected again when another changes.

A `Dependency` node stands for a reference that does not resolve, one that could come to mean another
record, or a projection that read another id's statements. A plain edge needs none, and nor does a withdrawal.
"""

from collections.abc import Collection, Iterable

from graph.model.entities import MissingReference
from graph.model.ids import Kind, digest, kind_of, spellings
from graph.projection import withdrawals
from graph.projection.background import WITHOUT_A_MODEL
from graph.store.database import Transaction, run
from graph.store.labels import OUR_EDGE, by_label, owner_of
from graph.store.statements import batches


async def dependents(transaction: Transaction, changed: Iterable[str], gone: Collection[str]) -> set[str]:
    changed = set(changed)
    found = {run_id for each in changed for run_id in withdrawals.affected(each)}
    for batch in batches(target for node_id in changed | found for target in spellings(node_id)):
        query = "UNWIND $targets AS target MATCH (d:Dependency {target: target}) RETURN collect(d.subject)"
        found.update((await run(transaction, query, targets=batch))[0][0])
    for batch in batches(each for each in changed if kind_of(each) is Kind.SYSTEM):
        query = """
            UNWIND $ids AS id MATCH (:System {id: id})<-[:ON_SYSTEM {managed: true}]-(b) WHERE b.fabric IS
            NOT NULL
            RETURN collect(b.id)
        """
        found.update((await run(transaction, query, ids=batch))[0][0])
    for label, ids in by_label(gone).items():
        query = f"""
            UNWIND $ids AS id
            MATCH (:{label} {{id: id}})<-[edge]-(start) WHERE {OUR_EDGE}
            RETURN collect(DISTINCT start.id)
        """
        starts = (await run(transaction, query, ids=ids))[0][0]
        found.update(owner_of(start) for start in starts if isinstance(start, str) and kind_of(start))
    return found


async def with_traits(transaction: Transaction, traits: Collection[str]) -> set[str]:
    """The runs that have any of these ids or conditions."""
    if not traits:
        return set()
    query = """
        MATCH (b:Benchmark) WHERE b.datasets IS NOT NULL AND any(
            trait IN [b.id, b.model_id, b.evaluation_key] + coalesce(b.conditions, [])
                + CASE WHEN b.model_id IS NULL AND b.model IS NOT NULL THEN [$without_a_model] ELSE [] END
                + coalesce(b.accelerator_ids, []) + coalesce(b.engine_ids, []) +
                coalesce(b.interconnect_ids, [])
            WHERE $traits[trait])
        RETURN collect(b.id)
    """
    rows = await run(transaction, query, traits=dict.fromkeys(traits, True), without_a_model=WITHOUT_A_MODEL)
    return set(rows[0][0])


async def replace(
    transaction: Transaction,
    subjects: Iterable[str],
    watched: Collection[tuple[str, str]],
    missing: Collection[MissingReference],
) -> None:
    """Makes these the only dependencies of `subjects`."""
    rows: set[tuple[str, str, str | None]] = {
        *((subject, target, None) for subject, target in watched),
        *((each.subject, each.target, each.relation) for each in missing),
    }
    for batch in batches(subjects):
        query = """
            UNWIND $subjects AS subject MATCH (d:Dependency {subject: subject})
            RETURN collect([elementId(d), subject, d.target, d.missing_relation])
        """
        stored = {
            element: tuple(row) for element, *row in (await run(transaction, query, subjects=batch))[0][0]
        }
        if surplus := [element for element, row in stored.items() if row not in rows]:
            query = "UNWIND $elements AS element MATCH (d) WHERE elementId(d) = element DETACH DELETE d"
            await run(transaction, query, elements=surplus)
        rows.difference_update(stored.values())
    query = """
        UNWIND $rows AS row
        CREATE (:Dependency {id: row[0], subject: row[1], target: row[2], missing_relation: row[3]})
    """
    for new in batches([f"dependencies/{digest(*row, length=24)}", *row] for row in rows):
        await run(transaction, query, rows=new)
