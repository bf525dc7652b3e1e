"""Trends of MLPerf by release, and of sweeps by day."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from graph.analysis.frontiers import pareto
from graph.analysis.trends import lines
from graph.analysis.trends.model import Step, Trend, TrendRequest
from graph.errors import BadRequestError, NotFoundError
from graph.model.cohorts import Cohort
from graph.model.ids import Kind
from graph.model.selection import BenchmarkFilter
from graph.store.reads import sweeps
from graph.store.reads.trends import leaders
from service.reads import names, runs
from service.reads.dataloaders import Dataloaders


async def trends(loaders: Dataloaders, request: TrendRequest) -> list[Trend]:
    resolver = await names.resolver(loaders)
    target = resolver.catalogue.workload(request.workload).accuracy_target
    alone = {name: getattr(request, name) for name in ("scenario", "input_length", "output_length")}
    alone |= {
        "accuracy_target": request.accuracy_target or target,
        "precision": request.precision and request.precision.lower(),
    }
    wanted = BenchmarkFilter(
        workload=resolver.workloads(request.workload),
        accelerator=resolver.ids(Kind.ACCELERATOR, request.accelerator),
        min_devices=request.device_count,
        max_devices=request.device_count,
    )
    wanted = replace(wanted, **{name: (value,) for name, value in alone.items() if value})
    if request.min_interactivity is None:
        best = await loaders.once(leaders, wanted)
        found = lines.by_release(best, await _cohorts(loaders, (each.cohort_id for each in best)))
    else:
        any_size = replace(wanted, min_devices=None, max_devices=None, scenario=None)
        known = await _cohorts(loaders, await loaders.once(sweeps.cohort_ids, any_size))
        # A read for each cohort, since the history of all may be too large to be kept as one.
        parts = await loaders.loader(sweeps.samples).load_many(
            sweeps.SweepSelection(any_size, cohorts=(each.id,), with_history=True)
            for each in known.values()
            if request.setting in (None, each.name)
        )
        samples = chain.from_iterable(parts)
        found = lines.by_day(samples, request.min_interactivity, known, request.device_count)
    if not found and (unknown := await names.suggestions(loaders, wanted)):
        raise NotFoundError(" ".join(unknown))
    return [each for each in found if request.setting in (None, each.setting)]


async def steps(loaders: Dataloaders, trend: Trend, last: int | None = None) -> list[Step]:
    count = len(trend.marks) if last is None else last
    if count < 1:
        raise BadRequestError(f"`last` must be 1 or more, not {last}.")
    trend = lines.tail(trend, count)
    found = await runs.with_figures(
        loaders, [each.run_id for each in trend.marks if each.run_id], pareto.KEYS
    )
    return list(lines.steps(trend, {run.benchmark.id: run for run in found}))[-count:]


async def _cohorts(loaders: Dataloaders, ids: Iterable[str]) -> dict[str, Cohort]:
    return {each.id: each for each in await loaders.cohort.load_many(set(ids)) if each}
