"""Renting and buying at real prices, and the one recommendation."""

import datetime
import random

import pytest
from msgspec.structs import replace
from pytest import approx

from graph.analysis.costs import total_cost
from graph.analysis.costs.model import AssumedPower, BuyerInputs, ExchangeRate, StatedPrice
from graph.analysis.estimates import estimates
from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.plans import demands, planning
from graph.analysis.plans.demand_model import Demand
from graph.analysis.plans.model import Packaging
from graph.analysis.quotes.model import CostItem, PricedUnit, RentalPeriod
from graph.errors import BadRequestError
from tests.support.plans import (
    FAST,
    OLD,
    RUNS,
    SLOW,
    measured,
    plan_evidence,
    planned,
    purchase,
    rent,
    rental,
    token_price,
)
from tests.support.priced import DAY, inputs

OWN = inputs(assumed_power=AssumedPower.ALL_IN)
FREE = dict.fromkeys(("network", "installation", "colocation_per_year", "staffing_per_year"), 0)
BARE = inputs(assumed_power=AssumedPower.ALL_IN, tariff_per_kwh=0, financing_rate=0, **FREE)
HALF_THE_DAY = (1.0,) * 12 + (0.25,) * 12


def costs(plan):
    return {each.name: each.cost_per_month.value for each in plan.choices}


def reasons(plan):
    return {each.name: each.reason for each in plan.set_aside}


def test_without_a_real_price_a_modelled_rate_leads_and_is_called_one():
    plan = planned()
    assert costs(plan) == approx({"rent 12 Fast": 12 * 4 * 730, "rent 24 Slow": 24 * 3 * 730})
    assert plan.recommendation.price_kind == "MODELLED"
    assert plan.headline == "Get a quote to rent 12 Fast: expect about $35,000 a month and 24 kW."
    assert "at a modelled three-year rent that nobody offers" in plan.basis


def test_a_real_price_leads_a_cheaper_modelled_rate_and_the_rest_follows_it():
    plan = planned(rental(SLOW, 2.5), input_length=3000, output_length=1000, tier="RETAIL")
    assert costs(plan) == approx({"rent 24 Slow from Quoter": 24 * 2.5 * 730})
    assert plan.options[0].accelerator_id == FAST and plan.chosen is plan.options[1]
    assert "Budget for 24." in plan.summary and "4 Slow" in plan.pilot
    assert "Not compared, and perhaps cheaper: Fast, with no real price." in plan.cautions
    assert "cheaper below 5.00 USD an hour" in reasons(plan)["Fast"]
    assert "perhaps cheaper" not in planned(rental(SLOW, 1)).summary


def test_whole_instances_are_paid_for_and_must_hold_a_replica():
    plan = planned(
        rent(FAST, 1, 1, "Tiny"), rent(FAST, 1, 0.5, "Tiny"), rent(FAST, 3), rent(FAST, 3.5, 4, "Half")
    )
    assert costs(plan) == approx(
        {"rent 12 Fast from Half": 12 * 3.5 * 730, "rent 16 Fast from Cloud": 16 * 3 * 730}
    )
    assert "the smallest replica takes 4" in reasons(plan)["Fast from Tiny"]


def test_only_a_quote_of_whole_nodes_carries_a_replica_of_several():
    prices = rent(FAST, 1), rental(FAST, 5, device_count=8), rental(FAST, 2, "Small", device_count=4)
    plan = planned(*prices, runs=[measured(FAST, 16, 3000.0)])
    assert list(costs(plan)) == ["rent 16 Fast from Quoter"]
    assert reasons(plan).keys() == {"Fast from Cloud", "Fast from Small"}
    assert any("confirm their fabric" in each for each in plan.risks[:3])


def test_a_larger_fleet_may_fit_a_suppliers_machines():
    found = plan_evidence(
        rent(FAST, 1, 1), runs=[RUNS[0], single := measured(FAST, 1, 200.0), measured(FAST, 4, 999.0)]
    )
    planner = planning.Planner(replace(found, runs=[]))
    plan = planner.plan(
        replace(found, runs=[each for each in found.runs if each.benchmark.id in planner.run_ids])
    )
    assert costs(plan) == approx({"rent 15 Fast from Cloud": 15 * 730})
    assert (plan.chosen.benchmark.id, plan.options[0].billed_devices) == (single[0].id, 12)
    assert "run one replica: 1 Fast" in plan.pilot


def test_the_power_budget_holds_for_what_would_be_bought():
    plan = planned(rental(FAST, 1, device_count=8), rent(FAST, 1), rent(FAST, 9, 4, "Half"), max_power_kw=25)
    assert list(costs(plan)) == ["rent 12 Fast from Half"] and plan.chosen.offers == []
    assert "16 devices, which take 32.00 kW" in reasons(plan)["Fast from Quoter"]


def test_a_quote_without_devices_takes_the_catalogues_node_or_says_what_is_missing():
    by_node, by_system = (rental(FAST, 20, price_per=each) for each in (PricedUnit.NODE, PricedUnit.SYSTEM))
    assert costs(planned(by_node)) == approx({"rent 16 Fast from Quoter": 2 * 20 * 730})
    assert costs(planned(replace(by_system, nodes=3))) == approx({"rent 24 Fast from Quoter": 20 * 730})
    assert costs(planned(replace(by_system, device_count=8))) == approx(
        {"rent 16 Fast from Quoter": 40 * 730}
    )
    for plan in (planned(by_system), planned(by_node, packaging={})):
        assert "give its `devices`" in reasons(plan)["Fast from Quoter"]
        assert "perhaps cheaper: Quoter (unclear size)" in plan.summary
    assert "Quoter" not in planned(replace(by_system, date=OLD, expires=OLD)).summary


def test_a_price_for_each_node_is_not_taken_for_that_of_all_the_quotes_devices():
    quoted = rental(FAST, 20, price_per=PricedUnit.NODE, device_count=32)
    for plan in (planned(quoted), planned(replace(quoted, nodes=4))):
        assert costs(plan) == approx({"rent 16 Fast from Quoter": 2 * 20 * 730})
        assert any("is for 32 devices, and this takes 16" in each for each in plan.risks[:3])
    assert "the usual 8" in planned(quoted).recommendation.notes[0]
    assert costs(planned(replace(quoted, price_per=PricedUnit.SYSTEM))) == approx(
        {"rent 32 Fast from Quoter": 20 * 730}
    )
    in_racks = planned(replace(quoted, device_count=72), packaging={FAST: Packaging(4, 72)})
    for plan in (in_racks, planned(replace(quoted, device_count=12))):
        assert "give its `nodes`" in reasons(plan)["Fast from Quoter"]
    typed = StatedPrice(accelerator=FAST, price=20, price_per=PricedUnit.NODE, devices=16)
    plan = planned(inputs=BuyerInputs(currency="USD", prices=(typed,)))
    assert plan.recommendation.cost_per_month.value == approx(20 * 730)


def test_a_price_that_does_not_hold_is_never_recommended():
    later = DAY + datetime.timedelta(days=1)
    prices = (
        rental(FAST, 1, "Expired", expires=DAY - datetime.timedelta(days=1)),
        rental(FAST, 1, "Early", date=later),
        rent(FAST, 1, date=later),
        rental(FAST, 1, "Abroad", currency="EUR"),
    )
    plan = planned(*prices)
    assert plan.recommendation.price_kind == "MODELLED" and "Abroad (no total yet)" in plan.summary
    assert plan.choices[-1].missing == ("exchangeRates",) and len(plan.set_aside) == 3
    rates = BuyerInputs(currency="USD", exchange_rates=(ExchangeRate("EUR", 1.5),))
    assert planned(*prices, inputs=rates).recommendation.cost_per_month.value == approx(12 * 1.5 * 730)


def test_a_stale_price_leads_only_a_modelled_one():
    stale = rent(FAST, 1, date=OLD)
    alone, beside = planned(stale), planned(stale, rental(FAST, 5))
    assert alone.recommendation.stale and "It is stale" in alone.summary
    assert beside.recommendation.supplier == "Quoter" and "Cloud (stale)" in beside.summary
    binding = rental(FAST, 2, "Bound", date=OLD, expires=DAY)
    assert planned(binding, rental(FAST, 5)).recommendation.supplier == "Bound"


def test_a_purchase_with_blank_inputs_has_no_total_and_says_what_to_give():
    plan = planned(purchase(FAST, 1), rent(FAST, 5), inputs=inputs(term_years=None, staffing_per_year=None))
    assert plan.recommendation.supplier == "Cloud" and "staffing" in plan.recommendation.leaves_out
    blank = plan.choices[-1]
    assert blank.cost_per_month.value is None
    assert blank.missing == ("termYears", "assumedPower", "staffingPerYear")


def test_the_buyers_costs_go_to_every_choice_that_they_bear_on():
    hosted = (CostItem.NETWORK, CostItem.INSTALLATION, CostItem.ENERGY, CostItem.COLOCATION)
    prices = purchase(FAST, 240_000), rent(FAST, 3), rental(FAST, 5, covered=hosted), token_price(1, 1)
    plan = planned(*prices, inputs=OWN)
    lines = {each.supplier: {line.name: line.value for line in each.lines} for each in plan.choices}
    staff = {"Staffing": 10_000 / 12}
    assert lines["Cloud"] == approx({"Rent": 16 * 3 * 730} | staff)
    assert lines["Quoter"] == approx({"Rent": 12 * 5 * 730} | staff)
    assert list(lines["Api"]) == ["Prompts", "Answers"]
    owning = {"Hardware": 10_000, "Network": 16_000 / 48, "Installation": 4000 / 48, "Financing": 25_000 / 12}
    assert lines["Seller"] == approx(owning | {"Energy": 32 * 730 * 0.1, "Colocation": 500} | staff)
    assert (plan.recommendation.kind, plan.recommendation.outlay.value) == ("BUY", 500_000)
    assert plan.chosen.offers[0].cost_per_month.value == approx(plan.recommendation.cost_per_month.value)


def test_a_rental_that_loses_only_by_the_buyers_site_costs_is_named():
    plan = planned(rental(FAST, 2.9, device_count=8), rent(FAST, 3), inputs=OWN)
    assert plan.recommendation.supplier == "Cloud" and "Quoter (if its quote `includes`" in plan.summary
    assert "Quoter" not in planned(rental(FAST, 3.1, device_count=8), rent(FAST, 3), inputs=OWN).summary


def test_the_summary_and_the_greatest_risks_hold_all_that_a_quotes_total_rests_on():
    own = replace(OWN, exchange_rates=(ExchangeRate("EUR", 1.5),))
    plan = planned(rental(FAST, 1, currency="EUR", expires=DAY, device_count=8), inputs=own)
    assert f"by a quote of 2026-10-01 that holds until {DAY}, at 1 EUR = 1.5 USD." in plan.summary
    assert "network, installation, energy and colocation are added to the rent" in plan.risks[1]
    two_nodes = rental(SLOW, 1, device_count=16, nodes=2)
    assert "is for 16 devices, and this takes 24" in planned(two_nodes).risks[1]
    assert planned(replace(two_nodes, nodes=None)).recommendation.devices == 32


def test_estimate_economics_and_plan_give_one_cost():
    found = plan_evidence(runs=[measured(FAST, 8, 3000.0)])
    (run,), assumed = found.runs, Assumptions(found.assumption_sets)
    full = replace(OWN, utilisation=(1,))
    for offer in (purchase(FAST, 240_000, device_count=8, nodes=1), rental(FAST, 2.5)):
        plan = planned(offer, runs=[measured(FAST, 8, 3000.0)], inputs=OWN)
        alone = total_cost.economics(run, offer, full, DAY, assumed)
        assert plan.recommendation.cost_per_million_tokens.value == approx(alone.per_million_tokens.value)
    estimate = estimates.cost_per_million_tokens(estimates.Deployment.of(run), None, 2.5, assumed, None)
    assert estimate.value == approx(alone.lines[0].per_million_tokens.value)


def test_only_rent_by_the_hour_follows_the_day_and_in_whole_machines():
    monthly = rental(FAST, 730, "Monthly", period=RentalPeriod.MONTH)
    plan = planned(rental(FAST, 1), rent(FAST, 1), monthly, hourly_load=HALF_THE_DAY)
    assert costs(plan) == approx(
        {
            "rent 12 Fast from Quoter": (12 + 4) / 2 * 730,
            "rent 12 Fast from Monthly": 12 * 730,
            "rent 16 Fast from Cloud": (16 + 8) / 2 * 730,
        }
    )
    assert plan.recommendation.footprint.energy_per_year.value == approx(8 * 2 * 8760)
    assert plan.recommendation.cost_per_million_tokens.value == approx(8 / (3000 * 0.625 * 3600) * 1e6)
    assert costs(planned(hourly_load=HALF_THE_DAY)) == costs(planned())
    spared = planned(rental(FAST, 1), hourly_load=(1,) * 12 + (0,) * 12, spare_replicas=1, headroom=0.2)
    assert spared.recommendation.cost_per_month.value == approx((20 + 8) / 2 * 730)


@pytest.mark.parametrize(
    ("shares", "said"),
    [((1,) * 23, "not 23"), ((1,) * 23 + (50,), "hour 23 has 50"), ((0,) * 24, "every hour")],
)
def test_a_day_is_24_shares(shares, said):
    with pytest.raises(BadRequestError, match=said):
        demands.check(Demand(workload="m", requests_per_second=1, hourly_load=shares))


@pytest.mark.parametrize(
    ("rentals", "expected"),
    [
        ([rental(FAST, 2)], 10_000 / (12 * 2 * 730)),
        ([rental(FAST, 9), rent(FAST, 1)], 10_000 / (16 * 730)),
        ([rental(FAST, 1)], "never wins"),
        ([rental(FAST, 2 * 8760, period=RentalPeriod.YEAR)], "wins at any load"),
        ([rental(FAST, 2), rental(FAST, 8760, "Yearly", period=RentalPeriod.YEAR)], "never wins"),
        ([], "modelled three-year rent"),
    ],
)
def test_a_purchase_breaks_even_only_against_rent_by_the_hour(rentals, expected):
    plan = planned(purchase(FAST, 240_000), *rentals, inputs=BARE, hourly_load=HALF_THE_DAY)
    (even,) = (each.break_even for each in plan.chosen.offers if each.economics.quote.supplier == "Seller")
    assert (
        expected in even.unavailable.message if isinstance(expected, str) else even.value == approx(expected)
    )


def test_energy_is_the_facilitys_with_the_boards_beside_it():
    grams = BuyerInputs(currency="USD", grams_co2_per_kwh=(400,))
    found = planned(rent(FAST, 1), inputs=grams).recommendation.footprint
    assert (found.energy_per_year.value, found.energy_per_year.scope) == (approx(32 * 8760), "FACILITY")
    assert found.carbon_per_year.value == approx(32 * 8760 * 0.4 / 1000)
    assert (found.board_energy_per_year.value, found.board_energy_per_year.scope) == (6 * 8760, "DEVICE")
    assert planned(rent(FAST, 1)).recommendation.footprint.carbon_per_year.value is None


def test_a_whole_rack_is_priced_at_the_real_price():
    plan = planned(rental(FAST, 5), packaging={FAST: Packaging(4, 72)})
    assert "72 devices alone cost about $260,000 a month" in " ".join(plan.risks[:3])


def test_a_typed_price_is_a_quote_of_the_day():
    own = replace(OWN, prices=(StatedPrice(accelerator=FAST, price=2, devices=8),))
    best = planned(inputs=own).recommendation
    assert (best.price_kind, best.price_date, best.price.evidence) == ("QUOTE", DAY, ())
    assert best.cost_per_month.value == approx(16 * 2 * 730 + 10_000 / 12)


def test_a_lower_bound_is_never_recommended():
    plan = planned(rent(FAST, 1), rental(FAST, 1), input_length=20_000, output_length=1024)
    (bound,) = plan.nearby
    assert plan.recommendation is bound.recommendation is None and plan.choices == bound.choices == []


def drawn_prices(chance):
    for number in range(chance.randint(1, 6)):
        chip, usd, name = chance.choice((FAST, SLOW)), chance.uniform(0.5, 6), f"s{number % 4}"
        date, size = chance.choice((DAY, DAY, OLD)), chance.choice((1, 2, 4, 8))
        period = chance.choice((RentalPeriod.HOUR, RentalPeriod.MONTH))
        offer = chance.choice(
            (
                rent(chip, usd, size, name, date),
                rent(chip, usd, size, name, date),
                rental(
                    chip, usd * (730 if period is RentalPeriod.MONTH else 1), name, period=period, date=date
                ),
                purchase(chip, usd * 100_000, name, device_count=size, date=date),
                token_price(usd, usd, name),
            )
        )
        yield replace(offer, id=f"{offer.id}-{number}")


def lowered(price, factor):
    names = ("price", "usd_per_hour", "usd_per_device_hour", "usd_per_output_token")
    return replace(price, **{name: getattr(price, name) * factor for name in names if hasattr(price, name)})


def test_no_choice_beats_the_recommendation_and_a_lower_price_never_makes_it_dearer():
    chance, real = random.Random(22), 0
    for _ in range(80):
        sizes = [(chip, size) for chip in (FAST, SLOW) for size in chance.sample((1, 2, 4, 8, 16), 3)]
        question = {
            "runs": [
                measured(*each, each[1] * chance.uniform(80, 300), chance.uniform(20, 90)) for each in sizes
            ],
            "output_tokens_per_second": chance.uniform(300, 9000),
            "min_interactivity": 30,
            "hourly_load": chance.choice((None, (1.0, *(chance.random() for _ in range(23))))),
            "max_power_kw": chance.choice((None, 60)),
            "inputs": chance.choice((None, OWN, replace(OWN, amounts_per=PricedUnit.DEVICE))),
        }
        prices = list(drawn_prices(chance))
        plan = planned(*prices, **question)
        if not (best := plan.recommendation):
            assert not plan.options
            continue
        real += best.price_kind != "MODELLED"
        speeds = {sample.id: sample.interactivity for sample, _ in question["runs"]}
        for each in (each for each in plan.choices if each.option and each.cost_per_month.value):
            assert each.cost_per_month.value >= best.cost_per_month.value
            assert speeds[each.option.benchmark.id] >= 30 and each.devices >= each.option.device_count
            assert each.option.capacity.value >= question["output_tokens_per_second"]
            assert each.footprint.power.value <= (question["max_power_kw"] or 1e9) * 1000
        place = chance.randrange(len(prices))
        prices[place] = lowered(prices[place], chance.uniform(0.1, 1))
        assert planned(*prices, **question).recommendation.cost_per_month.value <= best.cost_per_month.value
    assert real > 40
