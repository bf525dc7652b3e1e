"""compare."""

from collections.abc import Sequence
from typing import Annotated

import typer

from graph.model.cohorts import Comparison, RedFlag
from service.cli.console import read
from service.cli.output import Format, FormatOption, print_notes, show
from service.cli.text_output import Outline, noted, shown
from service.features.comparisons import sheet
from service.reads.dataloaders import Dataloaders
from service.reads.search import finding
from service.sheets import Sheet, reason


def compare(
    baseline: Annotated[
        str, typer.Argument(help="The result compared against: its id, or words that name it.")
    ],
    candidate: Annotated[str, typer.Argument(help="The other result.")],
    form: FormatOption = Format.TABLE,
) -> None:
    """Put two results side by side, or say why they may not be compared.

    \b
    Example: evigraph compare \\
      mlperf/v4.1/closed/AMD/1xMI300X_2xEPYC-9374F/llama2-70b-99.9/Offline \\
      mlperf/v4.1/closed/AMD/8xMI300X_2xEPYC-9374F/llama2-70b-99.9/Offline
    """

    async def work(loaders: Dataloaders) -> Sheet:
        return await sheet.of(loaders, *await ids_of_sides(loaders, baseline, candidate))

    show(read(work), form, _outline)


async def ids_of_sides(loaders: Dataloaders, *given: str) -> list[str]:
    """Says which run it takes any words for."""
    ids = await finding.pair_named(loaders, *given)
    pairs = zip(given, ids, strict=True)
    print_notes(f'"{text}" is taken for {own}.' for text, own in pairs if not own.endswith(text))
    return ids


def _outline(found: Comparison) -> Outline:
    ratios = (found.ratio, found.energy_ratio, found.scale_efficiency)
    notes = [caveat for figure in ratios for caveat in figure.caveats]
    if found.comparable:
        yield "Comparable. A ratio is above 1 when the candidate is better."
        sides = zip(("Baseline", "Candidate"), found.ratio.inputs, strict=False)
        yield [f"{name}: {shown(each)}" for name, each in (*sides, *((each.name, each) for each in ratios))]
        if found.size_differences:
            notes.insert(0, f"the systems differ in {'; '.join(map(str, found.size_differences))}.")
    else:
        yield f"Not comparable. {reason(found.ratio)}"
    yield [*flagged(found.red_flags), *noted(notes)]


def flagged(flags: Sequence[RedFlag]) -> list[str]:
    return [f"! {flag.code}: {flag.message}" for flag in flags]
