"""The reason for a move is the thing that moved it, and nothing else that happened meanwhile."""

import datetime
import random

import msgspec
import pytest
from msgspec.structs import replace

from graph.analysis.costs.model import AssumedPower
from graph.analysis.estimates.model import Assumed, AssumptionSet, RateTier
from graph.analysis.plans import planning
from graph.analysis.plans.model import Packaging
from graph.analysis.saved_plans import grounds, reasons
from tests.support.plans import FAST, RUNS, SLOW, measured, plan_evidence, purchase, rent, rental
from tests.support.priced import DAY, inputs

ON_FAST, ON_SLOW = RUNS
BETTER = measured(FAST, 4, 1500.0)
RENTS = (rent(FAST, 4), rent(SLOW, 3))
LATER = DAY + datetime.timedelta(days=100)


def worked_out(evidence, release):
    found = grounds.of(planning.work_out(evidence), evidence, release)
    return msgspec.json.decode(msgspec.json.encode(found), type=grounds.WorkedOut)


def why(before, after, release="1"):
    """None if it has not moved."""
    old, new = worked_out(before, "1"), worked_out(after, release)
    return reasons.between(old.grounds, new.grounds) if new.answer.differs_from(old.answer) else None


def named(*arguments):
    return [(each.kind, each.subject) for each in why(*arguments)]


def with_runs(*runs, **question):
    return plan_evidence(*RENTS, runs=runs, **question)


def altered(run, **fields):
    return replace(run[0], **fields), run[1]


def rerun(of, rate):
    later = measured(of[0].curve.accelerator_ids[0], of[0].device_count, rate)
    return altered(later, configuration=of[0].configuration, date=DAY + datetime.timedelta(days=1))


def assuming(evidence, tier, value):
    values = msgspec.json.encode([Assumed(accelerator_id=FAST, tier=tier, value=value)]).decode()
    own = AssumptionSet(id="own", name="own", date=DAY, values_json=values)
    return replace(evidence, assumption_sets=[*evidence.assumption_sets, own])


def test_a_new_run_is_named_and_a_new_price_that_loses_is_not():
    after = plan_evidence(*RENTS, rental(FAST, 9), runs=(*RUNS, BETTER, measured(SLOW, 4, 510.0)))
    (reason,) = why(with_runs(*RUNS), after)
    assert (reason.kind, reason.subject) == ("NEW_RUN", BETTER[0].id)
    assert reason.message == f"The run {BETTER[0].id} is new. Fast takes 8 devices, where it took 12."


def test_a_new_run_that_saves_no_device_gets_no_credit_for_a_lower_price():
    after = plan_evidence(rent(FAST, 3.5), RENTS[1], runs=(*RUNS, measured(FAST, 4, 1100.0)))
    (reason,) = why(with_runs(*RUNS), after)
    assert (
        reason.message
        == "The listed rent of Cloud for 8 Fast went from 4 USD/device/hour to 3.5 USD/device/hour."
    )


def test_both_are_named_where_both_bear_on_the_cost():
    after = plan_evidence(rent(FAST, 4.5), RENTS[1], runs=(*RUNS, BETTER))
    assert named(with_runs(*RUNS), after) == [("PRICE_CHANGED", RENTS[0].id), ("NEW_RUN", BETTER[0].id)]


def test_other_words_another_run_or_a_renewed_quote_are_no_move():
    before = plan_evidence(rental(FAST, 4))
    after = plan_evidence(rental(FAST, 4, id="quotes/again"), runs=(*RUNS, measured(FAST, 4, 1100.0)))
    assert why(before, replace(after, accelerator_names={FAST: "Swift"})) is None


def test_a_run_that_went():
    assert named(with_runs(*RUNS, BETTER), with_runs(*RUNS)) == [("RUN_GONE", BETTER[0].id)]
    dropped = altered(BETTER, historic=True)
    assert named(with_runs(*RUNS, BETTER), with_runs(*RUNS, dropped)) == [("RUN_GONE", BETTER[0].id)]


def test_a_slower_rerun_is_a_new_run_and_its_going_brings_back_no_new_one():
    slower = rerun(ON_FAST, 400.0)
    assert named(with_runs(*RUNS), with_runs(*RUNS, slower)) == [("NEW_RUN", slower[0].id)]
    assert named(with_runs(*RUNS, slower), with_runs(*RUNS)) == [("RUN_GONE", slower[0].id)]


def test_a_doubt_is_quoted_when_it_comes_and_when_it_goes():
    sound, doubted = with_runs(*RUNS, BETTER), with_runs(*RUNS, altered(BETTER, doubts=("Too good.",)))
    for pair, words in (((sound, doubted), "is doubted"), ((doubted, sound), "lost its doubt")):
        (reason,) = why(*pair)
        assert (reason.kind, reason.subject) == ("DOUBT", BETTER[0].id)
        assert f"{words}: Too good." in reason.message


def test_a_corrected_run():
    sample, run = BETTER
    corrected = replace(sample, id=ON_FAST[0].id), replace(run, benchmark=ON_FAST[1].benchmark)
    (reason,) = why(with_runs(*RUNS), with_runs(corrected, ON_SLOW))
    assert reason.kind == "RUN_CHANGED"
    assert "gives 1,500 tokens/s, where it gave 1,000" in reason.message


def test_the_prices_of_an_accelerator_do_not_come_and_go_with_its_only_run():
    without, both = plan_evidence(RENTS[1], runs=(ON_SLOW,)), with_runs(*RUNS)
    assert named(without, both) == [("NEW_RUN", ON_FAST[0].id)]
    assert named(both, without) == [("RUN_GONE", ON_FAST[0].id)]
    assert named(without, plan_evidence(runs=())) == [("RUN_GONE", ON_SLOW[0].id)]


def test_new_runs_at_other_lengths_move_a_demand_that_left_them_open():
    before, short = with_runs(*RUNS), measured(FAST, 4, 3000.0)
    sweep = replace(before.sweeps[0], id="cohorts/short", input_length=1024, size=9)
    short = altered(short, curve=replace(short[0].curve, cohort_id=sweep.id))
    (reason,) = why(before, replace(with_runs(*RUNS, short), sweeps=[*before.sweeps, sweep]))
    assert (reason.kind, reason.subject) == ("NEW_RUN", short[0].id)
    assert "from 8192/1024 tokens in/out to 1024/1024" in reason.message


def test_a_quote_comes_goes_and_expires():
    quote = rental(SLOW, 1, expires=DAY)
    listed, quoted = plan_evidence(*RENTS), plan_evidence(*RENTS, quote)
    assert named(listed, quoted) == [("NEW_PRICE", quote.id)]
    assert named(quoted, listed) == [("PRICE_GONE", quote.id)]
    (reason,) = why(quoted, replace(quoted, day=DAY + datetime.timedelta(days=1)))
    assert (reason.kind, reason.message) == (
        "PRICE_EXPIRED",
        f"The quote of Quoter for Slow expired on {DAY}.",
    )


def test_a_list_goes_stale_beside_a_quote_that_holds():
    evidence = plan_evidence(*RENTS, rental(FAST, 9, expires=LATER))
    assert named(evidence, replace(evidence, day=LATER)) == [("PRICE_EXPIRED", RENTS[0].id)]


def test_a_modelled_rate_and_an_assumed_power():
    modelled = plan_evidence()
    assert named(modelled, assuming(modelled, RateTier.RETAIL, 5)) == [("PRICE_CHANGED", None)]
    bought = plan_evidence(purchase(FAST, 300_000), inputs=inputs(assumed_power=AssumedPower.ALL_IN))
    assert named(bought, assuming(bought, None, 2500)) == [("ASSUMPTION", None)]


@pytest.mark.parametrize(("release", "words"), [("1", "rules or its catalogue"), ("2", "went from 1 to 2")])
def test_where_no_evidence_moved_it_evigraph_did(release, words):
    before = plan_evidence(runs=(measured(FAST, 6, 1000.0),))
    (reason,) = why(before, replace(before, packaging={FAST: Packaging(6)}), release)
    assert reason.kind == "RULES"
    assert words in reason.message


def _one_change(dice):
    """Evidence before and after it, the kinds of reason that would be true, and the id to name."""
    chips, ages = (FAST, SLOW), (DAY, DAY, DAY - datetime.timedelta(days=200))
    rates = dice.sample(range(200, 3000, 50), 5)
    runs = [measured(dice.choice(chips), dice.choice((2, 4, 8, 16)), float(each)) for each in rates]
    prices = [
        rent(dice.choice(chips), dice.uniform(1, 6), size, dice.choice("AB"), dice.choice(ages))
        for size in dice.sample((1, 2, 4, 8), dice.randrange(4))
    ]
    prices += [rental(dice.choice(chips), dice.uniform(1, 6), each) for each in "CD"[: dice.randrange(3)]]
    hours = dice.choice((None, (0.3,) * 12 + (1.0,) * 12))

    def of(own_runs=runs, own_prices=prices):
        return plan_evidence(*own_prices, runs=own_runs, hourly_load=hours)

    (run, *rest), again = runs, rerun(runs[0], dice.randrange(201, 3000, 50) * 1.0)
    changes = [
        (of(rest), of(), {"NEW_RUN", "RUN_GONE"}, run[0].id),
        (of(), of([*runs, again]), {"NEW_RUN", "RUN_GONE"}, again[0].id),
        (of(), of([altered(run, doubts=("No.",)), *rest]), {"DOUBT"}, run[0].id),
    ]
    if prices:
        price = prices.pop(dice.randrange(len(prices)))
        changes.append((of(), of(own_prices=[*prices, price]), {"NEW_PRICE", "PRICE_GONE"}, price.id))
    return changes


def test_after_one_change_only_that_is_named():
    moves = 0
    for seed in range(60):
        for one, other, kinds, subject in _one_change(random.Random(seed)):
            for found in filter(None, (why(one, other), why(other, one))):
                moves += 1
                assert [(each.kind in kinds, each.subject) for each in found] == [(True, subject)], (
                    seed,
                    found,
                )
    assert moves > 50
