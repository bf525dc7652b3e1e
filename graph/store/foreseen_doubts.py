"""The doubts that a dry run reports: those that its runs would have beside all that is stored."""

from collections.abc import Sequence

from graph.model.doubts import DoubtedRun, decode_doubts
from graph.model.ids import Kind
from graph.model.statements import Dataset
from graph.store import edits, projector, statements
from graph.store.database import Transaction
from graph.store.deltas import Delta


async def of(transaction: Transaction, put: Sequence[Dataset], delta: Delta) -> list[DoubtedRun]:
    runs = {said.id for each in put for said in each.statements if said.kind is Kind.BENCHMARK}
    stored = {each: edits.edited(delta.before[each], delta.edits[each]) for each in delta.edits}
    against = await projector.read_background(transaction, stored)
    stored |= await statements.fetch(transaction, runs - stored.keys())
    return [
        DoubtedRun(projection.node.id, each.code, each.message)
        async for projection in projector.foresee(transaction, sorted(runs), stored, against)
        for each in decode_doubts(projection.node.properties.get("doubts_json"))
    ]
