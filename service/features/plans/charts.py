"""Where the marks of a plan's charts go, in per cent of the plot. The page and the memo draw the same."""

import math
from collections import Counter
from typing import NamedTuple

from graph.analysis.plans import amounts
from graph.analysis.plans.by_volume import MARKS
from graph.analysis.plans.choice_model import ChoiceKind, CostByVolume, CostCurve, CostPoint

# A price by the token may be many times a fleet's cost, and would flatten its steps.
_MOST_ABOVE_A_FLEET = 1.5
_MOST_ROWS = 5


class Line(NamedTuple):
    name: str
    style: str
    path: str
    # At the demand. None above the plot.
    dot: float | None
    # At half the demand, at it, and at twice it.
    marks: list[CostPoint | None]
    costs: list[str | None]


class VolumeChart(NamedTuple):
    found: CostByVolume
    lines: list[Line]
    # Each place with its label.
    costs: list[tuple[float, str]]
    volumes: list[tuple[float, str]]
    volume_unit: str


def volume(found: CostByVolume) -> VolumeChart:
    fleets = max(each.points[-1].cost for each in found.curves if each.kind is not ChoiceKind.PER_TOKEN)
    highest = min(max(each.points[-1].cost for each in found.curves), _MOST_ABOVE_A_FLEET * fleets) or 1
    step = _round_step(highest / _MOST_ROWS)
    rows = math.floor(highest / step) + 1
    lines, seen = [], Counter[ChoiceKind]()
    for curve, costs in zip(found.curves, marked_costs(found), strict=True):
        seen[curve.kind] += 1
        lines.append(_line(curve, f"{curve.kind.lower()}-{seen[curve.kind]}", rows * step, costs))
    size, unit = amounts.scale_of(found.millions)
    return VolumeChart(
        found,
        lines,
        [(round(100 - 100 * row / rows, 2), _short(row * step)) for row in range(rows + 1)],
        [(at, amounts.rough(found.millions * MARKS[-1] * at / 100 / size)) for at in range(0, 101, 25)],
        unit,
    )


def marked_costs(found: CostByVolume) -> list[list[str | None]]:
    rows = [[point.cost if point else None for point in map(curve.at, MARKS)] for curve in found.curves]
    return amounts.grid(rows, found.currency)


def _line(curve: CostCurve, style: str, top: float, costs: list[str | None]) -> Line:
    def x(point: CostPoint) -> float:
        return round(100 * point.times / MARKS[-1], 2)

    def y(point: CostPoint) -> float:
        return round(100 - 100 * point.cost / top, 2)

    if curve.kind is ChoiceKind.PER_TOKEN:
        path = f"M0 100L{x(curve.points[-1])} {y(curve.points[-1])}"
    else:
        path = f"M0 {y(curve.points[0])}" + "".join(f"V{y(each)}H{x(each)}" for each in curve.points)
    own = curve.at(1)
    dot = y(own) if own and own.cost <= top else None
    return Line(
        curve.name[0].upper() + curve.name[1:], style, path, dot, [curve.at(each) for each in MARKS], costs
    )


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(each * power for each in (1, 2, 2.5, 5, 10) if each * power >= least)


def _short(amount: float) -> str:
    size, sign = next((each for each in ((1e9, "B"), (1e6, "M"), (1e3, "k")) if amount >= each[0]), (1, ""))
    return f"{amount / size:,.4g}{sign}"
