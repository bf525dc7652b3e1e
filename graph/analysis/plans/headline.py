"""How a plan opens: the recommendation in a sentence, what it rests on, and what could change it."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from graph.analysis.estimates.charges import HOURS_IN_A_MONTH
from graph.analysis.estimates.model import RateTier
from graph.analysis.plans import amounts, choice_wording
from graph.analysis.plans.choice_model import Footprint, PriceKind
from graph.analysis.plans.demand_model import Demand, PlanRequest, Traffic
from graph.analysis.plans.model import Option, Plan, PlanFit

_HOURS_IN_A_YEAR = 12 * HOURS_IN_A_MONTH
_NOTICEABLY = 1.05
_NO_LEAST_SPEED = "You set no least speed, so this fleet gives a user {speed} tokens/s. Faster may cost more."


def worded(plan: Plan, request: PlanRequest) -> Plan:
    """Without a fleet, its summary already says why."""
    by_token = [plan.by_token.summary] if plan.by_token else []
    if not (option := plan.chosen):
        first, stop, rest = plan.summary.partition(". ")
        summary = " ".join((plan.summary, *by_token))
        return replace(plan, headline=first + stop.strip(), basis=rest, cautions=by_token, summary=summary)
    demand = request.demand
    headline, basis = _headline(plan, option, demand), _basis(plan, option, request.tier or RateTier.RETAIL)
    first_ones, others = list(_of_the_fleet(plan, option, demand)), list(_of_the_rest(plan, option, demand))
    return replace(
        plan,
        headline=headline,
        basis=basis,
        cautions=[*first_ones, *_of_tokens(plan, demand), *others],
        summary=" ".join((headline, basis, *first_ones, *others, *by_token)),
    )


def _headline(plan: Plan, option: Option, demand: Demand) -> str:
    best, fleet = plan.recommendation, f"{option.billed_devices:,} {option.accelerator_name}"
    watts = (best.footprint if best and best.footprint else option).power.value
    if best:
        power = f" and {amounts.kilowatts(watts, demand.max_power_kw)}" if watts else ""
        about = f"about {amounts.cost(best.cost_per_month, plan.best_costs)} a month{power}"
        if best.price_kind is PriceKind.MODELLED:
            said = f"get a quote to {best.name}: expect {about}"
        elif (paid := best.outlay).value:
            outlay = amounts.outlay(paid.value, paid.low, paid.high, paid.unit)
            said = f"{best.name}, with {outlay} up front: in all, {about}"
        else:
            said = f"{best.name}, for {about}"
    else:
        power = f" (about {amounts.kilowatts(watts, demand.max_power_kw)})" if watts else ""
        bound = option.fit is PlanFit.LOWER_BOUND
        said = f"a lower bound is {fleet}{power}" if bound else f"it takes {fleet}{power}, at an unknown cost"
    # A demand in tokens does not say what traffic it is, so the answer must.
    if plan.traffic is Traffic.AGENTIC and not demand.concurrent_agents:
        return f"For agentic traffic, {said}."
    return f"{said[0].upper()}{said[1:]}."


def _basis(plan: Plan, option: Option, tier: RateTier) -> str:
    best, run, billed = plan.recommendation, option.benchmark, option.billed_devices // option.replicas
    copies = "one copy" if option.replicas == 1 else f"{option.replicas:,} copies"
    size = f"{run.device_count} device{'s' * (run.device_count != 1)}"
    parts = (
        f"{copies} of a run measured on {size}",
        f" (each takes {billed})" if billed != run.device_count else "",
        f" at {run.precision}" if run.precision else "",
        ", in whole machines" if best and best.devices != option.billed_devices else "",
    )
    fleet = "".join(parts)
    if not best:
        return f"That is {fleet}."
    if best.price_kind is PriceKind.MODELLED:
        return f"It is the cheapest fleet at {choice_wording.MODELLED[tier]}: {fleet}."
    price = choice_wording.price(best)
    term = "" if best.term == choice_wording.BY_THE_HOUR else f" Term: {best.term}."
    return f"It is the cheapest fleet at a real price: {fleet}. The price is {price}.{term}"


def _of_the_fleet(plan: Plan, option: Option, demand: Demand) -> Iterator[str]:
    best = plan.recommendation
    decisive = (*option.decisive_caveats, *(best.risks if best else ()))
    yield from (each for each in plan.risks if each in decisive)
    if best and best.footprint:
        yield from _above_the_allowance(best.footprint, demand.max_power_kw)
    if option.fit is PlanFit.COVERED:
        yield _budget(option, demand, best.devices if best else None)
    if fleet := option.at_median:
        yield f"With your limits at the median, {fleet.billed_devices:,} would do."


def _above_the_allowance(footprint: Footprint, budget: float | None) -> Iterator[str]:
    """A plan's power is the all-in allowance, but its energy may rest on the buyer's own watts and PUE."""
    allowed, drawn = footprint.power.value, 1000 * (footprint.energy_per_year.value or 0) / _HOURS_IN_A_YEAR
    over = bool(budget and round(drawn / 1000, 6) > budget)
    if allowed and drawn > allowed * (1 if over else _NOTICEABLY):
        yield (
            f"By your own figures for energy, it draws about {amounts.kilowatts(drawn, budget)} on average: "
            + (f"over your budget of {budget:,g} kW." if over else "more than its all-in allowance.")
        )


def _budget(option: Option, demand: Demand, paid_for: int | None) -> str:
    low, high = option.likely_devices.low, option.likely_devices.high
    run = option.benchmark
    lead = (
        f"Your lengths were not measured. It copies a run at {run.input_length}/{run.output_length} tokens "
        f"in/out, which covers them. Budget for {paid_for or option.billed_devices:,}."
    )
    if low is not None and high is not None:
        span = " to ".join(dict.fromkeys(f"{math.ceil(round(each, 6)):,}" for each in (low, high)))
        cache = " What your cache saves is untested." if demand.cached_share else ""
        return f"{lead} You will probably need {span}, and the pilot will tell.{cache}"
    if option.replicas == 1 + (demand.spare_replicas or 0):
        return f"{lead} Run the pilot first."
    return f"{lead} You may need fewer, and the pilot will tell."


def _of_tokens(plan: Plan, demand: Demand) -> Iterator[str]:
    found, lowest, best = plan.by_token, plan.lowest_by_token, plan.recommendation
    if not (found and lowest):
        return
    if not best:
        yield found.summary
    elif (found.lowest.value or 0) < (best.cost_per_month.value or 0):
        paid = choice_wording.paid_by_token(found, lowest, plan.best_costs)
        yield f"Paying by the token is cheaper, though it promises no speed: {paid}."
    elif not (demand.average_load or demand.hourly_load) and (even := found.hosting_wins_above.value):
        share = even / (found.million_tokens_per_month.value or 1)
        if share >= 0.01:
            yield (
                f"You gave no average load. If it is under {share:.0%} of the peak, it is cheaper to "
                f"{lowest.name}, though that promises no speed."
            )


def _of_the_rest(plan: Plan, option: Option, demand: Demand) -> Iterator[str]:
    best = plan.recommendation
    if best and best.stale:
        yield f"The price is of {best.price_date}. It is stale: ask for it again."
    if unsure := choice_wording.not_compared(plan.choices, plan.set_aside, best):
        yield unsure
    for run in plan.passed_over:
        if run.accelerator_id == option.accelerator_id or run.device_count < option.billed_devices:
            yield run.reason
    if plan.traffic is Traffic.AGENTIC:
        yield "This stands for coding agents, whose prompts are long and mostly cached, and not for chat."
    elif not (demand.input_length and demand.output_length):
        yield f"You did not give both lengths, so this is for {plan.load}. Others change the answer."
    if demand.min_interactivity is None and (speed := option.interactivity.value):
        yield _NO_LEAST_SPEED.format(speed=amounts.rough(speed))
