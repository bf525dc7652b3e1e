"""frontier and history."""

from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any

import typer

from graph.analysis.estimates.model import RateTier
from graph.analysis.frontiers import pareto as rules
from graph.analysis.frontiers.limits import check, in_words
from graph.analysis.frontiers.model import FrontierRequest, HistoryStep, Limits
from graph.errors import BadRequestError, NotFoundError
from graph.rules import derivations
from graph.rules.agentic import SHARED_TRACES
from graph.store.reads import sweeps
from service.cli.console import read
from service.cli.options import flag, options
from service.cli.output import Format, FormatOption, print_notes, show
from service.cli.text_output import print_outline, section
from service.features.estimates.commands import OwnRate
from service.features.frontiers import sheet, use_case
from service.features.frontiers.sheet import BEST_DATE, BEST_RATE
from service.reads import runs
from service.reads.dataloaders import Dataloaders
from service.sheets import Sheet


@options("request", FrontierRequest)
@options("limits", Limits)
def frontier(
    request: FrontierRequest,
    limits: Limits,
    every_stack: Annotated[
        bool, flag("--all", "With a limit: every stack, not each accelerator's best.")
    ] = False,
    tier: Annotated[
        RateTier | None, typer.Option(case_sensitive=False, help="Whose modelled hourly rate.")
    ] = None,
    usd_per_device_hour: OwnRate = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show the frontiers of throughput against interactivity, or the best run within your limits.

    Example: evigraph frontier deepseek-r1 --input-length 8192 --output-length 1024 --precision fp8 --at 50
    """
    price = None if tier is None and usd_per_device_hour is None else (tier, usd_per_device_hour)
    if price and not limits.are_set:
        raise BadRequestError("A cost is given at a target interactivity: add --at.")
    check(limits)

    async def work(loaders: Dataloaders) -> tuple[Sheet, list[str]]:
        made = (
            sheet.of_best(loaders, request, limits, price)
            if limits.are_set
            else sheet.of_points(loaders, request)
        )
        return await made, await use_case.why_absent(loaders, request)

    found, absent = read(work)
    if not found.notes:
        raise NotFoundError(" ".join(("No loaded InferenceX run or pilot matches.", *absent)))
    if form is Format.TABLE and limits.are_set:
        _print_best(found, limits, every_stack=every_stack)
    else:
        show(found, form)
    print_notes(absent)


def _print_best(found: Sheet, limits: Limits, *, every_stack: bool) -> None:
    notes = [
        "Each row is one run, and its rate is divided by its devices. Energy and cost rest on assumptions."
    ]
    if limits.max_ttft_ms is None:
        notes.append("No limit is set on the wait for the first token: --max-ttft-ms sets one.")
    if SHARED_TRACES in found.notes:
        notes.append(SHARED_TRACES)
    figures = found.columns[found.columns.index(BEST_RATE) : -1]
    columns = ["accelerator", "stack", *(name.removeprefix("best ") for name in figures), "date", "run"]
    for (cohort, traffic), alike in groupby(found.rows, itemgetter("cohort", "traffic")):
        cells = []
        for row in alike if every_stack else sheet.first_of_each(alike, "accelerator"):
            marks = (row["framework"], row["speculative"], "your pilot" if row["origin"] == "PILOT" else None)
            stack = ", ".join(each for each in marks if each and each != "none")
            reached = row[BEST_RATE] is not None
            run = row["best benchmark"] or "no undoubted run is within the limits"
            cells.append(
                [
                    row["accelerator"],
                    stack if reached or every_stack else None,
                    *map(row.get, (*figures, BEST_DATE)),
                    run,
                ]
            )
            notes += [
                f"{row['accelerator']}: {each}" for each in row["best caveats"] if each != rules.DIVIDED
            ]
        print_outline(section(f"{cohort}, with {in_words(limits, traffic)}", Sheet.listed(columns, cells)))
    print_notes(notes)


def history(
    benchmark: Annotated[str, typer.Argument(help="The id of a benchmark, or of its configuration.")],
    form: FormatOption = Format.TABLE,
) -> None:
    """Show every run of a benchmark's configuration, oldest first.

    Example: evigraph history inferencex/ID
    """

    async def work(loaders: Dataloaders) -> list[list[Any]]:
        configured = await loaders.loader(sweeps.run_ids).load(benchmark)
        (run,) = await runs.require_runs(loaders, configured[:1] or [benchmark])
        steps: list[HistoryStep] = await use_case.history(loaders, run.benchmark)
        if not steps:
            raise BadRequestError("Only InferenceX runs and pilots have a configuration, and so a history.")
        measured = await use_case.runs_of(loaders, [step.benchmark.id for step in steps])
        return [
            [
                step.benchmark.date,
                derivations.output_tokens_per_second(each).value,
                step.change.value,
                rules.interactivity(each).value,
                step.benchmark.image,
                step.benchmark.id,
            ]
            for step, each in zip(steps, measured, strict=True)
        ]

    columns = ["date", "output tokens/s", "ratio to the run before", "tokens/s/user", "image", "benchmark"]
    show(Sheet.listed(columns, read(work)), form)
