"""service-fit and shortlist."""

from functools import partial
from itertools import chain
from typing import Annotated

import typer

from graph.analysis.shortlists.model import Entry, ServiceFit, ServiceNeed, Shortlist, ShortlistRequest
from service.cli.console import read
from service.cli.options import options
from service.cli.output import Format, FormatOption, show
from service.cli.text_output import Outline, section, shown
from service.features.shortlists import sheet
from service.sheets import Sheet

_HEADINGS = {
    "ranked": "Ranked",
    "unranked": "Passed, but cannot be ranked",
    "unknown": "Unknown: no gate failed, but not every one is settled",
    "failed": "Failed",
    "watch list": "Watch list: preview systems",
}


@options("need", ServiceNeed)
def service_fit(need: ServiceNeed, form: FormatOption = Format.TABLE) -> None:
    """List the MLPerf rankings that stand for a service, or say that none does.

    Example: evigraph service-fit request_serving --workload llama2-70b
    """
    show(read(sheet.of_fit, need), form, partial(_cohorts, need))


def _cohorts(need: ServiceNeed, found: ServiceFit) -> Outline:
    yield found.advice
    if found.fits:
        yield Sheet(map(sheet.cohort_row, found.cohorts), sheet.FIT_COLUMNS)
    if others := [[each.name, each.size, each.id] for each in (*found.sweeps, *found.energy_cohorts)]:
        yield from section(
            "Tests at rising loads, and of energy", Sheet.listed(["name", "runs", "cohort"], others)
        )
    shows = f"--cohort ID{_as_options(need)}` shows one"
    if found.sweeps:
        yield f"`evigraph frontier {shows} at rising loads, and `evigraph plan` sizes a fleet."
    if found.energy_cohorts:
        yield f"`evigraph energy {shows} of energy."


def _as_options(need: ServiceNeed) -> str:
    """Those commands take a limit as a median, unless they are told."""
    given = {"--max-ttft-ms": need.max_ttft_ms, "--max-tpot-ms": need.max_tpot_ms}
    options = "".join(f" {flag} {value:.10g}" for flag, value in given.items() if value is not None)
    return options and f"{options} --p99"


@options("request", ShortlistRequest)
def shortlist(
    cohort: Annotated[str, typer.Argument(help="A ranking's id, as `service-fit` gives it, or a run's.")],
    request: ShortlistRequest,
    form: FormatOption = Format.TABLE,
) -> None:
    """Hold like runs against your gates, rank what passes, and say why the rest does not.

    \b
    Example: evigraph shortlist --max-power-watts 7000 \\
      mlperf/v4.1/closed/NVIDIA/H200-SXM-141GBx8_TRT/llama2-70b-99.9/Server
    """
    show(read(sheet.of_shortlist, cohort, request), form, _lists)


def _lists(found: Shortlist) -> Outline:
    yield from (f"Shortlist of {found.cohort.name}", *found.notes)
    if not found.ranked:
        yield "No system is ranked."
    for group, entries in found.groups.items():
        yield from section(f"{_HEADINGS[group]} ({len(entries)})", *chain(*map(_entry, entries)))


def _entry(entry: Entry) -> Outline:
    yield f"{f'{entry.rank}.' if entry.rank else '-'} {entry.benchmark.name}: {shown(entry.figure)}"
    yield [
        entry.benchmark.id,
        *sheet.reasons(entry),
        entry.quote_id and f"Quote: {entry.quote_id}",
        entry.note,
    ]
