"""sync."""

import gc
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from graph.analysis.saved_plans.model import Recheck
from graph.model.entities import DatasetSummary
from graph.store.database import Database
from graph.store.reads import datasets
from loaders.reading.urls import without_secrets
from service.cli.console import progress_bar, tune_for_loading, with_graph
from service.cli.output import print_json
from service.cli.terminal import remark, say
from service.cli.text_output import print_outline
from service.features.saved_plans.reports import of_recheck
from service.features.saved_plans.use_case import recheck
from service.features.sync import indexes, reports, sources, use_case
from service.features.sync.use_case import Result, SourceOutcome

_LIST_SUFFIXES = (".yaml", ".yml", ".json")


def sync(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE] [NAME]...",
            help=(
                "Your list of sources, in place of the public one; then names, or their starts, to pick some."
            ),
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report what would change, and change nothing.")
    ] = False,
    allow_shrink: Annotated[
        bool, typer.Option("--allow-shrink", help="Take a source that has lost more than half of its runs.")
    ] = False,
    only_list: Annotated[bool, typer.Option("--list", help="Print the sources, and fetch nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
) -> None:
    """Bring every public source up to date, or those of your own list. One that fails keeps its old data.

    Example: evigraph sync --list mlperf
    """
    names = list(words or ())
    has_file = bool(names) and (names[0].lower().endswith(_LIST_SUFFIXES) or Path(names[0]).is_file())
    listing = sources.read_list(Path(names.pop(0)) if has_file else sources.PUBLIC)
    asked = sources.indexes_for(listing, names)
    # A name that no index could give is refused before anything is fetched.
    sources.picked(listing.sources, [each for each in names if not sources.indexes_for(listing, [each])])
    if only_list:
        wanted = sources.picked(listing.sources, names, may_lack=True)
        for source in wanted:
            say(f"{source.name}: {', '.join(map(without_secrets, source.locations))}")
        for index in asked:
            remark(indexes.described(index, listing.indexes[index]))
        return

    async def one_by_one(
        database: Database,
    ) -> tuple[list[indexes.IndexOutcome], list[SourceOutcome], Recheck | None]:
        found, read = indexes.extended(listing, asked, await _loaded(database))
        for index in () if as_json else read:
            reports.print_index(index)
        wanted, outcomes = sources.picked(found, names), []
        for number, source in enumerate(wanted, 1):
            loaded = await _loaded(database)
            with progress_bar(f"{number} of {len(wanted)}, {source.name}: ") as progress:
                outcome = await use_case.sync(
                    database, source, loaded, dry_run=dry_run, allow_shrink=allow_shrink, progress=progress
                )
            outcomes.append(outcome)
            if not as_json:
                reports.print_outcome(outcome)
            if outcome.report:
                gc.collect()
        # Also if no source has changed, since a price may have expired.
        return read, outcomes, None if dry_run else await recheck(database)

    tune_for_loading()
    read, outcomes, plans = with_graph(one_by_one)
    counts = Counter(each.result for each in outcomes)
    if as_json:
        print_json({"dry_run": dry_run, "sources": outcomes, "indexes": read, "saved_plans": plans})
    else:
        summary = ", ".join(f"{counts[each]:,} {each}" for each in Result)
        say(f"Sources: {summary}.{' This was a dry run, which changed nothing.' if dry_run else ''}")
        print_outline(of_recheck(plans))
    if counts[Result.FAILED]:
        raise typer.Exit(1)


async def _loaded(database: Database) -> dict[str, DatasetSummary]:
    return {each.name: each for each in await datasets.summaries(database)}
