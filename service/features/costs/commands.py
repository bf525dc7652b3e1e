"""economics."""

import inspect
from pathlib import Path
from typing import Annotated

import typer

from graph.analysis.costs.buyer_inputs import AMOUNTS
from graph.analysis.costs.model import OF_PLANS, BuyerInputs
from graph.errors import BadRequestError
from graph.model.inputs import declared_in
from graph.model.vocabulary import PowerScope
from loaders.economics import buyer_inputs
from service.cli.console import read
from service.cli.output import Format, FormatOption, show
from service.features.costs import sheet
from service.features.quotes.commands import JudgedOn
from service.signatures import spread


def _as_text() -> list[inspect.Parameter]:
    """The buyer's inputs, left as typed: the reader of their file reads these too."""
    shown = dict.fromkeys(AMOUNTS, "N|LOW..HIGH") | {"currency": "CODE", "amounts_per": "system|node|device"}
    shown["assumed_power"] = "stated|all-in|board-overhead"
    return [
        inspect.Parameter(
            each.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, typer.Option(metavar=shown[each.name], help=each.input.about)],
        )
        for each in declared_in(BuyerInputs)
        if each.name in shown and each.name not in OF_PLANS
    ]


@spread("typed", _as_text(), dict)
def economics(
    *,
    benchmark: Annotated[str | None, typer.Argument(help="The benchmark's id.")] = None,
    quote: Annotated[str | None, typer.Argument(help="The quote's id.")] = None,
    cohort: Annotated[
        str | None, typer.Option(help="Instead, a ranking's id: compare its quoted systems.")
    ] = None,
    inputs: Annotated[
        Path | None, typer.Option(help="A JSON or YAML file of the inputs below, which options override.")
    ] = None,
    typed: dict[str, str | None],
    exchange_rate: Annotated[
        list[str] | None, typer.Option(metavar="EUR=1.08", help="What one unit is worth in your currency.")
    ] = None,
    scope: Annotated[
        PowerScope, typer.Option(case_sensitive=False, help="The power scope that a ranking holds.")
    ] = PowerScope.NODE,
    as_of: JudgedOn = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Work out cost per million tokens for a benchmark and a quote, or rank the quoted systems by it.

    Example: evigraph economics larkspur-8 larkspur-purchase --inputs examples/economics/buyer.yaml
    """
    given = buyer_inputs.read(inputs, typed, exchange_rate or ())
    if cohort and not benchmark:
        show(read(sheet.of_ranking, cohort, given, as_of, scope), form)
    elif benchmark and quote and not cohort:
        show(read(sheet.of_lines, benchmark, quote, given, as_of), form)
    else:
        raise BadRequestError("Give a benchmark and a quote, or else --cohort.")
