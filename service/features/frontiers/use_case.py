"""Frontiers of the loaded sweeps, their value at a target, and the history of a configuration."""

from collections.abc import Sequence

from msgspec.structs import replace

from graph.analysis.frontiers import gaps, limits, speeds
from graph.analysis.frontiers import pareto as rules
from graph.analysis.frontiers.model import (
    Frontier,
    FrontierRequest,
    HistoryStep,
    Limits,
    OperatingPoint,
    Sample,
)
from graph.model.benchmarks import Benchmark, Run
from graph.model.ids import Kind
from graph.model.selection import BenchmarkFilter
from graph.store.reads import sweeps as reads
from service.reads import names, runs
from service.reads.dataloaders import Dataloaders


async def frontiers(loaders: Dataloaders, request: FrontierRequest) -> list[Frontier]:
    known = await names.resolver(loaders)
    wanted = BenchmarkFilter(
        workload=known.workloads(request.workload),
        input_length=None if request.input_length is None else (request.input_length,),
        output_length=None if request.output_length is None else (request.output_length,),
        precision=None if request.precision is None else (request.precision.lower(),),
        accelerator=known.ids(Kind.ACCELERATOR, request.accelerator),
        engine=known.ids(Kind.ENGINE, request.engine),
        origin=request.origin,
        until=request.as_of,
    )
    selection = reads.SweepSelection(
        wanted,
        cohorts=None if request.cohort is None else (request.cohort, f"cohorts/{request.cohort}"),
        frameworks=names.frameworks(request.framework),
    )
    return rules.frontiers(await loaders.loader(reads.samples).load(selection))


async def why_absent(loaders: Dataloaders, request: FrontierRequest) -> list[str]:
    """A sentence for each accelerator that is asked for and has no point, or one if nothing has any."""
    matching, stacks = await frontiers(loaders, request), names.frameworks(request.framework)
    known, reasons = await names.resolver(loaders), []
    for text in request.accelerator or (None,):
        ids = known.ids(Kind.ACCELERATOR, [text]) if text else None
        own = [each for each in matching if ids is None or set(ids) & set(each.curve.accelerator_ids)]
        if any(each.points for each in own):
            continue
        parts = await loaders.node(Kind.ACCELERATOR).load_many(ids or ())
        name = next((each.name for each in parts if each), text)
        broad = replace(request, accelerator=ids, engine=None, framework=None, origin=None, as_of=None)
        reasons.append(gaps.reason(name, request, own, await frontiers(loaders, broad), stacks))
    return list(dict.fromkeys(reasons))


async def runs_of(loaders: Dataloaders, ids: Sequence[str]) -> list[Run]:
    """The runs behind these points, with the figures that a frontier shows."""
    return await runs.with_figures(loaders, ids, rules.KEYS)


async def at(loaders: Dataloaders, frontier: Frontier, target: float) -> OperatingPoint:
    needed = rules.points_needed(frontier, target)
    return rules.operating_point(frontier, target, await runs_of(loaders, [point.id for point in needed]))


async def best_sample(loaders: Dataloaders, frontier: Frontier, wanted: Limits) -> Sample | None:
    limits.check(wanted)
    if not limits.are_on_the_axis(wanted, frontier.curve.traffic):
        # The frontier has settled which runs count, on whatever day it was asked for.
        selection = reads.SweepSelection(
            BenchmarkFilter(),
            cohorts=(frontier.curve.cohort_id,),
            percentile=wanted.percentile_for(frontier.curve.traffic),
            with_history=True,
        )
        frontier = limits.at_the_tail(frontier, await loaders.loader(reads.samples).load(selection))
    return limits.best(frontier, wanted)


async def best(loaders: Dataloaders, frontier: Frontier, wanted: Limits) -> OperatingPoint | None:
    found = await best_sample(loaders, frontier, wanted)
    if found is None:
        return None
    limited = speeds.stored_keys(wanted.percentile_for(frontier.curve.traffic))
    (run,) = await runs.with_figures(loaders, [found.id], tuple(dict.fromkeys((*rules.KEYS, *limited))))
    return limits.at_run(run, wanted)


async def history(loaders: Dataloaders, benchmark: Benchmark) -> list[HistoryStep]:
    if benchmark.configuration is None:
        return []
    ids = await loaders.loader(reads.run_ids).load(benchmark.configuration)
    return rules.history(await runs_of(loaders, ids))
