"""load, unload and datasets."""

import inspect
from operator import itemgetter
from typing import Annotated

import typer

from loaders.faults import InputError
from loaders.options import LoadOptions
from loaders.pilot import flags
from service.ages import age
from service.cli.console import progress_bar, read, tune_for_loading, with_graph
from service.cli.output import Format, FormatOption, print_json, show
from service.cli.terminal import remark
from service.cli.text_output import (
    Outline,
    Unbroken,
    print_outline,
    section,
)
from service.features.datasets import reports, sheet, use_case
from service.features.datasets.options import load_options
from service.sheets import Data, Sheet
from service.signatures import spread

_SAME_OPTIONS = "Run, adding any options that you loaded it with:"
_TABLE_WIDTH, _OTHER_COLUMNS = 100, 46

DryRun = Annotated[bool, typer.Option("--dry-run", help="Report what would change, and change nothing.")]


@spread(
    "options", list(inspect.signature(load_options).parameters.values()), lambda given: load_options(**given)
)
def load(
    locations: Annotated[
        list[str],
        typer.Argument(metavar="PATH_OR_URL...", help="Files, folders, archives, URLs, or `starter`."),
    ],
    dataset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Load all of it as this data set, replacing one of that name."),
    ] = None,
    dry_run: DryRun = False,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Load what is valid, and list the rest.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
    *,
    options: LoadOptions,
) -> None:
    """Load evidence into the graph, all or nothing. The format is recognised by content.

    Example: evigraph load summary_results.json --dataset mlperf-v5.1
    """
    tune_for_loading()
    with progress_bar() as progress:
        try:
            flags.check_locations(locations, options.pilot)
            reading = use_case.read(
                locations, options, dataset=dataset, skip_invalid=skip_invalid, progress=progress
            )
        except InputError as error:
            if as_json:
                print_json({"loaded": False, "faults": error.faults})
            raise
        flags.check_used(reading.datasets, options.pilot)
        report = with_graph(
            lambda database: use_case.store(database, reading, dry_run=dry_run, progress=progress)
        )
    if as_json:
        print_json(report)
    else:
        print_outline(reports.of_load(report))


def unload(
    name: Annotated[str, typer.Argument(help="A name that `evigraph datasets` lists.")],
    delete_work: Annotated[
        bool, typer.Option("--delete-work", help="Also delete what carries work done in Cypher.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Remove a data set, and restore what the others say. What carries analysts' work stays, as gone.

    Example: evigraph unload starter
    """
    outcome = with_graph(
        lambda database: use_case.unload(database, name, delete_work=delete_work, dry_run=dry_run)
    )
    print_outline(reports.of_unload(name, outcome, dry_run=dry_run))


def datasets(form: FormatOption = Format.TABLE) -> None:
    """List the data sets that are loaded, with their age, and say which should be loaded again.

    Example: evigraph datasets --format csv
    """
    found = read(sheet.of)
    show(found, form, lambda _: _outline(list(found.rows)))
    if not found.rows:
        remark(
            "Nothing is loaded. `evigraph sync` fetches the public results, "
            "and `evigraph load starter` a few."
        )


def _outline(rows: list[Data]) -> Outline:
    room = max(_TABLE_WIDTH - _OTHER_COLUMNS - max((len(row["name"]) for row in rows), default=0), 8)
    short = (
        row
        | {"loaded": age(row["loaded_at"]), "edition": row["edition"] and row["edition"][:10]}
        | {"location": place if len(place := row["location"] or "") <= room else f"...{place[3 - room :]}"}
        for row in rows
    )
    yield Sheet(short, ["name", "benchmarks", "loaded", "edition", "location"])
    for row in filter(itemgetter("reload_reasons"), rows):
        again = Unbroken(f"{_SAME_OPTIONS} {row['reload_command']}")
        title = f"Load {row['name']} again, since its loader has been corrected:"
        yield from section(title, *row["reload_reasons"], again)
