"""A month's cost at other volumes. A fleet grows by whole machines, each size costed as the plan's own is."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from graph.analysis.estimates.model import RateTier
from graph.analysis.plans import orders, sizing
from graph.analysis.plans.choice_model import ByToken, Choice, ChoiceKind, CostByVolume, CostCurve, CostPoint
from graph.analysis.plans.hosting import Hosting
from graph.analysis.plans.needs import Need
from graph.analysis.plans.orders import Order
from graph.analysis.quotes.model import Quote
from graph.model.prices import Rent

# As multiples of the demand. Each curve has these points, or a step that holds them. The last ends it.
MARKS = (0.5, 1.0, 2.0)
_MOST_STEPS = 24
_JUST_OVER = 1 + 1e-6

_SAME_FLEET = (
    "Peak and average grow together. Each fleet keeps its supplier, price and run, so a plan for another "
    "volume may find a cheaper one."
)
_SOME_STEPS = "Where a fleet has many sizes, only some are given, and each is enough for all below it."
_OVER_BUDGET = "A fleet ends where it would pass your power budget."


class Fleet(NamedTuple):
    choice: Choice
    hosting: Hosting
    # A tier stands for its modelled rate.
    price: Quote | Rent | RateTier
    most_devices: float


def of(need: Need, fleets: Sequence[Fleet], by_token: ByToken | None, lowest: Choice | None) -> CostByVolume:
    """`fleets` are the cheapest of each kind, the recommended one first."""
    curves, notes = [], [_SAME_FLEET]
    for fleet in fleets:
        ends = list(islice(_every_end(need, fleet.hosting.order), _MOST_STEPS + 1))
        if len(ends) > _MOST_STEPS:
            spaced = (MARKS[-1] * (each + 1) / _MOST_STEPS for each in range(_MOST_STEPS))
            ends = [_end_of_step(need, fleet.hosting.order, each) for each in spaced]
            notes.append(_SOME_STEPS)
        points = _points(need, fleet, sorted({*ends, *MARKS}))
        notes += [_OVER_BUDGET] if points[-1].times < MARKS[-1] else []
        choice, part = fleet.choice, fleet.hosting.part
        seller = f"from {choice.supplier}" if choice.supplier else "at a modelled rate"
        curves.append(CostCurve(f"{choice.kind.lower()} {part} {seller}", choice.kind, points))
    if by_token and lowest:
        paid = {lowest.name: by_token.lowest}
        if by_token.count > 1:
            paid[f"pay the median of {by_token.count:,} prices by the token"] = by_token.median
        for name, cost in paid.items():
            points = [CostPoint(each, None, each * (cost.value or 0)) for each in MARKS]
            curves.append(CostCurve(name, ChoiceKind.PER_TOKEN, points))
    best = fleets[0].choice
    return CostByVolume(best.currency, best.million_tokens.value or 0, curves, list(dict.fromkeys(notes)))


def _every_end(need: Need, order: Order) -> Iterator[float]:
    times = 0.0
    while times < MARKS[-1]:
        yield (times := _end_of_step(need, order, times * _JUST_OVER))


def _end_of_step(need: Need, order: Order, times: float) -> float:
    """The most that the machines for so many times the demand carry, in each hour that is paid for apart."""
    demand, size = need.demand, orders.size_of(order.fleet)
    hours = demand.hourly_load if order.machines.by_the_hour else None
    copies, end = need.copies(order.fleet.sample)[0], MARKS[-1]
    for share in filter(None, {1, *(hours or ())}):
        held = order.machines.room(sizing.replicas_for(demand, copies * share * times), size)
        serving = held - (demand.spare_replicas or 0)
        end = min(end, serving / (copies * share * (1 + (demand.headroom or 0))))
    return end


def _points(need: Need, fleet: Fleet, ends: Sequence[float]) -> list[CostPoint]:
    points: list[CostPoint] = []
    for times in ends:
        hosting = fleet.hosting.for_need(need.times(times))
        if hosting.order.devices > fleet.most_devices:
            break
        cost = hosting.month_at(fleet.price).value
        assert cost is not None
        point = CostPoint(times, hosting.order.devices, cost)
        if points and (points[-1].devices, points[-1].cost) == (point.devices, point.cost):
            points.pop()
        points.append(point)
    return points
