"""A month's cost against volume is what a plan for each volume would say."""

from itertools import pairwise

import pytest
from pytest import approx

from graph.analysis.costs.model import AssumedPower
from graph.analysis.quotes.model import PricedUnit
from tests.support.plans import FAST, measured, planned, purchase, rent, rental, token_price
from tests.support.priced import inputs

ONE_RUN = (measured(FAST, 4, 1000.0),)
OWN = inputs(assumed_power=AssumedPower.BOARD_OVERHEAD, amounts_per=PricedUnit.NODE)
TOKENS = token_price(0.5, 1, "Low"), token_price(1, 3, "Middle"), token_price(2, 9, "High")
A_DAY = (0.2,) * 8 + (1.0,) * 4 + (0.55,) * 12


def fleet(plan, kind):
    choice = next(each for each in plan.choices if each.kind == kind)
    return choice.devices, approx(choice.cost_per_month.value)


@pytest.mark.parametrize(
    "prices",
    [(), (rent(FAST, 3), purchase(FAST, 200_000)), (rental(FAST, 2), purchase(FAST, 3e5, device_count=16))],
)
@pytest.mark.parametrize(
    ("peak", "size", "terms"),
    [
        ("output_tokens_per_second", 3000, {}),
        ("output_tokens_per_second", 40_300, {"headroom": 0.2, "spare_replicas": 1}),
        ("output_tokens_per_second", 4100, {"hourly_load": A_DAY}),
        ("requests_per_second", 7, {"input_length": 8000, "output_length": 300, "average_load": 0.4}),
        ("concurrent_users", 70, {}),
    ],
)
def test_every_step_costs_what_a_plan_for_its_volume_does(prices, peak, size, terms):
    def at(times):
        return planned(*prices, runs=ONE_RUN, inputs=OWN, **{peak: size * times}, **terms)

    plan = at(1)
    found = plan.cost_by_volume
    assert {each.kind for each in found.curves} == {each.kind for each in plan.choices}
    for curve in found.curves:
        assert (curve.at(1).devices, curve.at(1).cost) == fleet(plan, curve.kind)
        assert curve.points[-1].times == 2
        for point in curve.points[:3] + curve.points[-1:]:
            assert (point.devices, point.cost) == fleet(at(point.times), curve.kind)
        assert all(one.times < other.times and one.cost < other.cost for one, other in pairwise(curve.points))


def test_a_fleet_steps_where_its_machines_are_full():
    (curve,) = planned(rent(FAST, 3), runs=ONE_RUN).cost_by_volume.curves
    # A machine of 8 holds two replicas, which carry 2,000 of the demand's 3,000 tokens a second.
    assert [(each.times, each.devices) for each in curve.points] == [
        (approx(2 / 3), 8),
        (approx(4 / 3), 16),
        (2, 24),
    ]
    assert curve.name == "rent Fast from Cloud" and curve.at(1).cost == approx(16 * 3 * 730)


def test_by_the_token_it_is_the_lowest_and_the_median_of_a_plan_for_that_volume():
    found = planned(rent(FAST, 3), *TOKENS, average_load=0.5).cost_by_volume
    assert found.millions == approx(1500 * 3600 * 730 / 1e6)
    for times in (0.5, 1, 2):
        paid = planned(
            rent(FAST, 3), *TOKENS, average_load=0.5, output_tokens_per_second=3000 * times
        ).by_token
        assert [each.at(times).cost for each in found.curves[1:]] == approx(
            [paid.lowest.value, paid.median.value]
        )


def test_a_curve_that_stops_short_or_skips_sizes_says_so():
    limited = planned(rent(FAST, 3), runs=ONE_RUN, max_power_kw=40).cost_by_volume
    assert limited.curves[0].points[-1].devices == 16 and limited.curves[0].at(2) is None
    assert "power budget" in limited.notes[-1]
    large = planned(rent(FAST, 3), output_tokens_per_second=1e8).cost_by_volume
    assert len(large.curves[0].points) < 30 and "only some are given" in large.notes[-1]


def test_what_has_no_total_has_no_curve():
    found = planned(rent(FAST, 3), purchase(FAST, 200_000)).cost_by_volume
    assert [each.kind for each in found.curves] == ["RENT"]
    assert planned(*TOKENS, runs=()).cost_by_volume is None
