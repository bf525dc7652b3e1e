"""Paying by the token, beside hosting."""

from msgspec.structs import replace
from pytest import approx

from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.plans import by_token, replays, sizing
from graph.analysis.plans.demand_model import Demand
from graph.analysis.plans.fleet_figures import FleetFigures
from graph.analysis.plans.needs import Need
from graph.model.figures import reported
from tests.support.plans import FAST, OLD, RUNS, planned, rental, token_price
from tests.support.priced import DAY

CHAT = {"requests_per_second": 40, "input_length": 3000, "output_length": 300, "average_load": 0.5}
# In a month, in millions.
REQUESTS = 20 * 3600 * 730 / 1e6


def lowest(*prices, **demand):
    return planned(*prices, **CHAT | demand).by_token.lowest.value


def test_prompts_count_at_the_mean_load_with_or_without_a_fleet():
    assert lowest(token_price(0.15, 0.6)) == lowest(token_price(0.15, 0.6), runs=()) == approx(33_112.80)
    assert lowest(token_price(1, 2), mean_input_length=900, mean_output_length=50) == approx(REQUESTS * 1000)
    assert lowest(token_price(1, 2), input_tokens_per_second=40_000) == approx(REQUESTS * 1600)


def test_a_stated_average_gives_the_volume_and_else_the_hours_do():
    day = {"hourly_load": (1.0,) * 12 + (0.5,) * 12}
    assert lowest(token_price(1, 0), **day) == approx(REQUESTS * 3000)
    assert lowest(token_price(1, 0), **day, average_load=None) == approx(REQUESTS * 4500)


def test_a_cached_share_moves_only_a_price_that_lists_one():
    cached = token_price(1, 2, usd_per_cached_token=0.1e-6)
    assert lowest(cached, cached_share=0.5) == approx(REQUESTS * (1500 + 150 + 600))
    assert lowest(cached) == lowest(token_price(1, 2), cached_share=0.5) == approx(REQUESTS * 3600)


def test_a_price_that_cannot_serve_the_demand_is_set_aside():
    unfit = (
        token_price(0.1, 0.1, "Short", context_limit=2048),
        token_price(0.1, 0.1, "Old", date=OLD),
        token_price(0.1, 0.1, "Coarse", precision="int4"),
    )
    plan = planned(*unfit, token_price(1, 2), **CHAT, mean_input_length=900, precision=("fp8",), runs=())
    assert [each.supplier for each in plan.choices] == ["Api"] and len(plan.set_aside) == 3


def test_a_price_past_its_last_day_is_listed_and_is_not_the_lowest():
    plan = planned(token_price(0.1, 0.1, "Ended", deprecated=DAY), token_price(1, 2), **CHAT, runs=())
    assert plan.choices[0].name.endswith("listed as ended") and "a month at Api." in plan.summary


def test_the_summary_gives_the_lowest_the_median_and_where_hosting_wins():
    prices = [token_price(0, usd, f"At {usd}") for usd in (0.5, 2, 4, 20)]
    plan = planned(*prices, rental(FAST, 1), average_load=0.5)
    found, volume = plan.by_token, 1500 * 3600 * 730 / 1e6
    assert plan.choices[0].kind == "PER_TOKEN" and plan.recommendation.kind == "RENT"
    assert (found.lowest.value, found.median.value) == approx((0.5 * volume, 3 * volume))
    assert found.hosting_wins_above.value is None
    assert found.hosting_wins_above_median.value == approx(12 * 730 / 3)
    assert "promises no speed" in plan.summary
    assert plan.summary.endswith("above 2.9 billion against the median, and never against the lowest.")


def test_a_price_by_the_token_is_a_caution_only_if_it_is_lower_or_may_be():
    def cautions(usd, **demand):
        return " ".join(planned(token_price(0, usd), rental(FAST, 1), **demand).cautions)

    assert "Paying by the token is cheaper, though it promises no speed: about $3,900" in cautions(0.5)
    assert "If it is under 56% of the peak, it is cheaper to pay Api by the token" in cautions(2)
    assert "by the token" not in cautions(2, average_load=0.9)


def test_without_lengths_or_a_rate_there_is_no_total():
    for demand, said in (({}, "Give the lengths"), ({"concurrent_users": 5}, "tokens a second")):
        plan = planned(token_price(1, 1), runs=(), **demand)
        assert plan.choices[0].cost_per_month.value is None and said in plan.summary


def test_a_replays_own_lengths_and_cached_share_stand_in_for_agents():
    sample, run = RUNS[0]
    shape = 50_000, 500, 0.9
    figures = run.figures | {
        key: reported(key, value) for key, value in zip(replays.KEYS, shape, strict=True)
    }
    replay = replace(run, benchmark=replace(run.benchmark, traffic="agentic"), figures=figures)
    need = Need(Demand(workload="m", concurrent_agents=40))
    fleet = FleetFigures(need, sizing.fleets(need, [sample])[0], replay, Assumptions(()), None)
    found = by_token.volume(need, fleet)
    assert (found.answers.value, found.cached_share.value) == (2000 * 3600 * 730, 0.9)
    assert found.prompts.value == 100 * found.answers.value and "stand in" in found.notes[0]
