"""The runs that no other beats on both energy and speed, and the least energy within a limit."""

import math
from collections.abc import Iterable, Iterator

from graph.analysis.energy.model import EnergyCurve, EnergyFrontier, EnergySample
from graph.analysis.frontiers import speeds
from graph.errors import BadRequestError
from graph.model.benchmarks import Run
from graph.model.figures import Figure
from graph.model.vocabulary import BOARD_SCOPES
from graph.rules import agentic, derivations

SPEEDS = ("interactivity_median", "interactivity_mean")


def frontiers(samples: Iterable[EnergySample]) -> list[EnergyFrontier]:
    by_curve: dict[EnergyCurve, list[EnergySample]] = {}
    for sample in samples:
        by_curve.setdefault(sample.curve, []).append(sample)
    return [_frontier(curve, by_curve[curve]) for curve in sorted(by_curve)]


def speed(run: Run) -> Figure:
    """The median, or the mean where a source gives no other. A replay's is p90."""
    if run.benchmark.traffic:
        return speeds.speed(run)
    return derivations.measurement(run, next((each for each in SPEEDS if each in run.figures), SPEEDS[0]))


def within(frontier: EnergyFrontier, max_ms: float | None, *, p99: bool = False) -> EnergySample | None:
    """The run with the least energy whose time for a token is within the limit. Neither is doubted."""
    if max_ms is not None and not 0 < max_ms < math.inf:
        raise BadRequestError(f"The limit on the time for a token must be above zero, not {max_ms:g}.")

    def fits(sample: EnergySample) -> bool:
        taken, doubted = _time(sample, p99=p99)
        in_time = max_ms is None or (taken is not None and taken <= max_ms and not doubted)
        return in_time and not sample.energy_doubted

    fitting = filter(fits, (*frontier.points, *frontier.dominated))
    return min(fitting, key=lambda each: (each.joules_per_token, each.id), default=None)


def why_none(frontier: EnergyFrontier, max_ms: float | None, *, p99: bool = False) -> str | None:
    """Why `within` finds no run. None if it finds one."""
    if within(frontier, max_ms, p99=p99):
        return None
    sound = [each for each in (*frontier.points, *frontier.dominated) if not each.energy_doubted]
    if not sound:
        return "The energy of every run is doubted."
    times = [taken for taken, doubted in (_time(each, p99=p99) for each in sound) if taken and not doubted]
    if not times:
        return f"No run has an undoubted {'p99 of the ' if p99 else ''}time for a token to hold to the limit."
    usually = "at p99" if p99 else "at p90" if frontier.curve.traffic else "typically"
    return f"No undoubted run is within the limit. The fastest takes {min(times):,.4g} ms a token, {usually}."


def _time(sample: EnergySample, *, p99: bool) -> tuple[float | None, bool]:
    """For a token, in ms, and whether that is doubted."""
    return (sample.p99_ms, sample.p99_doubted) if p99 else (1000 / sample.speed, sample.speed_doubted)


def _frontier(curve: EnergyCurve, samples: list[EnergySample]) -> EnergyFrontier:
    best: list[EnergySample] = []
    dominated: list[EnergySample] = []
    for sample in sorted(samples, key=lambda each: (-each.speed, each.joules_per_token, each.id)):
        beaten = best and best[-1].joules_per_token <= sample.joules_per_token
        (dominated if beaten else best).append(sample)
    return EnergyFrontier(
        curve=curve, points=best[::-1], dominated=dominated[::-1], caveats=tuple(_caveats(curve, best))
    )


def _caveats(curve: EnergyCurve, best: list[EnergySample]) -> Iterator[str]:
    if curve.scope in BOARD_SCOPES:
        yield "The energy is that of the boards alone. Their host and the building come on top."
    yield from agentic.caveats(curve.traffic, curve.traces)
    if doubted := [each.id for each in best if each.energy_doubted or each.speed_doubted]:
        yield f"A doubt on {len(doubted)} of the {len(best)} points: {', '.join(doubted)}."
