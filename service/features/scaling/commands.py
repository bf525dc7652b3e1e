"""scaling."""

from typing import Annotated

import typer

from graph.errors import BadRequestError
from service.cli.console import read
from service.cli.output import Format, FormatOption, show
from service.features.scaling import sheet


def scaling(
    benchmark: Annotated[str | None, typer.Argument(help="The id of any result of the family.")] = None,
    cohort: Annotated[str | None, typer.Option(help="Instead, every family of this ranking.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show the efficiency of one family of systems at each size, against its smallest.

    \b
    Example: evigraph scaling \\
      mlperf/v4.1/closed/AMD/8xMI300X_2xEPYC-9374F/llama2-70b-99.9/Offline
    """
    if bool(benchmark) == bool(cohort):
        raise BadRequestError("Give a benchmark, or else --cohort.")
    show(read(sheet.of, benchmark, cohort), form)
