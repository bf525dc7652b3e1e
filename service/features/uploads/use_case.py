"""What the child process does with an upload: the use cases of `load`, `unload` and `plan --traffic`."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from graph.analysis.traffic.model import LogSummary
from graph.errors import BadRequestError
from graph.model.address import Address
from graph.model.changes import doubt_counts
from graph.store.database import Database
from loaders.faults import InputError
from loaders.options import LoadOptions
from loaders.pilot import flags
from loaders.pilot.statements import ID_PREFIX
from loaders.reading.archives import is_archive
from loaders.reading.inputs import open_input
from loaders.traffic import reader
from loaders.traffic.options import LogOptions
from service.cli.console import tune_for_loading
from service.features.datasets import reports
from service.features.datasets import use_case as loading
from service.features.datasets.options import load_options
from service.features.datasets.reading import Reading
from service.features.uploads.child import reading_in
from service.features.uploads.recognition import Recognised, power_logs_among, recognised
from service.runtime import open_graph
from service.settings import Settings

T = TypeVar("T")
# Text, and lists of what belongs to the text before.
Lines = list[Any]

_MOST_DOUBTS = 50


@dataclass(frozen=True)
class Sent:
    folder: Path
    files: list[str]
    power: list[str]
    # By the names of the parameters of `load`, with `replace`.
    options: dict[str, Any]


@dataclass(frozen=True)
class Report:
    """Put into words and encoded by the child, since a report can be large."""

    as_json: bytes
    lines: Lines


@dataclass(frozen=True)
class Loaded(Report):
    existed: bool
    found: Recognised
    doubts: list[str]
    doubt_count: int


def load(name: str, sent: Sent, settings: Settings, address: Address) -> Loaded:
    tune_for_loading()
    given = {key: value for key, value in sent.options.items() if key != "power"}
    dry_run, skip_invalid, may_replace = (given.pop(each) for each in ("dry_run", "skip_invalid", "replace"))
    # The catalogue's files may be named from the server's own folder.
    server_folder = Path.cwd()

    def read(logs: list[str]) -> tuple[Reading, LoadOptions]:
        with chdir(server_folder):
            options = load_options(power=[*sent.power, *logs], **given)
        files = [each for each in sent.files if each not in logs]
        flags.check_locations(files, options.pilot)
        return loading.read(files, options, dataset=name, skip_invalid=skip_invalid), options

    with reading_in(sent.folder, settings):
        logs = power_logs_among(sent.files)
        reading, options = read(logs)
        if logs and not any(each.id.startswith(ID_PREFIX) for each in reading.datasets[0].statements):
            reading, options = read(logs := [])
    [dataset] = reading.datasets
    dataset.location = ", ".join(each for each in sent.files if each not in logs)
    flags.check_used(reading.datasets, options.pilot)
    report = _with_graph(
        address, lambda database: loading.store(database, reading, dry_run=dry_run, may_replace=may_replace)
    )
    is_one_run = report.datasets[0].benchmarks == 1
    return Loaded(
        as_json=msgspec.json.encode(report),
        lines=_lines(reports.of_load(replace(report, doubts=[]))),
        existed=report.datasets[0].change.existed,
        found=recognised(dataset, [*sent.power, *logs]),
        doubts=[each.message if is_one_run else str(each) for each in report.doubts[:_MOST_DOUBTS]],
        doubt_count=len(report.doubts),
    )


def unload(name: str, options: dict[str, Any], address: Address) -> Report:
    tune_for_loading()
    outcome = _with_graph(address, lambda database: loading.unload(database, name, **options))
    summary = {
        "dry_run": options["dry_run"],
        "name": name,
        "removed": outcome.tallies[0].removed,
        "change_counts": Counter(each.kind for each in outcome.changes),
        "doubt_counts": doubt_counts(outcome.changes),
        "work_kept": outcome.kept,
        "work_deleted": outcome.taken,
        "saved_plans": outcome.saved_plans,
    }
    lines = _lines(reports.of_unload(name, outcome, dry_run=options["dry_run"]))
    return Report(msgspec.json.encode(summary), lines)


def read_log(folder: Path, names: list[str], options: LogOptions, settings: Settings) -> LogSummary:
    """Several files are one log, as a folder's are."""
    if not names:
        raise BadRequestError("Choose a log of requests.")
    with reading_in(folder, settings), open_input(names[0] if len(names) == 1 else ".") as source:
        # The limit on expansion holds for each archive, and several would multiply it.
        for inner in (each for each in source.files if not source.single and is_archive(each)):
            raise InputError.at(inner.name, None, "an archive must be sent alone, and hold no other")
        return reader.read(replace(source, label=", ".join(names)), options).summary


def _with_graph(address: Address, work: Callable[[Database], Awaitable[T]]) -> T:
    async def opened() -> T:
        async with open_graph(address) as database:
            return await work(database)

    return asyncio.run(opened())


def _lines(outline: Iterable[Any]) -> Lines:
    parts = (each if isinstance(each, str) else _lines(each) for each in outline if each)
    return [each for each in parts if each]
