"""Pareto frontiers of throughput per device against interactivity, and a configuration's history."""

import datetime
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from graph.analysis.estimates.estimates import Deployment
from graph.analysis.estimates.ranges import refused
from graph.analysis.frontiers import interpolation, speeds
from graph.analysis.frontiers.model import (
    Curve,
    Frontier,
    HistoryStep,
    OperatingPoint,
    Point,
    Sample,
    SampleFigure,
)
from graph.errors import BadRequestError
from graph.model import quantities
from graph.model.benchmarks import Run
from graph.model.figures import Figure, computed, declared, missing
from graph.model.quantities import TOTAL_TOKEN_RATE
from graph.model.vocabulary import Basis, Origin
from graph.model.vocabulary import UnavailableCode as Code
from graph.rules import agentic, comparisons, counting, derivations, ranking

# The stored figures that the functions here read.
KEYS = (*speeds.stored_keys(), TOTAL_TOKEN_RATE, quantities.OUTPUT_TOKEN_RATE, quantities.DEVICE_COUNT)
# The figures that a frontier's points, and the rates between them, rest on.
PLACED_BY: tuple[SampleFigure, ...] = ("interactivity", "total_rate", "output_rate", "device_count")
# Those that make a run the best at a speed.
CHOSEN_BY: tuple[SampleFigure, ...] = ("interactivity", "output_rate", "device_count")

TOTAL_PER_DEVICE = "input plus output tokens per second / deviceCount"
OUTPUT_PER_DEVICE = "outputTokensPerSecond / deviceCount"
INTERPOLATED = "Steffen's monotone cubic through the frontier's points, at the target interactivity"
CHANGE = "result / result of the run before"

DIVIDED = "A division, not a measurement: the whole deployment's rate, over all of its devices."
_BETWEEN_RUNS = (
    "Interpolated: no run was made at this interactivity, and those around it may differ in layout."
)
# Longer than a person waits for a chat to begin.
_LONG_WAIT_MS = 10_000
_WIDE_SPAN = 2
PILOT_LOAD = (
    "The buyer's own runs: their load and prompts need not match InferenceX's fixed numbers of users."
)


def frontiers(samples: Iterable[Sample]) -> list[Frontier]:
    """One for each curve. Of each configuration, only the latest run counts."""
    by_curve: dict[Curve, list[Sample]] = {}
    for sample in samples:
        by_curve.setdefault(sample.curve, []).append(sample)
    return [frontier(curve, counting.latest(by_curve[curve])) for curve in sorted(by_curve, key=order_of)]


def interactivity(run: Run) -> Figure:
    """At the percentile that its frontier is drawn on."""
    return speeds.speed(run)


def total_per_device(run: Run) -> Figure:
    return _per_device(run, TOTAL_PER_DEVICE, derivations.measurement(run, TOTAL_TOKEN_RATE))


def output_per_device(run: Run) -> Figure:
    return _per_device(run, OUTPUT_PER_DEVICE, derivations.output_tokens_per_second(run))


def points_needed(frontier: Frontier, target: float) -> list[Point]:
    """Those that the value at `target` rests on: none outside the frontier, and one right at a point."""
    _check_positive("target interactivity", target)
    xs = [point.interactivity for point in frontier.points]
    if target in xs:
        return [frontier.points[xs.index(target)]]
    return frontier.points[interpolation.support(xs, target)] if xs and xs[0] < target < xs[-1] else []


def operating_point(frontier: Frontier, target: float, runs: Sequence[Run]) -> OperatingPoint:
    """`runs` are those of `points_needed`."""
    speed_key, _, wait_key = speeds.keys(agentic.usual_percentile(frontier.curve.traffic))
    given = declared(speed_key, target)
    given = replace(given, name=f"{given.name}, the target")
    around = _around(target, runs) if len(runs) > 1 else runs

    def at_target(rate_key: str, rule: Callable[[Run], Figure]) -> Figure:
        key = quantities.per_device_key(rate_key)
        if not runs:
            return refused(key, INTERPOLATED, Code.OUT_OF_RANGE, _outside(frontier, target))
        figure = rule(runs[0]) if len(runs) == 1 else _interpolated(key, given, runs, rule)
        return figure.with_caveats(*frontier.caveats, *filter(None, map(long_wait, around)))

    return OperatingPoint(
        accelerator_ids=frontier.curve.accelerator_ids,
        interactivity=given,
        interpolated=len(runs) > 1,
        total_per_device=at_target(TOTAL_TOKEN_RATE, total_per_device),
        output_per_device=at_target(quantities.OUTPUT_TOKEN_RATE, output_per_device),
        ttft=ttft(runs[0])
        if len(runs) == 1
        else missing(wait_key, Code.NOT_REPORTED, "No run was made at this interactivity."),
        run=runs[0] if len(runs) == 1 else None,
    )


def best_meeting(frontier: Frontier, least_speed: float, max_ttft_ms: float | None) -> Sample | None:
    """The undoubted run that generates most on a device. A limit on TTFT may favour a dominated one."""
    return best_of(frontier.samples, least_speed, max_ttft_ms)


def best_of(samples: Iterable[Sample], least_speed: float, max_ttft_ms: float | None) -> Sample | None:
    """The same, among the runs of one curve that count."""
    _check_positive("target interactivity", least_speed)
    if max_ttft_ms is not None:
        _check_positive("limit on TTFT", max_ttft_ms)
    used: tuple[SampleFigure, ...] = CHOSEN_BY if max_ttft_ms is None else (*CHOSEN_BY, "ttft_ms")
    fitting = [
        each
        for each in samples
        if (each.interactivity or 0) >= least_speed
        and each.output_rate
        and each.total_rate
        and each.device_count
        and len(each.curve.accelerator_ids) == 1
        and not (each.overloaded or (each.doubts and each.doubts_on(*used)))
        and (max_ttft_ms is None or (each.ttft_ms or math.inf) <= max_ttft_ms)
    ]
    return max(fitting, key=lambda each: (generated_per_device(each), each.id), default=None)


def generated_per_device(sample: Sample) -> float:
    return (sample.output_rate or 0) / (sample.device_count or 1)


def at_run(run: Run, *, wait_is_limited: bool) -> OperatingPoint:
    warnings = [] if wait_is_limited else [*filter(None, [long_wait(run)])]
    return OperatingPoint(
        accelerator_ids=run.benchmark.accelerator_ids,
        interactivity=interactivity(run),
        interpolated=False,
        total_per_device=total_per_device(run).with_caveats(*warnings),
        output_per_device=output_per_device(run).with_caveats(*warnings),
        ttft=ttft(run),
        run=run,
    )


def ttft(run: Run) -> Figure:
    return speeds.wait(run)


def long_wait(run: Run) -> str | None:
    waited = ttft(run).value
    if waited is None or waited < _LONG_WAIT_MS:
        return None
    statistic = speeds.statistic(agentic.usual_percentile(run.benchmark.traffic))
    return f"It rests on a run whose {statistic} wait for the first token is {waited / 1000:,.0f} s."


def one_device(point: OperatingPoint) -> Deployment:
    """Estimates at a target come from the interpolated throughput, and have no curve of their own."""
    device = replace(declared(quantities.DEVICE_COUNT, 1), name="One device, as the rate is per device")
    return Deployment(point.accelerator_ids, device, point.output_per_device)


def history(runs: Iterable[Run]) -> list[HistoryStep]:
    """Oldest first. Undated runs come last, and are compared with none."""
    steps, before = [], None
    for run in sorted(runs, key=lambda run: (run.benchmark.date or datetime.date.max, run.benchmark.id)):
        comparable = run.benchmark.date and ranking.may_be_ranked(run.benchmark)
        if before and comparable:
            change = comparisons.advantage(
                "ratio", CHANGE, derivations.result(before), derivations.result(run)
            )
        else:
            reason = "No earlier run is loaded." if comparable else "The run is undated or invalid."
            change = missing("ratio", Code.NOT_COMPARABLE, reason, basis=Basis.DERIVED, formula=CHANGE)
        steps.append(HistoryStep(run.benchmark, change))
        before = run if comparable else before
    return steps


def order_of(curve: Curve) -> tuple[Any, ...]:
    stack = (curve.framework or "", curve.engine_ids, curve.speculative_decoding or "")
    return (curve.cohort_id, curve.origin, curve.accelerator_ids, *stack)


def traffic_caveats(curve: Curve) -> list[str]:
    speculates = curve.speculative_decoding not in (None, "none")
    forced = curve.traffic and speculates and curve.origin is Origin.INFERENCEX
    return [*agentic.caveats(curve.traffic, curve.traces), *([agentic.FORCED_ACCEPTANCE] if forced else [])]


def frontier(curve: Curve, samples: Sequence[Sample]) -> Frontier:
    placed = [
        Point(each.id, each.date, each.interactivity, each.total_rate / each.device_count)
        for each in samples
        if each.interactivity and each.total_rate and each.device_count and len(curve.accelerator_ids) == 1
    ]
    best: list[Point] = []
    dominated: list[Point] = []
    for point in sorted(placed, key=lambda each: (-each.interactivity, -each.throughput, each.id)):
        beaten = best and best[-1].throughput >= point.throughput
        (dominated if beaten else best).append(point)
    caveats = tuple(_caveats(curve, best, samples, len(samples) - len(placed)))
    return Frontier(
        curve=curve, points=best[::-1], dominated=dominated[::-1], caveats=caveats, samples=[*samples]
    )


def _caveats(curve: Curve, best: Sequence[Point], samples: Sequence[Sample], unplaced: int) -> Iterator[str]:
    if curve.origin is Origin.PILOT:
        yield PILOT_LOAD
    yield from traffic_caveats(curve)
    if curve.traffic:
        yield agentic.CACHED_INPUT
    days = sorted({point.date for point in best if point.date})
    if len(days) > 1:
        yield f"The points were run from {days[0]} to {days[-1]}, so their software may differ."
    if undated := sum(point.date is None for point in best):
        yield f"The age of {undated} of the {len(best)} points is unknown: their source gives no date."
    if overloaded := {each.id for each in samples if each.overloaded} & {point.id for point in best}:
        yield f"Overloaded, so requests queued before their first token: {', '.join(sorted(overloaded))}."
    on_it, doubted = {point.id for point in best}, dict[str, list[str]]()
    for each in sorted(samples, key=lambda each: each.id):
        for message in each.doubts_on(*PLACED_BY) if each.id in on_it else ():
            doubted.setdefault(message, []).append(each.id)
    for message, ids in doubted.items():
        yield f"A doubt on {len(ids)} of the {len(best)} points. {message} The runs: {', '.join(ids)}."
    if unplaced:
        statistic = speeds.statistic(agentic.usual_percentile(curve.traffic))
        yield (
            f"Runs left out: {unplaced}. A point needs a {statistic} interactivity, a total token rate, "
            "and a count of one kind of accelerator."
        )


def _per_device(run: Run, formula: str, rate: Figure) -> Figure:
    key = quantities.per_device_key(rate.key)
    return derivations.divide(key, formula, rate, derivations.device_count(run), caveat=DIVIDED)


def _interpolated(key: str, target: Figure, runs: Sequence[Run], rule: Callable[[Run], Figure]) -> Figure:
    """An estimate, since the shape of the curve between two runs is assumed."""
    inputs = [figure for run in runs for figure in (interactivity(run), rule(run))]
    if lacking := next((each for each in inputs if each.unavailable), None):
        return derivations.blocked(key, INTERPOLATED, lacking, Basis.ESTIMATED)
    values = [each.value for each in inputs if each.value is not None]
    assert target.value is not None
    value = interpolation.steffen(values[::2], values[1::2], target.value)
    around = _around(target.value, runs)
    low, high = sorted(rule(run).value or 0 for run in around)
    slow, fast = (interactivity(run).value or 0 for run in around)
    caveats = [_BETWEEN_RUNS]
    if high > _WIDE_SPAN * low or fast > _WIDE_SPAN * slow:
        caveats.append(
            f"The runs on either side are more than twofold apart: {low:,.0f} "
            f"and {high:,.0f} tokens/s a device, "
            f"at {fast:,.4g} and {slow:,.4g} tokens/s a user."
        )
    figure = computed(key, value, INTERPOLATED, target, *inputs, basis=Basis.ESTIMATED, caveats=caveats)
    return replace(figure, low=min(low, value), high=max(high, value))


def _around(target: float, runs: Sequence[Run]) -> Sequence[Run]:
    faster = next(place for place, run in enumerate(runs) if (interactivity(run).value or 0) > target)
    return runs[faster - 1 : faster + 1]


def _check_positive(name: str, value: float) -> None:
    if not 0 < value < math.inf:
        raise BadRequestError(f"The {name} must be a finite number above zero, not {value:g}.")


def _outside(frontier: Frontier, target: float) -> str:
    if not frontier.points:
        return "The frontier has no points."
    low, high = frontier.points[0].interactivity, frontier.points[-1].interactivity
    span = f"only {low:.6g}" if low == high else f"{low:.6g} to {high:.6g}"
    return f"The frontier covers {span} tokens/s a user, not {target:g}, and nothing is extrapolated."
