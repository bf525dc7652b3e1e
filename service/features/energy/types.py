"""Frontiers of energy against speed."""

from typing import Annotated, Any

import strawberry

from graph.analysis.energy import least_energy
from graph.analysis.energy.model import EnergyFrontier, EnergyRequest
from graph.model.benchmarks import Run
from graph.model.ids import Kind
from graph.model.vocabulary import Origin, PowerScope
from graph.rules import derivations
from service.api.fields import Info, argument, computed_from, described, resolved
from service.api.inputs import arguments
from service.features.benchmarks.types import BenchmarkType
from service.features.cohorts.types import CohortType
from service.features.energy import use_case
from service.features.parts.types import AcceleratorType
from service.features.records.figure_types import FigureType

MaxTpotMs = Annotated[float | None, argument("The longest typical time for a token; p90 for agentic runs.")]
P99 = Annotated[bool, argument("Hold the 99th percentile to the limit.")]


@strawberry.type(name="EnergyPoint", description="One run, placed by its energy and its speed for one user.")
class EnergyPointType:
    benchmark: BenchmarkType = described("The run.")
    interactivity = computed_from(least_energy.speed, FigureType, "Tokens per second for one user.")
    joules_per_token = computed_from(
        derivations.joules_per_token, FigureType, "From measured power.", derivations.joules_per_token.formula
    )


@strawberry.type(
    name="EnergyFrontier",
    description="The best trades of energy for speed of one accelerator, in one cohort and power scope.",
)
class EnergyFrontierType:
    origin = computed_from(lambda root: root.curve.origin, Origin, "Whose runs they are.")
    scope = computed_from(lambda root: root.curve.scope, PowerScope, "Only frontiers of one scope compare.")
    caveats: list[str] = described("What to know before quoting it.")
    run_count = computed_from(
        lambda root: len(root.points) + len(root.dominated), int, "Its points, and the dominated runs."
    )

    @resolved(CohortType | None, "The model, prompts and precision. Only frontiers of one cohort compare.")
    @staticmethod
    def cohort(root: EnergyFrontier, info: Info) -> Any:
        return info.context.cohort.get(root.curve.cohort_id)

    @resolved(AcceleratorType | None, "What the runs ran on.")
    @staticmethod
    def accelerator(root: EnergyFrontier, info: Info) -> Any:
        return info.context.part(Kind.ACCELERATOR, root.curve.accelerator_id)

    @resolved(list[EnergyPointType], "The runs that no other matches or beats on both, slowest first.")
    @staticmethod
    async def points(root: EnergyFrontier, info: Info) -> list[Run]:
        return await use_case.runs_of(info.context, root.points)

    @resolved(list[EnergyPointType], "The other runs, in the same order.")
    @staticmethod
    async def dominated(root: EnergyFrontier, info: Info) -> list[Run]:
        return await use_case.runs_of(info.context, root.dominated)

    @resolved(EnergyPointType | None, "The undoubted run with the least energy within a limit, if any is.")
    @staticmethod
    async def least_energy(
        root: EnergyFrontier, info: Info, max_tpot_ms: MaxTpotMs = None, p99: P99 = False
    ) -> Run | None:
        return await use_case.least(info.context, root, max_tpot_ms, p99)

    @resolved(str | None, "Why `leastEnergy` is null within this limit. Null if it is not.")
    @staticmethod
    def why_no_least_energy(
        root: EnergyFrontier, max_tpot_ms: MaxTpotMs = None, p99: P99 = False
    ) -> str | None:
        return least_energy.why_none(root, max_tpot_ms, p99=p99)


@strawberry.type
class Query:
    @resolved(
        list[EnergyFrontierType], "A frontier for each cohort, scope and accelerator with measured energy."
    )
    @staticmethod
    @arguments("request", EnergyRequest)
    async def energy_frontiers(info: Info, request: EnergyRequest) -> list[EnergyFrontier]:
        return await use_case.frontiers(info.context, request)
