"""Frontiers, their value at a target, and the history of a configuration."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any

import strawberry

from graph.analysis.estimates import estimates
from graph.analysis.frontiers import pareto as rules
from graph.analysis.frontiers.model import (
    Curve,
    Frontier,
    FrontierRequest,
    HistoryStep,
    Limits,
    OperatingPoint,
    Point,
)
from graph.model.benchmarks import Benchmark, Run
from graph.model.cohorts import Cohort
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.model.vocabulary import Origin
from service.api.connections import checked_size, decode_cursor, encode_cursor
from service.api.fields import Info, argument, computed_from, derived, described, resolved
from service.api.inputs import arguments
from service.features.benchmarks.types import BenchmarkType
from service.features.cohorts.types import CohortType
from service.features.estimates.types import AsOf, Tier, UsdPerDeviceHour
from service.features.estimates.use_case import with_assumptions
from service.features.frontiers import use_case
from service.features.parts.types import AcceleratorType, EngineType
from service.features.records.figure_types import FigureType
from service.reads.loader import MaybeAwaitable


def _figure(rule: Callable[[Run], Figure], description: str, formula: str | None = None) -> Any:
    return computed_from(rule, FigureType, description, formula)


def _of_curve(name: str, graphql_type: Any, description: str) -> Any:
    return computed_from(lambda root: getattr(root.curve, name), graphql_type, description)


@strawberry.type(name="FrontierPoint", description="One run, placed by interactivity and throughput.")
class FrontierPointType:
    benchmark: BenchmarkType = described("The run.")
    interactivity = _figure(
        rules.interactivity, "Tokens per second for one user: the median, or p90 for an agentic run."
    )
    ttft = _figure(rules.ttft, "The wait for the first token, likewise.")
    total_tokens_per_second_per_device = _figure(
        rules.total_per_device, "Counting the prompt. The frontier is drawn on this.", rules.TOTAL_PER_DEVICE
    )
    output_tokens_per_second_per_device = _figure(
        rules.output_per_device,
        "Generated tokens, over all devices of the deployment.",
        rules.OUTPUT_PER_DEVICE,
    )


@strawberry.type(name="OperatingPoint", description="A frontier, read at one interactivity or at one run.")
class OperatingPointType:
    interactivity: FigureType = described(
        "The target of `at`, or the speed of the `best` run at the limits' percentile."
    )
    ttft: FigureType = described(
        "The wait for the first token, at the same percentile. Unavailable between two runs."
    )
    benchmark = computed_from(
        lambda root: root.run and root.run.benchmark, BenchmarkType | None, "The run, if it is one."
    )
    interpolated: bool = described(
        "True between two runs, where the figures are ESTIMATED, with those runs as `low` and "
        "`high`. False at a run, and outside the frontier."
    )
    total_per_device: FigureType = derived(
        "Counting the prompt. OUT_OF_RANGE outside the frontier.",
        rules.INTERPOLATED,
        name="totalTokensPerSecondPerDevice",
    )
    output_per_device: FigureType = derived(
        "Generated tokens, interpolated over the same runs.",
        rules.INTERPOLATED,
        name="outputTokensPerSecondPerDevice",
    )

    @resolved(FigureType, "All-in energy per generated token. Always ESTIMATED.", estimates.JOULES_PER_TOKEN)
    @staticmethod
    def estimated_joules_per_token(
        root: OperatingPoint, info: Info, as_of: AsOf = None
    ) -> MaybeAwaitable[Figure]:
        return with_assumptions(
            info.context,
            lambda assumed: estimates.all_in_joules_per_token(rules.one_device(root), assumed, as_of),
        )

    @resolved(
        FigureType,
        "Generated tokens per second per all-in MW. Always ESTIMATED.",
        estimates.TOKENS_PER_MEGAWATT,
    )
    @staticmethod
    def tokens_per_second_per_megawatt(
        root: OperatingPoint, info: Info, as_of: AsOf = None
    ) -> MaybeAwaitable[Figure]:
        return with_assumptions(
            info.context,
            lambda assumed: estimates.tokens_per_second_per_megawatt(rules.one_device(root), assumed, as_of),
        )

    @resolved(
        FigureType, "USD per million generated tokens. Always ESTIMATED.", estimates.COST_PER_MILLION_TOKENS
    )
    @staticmethod
    def cost_per_million_tokens(
        root: OperatingPoint,
        info: Info,
        tier: Tier = None,
        usd_per_device_hour: UsdPerDeviceHour = None,
        as_of: AsOf = None,
    ) -> MaybeAwaitable[Figure]:
        return with_assumptions(
            info.context,
            lambda assumed: estimates.cost_per_million_tokens(
                rules.one_device(root), tier, usd_per_device_hour, assumed, as_of
            ),
        )


def _runs(name: str, description: str) -> Any:
    async def resolve(root: Frontier, info: Info) -> list[Run]:
        points: Sequence[Point] = getattr(root, name)
        return await use_case.runs_of(info.context, [point.id for point in points])

    return resolved(list[FrontierPointType], description)(resolve)


@strawberry.type(
    name="Frontier",
    description="The best trades of throughput for interactivity of one accelerator and serving stack, "
    "on one model, traffic and precision.",
)
class FrontierType:
    origin = _of_curve("origin", Origin, "INFERENCEX or PILOT. The two never share a frontier.")
    framework = _of_curve("framework", str | None, "The serving stack as one key, such as `dynamo-trt`.")
    speculative_decoding = _of_curve("speculative_decoding", str | None, "Each method has its own frontier.")
    points = _runs(
        "points", "The runs that no other matches or beats on both axes, slowest for a user first."
    )
    dominated = _runs("dominated", "The other runs that count, in the same order.")
    cursor = computed_from(
        lambda root: encode_cursor("Frontier", root.curve), str, "Pass it as `after` for those that follow."
    )
    caveats: list[str] = described("What to know before quoting it, such as the ages of its points.")

    @resolved(CohortType | None, "The model, traffic and precision. Only frontiers of one cohort compare.")
    @staticmethod
    def cohort(root: Frontier, info: Info) -> MaybeAwaitable[Cohort | None]:
        return info.context.cohort.load(root.curve.cohort_id)

    @resolved(list[AcceleratorType], "One, except for a mixed deployment, which has no points.")
    @staticmethod
    def accelerators(root: Frontier, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.parts(Kind.ACCELERATOR, root.curve.accelerator_ids)

    @resolved(list[EngineType], "The engines of the serving stack.")
    @staticmethod
    def engines(root: Frontier, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.parts(Kind.ENGINE, root.curve.engine_ids)

    @resolved(OperatingPointType, "The throughput at a target interactivity. Nothing is extrapolated.")
    @staticmethod
    async def at(
        root: Frontier,
        info: Info,
        interactivity: Annotated[
            float, argument("Tokens per second for one user: the median, or p90 for agentic runs.")
        ],
    ) -> OperatingPoint:
        return await use_case.at(info.context, root, interactivity)

    @resolved(
        OperatingPointType | None, "The undoubted run that generates most on a device within the limits."
    )
    @staticmethod
    @arguments("limits", Limits)
    async def best(root: Frontier, info: Info, limits: Limits) -> OperatingPoint | None:
        return await use_case.best(info.context, root, limits)


@strawberry.type(name="HistoryStep", description="One run of a configuration.")
class HistoryStepType:
    benchmark: BenchmarkType = described("The run.")
    change: FigureType = derived(
        "Above 1 where it is faster than the dated, valid run before it.", rules.CHANGE
    )


@strawberry.type
class Query:
    @resolved(
        list[FrontierType],
        "A frontier for each cohort, accelerator, serving stack and speculative method that matches. "
        "Each configuration's latest valid run counts, and of agentic runs only the newest sweep. "
        "Pilots have frontiers of their own.",
    )
    @staticmethod
    @arguments("request", FrontierRequest)
    async def frontiers(
        info: Info,
        request: FrontierRequest,
        first: Annotated[int | None, argument("How many to return. By default, all.")] = None,
        after: Annotated[
            str | None, argument("The `cursor` of the last frontier of the page before.")
        ] = None,
    ) -> list[Frontier]:
        found = await use_case.frontiers(info.context, request)
        if after is not None:
            last = rules.order_of(decode_cursor(after, "Frontier", Curve))
            found = [each for each in found if rules.order_of(each.curve) > last]
        return found if first is None else found[: checked_size(first)]

    @resolved(
        list[str], "Why `frontiers` gives no point for an accelerator that is asked for, or none at all."
    )
    @staticmethod
    @arguments("request", FrontierRequest)
    async def frontier_gaps(info: Info, request: FrontierRequest) -> list[str]:
        return await use_case.why_absent(info.context, request)


@strawberry.type
class BenchmarkFields:
    @resolved(
        list[HistoryStepType],
        "Every run of this `configuration`, oldest first and undated last. Empty if it has none.",
    )
    @staticmethod
    def history(root: Benchmark, info: Info) -> Awaitable[list[HistoryStep]]:
        return use_case.history(info.context, root)
