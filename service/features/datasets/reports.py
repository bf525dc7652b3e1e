"""What a person reads after a load."""

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence

from graph.model.changes import Change, ChangeKind, doubt_counts
from graph.model.statements import Tally
from graph.store.state import WorkTally
from loaders.faults import Fault
from service.cli.terminal import counted
from service.cli.text_output import Outline, Unbroken, listing
from service.features.datasets.use_case import DatasetReport, LoadReport, UnloadReport
from service.features.saved_plans.reports import of_recheck

_MOST_SHOWN = 5


def of_load(report: LoadReport) -> Outline:
    for each in report.datasets:
        files = ", ".join(f"{counted(count, 'file')} of {name}" for name, count in each.files.items())
        verb = "Would load" if report.dry_run else "Loaded"
        yield f"{verb} {each.name}: {contents(each)}, from {files}."
        yield _against_the_last(each.change)
    lists: dict[str, Sequence[object]] = {
        "Skipped as invalid": _grouped(report.skipped),
        "Doubted, and kept as published": report.doubts,
        "Not verified by MLCommons; --published or --unofficial gives your own word": [
            f"{counted(count, 'run')}: {reason}" for reason, count in report.unverified.items()
        ],
        "Warnings": _grouped(report.warnings),
        "Unresolved names, kept as written; EVIGRAPH_CATALOGUE can teach them": [
            f"{name} ({node_id})" for node_id, name in report.unresolved.items()
        ],
        "References to records that are not loaded, kept until they are": [
            f"{each.subject} {each.relation} {each.target}" for each in report.missing_references
        ],
    }
    for title, items in lists.items():
        yield from listing(title, items, _MOST_SHOWN, "--json")
    for tie in report.ties:
        yield (
            f"{tie.winner} wins over {tie.loser} on {counted(tie.differences, 'value')}, and no edition says "
            "which is newer. Load each with --edition DATE, and the later wins; or unload one."
        )
    counts = report.change_counts
    summary = ", ".join(f"{counts.get(kind, 0):,} {kind.lower()}" for kind in ChangeKind)
    yield f"Runs and records: {summary}." if counts else "No run or record is changed."
    yield from _changes(report.changes, report.doubt_counts, dry_run=report.dry_run)
    yield from of_recheck(report.saved_plans)


def contents(loaded: DatasetReport) -> str:
    runs, prices = counted(loaded.benchmarks, "benchmark"), counted(loaded.prices, "price")
    return prices if loaded.prices and not loaded.benchmarks else runs


def of_unload(name: str, outcome: UnloadReport, *, dry_run: bool) -> Outline:
    removed = counted(outcome.tallies[0].removed, "statement")
    yield f"Would unload {name}, and remove {removed}." if dry_run else f"Unloaded {name}: {removed} removed."
    doubted = [each for each in outcome.changes if each.doubts]
    yield from _changes(doubted, doubt_counts(outcome.changes), dry_run=dry_run)
    yield from _work(outcome.taken, "would be deleted" if dry_run else "was deleted")
    yield from _work(outcome.kept, "would stay, as gone" if dry_run else "stays, as gone")
    if outcome.kept.node_count:
        yield Unbroken(f"To delete that too: {shlex.join(['evigraph', 'unload', name, '--delete-work'])}")
    yield from of_recheck(outcome.saved_plans)


def _work(work: WorkTally, fate: str) -> Outline:
    if work.node_count:
        unnamed = work.node_count - len(work.named)
        yield f"Work done in Cypher on {counted(work.node_count, 'node')} {fate}:"
        yield [*work.named, f"and {unnamed:,} more" if unnamed else None]


def _against_the_last(tally: Tally) -> Outline:
    if tally.existed:
        yield (
            f"Against the data set of that name: {tally.added:,} added, {tally.changed:,} changed, "
            f"{tally.removed:,} removed, {tally.unchanged:,} unchanged."
        )
    if count := tally.kept_as_history:
        yield f"No longer served, and kept as history: {counted(count, 'run')}."
    if count := tally.kept_for_analysts:
        yield f"Gone from the source, and kept for the work that analysts did on them: {count:,}."


def _changes(changes: Sequence[Change], doubts: Mapping[str, int], *, dry_run: bool) -> Outline:
    if any(doubts.values()):
        yield f"Doubts: {doubts['gained']:,} gained, {doubts['lost']:,} lost. Plans and verdicts may change."
    yield [f"{each.kind.lower()} {each}" for each in changes[:_MOST_SHOWN]]
    if len(changes) > _MOST_SHOWN and not dry_run:
        yield ["`evigraph changes` lists them all."]


def _grouped(faults: Iterable[Fault]) -> list[str]:
    """One line for each cause, with the first of its places."""
    by_cause: dict[str, list[Fault]] = {}
    for fault in faults:
        by_cause.setdefault(fault.cause, []).append(fault)
    return [
        str(Fault(_short(first.file), first.place, cause)) + (f" (and {len(more):,} alike)" if more else "")
        for cause, (first, *more) in by_cause.items()
    ]


def _short(shown: str) -> str:
    """The end of a path tells the file."""
    return "/".join(shown.split("/")[-2:]) if os.path.isabs(shown) else shown  # noqa: PTH117
