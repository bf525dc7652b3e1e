"""backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from graph.analysis.saved_plans.model import Recheck
from graph.errors import BadRequestError
from graph.store.database import Database
from service.cli.console import rebuild_aloud, with_graph
from service.cli.terminal import counted, remark, say
from service.cli.text_output import print_outline
from service.features.backups import use_case
from service.features.saved_plans.reports import of_recheck
from service.features.saved_plans.use_case import recheck


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Save the whole graph, with what analysts added to it, in one portable file.

    Example: evigraph backup graph.jsonl.gz
    """
    if file.exists() and not force:
        raise BadRequestError(f"{file} exists. Pass --force to overwrite it.")
    totals = with_graph(lambda database: use_case.back_up(database, file))
    say(f"Saved {counted(totals.nodes, 'node')} and {counted(totals.edges, 'edge')} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `evigraph backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete all that the graph holds first.")
    ] = False,
) -> None:
    """Fill an empty graph from a backup.

    Example: evigraph restore graph.jsonl.gz --replace
    """
    head, totals = use_case.check(file)

    async def fill(database: Database) -> Recheck:
        await use_case.restore(database, file, head, replace=replace, rebuild=rebuild_aloud, tell=remark)
        return await recheck(database)

    # What is about to be replaced is not rebuilt first.
    plans = with_graph(fill, rebuild=None)
    say(f"Restored {counted(totals.nodes, 'node')} and {counted(totals.edges, 'edge')} from {file}.")
    print_outline(of_recheck(plans))
