"""Gathers the evidence of a plan from the graph, and works it out."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from graph.analysis.costs import buyer_inputs
from graph.analysis.frontiers.model import Sample
from graph.analysis.plans import certainty, demands, leads, orders, planning
from graph.analysis.plans.demand_model import ACCURACY, PlanRequest
from graph.analysis.plans.model import OtherRun, Packaging, Plan, PlanEvidence
from graph.model.ids import Kind
from graph.model.selection import EVERY_ROW, BenchmarkFilter, CohortFilter
from graph.model.vocabulary import SWEPT_BY_LENGTH
from graph.store.reads import cohorts, sweeps
from service.features.estimates.use_case import assumptions
from service.features.plans import pricing
from service.reads import names, quotes, runs
from service.reads.dataloaders import Dataloaders

_SWEEPS = CohortFilter(origin=SWEPT_BY_LENGTH)
_LeftOut = Callable[[Sample], bool] | None


async def plan(loaders: Dataloaders, request: PlanRequest, without: _LeftOut = None) -> Plan:
    """`without` picks runs to plan as if they were not loaded."""
    return (await with_evidence(loaders, request, without))[0]


async def with_evidence(
    loaders: Dataloaders, request: PlanRequest, without: _LeftOut = None
) -> tuple[Plan, PlanEvidence]:
    planner, found = await _planned(loaders, request, without)
    return planner.plan(found), found


async def _planned(
    loaders: Dataloaders, request: PlanRequest, without: _LeftOut
) -> tuple[planning.Planner, PlanEvidence]:
    demands.check(request.demand)
    request = replace(request, inputs=request.inputs and buyer_inputs.checked(request.inputs))
    found = await pricing.with_prices(loaders, await _to_choose_from(loaders, request))
    found = demands.without(found, without) if without else found
    planner = planning.Planner(found)
    chips = planner.accelerator_ids
    others = [] if planner.has_a_fleet else await _other_runs(loaders, found)
    lead_ids = leads.best(others, request.demand)
    priced = (*found.quotes, *orders.stated_quotes(found.request.inputs, found.day))
    named = sorted(
        {
            *chips,
            *filter(None, (each.accelerator_id for each in priced)),
            *(each.accelerator_id for each in others),
        }
    )
    parts, mlperf_ids = await asyncio.gather(
        loaders.node(Kind.ACCELERATOR).load_many(named), _mlperf_ids(loaders, found, chips)
    )
    ids = list(dict.fromkeys((*planner.run_ids, *mlperf_ids, *lead_ids)))
    return planner, replace(
        found,
        accelerator_names={each.id: each.name for each in parts if each},
        mlperf_ids=mlperf_ids,
        lead_ids=lead_ids,
        runs=await runs.with_figures(loaders, ids, planning.keys(request.demand)),
    )


async def _to_choose_from(loaders: Dataloaders, request: PlanRequest) -> PlanEvidence:
    demand = request.demand
    every, assumed, asked_for = await asyncio.gather(
        loaders.once(cohorts.page, _SWEEPS, EVERY_ROW), assumptions(loaders), _asked_for(loaders, request)
    )
    spellings, held = (
        (await names.resolver(loaders)).workloads(demand.workload) or (),
        {each.workload for each in every.items},
    )
    workload = next((each for each in spellings if each in held), None)
    own = [each for each in every.items if each.workload == workload]
    selection = sweeps.SweepSelection(
        BenchmarkFilter(),
        cohorts=tuple(each.id for each in own),
        percentile=demand.stated_percentile,
        end_to_end=demand.end_to_end,
        with_history=True,
        accuracy=ACCURACY,
    )
    selections = [selection, *([replace(selection, percentile=50)] if demands.limits_a_tail(demand) else [])]
    samples, *medians = await loaders.loader(sweeps.samples).load_many(selections)
    chips = sorted({chip for each in samples for chip in each.curve.accelerator_ids})
    return PlanEvidence(
        request=request,
        day=request.as_of or quotes.today(),
        sweeps=own,
        other_workloads=[] if own else sorted(held),
        asked_for=asked_for,
        samples=samples,
        median_samples=medians[0] if medians else [],
        packaging={chip: Packaging(*sizes) for chip, sizes in names.sizes_of(chips).items()},
        assumption_sets=assumed.sets,
        public_only=loaders.database.public_only,
    )


async def _asked_for(loaders: Dataloaders, request: PlanRequest) -> dict[str, tuple[str, ...]]:
    return {text: await pricing.meant_by(loaders, text) for text in request.demand.accelerator or ()}


async def _other_runs(loaders: Dataloaders, found: PlanEvidence) -> list[OtherRun]:
    spellings = (await names.resolver(loaders)).workloads(found.request.demand.workload) or ()
    asked = {chip for meant in found.asked_for.values() for chip in meant}
    others = await loaders.once(sweeps.other_runs, spellings, names.catalogue().model(spellings[-1]).id)
    return [each for each in others if not asked or each.accelerator_id in asked]


async def _mlperf_ids(loaders: Dataloaders, found: PlanEvidence, chips: list[str]) -> list[str]:
    if not found.sweeps:
        return []
    workload = found.sweeps[0].workload
    published, model = await asyncio.gather(
        loaders.once(sweeps.published_runs, chips),
        loaders.node(Kind.MODEL).load(names.catalogue().model(workload).id),
    )
    return certainty.beside(published, workload, model and model.params_b)
