"""Which runs a write gives a doubt or frees of one, though it may not state them: a score can, or a rating.

They are projected in memory before anything is written, so a dry run and a staged write know them too.
"""

import datetime
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from graph.model.changes import Change, ChangeKind, doubt_changes
from graph.model.doubts import Doubt, decode_doubts
from graph.model.ids import Kind, kind_of
from graph.projection.nodes import Projection
from graph.store import edits, projector, statements
from graph.store.database import Transaction, run
from graph.store.deltas import Delta


async def added_to(
    transaction: Transaction, delta: Delta, changes: Sequence[Change], at: datetime.datetime
) -> list[Change]:
    """`changes` are those of the statements. A run that comes or goes needs no word on its doubts."""
    if not delta.edits:
        return []
    by_subject = {each.subject: each for each in changes}
    authors = {subject: next(iter(each)) for subject, each in delta.edits.items()}
    stored = {each: edits.edited(delta.before[each], delta.edits[each]) for each in authors}
    # Gotchas raise no doubt, and may reach every run.
    former = replace(await projector.read_background(transaction), reaches=())
    against = replace(await projector.read_background(transaction, stored), reaches=())
    # What cites a file follows it to its successor, and says the same there.
    touched = authors.keys() - {old for each in delta.editions.values() for old in each.successors}
    reached = await edits.dependents_of(transaction, touched, delta.before, stored, former, against)

    own_ids = {
        subject: _former_id(by_subject[subject]) if subject in by_subject else subject
        for subject in reached | authors.keys()
        if kind_of(subject) is Kind.BENCHMARK
    }
    held = await _doubts(transaction, [each for each in own_ids.values() if each])
    before = {subject: held[own] for subject, own in own_ids.items() if own in held}
    stored |= await statements.fetch(transaction, before.keys() - stored.keys())
    async for projection in projector.foresee(transaction, sorted(before), stored, against):
        subject, said = projection.node.id, projection.node.properties
        if said["primary"] and (
            fields := doubt_changes(before[subject], decode_doubts(said.get("doubts_json")))
        ):
            change = by_subject.get(subject) or Change(
                at=at, dataset=_author(projection, authors), kind=ChangeKind.CHANGED, subject=subject
            )
            by_subject[subject] = replace(change, fields=(*fields, *change.fields))
    return [by_subject[each] for each in sorted(by_subject)]


def _former_id(change: Change) -> str | None:
    return change.former_id if change.kind is ChangeKind.CHANGED else None


async def _doubts(transaction: Transaction, ids: Sequence[str]) -> dict[str, list[Doubt]]:
    query = """
        UNWIND $ids AS id MATCH (b:Benchmark {id: id}) WHERE b.datasets IS NOT NULL
        RETURN collect([id, b.doubts_json])
    """
    found: dict[str, list[Doubt]] = {}
    for batch in statements.batches(ids):
        found |= {key: decode_doubts(text) for key, text in (await run(transaction, query, ids=batch))[0][0]}
    return found


def _author(projection: Projection, authors: Mapping[str, str]) -> str:
    """Of the data sets that are written at once, one that changed the run or something that it reads."""
    read = (
        projection.node.id,
        projection.node.properties.get("evaluation_key", ""),
        *sorted(projection.reads),
        *(each.end for each in projection.edges),
    )
    return next((authors[each] for each in read if each in authors), None) or min(authors.values())
