"""Loads and unloads data sets."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from graph.analysis.saved_plans.model import Recheck
from graph.errors import BadRequestError, DatabaseUnavailableError, EvigraphError
from graph.model.changes import Change, ChangeKind, doubt_counts, most_telling
from graph.model.doubts import DoubtedRun
from graph.model.entities import MissingReference
from graph.model.ids import Kind
from graph.model.statements import Dataset, Tally
from graph.store import writes
from graph.store.database import Database
from graph.store.reads import datasets, nodes
from graph.store.reads.doubts import doubted_runs, unverified_runs
from loaders.faults import Fault
from loaders.options import LoadOptions
from loaders.starter import loader as starter
from service.features.datasets import earlier_prices, renewals
from service.features.datasets.reading import Reading
from service.features.datasets.reading import read as read
from service.features.saved_plans.use_case import recheck

_MOST_CHANGES_REPORTED = 100
_ABSORBED = "this data set was the same source, loaded by hand, and is replaced"


@dataclass(frozen=True, kw_only=True)
class DatasetReport:
    name: str
    files: dict[str, int]
    benchmarks: int
    change: Tally
    prices: int = 0


@dataclass(frozen=True)
class Tie:
    """Two data sets of equal standing that differ, and that no two editions set apart."""

    winner: str
    loser: str
    differences: int


@dataclass(frozen=True, kw_only=True)
class LoadReport:
    dry_run: bool
    datasets: list[DatasetReport]
    # Of runs and records: how many of each kind, and the first of those that changed or went.
    change_counts: dict[ChangeKind, int]
    changes: list[Change]
    # How many doubts were gained and lost, by runs that were there before.
    doubt_counts: dict[str, int]
    ties: list[Tie]
    skipped: list[Fault]
    warnings: list[Fault]
    # Names that no catalogue knows, by the id that each was given.
    unresolved: dict[str, str]
    doubts: list[DoubtedRun]
    # How many MLPerf runs of the same releases are not verified, by reason.
    unverified: dict[str, int]
    missing_references: list[MissingReference]
    own_edges_cut: int
    # None for a dry run, and for one source of a sync.
    saved_plans: Recheck | None = None


@dataclass
class UnloadReport(writes.WriteReport):
    # None for a dry run.
    saved_plans: Recheck | None = None


async def store(
    database: Database,
    reading: Reading,
    *,
    dry_run: bool = False,
    may_replace: bool = True,
    recheck_plans: bool = True,
    progress: writes.Progress = lambda label, done, total: None,
) -> LoadReport:
    await _check_parts(database, reading)
    await renewals.keep_names(database, reading)
    await earlier_prices.keep(database, reading)
    outcome = await writes.write(
        database, reading.datasets, dry_run=dry_run, may_replace=may_replace, progress=progress
    )
    plans = await recheck(database) if recheck_plans and not dry_run else None
    try:
        return replace(await _report(database, reading, outcome, dry_run), saved_plans=plans)
    except EvigraphError as error:
        raise DatabaseUnavailableError(f"{error}\nThe load landed whole. Only its report is lost.") from error


async def _report(
    database: Database, reading: Reading, outcome: writes.WriteReport, dry_run: bool
) -> LoadReport:
    names = [each.name for each in reading.datasets]
    tallies, replaced = outcome.tallies[: len(names)], outcome.tallies[len(names) :]
    missing = [] if dry_run else await datasets.missing_references(database, names)
    return LoadReport(
        dry_run=dry_run,
        datasets=[
            DatasetReport(
                name=each.name,
                files=reading.formats[each.name],
                benchmarks=len({said.id for said in each.statements if said.kind is Kind.BENCHMARK}),
                change=tally,
                prices=sum(said.kind is Kind.PRICE for said in each.statements),
            )
            for each, tally in zip(reading.datasets, tallies, strict=True)
        ],
        change_counts=dict(Counter(each.kind for each in outcome.changes)),
        changes=most_telling(outcome.changes)[:_MOST_CHANGES_REPORTED],
        doubt_counts=doubt_counts(outcome.changes),
        ties=[] if dry_run else [Tie(*each) for each in await datasets.ties(database, names)],
        skipped=reading.skipped,
        warnings=[
            *reading.warnings,
            *(Fault(each.dataset, None, _ABSORBED) for each in replaced),
        ],
        unresolved=reading.unresolved,
        doubts=outcome.doubts if dry_run else await doubted_runs(database, names),
        unverified={} if dry_run else await unverified_runs(database, names),
        missing_references=_made_by(reading.datasets, missing),
        own_edges_cut=outcome.taken.edge_count,
    )


async def _check_parts(database: Database, reading: Reading) -> None:
    if not reading.unclear_parts:
        return
    stated = {said.id for each in reading.datasets for said in each.statements}
    ids = [each for each in reading.unclear_parts if each not in stated]
    unknown = (each for each, name in zip(ids, await nodes.names(database, ids), strict=True) if name is None)
    if refusals := [reading.unclear_parts[each] for each in unknown]:
        raise BadRequestError(" ".join(refusals))


def _made_by(loaded: Iterable[Dataset], missing: list[MissingReference]) -> list[MissingReference]:
    """An id that this load only mentions may have another data set's references."""
    subjects = {each.subject for each in missing}
    own = [said for each in loaded for said in each.statements if said.id in subjects]
    # A list prices many models that nobody has run, and its report counts them.
    own = [said for said in own if said.kind is not Kind.PRICE]
    made = {(said.id, target) for said in own for target in said.references()}
    # The projection works out some from a record's sources, such as the run that it describes.
    runs = {said.id for said in own if said.kind is Kind.BENCHMARK}
    return [each for each in missing if each.subject in runs or (each.subject, each.target) in made]


async def unload(
    database: Database, name: str, *, delete_work: bool = False, dry_run: bool = False
) -> UnloadReport:
    outcome = await writes.write(database, drop=[name], delete_work=delete_work, dry_run=dry_run)
    return UnloadReport(**vars(outcome), saved_plans=None if dry_run else await recheck(database))


async def seed(database: Database) -> bool:
    """Gives the starter set to a graph that was never written. Returns whether it did."""
    if await datasets.was_written(database):
        return False
    outcome = await writes.write(database, read([starter.NAME], LoadOptions()).datasets, only_if_new=True)
    return bool(outcome.changes)
