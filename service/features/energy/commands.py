"""energy."""

from itertools import groupby
from typing import Annotated

import typer

from graph.analysis.energy.model import EnergyRequest
from graph.errors import NotFoundError
from service.cli.console import read
from service.cli.options import number_option, options
from service.cli.output import Format, FormatOption, show
from service.cli.text_output import Outline, section
from service.features.energy import sheet
from service.sheets import Data, Sheet

_SHOWN = {
    "accelerator": "accelerator",
    "J/token": "joules_per_token",
    "tokens/s/user": "interactivity",
    "devices": "devices",
}


@options("request", EnergyRequest)
def energy(
    request: EnergyRequest,
    max_tpot_ms: Annotated[
        float | None, number_option("The longest typical time for a token; p90 for agentic runs.")
    ] = None,
    p99: Annotated[bool, typer.Option("--p99", help="Hold the 99th percentile to that limit.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show each accelerator's least measured energy for a token, within a limit on latency.

    Example: evigraph energy "Llama 3.1 70B" --task lm-arena-chat --max-tpot-ms 50
    """
    show(read(sheet.of, request, max_tpot_ms, p99), form, _outline)


def _outline(rows: list[Data]) -> Outline:
    if not rows:
        raise NotFoundError(
            "No run with measured energy matches. `evigraph sync mlenergy` fetches ML.ENERGY's."
        )
    for (cohort, scope), alike in groupby(rows, lambda row: (row["cohort"], row["scope"])):
        lines = (
            {name: row.get(key) for name, key in _SHOWN.items()}
            | {"run": row.get("benchmark") or row["unavailable"]}
            for row in alike
        )
        yield from section(f"{cohort}, {scope.lower()} scope", Sheet(lines, [*_SHOWN, "run"]))
