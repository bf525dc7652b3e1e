"""Frontiers of energy against speed."""

from collections.abc import Sequence

from graph.analysis.energy import least_energy
from graph.analysis.energy.model import EnergyFrontier, EnergyRequest, EnergySample
from graph.analysis.frontiers import speeds
from graph.model.benchmarks import Run
from graph.model.ids import Kind
from graph.model.selection import BenchmarkFilter
from graph.rules.derivations import headline_keys
from graph.store.reads import sweeps
from service.reads import names, runs
from service.reads.dataloaders import Dataloaders


async def frontiers(loaders: Dataloaders, request: EnergyRequest) -> list[EnergyFrontier]:
    given = {name: getattr(request, name) for name in ("task", "release", "precision")}
    task, release, precision = ((each.lower(),) if each else None for each in given.values())
    known = await names.resolver(loaders)
    wanted = BenchmarkFilter(
        workload=known.workloads(request.workload),
        accelerator=known.ids(Kind.ACCELERATOR, request.accelerator),
        task=task,
        release=release,
        precision=precision,
    )
    cohorts = None if request.cohort is None else (request.cohort, f"cohorts/{request.cohort}")
    samples = await loaders.once(sweeps.energy_samples, sweeps.SweepSelection(wanted, cohorts))
    return least_energy.frontiers(each for each in samples if request.scope in (None, each.curve.scope))


async def runs_of(loaders: Dataloaders, samples: Sequence[EnergySample]) -> list[Run]:
    keys = (*headline_keys(), *least_energy.SPEEDS, *speeds.stored_keys(90))
    return await runs.with_figures(loaders, [each.id for each in samples], keys)


async def least(
    loaders: Dataloaders, frontier: EnergyFrontier, max_ms: float | None, p99: bool
) -> Run | None:
    found = least_energy.within(frontier, max_ms, p99=p99)
    return next(iter(await runs_of(loaders, [found] if found else [])), None)
