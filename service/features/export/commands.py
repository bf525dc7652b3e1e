"""export."""

from typing import Annotated

import typer
from msgspec.structs import replace

from graph.model.selection import BenchmarkFilter
from graph.store.database import Database
from service.api.inputs import as_stored
from service.cli.console import with_graph
from service.cli.options import options
from service.cli.output import print_csv, print_notes
from service.features.export import sheet
from service.reads import names
from service.reads.dataloaders import Dataloaders


@options("given", BenchmarkFilter, without=["measured"])
def export(
    given: BenchmarkFilter,
    measured: Annotated[
        list[str] | None, typer.Option(metavar="KEY:MIN:MAX", help="A range for a figure. May be repeated.")
    ] = None,
) -> None:
    """Print runs as CSV: a row for each, with its cohort's fields, parts, figures, units and bases.

    Example: evigraph export --workload "Llama 2 70B" --accelerator H200
    """
    given = replace(given, measured=tuple(map(sheet.bound, measured)) if measured else None)

    async def write(database: Database) -> None:
        loaders = Dataloaders(database)
        wanted = await as_stored(loaders, given)
        pieces, count = await sheet.table(database, wanted)
        for piece in pieces:
            print_csv(piece)
        print_notes(() if count else await names.suggestions(loaders, wanted))

    with_graph(write)
