"""Loads and unloads data sets: all or nothing, one writer at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from graph.errors import ConflictError, DatabaseError, DatabaseUnavailableError
from graph.model.changes import Change
from graph.model.doubts import DoubtedRun
from graph.model.entities import AnalystWork
from graph.model.statements import Dataset, Tally
from graph.projection import version
from graph.store import (
    change_log,
    constraints,
    edits,
    foreseen_doubts,
    former_nodes,
    landing,
    projector,
    rebuilds,
    relocating,
    staging,
    statements,
)
from graph.store.commits import LockedWrite
from graph.store.database import Database, failure_code, run
from graph.store.deltas import USUAL_WEIGHT
from graph.store.preparing import PreparedWrite, prepare
from graph.store.projector import Progress as Progress
from graph.store.state import Rebuild, WorkTally, set_rebuild, set_root


@dataclass
class WriteReport:
    tallies: list[Tally] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    # Analysts' work on nodes that were deleted, and on those that stay for its sake.
    taken: WorkTally = field(default_factory=WorkTally)
    kept: WorkTally = field(default_factory=WorkTally)
    staged: bool = False
    # Only of a dry run. Those of a write are in the graph.
    doubts: list[DoubtedRun] = field(default_factory=list)


class _TooLargeError(Exception):
    """For one transaction."""


async def write(
    database: Database,
    put: Sequence[Dataset] = (),
    drop: Sequence[str] = (),
    *,
    dry_run: bool = False,
    delete_work: bool = False,
    only_if_new: bool = False,
    may_replace: bool = True,
    progress: Progress = projector.silently,
) -> WriteReport:
    """Replaces the data sets in `put` and removes those in `drop`.

    What carries an analyst's work stays as gone, unless `delete_work` is set.
    With `only_if_new`, a graph that was ever written is left as it is.
    """

    report, token = WriteReport(), None

    async def work(locked: LockedWrite, *, staged: bool) -> None:
        nonlocal report, token
        token = None
        if only_if_new and locked.state.revision > 0:
            return
        if not may_replace:
            await _refuse_taken_names(locked, put)
        prepared = await prepare(locked, put, drop, delete_work=delete_work, in_place=not staged)
        delta = prepared.delta
        staged = staged or delta.weight > staging.MOST_IN_ONE_TRANSACTION
        report = WriteReport(delta.tallies, prepared.changes, staged=staged)
        if dry_run and put:
            report.doubts = await foreseen_doubts.of(locked.transaction, put, delta)
        if not delete_work:
            report.kept.add(delta.work)
        # Only writing shows which figures and cohorts go, so a dry run of deleting writes, and never commits.
        if not (prepared.dropped or prepared.described) or (dry_run and not delete_work):
            return
        if not staged:
            report.taken.add(await _write_at_once(locked, prepared, progress, unloading=delete_work))
        elif dry_run:
            report.taken.add(delta.work)
        else:
            await _stage(locked, prepared, progress, unloading=delete_work)
        if not dry_run:
            progress("Committing", 0, None)
            token = locked.token
            await locked.commit()

    async def attempt(*, staged: bool) -> None:
        try:
            await rebuilds.when_whole(database, partial(work, staged=staged), progress)
        except DatabaseUnavailableError as error:
            await landing.confirm(database, token, error)

    try:
        await attempt(staged=False)
    except (_TooLargeError, DatabaseError) as error:
        if constraint := await constraints.broken_by(database, error):
            raise DatabaseError(f"Nothing was changed. {constraints.refusal(constraint, error)}") from error
        if isinstance(error, DatabaseError) and "Memory" not in failure_code(error):
            raise
        await attempt(staged=True)
    if report.staged and token:
        report.taken = await landing.finish_staged(database, token, progress)
    return report


async def _refuse_taken_names(locked: LockedWrite, put: Sequence[Dataset]) -> None:
    query = """
        MATCH (d:Dataset) WHERE d.name IN $names AND d.statement_count IS NOT NULL AND d.unloaded IS NULL
        RETURN d.name
    """
    for (name,) in await run(locked.transaction, query, names=[each.name for each in put]):
        raise ConflictError(
            f'A data set named "{name}" is loaded, so nothing was changed. Choose another name, or ask for '
            "it to be replaced."
        )


async def _write_at_once(
    locked: LockedWrite, prepared: PreparedWrite, progress: Progress, *, unloading: bool
) -> list[AnalystWork]:
    """Returns the analysts' work that it deletes."""
    transaction, names, delta = locked.transaction, locked.state.projected_names, prepared.delta
    await run(transaction, staging.DISCARD)
    if await relocating.apply(transaction, delta.editions.values()):
        delta.before = await statements.fetch(transaction, delta.edits)
    applied = await edits.apply(
        transaction,
        delta.edits,
        delta.before,
        names,
        most_dependents=(staging.MOST_IN_ONE_TRANSACTION - delta.weight) // USUAL_WEIGHT,
        unloading=unloading,
        progress=progress,
    )
    if applied.deferred:
        raise _TooLargeError
    await _record(locked, prepared, applied.projected_names.union(names))
    await former_nodes.delete_emptied_datasets(transaction)
    return applied.taken


async def _stage(
    locked: LockedWrite, prepared: PreparedWrite, progress: Progress, *, unloading: bool
) -> None:
    names, delta = sorted(locked.state.projected_names), prepared.delta
    if delta.relocated:
        raise _TooLargeError
    await staging.stage(locked, delta, progress)
    begun = Rebuild(total=len(delta.edits), staged=True, unloading=unloading, undoable=True)
    begun.token, begun.logged_at, begun.names_before = locked.token, prepared.at.isoformat(), names
    await set_rebuild(locked.transaction, begun)
    await _record(locked, prepared, names)


async def _record(locked: LockedWrite, prepared: PreparedWrite, projected_names: Collection[str]) -> None:
    """Notes the write on the graph's root, in the change log and on its data sets."""
    transaction = locked.transaction
    await set_root(
        transaction,
        revision=locked.state.revision + 1,
        projection_version=version.PROJECTION_VERSION,
        projected_names=sorted(projected_names),
    )
    await change_log.append(transaction, prepared.changes, prepared.at)
    query = "MATCH (d:Dataset) WHERE d.name IN $names SET d = {id: d.id}"
    await run(transaction, query, names=prepared.dropped)
    query = "UNWIND $rows AS row MERGE (d:Dataset {id: 'datasets/' + row.name}) SET d += row"
    await run(transaction, query, rows=prepared.described)
