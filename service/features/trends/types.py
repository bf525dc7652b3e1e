"""Trends, and their steps."""

import datetime
from typing import Annotated, Any

import strawberry

from graph.analysis.trends import like_runs, lines
from graph.analysis.trends.model import Step, Trend, TrendRequest
from graph.model.ids import Kind
from graph.model.vocabulary import Scenario
from service.api.fields import Info, argument, computed_from, derived, described, resolved
from service.api.inputs import arguments
from service.features.benchmarks.types import BenchmarkType
from service.features.parts.types import AcceleratorType
from service.features.records.figure_types import FigureType
from service.features.trends import use_case


@strawberry.type(name="TrendChange", description="Something besides time that differs from the step before.")
class DifferenceType:
    name: str = described("Such as `software`, `limits` or `submitter`.")
    before: str | None = described("Null where it is not stated.")
    after: str | None = described("Null where it is not stated.")


@strawberry.type(name="TrendStep", description="The best run of one release, or from one day on.")
class StepType:
    release: str | None = described("For MLPerf.")
    date: datetime.date | None = described("For a sweep.")
    benchmark: BenchmarkType | None = described("Null if no run reached the target any more.")
    result: FigureType = described("MLPerf's result, or a sweep's output tokens per second per device.")
    ratio: FigureType = derived(
        "Above 1 where it is better than the step before. Unavailable where only a doubt, or a speed that "
        "wobbled across the limit, sets the two apart.",
        lines.RATIO,
    )
    regression: bool = described(
        f"The best fell below {like_runs.REGRESSION_BELOW} of the step before, or the target was lost, and "
        "like runs got that much slower: those of one configuration, or one submitter's at like limits."
    )
    note: str | None = described("What like runs did, where the best run is unlike the one before.")
    changes: list[DifferenceType] = described("What else changed since the step before.")


@strawberry.type(name="Trend", description="One accelerator's best results over time. It is descriptive.")
class TrendType:
    setting: str = described("The work that all steps did. Only trends of one setting belong in one chart.")
    scenario: Scenario | None = described("For MLPerf.")
    accuracy_target: str | None = described("For MLPerf, where the workload has several.")
    device_count: int | None = described("For MLPerf: the size of every step's system.")
    power_mode: str | None = described("For MLPerf: `stock`, `MaxQ`, a cap or a variant's rating.")
    framework: str | None = described("For a sweep: the serving stack, with its speculative method.")
    caveats: list[str] = described("What to know before quoting it.")
    step_count = computed_from(lambda root: len(root.marks), int, "How many steps it has.")

    @resolved(AcceleratorType | None, "What every step ran on.")
    @staticmethod
    def accelerator(root: Trend, info: Info) -> Any:
        return info.context.part(Kind.ACCELERATOR, root.accelerator_id)

    @resolved(list[StepType], "Oldest first.")
    @staticmethod
    async def steps(
        root: Trend, info: Info, last: Annotated[int | None, argument("Only this many, the latest.")] = None
    ) -> list[Step]:
        return await use_case.steps(info.context, root, last)


@strawberry.type
class Query:
    @resolved(
        list[TrendType],
        "MLPerf's best by release, for each accelerator, device count and power mode. With "
        "`minInteractivity`, "
        "the sweeps' best by day, for each accelerator and serving stack.",
    )
    @staticmethod
    @arguments("request", TrendRequest)
    async def trend(info: Info, request: TrendRequest) -> list[Trend]:
        return await use_case.trends(info.context, request)
