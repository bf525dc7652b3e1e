"""Which MLPerf scenarios and workloads stand for a buyer's service."""

import math
from collections.abc import Collection, Sequence

from graph.analysis.shortlists.model import Service, ServiceFit, ServiceNeed
from graph.errors import BadRequestError
from graph.model.cohorts import Cohort
from graph.model.vocabulary import Scenario
from graph.rules import mlperf_rules

_RAG_PREFIX = "e2e-rag"

_SCENARIOS = {
    Service.BATCH: Scenario.OFFLINE,
    Service.REQUEST_SERVING: Scenario.SERVER,
    Service.INTERACTIVE: Scenario.INTERACTIVE,
    Service.RAG: Scenario.OFFLINE,
}
_MEANINGS = {
    Scenario.OFFLINE: "Offline sends all samples at once, and measures throughput with no latency limit.",
    Scenario.SERVER: "Server sends requests at random, and measures the rate that meets a p99 limit.",
    Scenario.INTERACTIVE: "Interactive is Server under tighter p99 limits, nearer to those of a chat.",
}
_RAG = "The end-to-end RAG workloads run only Offline, so they say nothing of latency."


def fit(
    need: ServiceNeed,
    loaded: Sequence[Cohort],
    sweeps: Sequence[Cohort] = (),
    energy: Sequence[Cohort] = (),
    passed: Collection[str] = (),
) -> ServiceFit:
    """`loaded` are the cohorts that a buyer can act on: closed, available and datacenter.

    `passed` are the ids of those of `held_to_less` in which a run kept within the limits all the same.
    """
    limits, of_kind = limits_of(need), _of_kind(need, loaded)
    named = [each for each in of_kind if _is_named(each, need)]
    fitting = [each for each in named if _meets(each, limits) or each.id in passed]
    fitting.sort(key=lambda each: (each.workload, each.name))
    fitting.sort(key=lambda each: mlperf_rules.release_number(each.release) or (0, 0), reverse=True)
    scenarios = [each for each in _scenarios(need) if not fitting or any(c.scenario is each for c in fitting)]
    advice = [_RAG] if need.service is Service.RAG else [_MEANINGS[each] for each in scenarios]
    if limits and need.service is Service.BATCH:
        advice.insert(0, "Batch runs have no latency, so your limits call for runs that served requests.")
    if not fitting:
        none = "No MLPerf result fits" if sweeps or energy else "None fits"
        advice = [f"{none}: {_why_not(need, of_kind, named)}", *advice, "Measure your service in a pilot."]
    elif passed:
        advice.append(
            f"In {len(passed):,} of these rankings MLPerf's limits were looser, but a log is within yours."
        )
    if fitting and (left_out := len(named) - len(fitting)):
        advice.append(
            f"Rankings left out, as neither their limits nor a loaded log meets yours: {left_out:,}."
        )
    for found, what in ((sweeps, "tests at rising loads"), (energy, "tests of energy")):
        if sources := " and ".join(sorted({each.origin.traits.label for each in found})):
            advice.append(f"{sources}'s {what}{' with a run that fits' if limits else ''}: {len(found):,}.")
    return ServiceFit(
        sweeps=list(sweeps),
        energy_cohorts=list(energy),
        fits=bool(fitting),
        scenarios=scenarios,
        workloads=sorted({each.workload for each in fitting}),
        cohorts=fitting,
        advice=" ".join(advice),
    )


def held_to_less(need: ServiceNeed, loaded: Sequence[Cohort]) -> list[Cohort]:
    """Those whose own limits do not settle the need's, so that only their runs' logs can."""
    limits = limits_of(need)
    return [each for each in _of_kind(need, loaded) if _is_named(each, need) and not _meets(each, limits)]


def limits_of(need: ServiceNeed) -> dict[str, float]:
    given = {"ttft_p99": need.max_ttft_ms, "tpot_p99": need.max_tpot_ms}
    limits = {key: value for key, value in given.items() if value is not None}
    if not all(math.isfinite(value) and value > 0 for value in limits.values()):
        raise BadRequestError("A latency limit must be above 0 ms.")
    return limits


def _scenarios(need: ServiceNeed) -> tuple[Scenario, ...]:
    """Limits say more of a service than its name does."""
    if limits_of(need) and need.service is not Service.RAG:
        return mlperf_rules.LATENCY_BOUND
    return (_SCENARIOS[need.service],)


def _of_kind(need: ServiceNeed, loaded: Sequence[Cohort]) -> list[Cohort]:
    scenarios, rag = _scenarios(need), need.service is Service.RAG
    return [
        each for each in loaded if each.scenario in scenarios and each.workload.startswith(_RAG_PREFIX) == rag
    ]


def _is_named(cohort: Cohort, need: ServiceNeed) -> bool:
    spellings = (cohort.workload, f"{cohort.workload}-{cohort.accuracy_target}")
    return (not need.workload or need.workload.lower() in spellings) and (
        not need.release or cohort.release == f"v{need.release.lower().removeprefix('v')}"
    )


def _meets(cohort: Cohort, limits: dict[str, float]) -> bool:
    held_to = mlperf_rules.latency_limits(cohort.release, cohort.workload, cohort.scenario)
    return all(held_to.get(key, math.inf) <= limit for key, limit in limits.items())


def _why_not(need: ServiceNeed, of_kind: list[Cohort], named: list[Cohort]) -> str:
    if not of_kind:
        return "no closed, available datacenter result of this kind is loaded."
    if not named:
        wanted = " ".join(each[:100] for each in (need.workload, need.release) if each)
        workloads = ", ".join(sorted({each.workload for each in of_kind}))
        return f"no such result is loaded for {wanted}. There are results for {workloads}."
    held_to = [mlperf_rules.latency_limits(each.release, each.workload, each.scenario) for each in named]
    tightest = [
        f"{key.partition('_')[0].upper()} p99 <= {min(values)} ms"
        for key in limits_of(need)
        if (values := [each[key] for each in held_to if key in each])
    ]
    if not tightest:
        return "no latency limit of that kind is known for these results, and no loaded log meets yours."
    theirs = " and ".join(tightest)
    return f"no result was held to your limits, and no loaded log meets them. MLPerf's tightest: {theirs}."
