"""How a plan opens, and how it writes an estimate."""

import json
import shlex

import pytest

from graph.analysis.costs.model import AssumedPower, ExchangeRate, StatedPrice
from graph.analysis.plans import amounts
from graph.analysis.quotes.model import PriceBasis
from loaders.economics import demands
from tests.support.plans import FAST, OLD, SLOW, measured, planned, purchase, rent, rental
from tests.support.priced import inputs

WHOLE = {"input_length": 8192, "output_length": 1024, "min_interactivity": 50}


@pytest.mark.parametrize(
    ("amount", "said"),
    [
        (54_312.4, "$54,000"),
        (192_720, "$193,000"),
        (99_700, "$100,000"),
        (39.2, "$39"),
        (3.04, "$3.00"),
        (0.61285, "$0.61"),
        (0.00421, "$0.0042"),
        (0, "$0"),
    ],
)
def test_an_estimate_has_the_digits_that_it_has(amount, said):
    assert amounts.rough_money(amount, "USD") == said


def test_a_range_is_kept_and_an_outlay_is_in_full():
    assert amounts.span(20_100, 18_020, 26_300, "EUR/month") == "20,000 EUR (18,000 EUR to 26,000 EUR)"
    assert (amounts.outlay(824_500, None, None, "USD"), amounts.kilowatts(34_200)) == ("$824,500", "34 kW")


def test_unequal_costs_that_stand_together_never_read_the_same():
    costs = [25_520.8, 26_280, 26_290, 48_100, 48_100.000001, None]
    said = [amounts.rough_money(each, "USD", costs) for each in costs[:-1]]
    assert said == ["$25,500", "$26,280", "$26,290", "$48,000", "$48,000"]


def test_a_table_of_volumes_tells_apart_only_what_is_compared():
    rows = [[26_460, 26_460, 52_900], [13_140, 26_280, None], [53_100, 110_000, 220_000]]
    assert amounts.grid(rows, "USD") == [
        ["$26,500", "$26,500", "$53,000"],
        ["$13,100", "$26,300", None],
        ["$53,000", "$110,000", "$220,000"],
    ]


def test_a_headline_tells_its_cost_from_the_next():
    assert "about $26,500 a month" in planned(rental(FAST, 3.03), rental(FAST, 3.1, "Next"), **WHOLE).headline


@pytest.mark.parametrize(
    ("watts", "budget", "said"), [(54_720, 54.8, "54.7 kW"), (41_040, 41, "41.04 kW"), (54_720, 60, "55 kW")]
)
def test_power_is_not_rounded_across_the_budget(watts, budget, said):
    assert amounts.kilowatts(watts, budget) == said


def test_the_lines_of_a_cost_add_up_to_its_total():
    plan = planned(purchase(FAST, 201_250), inputs=inputs(assumed_power=AssumedPower.ALL_IN), **WHOLE)
    lines, total = plan.recommendation.lines, plan.recommendation.cost_per_month
    *shown, whole = (float(each[1:].replace(",", "")) for each in amounts.adding_up(lines, total))
    assert sum(shown) == whole == pytest.approx(total.value, rel=0.005)
    assert shown == pytest.approx([each.value for each in lines], rel=0.1)


@pytest.mark.parametrize(("budget", "said"), [(40, "over your budget of 40 kW"), (None, "all-in allowance")])
def test_a_buyers_own_watts_above_the_allowance_are_a_caution(budget, said):
    own = inputs(assumed_power=AssumedPower.STATED, stated_watts=(60_000,))
    plan = planned(purchase(FAST, 201_250), inputs=own, max_power_kw=budget, **WHOLE)
    assert "32 kW" in plan.headline and said in plan.cautions[0]


def test_a_plan_that_nothing_speaks_against_is_one_sentence_and_its_basis():
    plan = planned(rent(FAST, 3), rent(SLOW, 3), **WHOLE)
    assert plan.headline == "Rent 16 Fast from Cloud, for about $35,000 a month and 32 kW."
    assert "3 copies of a run measured on 4 devices at fp8, in whole machines" in plan.basis
    assert (plan.cautions, plan.other_risks) == ([], plan.risks)
    assert plan.summary == f"{plan.headline} {plan.basis}"


def test_a_purchase_says_what_is_paid_up_front():
    plan = planned(purchase(FAST, 201_250), inputs=inputs(assumed_power=AssumedPower.ALL_IN), **WHOLE)
    assert plan.headline.startswith("Buy 16 Fast from Seller, with $422,500 up front: in all, about $")
    assert plan.basis.endswith("Term: owned, and spread over 4 years.")


@pytest.mark.parametrize(
    ("prices", "demand", "said"),
    [
        ((), {"output_tokens_per_second": 10}, "It is one replica"),
        ((), {"input_length": 3000}, "Your lengths were not measured"),
        ((), {"mean_input_length": 900}, "Requests longer than its run's are not covered"),
        ((), {"input_length": None}, "You did not give both lengths"),
        ((), {"min_interactivity": None}, "gives a user 50 tokens/s"),
        ((rent(FAST, 3, date=OLD),), {}, "It is stale"),
        ((rental(FAST, 1, device_count=64, nodes=8),), {}, "The quote is for 64 devices"),
    ],
)
def test_what_could_change_the_decision_is_a_caution_and_is_told_once(prices, demand, said):
    plan = planned(*prices, **WHOLE | demand)
    assert said in " ".join(plan.cautions) and said in plan.summary
    assert said not in " ".join(plan.other_risks)


def test_without_a_fleet_the_headline_says_why():
    plan = planned(**WHOLE | {"min_interactivity": 500})
    assert plan.headline == "Nothing measured at 8192/1024 tokens in/out or longer meets these limits."


def test_a_quote_for_a_part_without_a_fleet_is_named_with_the_reason():
    runs = measured(FAST, 4, 1000.0), measured(SLOW, 4, 500.0, speed=20.0)
    quotes = (
        rental(SLOW, 1, "Sluggish"),
        rental("accelerators/new", 1, "Untried"),
        rental("accelerators/new", 1, "Lapsed", date=OLD, expires=OLD),
    )
    reasons = {each.name: each.reason for each in planned(*quotes, runs=runs, **WHOLE).set_aside}
    assert reasons.keys() == {"Slow from Sluggish", "new from Untried"}
    assert (
        "under 50" in reasons["Slow from Sluggish"] and "no run of this model" in reasons["new from Untried"]
    )


def test_the_line_that_saves_a_demand_holds_the_prices_that_chose_its_fleet(tmp_path):
    typed = (
        StatedPrice(accelerator=SLOW, price=0.375, currency="EUR", supplier="O'Neill & $ons"),
        StatedPrice(accelerator=FAST, price=31_500, price_basis=PriceBasis.PURCHASE, devices=8),
    )
    rates = (ExchangeRate("EUR", 1.125),)
    own = inputs(prices=typed, exchange_rates=rates, term_years=(3, 5), assumed_power=AssumedPower.ALL_IN)
    (tmp_path / "saved.json").write_text(shlex.split(planned(inputs=own).pilot_commands.save)[2])
    assert demands.read(tmp_path / "saved.json", {}).inputs == own
    assert "inputs" not in json.loads(shlex.split(planned().pilot_commands.save)[2])
