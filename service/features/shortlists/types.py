"""Gates, shortlists, and the cohorts that suit a service."""

import datetime

import strawberry

from graph.analysis.shortlists.model import (
    Cooling,
    Gate,
    Gates,
    Outcome,
    Service,
    ServiceFit,
    ServiceNeed,
    Shortlist,
    ShortlistRequest,
)
from graph.model.vocabulary import Scenario
from service.api.enums import publish
from service.api.fields import CohortId, Info, described, resolved
from service.api.inputs import arguments, input_type
from service.features.benchmarks.types import BenchmarkType
from service.features.cohorts.types import CohortType
from service.features.records.figure_types import FigureType
from service.features.shortlists import use_case

publish(Outcome, Gate, Cooling, Service)


input_type(Gates)


@strawberry.type(name="GateCheck", description="One system at one gate.")
class GateCheckType:
    gate: Gate = described("The gate.")
    outcome: Outcome = described("How it fared.")
    reason: str = described("Why, with the values.")


@strawberry.type(name="ShortlistEntry", description="One system's result, and how it fared at the gates.")
class EntryType:
    rank: int | None = described("Set only in `ranked`. Equal values share a rank.")
    benchmark: BenchmarkType = described("The result.")
    figure: FigureType = described("The figure that the ranking is by.")
    checks: list[GateCheckType] = described("Every gate that applies.")
    reasons: list[GateCheckType] = described("Those of `checks` that it did not pass.")
    quote_id: strawberry.ID | None = described("The quote that the quote gates were held against.")
    note: str | None = described("Set if the row is doubted, repeats another, or was inferred from one.")


@strawberry.type(name="Shortlist", description="A cohort after the gates. Each system is in one list.")
class ShortlistType:
    cohort: CohortType = described("The cohort.")
    as_of: datetime.date = described("The day on which quotes had to be live.")
    ranked: list[EntryType] = described("Passed every gate; best first.")
    unranked: list[EntryType] = described(
        "Passed every gate, but lacks the ranking's figure, or the cohort is not rankable. By id."
    )
    unknown: list[EntryType] = described("Failed no gate, but no source settles at least one. By id.")
    failed: list[EntryType] = described("Failed at least one gate. By id.")
    watch_list: list[EntryType] = described("Preview systems, held against the other gates. By id, unranked.")
    notes: list[str] = described("What to know before reading the ranks.")


@strawberry.type(name="ServiceFit", description="The MLPerf results that stand for a service.")
class ServiceFitType:
    fits: bool = described("False if no loaded cohort stands for it.")
    scenarios: list[Scenario] = described("The scenarios that offer load as the service does.")
    workloads: list[str] = described("The workloads of `cohorts`.")
    cohorts: list[CohortType] = described(
        "Closed, available datacenter cohorts, newest release first. With limits: those of Server and "
        "Interactive that were held to them, or have a run whose log is within them."
    )
    advice: str = described("What these results show, or why none fits.")
    sweeps: list[CohortType] = described(
        "Sweeps at fixed lengths, or of agents, that have a run within the limits."
    )
    energy_cohorts: list[CohortType] = described("Sweeps of a task's energy that have one.")


@strawberry.type
class Query:
    @resolved(ShortlistType, "One cohort, gated first and ranked after.")
    @staticmethod
    @arguments("request", ShortlistRequest)
    async def shortlist(info: Info, cohort: CohortId, request: ShortlistRequest) -> Shortlist:
        return await use_case.shortlist(info.context, cohort, request)

    @resolved(ServiceFitType, "The scenarios, workloads and cohorts that stand for a service, if any do.")
    @staticmethod
    @arguments("need", ServiceNeed)
    async def service_fit(info: Info, need: ServiceNeed) -> ServiceFit:
        return await use_case.fit(info.context, need)
