"""Holds loaded pilots against a buyer's thresholds and plan."""

import asyncio
from collections.abc import Collection
from functools import partial

from graph.analysis.acceptance import checks, nearest, yardsticks
from graph.analysis.acceptance.model import AcceptanceRequest, PilotAcceptance, Yardstick
from graph.analysis.plans import demands, replays
from graph.analysis.plans.demand_model import PlanRequest
from graph.analysis.plans.model import Packaging
from graph.errors import BadRequestError
from graph.model.benchmarks import Benchmark, Run
from graph.model.ids import Kind
from graph.model.selection import MAX_PAGE_SIZE, BenchmarkFilter, Paging
from graph.model.vocabulary import Origin
from graph.rules import derivations
from graph.store.reads import sweeps
from graph.store.reads.acceptance import public_settings
from graph.store.reads.benchmarks import Selection
from service.features.plans import use_case as plans
from service.reads import detailed_runs, names, runs
from service.reads.dataloaders import Dataloaders
from service.reads.detailed_runs import Parts

_MOST_NAMED = 20


async def accept(loaders: Dataloaders, request: AcceptanceRequest) -> PilotAcceptance:
    found = await accept_each(loaders, request)
    if len(found) > 1:
        listed = ", ".join(f"{each.pilot.id} ({checks.load_of(each.pilot)})" for each in found[:_MOST_NAMED])
        more = " and more" if len(found) > _MOST_NAMED else ""
        raise BadRequestError(f"The data set {request.pilot} holds several pilots. Name one: {listed}{more}.")
    return found[0]


async def accept_each(loaders: Dataloaders, request: AcceptanceRequest) -> list[PilotAcceptance]:
    """The lightest load comes first."""
    checks.validate(request.thresholds, may_be_empty=request.plan is not None)
    if request.plan:
        demands.check(request.plan.demand)
    ids = await _pilots_in(loaders, (request.pilot,)) or [request.pilot]
    pilots = [each.run for each in await detailed_runs.require(loaders, ids, Parts.ALL_FIGURES)]
    for benchmark in (each.benchmark for each in pilots):
        if benchmark.origin is not Origin.PILOT:
            raise BadRequestError(f"{benchmark.id} is no pilot: its origin is {benchmark.origin}.")
    # The stages of one pilot share a plan.
    by_kind: dict[object, Yardstick] = {}
    for benchmark in (each.benchmark for each in pilots):
        if request.plan and _kind(benchmark) not in by_kind:
            by_kind[_kind(benchmark)] = await _yardstick(loaders, request.plan, benchmark)

    async def held(pilot: Run) -> PilotAcceptance:
        setting = nearest.nearest(pilot.benchmark, await loaders.once(public_settings, pilot.benchmark))
        public = (await runs.find_runs(loaders, [setting.id]))[0] if setting else None
        alike = await _alike(loaders, pilot.benchmark)
        return checks.accept(pilot, request.thresholds, public, by_kind.get(_kind(pilot.benchmark)), alike)

    pilots.sort(key=lambda each: (each.benchmark.concurrency or 0, derivations.result(each).value or 0))
    return list(await asyncio.gather(*map(held, pilots)))


def _kind(pilot: Benchmark) -> object:
    return pilot.date, pilot.datasets, pilot.accelerator_ids


async def _alike(loaders: Dataloaders, pilot: Benchmark) -> list[Benchmark]:
    ids = await loaders.loader(sweeps.run_ids).load(pilot.configuration) if pilot.configuration else []
    return [each for each in await loaders.benchmark.load_many(ids) if each]


async def _pilots_in(loaders: Dataloaders, datasets: Collection[str]) -> list[str]:
    wanted = Selection(BenchmarkFilter(origin=(Origin.PILOT,), dataset=tuple(datasets)))
    page = await loaders.pages(wanted, Paging(first=MAX_PAGE_SIZE)).load(None)
    return [each.id for each in page.items]


async def _yardstick(loaders: Dataloaders, request: PlanRequest, pilot: Benchmark) -> Yardstick:
    loaded_with = {pilot.id, *await _pilots_in(loaders, pilot.datasets)}
    left_out = partial(yardsticks.is_no_yardstick, pilot=pilot, loaded_with=loaded_with)
    plan = await plans.plan(loaders, request, without=left_out)
    option, public = yardsticks.option_for(pilot, plan), plan
    if option and option.own_pilot:
        public = await plans.plan(loaders, request, without=yardsticks.is_pilot)
    copied = yardsticks.option_for(pilot, public) or option
    replayed = [copied.benchmark.id] if copied and copied.benchmark.traffic else []
    plan, precision = yardsticks.settled(pilot, plan, public)
    parts = await loaders.node(Kind.ACCELERATOR).load_many(pilot.accelerator_ids)
    spellings = (await names.resolver(loaders)).workloads(request.demand.workload) or ()
    planned = next((each.benchmark.workload for each in plan.options), None)
    sizes = next(iter(names.sizes_of(pilot.accelerator_ids).values()), None)
    return Yardstick(
        demand=request.demand,
        plan=plan,
        precision=precision,
        workload=planned or (pilot.workload if pilot.workload in spellings else spellings[-1]),
        accelerator_name=next((each.name for each in parts if each), None),
        replay=next(iter(await runs.with_figures(loaders, replayed, replays.KEYS)), None),
        packaging=Packaging(*sizes) if sizes else None,
    )
