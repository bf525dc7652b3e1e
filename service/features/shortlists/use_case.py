"""Shortlists of a cohort, and the cohorts that suit a service."""

import asyncio
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from graph.analysis.detailed_runs import DetailedRun
from graph.analysis.energy import least_energy
from graph.analysis.energy.model import EnergyRequest
from graph.analysis.frontiers.model import FrontierRequest, Limits
from graph.analysis.shortlists import gates, service_fit, shortlisting
from graph.analysis.shortlists.model import (
    Gates,
    Service,
    ServiceFit,
    ServiceNeed,
    Shortlist,
    ShortlistRequest,
)
from graph.model.cohorts import Cohort
from graph.model.selection import EVERY_ROW, BenchmarkFilter, Bound, CohortFilter
from graph.model.vocabulary import SWEPT_BY_LENGTH, SWEPT_BY_TASK, Availability, Division, Origin
from graph.store.reads import cohorts
from service.features.energy import use_case as energy
from service.features.frontiers import use_case as frontiers
from service.reads import detailed_runs, names, quotes
from service.reads.cohorts import member_ids, require_cohort
from service.reads.dataloaders import Dataloaders
from service.reads.detailed_runs import Parts

_FOR_BUYERS = CohortFilter(
    origin=(Origin.MLPERF,),
    suite=("datacenter",),
    division=(Division.CLOSED,),
    availability=(Availability.AVAILABLE,),
)


async def contenders(loaders: Dataloaders, cohort: Cohort, parts: Parts) -> list[DetailedRun]:
    """The cohort's members, then the preview systems that would join it."""
    ids = await member_ids(loaders, cohort.id)
    sample = await loaders.benchmark.load(ids[0]) if ids else None
    preview_id = shortlisting.preview_cohort_id(cohort, sample) if sample else None
    previews = await member_ids(loaders, preview_id) if preview_id else []
    # Asked for together, so that both groups share each batch of reads.
    return await detailed_runs.require(loaders, ids + previews, parts)


async def shortlist(loaders: Dataloaders, cohort_id: str, request: ShortlistRequest) -> Shortlist:
    gates.validate(request.gates)
    if request.gates.need_quote:
        quotes.refuse_readers(loaders)
    cohort = await require_cohort(loaders, cohort_id)
    return shortlisting.shortlist(cohort, await contenders(loaders, cohort, _parts(request.gates)), request)


async def fit(loaders: Dataloaders, need: ServiceNeed) -> ServiceFit:
    spellings = (await names.resolver(loaders)).workloads(need.workload)
    is_limited = bool(service_fit.limits_of(need))

    async def listed(wanted: CohortFilter) -> list[Cohort]:
        return (await loaders.once(cohorts.page, wanted, EVERY_ROW)).items

    async def swept(
        origins: tuple[Origin, ...], fitting: Callable[[Dataloaders, ServiceNeed], Awaitable[set[str]]]
    ) -> list[Cohort]:
        if need.service is Service.RAG:
            return []
        found = await listed(CohortFilter(origin=origins, workload=spellings))
        if not (found and is_limited):
            return found
        ids = await fitting(loaders, need)
        return [each for each in found if each.id in ids]

    found = await asyncio.gather(
        listed(_FOR_BUYERS),
        swept(SWEPT_BY_LENGTH, _with_a_best_run),
        swept(SWEPT_BY_TASK, _with_least_energy),
    )
    has_target = names.catalogue().workload(need.workload or "").accuracy_target
    known = spellings[-1] if spellings and not has_target else None
    is_loaded = any(each.workload == known for each in found[0])
    named = replace(need, workload=known) if is_loaded else need
    passed = await _with_a_passing_run(loaders, need, service_fit.held_to_less(named, found[0]))
    return service_fit.fit(named, *found, passed)


async def _with_a_passing_run(loaders: Dataloaders, need: ServiceNeed, looser: list[Cohort]) -> set[str]:
    """Those whose shortlists rank a system under the same limits. Only runs that measured one are read."""
    if not looser:
        return set()
    request = ShortlistRequest(gates=Gates(max_ttft_ms=need.max_ttft_ms, max_tpot_ms=need.max_tpot_ms))
    bounds = [Bound(key, max=limit) for key, limit in service_fit.limits_of(need).items()]

    async def ranks_any(cohort: Cohort) -> bool:
        within = (loaders.standings(BenchmarkFilter(measured=(each,))).load(cohort.id) for each in bounds)
        ids = sorted({run.id for found in await asyncio.gather(*within) for run in found})
        runs = await detailed_runs.require(loaders, ids, Parts.LATENCIES)
        return bool(shortlisting.shortlist(cohort, runs, request).ranked)

    ranked = await asyncio.gather(*map(ranks_any, looser))
    return {cohort.id for cohort, has_one in zip(looser, ranked, strict=True) if has_one}


async def _with_a_best_run(loaders: Dataloaders, need: ServiceNeed) -> set[str]:
    """The cohorts whose frontiers answer the same limits with a run."""
    limits = Limits(max_ttft_ms=need.max_ttft_ms, max_tpot_ms=need.max_tpot_ms, p99=True)
    found = await frontiers.frontiers(loaders, FrontierRequest(workload=need.workload))
    best = await asyncio.gather(*(frontiers.best_sample(loaders, each, limits) for each in found))
    return {each.curve.cohort_id for each in best if each}


async def _with_least_energy(loaders: Dataloaders, need: ServiceNeed) -> set[str]:
    # A frontier of energy says nothing of the wait for the first token.
    if need.max_ttft_ms is not None:
        return set()
    found = await energy.frontiers(loaders, EnergyRequest(workload=need.workload))
    return {each.curve.cohort_id for each in found if least_energy.within(each, need.max_tpot_ms, p99=True)}


def _parts(wanted: Gates) -> Parts:
    latencies = (wanted.max_ttft_ms, wanted.max_tpot_ms, wanted.max_latency_ms)
    needed = {
        Parts.LATENCIES: any(limit is not None for limit in latencies),
        Parts.SYSTEM: wanted.cooling is not None,
        Parts.PROVENANCE: wanted.complete_artifacts,
        Parts.OTHER_ACCOUNTS: wanted.reproducible,
        Parts.QUOTES: wanted.need_quote,
    }
    return Parts(sum(part.value for part, is_needed in needed.items() if is_needed))
