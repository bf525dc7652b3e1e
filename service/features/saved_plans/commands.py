"""saved-plans list, show, check, acknowledge and remove."""

import sys
from typing import Annotated

import typer

from graph.analysis.saved_plans import questions
from graph.analysis.saved_plans.model import Move
from graph.errors import BadRequestError
from service.cli.console import read, with_graph
from service.cli.output import Format, FormatOption, print_json, show
from service.cli.terminal import counted, remark, say
from service.cli.text_output import GAP, print_outline
from service.features.plans import printing
from service.features.plans import use_case as planning
from service.features.saved_plans import reports, sheet, use_case
from service.reads.dataloaders import Dataloaders

_MOVED = 3

Name = Annotated[str, typer.Argument(help="A name that `evigraph saved-plans list` gives.")]

saved_plans = typer.Typer(
    no_args_is_help=True,
    help="Follow the plans that `plan --watch` saved.\n\nExample: evigraph saved-plans list",
)


@saved_plans.command("list")
def list_all(form: FormatOption = Format.TABLE) -> None:
    """List the saved plans, each with its latest answer.

    Example: evigraph saved-plans list
    """
    show(read(sheet.of_all), form, reports.of_all)


@saved_plans.command("show")
def show_one(
    name: Name,
    details: Annotated[bool, typer.Option("--details", help="Also the whole plan, as of today.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show a saved plan's question, its answer and its moves.

    Example: evigraph saved-plans show chat
    """
    if details and form is not Format.TABLE:
        raise BadRequestError("--details is for reading, so leave out --format.")
    found = read(sheet.of_one, name)
    show(found, form, lambda answer: reports.of_one(**answer))
    if details and (question := found.answer["plan"].question):
        request = questions.as_request(question)
        print_outline([GAP, *printing.outline(read(planning.plan, request), request, details=True)])


@saved_plans.command()
def check(
    acknowledging: Annotated[
        bool, typer.Option("--acknowledge", help="Acknowledge the moves, once they are printed.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
) -> None:
    """Work the saved plans out again, and print every move that is not acknowledged.

    Exits with 3 if there is one, or else with 1 if a plan cannot be worked out. With neither, it is silent.

    Example: evigraph saved-plans check --acknowledge
    """
    found = with_graph(use_case.recheck)
    for each in found.failures:
        remark(f"Error: {reports.of_failure(each)}")
    open_moves = read(use_case.moves, acknowledged=False)
    if as_json:
        print_json({"worked_out": found.worked_out, "moves": open_moves, "failures": found.failures})
    else:
        print_outline(reports.of_open(open_moves))
    if acknowledging:
        _acknowledge(open_moves)
    elif open_moves and not as_json:
        remark("`evigraph saved-plans acknowledge NAME` marks a plan's moves as seen.")
    if open_moves or found.failures:
        raise typer.Exit(_MOVED if open_moves else 1)


@saved_plans.command()
def acknowledge(name: Name) -> None:
    """Print a saved plan's open moves, and mark them as seen.

    Example: evigraph saved-plans acknowledge chat
    """

    async def its_own(loaders: Dataloaders) -> list[Move]:
        await use_case.find(loaders, name)
        return await use_case.moves(loaders, name, acknowledged=False)

    open_moves = read(its_own)
    print_outline(reports.of_open(open_moves))
    _acknowledge(open_moves)
    say(f"Acknowledged {counted(len(open_moves), 'move')}.")


@saved_plans.command()
def remove(name: Name) -> None:
    """Delete a saved plan, with its moves.

    Example: evigraph saved-plans remove chat
    """
    with_graph(lambda database: use_case.remove(database, name))
    say(f'Removed the saved plan "{name}".')


def _acknowledge(shown: list[Move]) -> None:
    """Only what has left this process: output that cannot be written raises here."""
    if shown:
        sys.stdout.flush()
        with_graph(lambda database: use_case.acknowledge(database, [each.id for each in shown]))
