"""Brings one source up to date. Whatever goes wrong, its data set stays as it was."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from importlib.metadata import version

import msgspec

from graph.errors import BadRequestError, DatabaseUnavailableError, EvigraphError
from graph.model.entities import DatasetSummary
from graph.model.ids import Kind, digest
from graph.model.statements import Dataset
from graph.rules.addresses import slow_digest
from graph.store.database import Database
from graph.store.reads import datasets
from graph.store.writes import Progress
from loaders import corrections, formats
from loaders.faults import InputError
from loaders.pilot import flags
from loaders.reading.inputs import open_input
from loaders.reading.stamps import Stamp, UnchangedError
from loaders.reading.urls import is_url, parse_url
from service.features.datasets import renewals
from service.features.datasets import use_case as loading
from service.features.datasets.reading import Reading
from service.features.sync import bad_rows, renamings
from service.features.sync.bad_rows import PassedOver
from service.features.sync.sources import Source
from service.features.sync.stamps import Stamps, stamps_of
from service.settings import read_settings

_LEAST_SHARE_KEPT = 0.5
_NOT_SERVED = re.compile(r"the server answered (400|404|410)")


class Result(StrEnum):
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"


@dataclass(frozen=True)
class SourceOutcome:
    name: str
    result: Result
    error: str | None = None
    report: loading.LoadReport | None = None
    passed_over: list[PassedOver] = field(default_factory=list)
    # Why there was nothing to fetch, where that is no failure.
    note: str | None = None


async def sync(
    database: Database,
    source: Source,
    loaded: Mapping[str, DatasetSummary],
    *,
    dry_run: bool = False,
    allow_shrink: bool = False,
    progress: Progress = lambda label, done, total: None,
) -> SourceOutcome:
    last, allow_shrink = stamps_of(loaded.get(source.name)), allow_shrink or source.allow_shrink
    try:
        recipe = _recipe(source)
        reading = _read(source, _known(source, last, recipe), progress)
        (dataset,), origins = reading.datasets, reading.origins[source.name]
        flags.check_used(reading.datasets, source.options.pilot)
        latest_only = (each.latest_only for each in formats.all_formats() if each.name in dataset.loaders)
        dataset.keeps_history = any(latest_only) if source.history is None else source.history
        renewed = [await renewals.loaded_before(database, each, dataset, loaded.values()) for each in origins]
        by_hand = {each.default_name for each in origins} | {each.name for each in renewed if each}
        dataset.absorbs = tuple(sorted((by_hand - {source.name}) & loaded.keys()))
        before = [loaded[each] for each in (source.name, *dataset.absorbs) if each in loaded]
        passed_over = await _vet(database, source, reading, before, allow_shrink=allow_shrink)
        stamps = Stamps(recipe, [each.stamp or Stamp() for each in origins], passed_over, source.indexed_as)
        has_prices = any(each.kind is Kind.PRICE for each in dataset.statements)
        if has_prices and _is_fetched(source) and not source.options.edition:
            stamps.fetched_on = datetime.date.today()
        dataset.stamps_json = msgspec.json.encode(stamps).decode()
        if not allow_shrink:
            _check_size(dataset, before)
        report = await loading.store(
            database, reading, dry_run=dry_run, recheck_plans=False, progress=progress
        )
    except UnchangedError:
        return SourceOutcome(source.name, Result.UNCHANGED, passed_over=last.passed_over if last else [])
    except DatabaseUnavailableError:
        raise
    except EvigraphError as error:
        if note := _excuse(source, error, is_loaded=source.name in loaded):
            return SourceOutcome(source.name, Result.UNCHANGED, note=note)
        return SourceOutcome(source.name, Result.FAILED, str(error))
    tally = report.datasets[0].change
    changed = tally.added or tally.changed or tally.removed or tally.kept_as_history or report.change_counts
    if stamps.fetched_on and not (report.change_counts or tally.added or tally.removed):
        changed = False
    return SourceOutcome(
        source.name, Result.UPDATED if changed else Result.UNCHANGED, None, report, passed_over
    )


async def _vet(
    database: Database, source: Source, reading: Reading, before: list[DatasetSummary], *, allow_shrink: bool
) -> list[PassedOver]:
    """A user can mend their own file, but not a publisher's: that may have a few bad rows."""
    (dataset,) = reading.datasets
    keys = [each.row_key for each in formats.all_formats() if each.name in dataset.loaders]
    is_public = _is_fetched(source) and all(keys)
    bad = [] if source.skip_invalid else reading.bad_rows[source.name]
    if bad is None or (bad and not is_public):
        raise InputError(reading.skipped)
    if not is_public:
        return []
    bad_rows.check_few(bad, dataset)
    if not (bad or reading.unresolved or renamings.has_unknown(dataset.statements, source.options.catalogue)):
        return []
    earlier = [said for each in before for said in await datasets.current_statements(database, each.name)]
    renamings.check(dataset.statements, earlier, source.options.catalogue)
    renamings.check_scores(dataset.statements, earlier, reading.unresolved.values())
    passed_over = bad_rows.keep_earlier(bad, dataset, earlier, [name for key in keys for name in key])
    if bad and not (allow_shrink or dataset.keeps_history):
        bad_rows.check_whole(dataset, earlier)
    return passed_over


def _is_fetched(source: Source) -> bool:
    return all(is_url(formats.address_of(each)) for each in source.locations)


def _excuse(source: Source, error: EvigraphError, *, is_loaded: bool) -> str | None:
    """A publisher names a model before its first run, and may drop it. Neither must fail every sync."""
    if not isinstance(error, InputError):
        return None
    cause = error.faults[0].cause
    if source.is_withdrawn and _NOT_SERVED.match(cause):
        return "is no longer listed or served by its publisher" + (
            ", and keeps its data" if is_loaded else ""
        )
    if source.indexed_as and not is_loaded and cause.startswith("the file is empty"):
        return "has no runs yet"
    return None


def _read(source: Source, known: dict[str, Stamp], progress: Progress) -> Reading:
    """A data set is replaced whole, so one changed location of several has all of them read."""
    flags.check_locations(source.locations, source.options.pilot)
    if len(known) > 1:
        if all(_is_unchanged(location, stamp, progress) for location, stamp in known.items()):
            raise UnchangedError
        known = dict.fromkeys(known, Stamp())
    return loading.read(
        source.locations,
        source.options,
        dataset=source.name,
        skip_invalid=_is_fetched(source) if source.skip_invalid is None else source.skip_invalid,
        known=known,
        progress=progress,
    )


def _is_unchanged(location: str, stamp: Stamp, progress: Progress) -> bool:
    try:
        with open_input(formats.address_of(location), progress, stamp):
            return False
    except UnchangedError:
        return True


def _known(source: Source, stamps: Stamps | None, recipe: str) -> dict[str, Stamp]:
    locations = sorted(set(source.locations))
    if stamps and stamps.recipe == recipe and stamps.fetched_on in (None, datetime.date.today()):
        return dict(zip(locations, stamps.inputs, strict=True))
    return dict.fromkeys(locations, Stamp())


def _recipe(source: Source) -> str:
    addresses = map(formats.address_of, sorted(set(source.locations)))
    places = [slow_digest(parse_url(each).address) if is_url(each) else each for each in addresses]
    power = source.options.pilot.power
    others = [*map(str, read_settings().catalogue_files), *(power.locations if power else ())]
    contents = []
    for location in (each for each in others if not is_url(each)):
        with open_input(location, known=Stamp()) as found:
            contents.append(found.stamp.digest)
    loaders = corrections.versions(each.name for each in formats.all_formats())
    return digest(version("evigraph"), loaders, places, source.said, contents, length=24)


def _check_size(dataset: Dataset, before: list[DatasetSummary]) -> None:
    ids = {each.id: each.kind for each in dataset.statements}
    runs = sum(kind is Kind.BENCHMARK for kind in ids.values())
    for old in before:
        was, now, noun = (
            (old.benchmark_count, runs, "runs")
            if old.benchmark_count
            else (old.statement_count, len(ids), "records")
        )
        if now < was * _LEAST_SHARE_KEPT:
            raise BadRequestError(
                f"It has shrunk from {was:,} {noun} to {now:,}. If that is "
                "right, sync it with --allow-shrink."
            )
