"""What a plan says of prices and choices."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from graph.analysis.costs.deals import Deal
from graph.analysis.costs.model import BuyerInputs
from graph.analysis.estimates.charges import HOURS_IN_A_MONTH, Expression
from graph.analysis.estimates.model import RateTier
from graph.analysis.plans.amounts import cost, rough, rough_money, tokens
from graph.analysis.plans.choice_model import ByToken, Choice, ChoiceKind, PriceKind, SetAside, UnclearQuote
from graph.analysis.plans.demand_model import PlanRequest
from graph.analysis.plans.model import Packaging
from graph.analysis.plans.orders import HOSTED, Order, size_of
from graph.analysis.plans.risks import NEEDS_A_RACK
from graph.analysis.quotes.model import CostItem, Quote, RentalPeriod
from graph.model.figures import Figure
from graph.model.prices import Rent

BY_THE_HOUR = "by the hour"
ALWAYS_AT_THE_PEAK = "No average load is given, so tokens are counted at the peak in every hour."
MODELLED_TERM = "three years, paid in every hour"
MODELLED = {
    RateTier.RETAIL: "a modelled three-year rent that nobody offers",
    RateTier.HYPERSCALER: "a modelled cost of owning at hyperscale, which nobody offers",
    RateTier.NEOCLOUD: "a modelled cost of owning as a large neocloud, which nobody offers",
}
_MOST_NAMED = 3
_NEARLY_THE_PEAK = 0.99
_VALUES = {
    "assumedPower": " (ALL_IN takes the all-in allowance)",
    "amountsPer": " (DEVICE or SYSTEM)",
    "exchangeRates": " (what one unit of the price's currency is worth)",
}


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def name(kind: ChoiceKind, devices: int, part: str, supplier: str | None) -> str:
    return f"{kind.lower()} {devices:,} {part}{f' from {supplier}' if supplier else ''}"


def term(period: RentalPeriod | None, inputs: BuyerInputs) -> str:
    if period is RentalPeriod.HOUR:
        return BY_THE_HOUR
    if period:
        return f"by the {period.lower()}, paid in every hour"
    if not inputs.term_years:
        return "owned"
    years = " to ".join(dict.fromkeys(f"{inputs.term_years[end]:g}" for end in (0, -1)))
    return f"owned, and spread over {years} years"


def price(choice: Choice) -> str:
    """Such as "3.5 USD/device/hour, by a list of 2026-11-02"."""
    if choice.price.value is None:
        return "not known"
    amount, unit = choice.price.value, choice.price.unit
    if choice.kind is ChoiceKind.PER_TOKEN:
        amount, unit = amount * 1e6, "USD for a million generated tokens, and prompts besides"
    elif unit == "USD/h":
        unit = "USD/device/hour"
    digits = f"{amount:,.2f}" if round(amount, 2) == round(amount, 4) else f"{amount:,.4f}"
    source = {PriceKind.QUOTE: "a quote", PriceKind.LIST: "a public list", PriceKind.MODELLED: "a model"}
    until = f" that holds until {choice.expires}" if choice.expires else ""
    rate = next((each for each in choice.lines[0].inputs if each.key == "exchange_rate"), None)
    converted = ""
    if rate and rate.value:
        own, _, foreign = rate.unit.partition("/")
        converted = f", at 1 {foreign} = {rate.value:g} {own}"
    return f"{digits} {unit}, by {source[choice.price_kind]} of {choice.price_date}{until}{converted}"


def to_give(name: str) -> str:
    """An input that a total lacks, with the values that it takes where they are not plain."""
    return name + _VALUES.get(name, "")


def footprint(choice: Choice) -> str:
    assert choice.footprint
    energy, boards = choice.footprint.energy_per_year.value, choice.footprint.board_energy_per_year.value
    if energy is None:
        return "Its energy is not known, since no all-in power is assumed for it."
    tonnes = choice.footprint.carbon_per_year.value
    carbon = "" if tonnes is None else f" and {rough(tonnes)} tonnes of CO2"
    part = f" By their measured power, the boards take {rough(boards)} kWh of it." if boards else ""
    return f"Report the facility's energy: about {rough(energy)} kWh{carbon} a year.{part}"


def of_instances(rent: Rent, order: Order) -> str:
    count, regions = round(order.devices / rent.devices), ", ".join(rent.regions[:_MOST_NAMED])
    where = f", in {regions}{' and more' if len(rent.regions) > _MOST_NAMED else ''}" if regions else ""
    return f"That is {count:,} x {rent.listed_as} on demand{where}, as {rent.listed_by} lists it."


def site_costs(deal: Deal, costs: Mapping[CostItem, Expression]) -> list[CostItem]:
    """The buyer's own that a rental bears only because its quote is silent on them."""
    silent = (item for item in HOSTED if item in costs and item not in (*deal.excluded, *deal.covered))
    return [item for item in silent if not costs[item].is_zero] if deal.period else []


def of_quote(quote: Quote, order: Order) -> Iterator[str]:
    size = order.machines.devices
    if size and not (quote.device_count and (quote.nodes or size == quote.device_count)):
        yield f"It does not say how many devices a node has, so the usual {size:g} count."


def risks_of_quote(quote: Quote, order: Order, added: Sequence[CostItem]) -> Iterator[str]:
    """`added` are the buyer's costs of a site."""
    # A quote for one machine is a price for each, and one for several may hold only for so many.
    sold = (order.machines.devices or 0) * order.machines.sold_together
    if quote.device_count and quote.device_count not in (sold, order.devices):
        yield (
            f"The quote is for {quote.device_count:,} devices, and this takes {order.devices:,}: "
            "have the supplier confirm that its price holds."
        )
    if added:
        yield (
            f"Your own costs of {listed([item.lower() for item in added])} are added to the rent. If the "
            "supplier hosts the machines, list them under the quote's `includes`."
        )


def no_size(quote: Quote) -> str:
    if quote.device_count:
        return f"It does not say how many nodes its {quote.device_count:,} devices are in: give its `nodes`."
    return "It does not say how many devices its price is for: give its `devices`."


def left_out(items: Sequence[CostItem], deal: Deal) -> list[str]:
    """The lines of a rental that the buyer did not give."""
    if not deal.period:
        return ["storage", "resale value"]
    sure = [item.lower() for item in items if item is CostItem.STAFFING or item in deal.excluded]
    perhaps = [item.lower() for item in items if item in HOSTED and item not in deal.excluded]
    return [*sure, *([f"any charge for {listed(perhaps)}"] if perhaps else [])]


def of_hours(order: Order) -> Iterator[str]:
    if order.mean_devices < order.devices:
        yield (
            f"Rent follows the day in whole replicas: {order.mean_devices:,.1f} of the {order.devices:,} "
            "devices on average. Starting a replica takes minutes, which are not counted."
        )


def of_machines(
    order: Order, packaging: Packaging | None, hardware: Figure, kind: PriceKind
) -> Iterator[str]:
    size = size_of(order.fleet)
    if packaging and packaging.rack and hardware.value and kind is not PriceKind.MODELLED:
        devices = packaging.racks(order.fleet.replicas, size) * packaging.rack
        if devices > order.devices:
            amount = rough_money(
                hardware.value * devices / order.mean_devices, hardware.unit.partition("/")[0]
            )
            whole = f"in whole racks, {devices:,} devices alone cost about {amount} a month at this price"
            yield f"{NEEDS_A_RACK} {whole}."
    node = order.machines.devices or (packaging.node if packaging else math.inf)
    if size > node and kind is PriceKind.QUOTE:
        yield f"A replica of {size} devices spans several nodes: have the supplier confirm their fabric."
    if order.mean_devices < order.devices:
        yield "The cost assumes that machines are given back as the load falls, and can be had again."


def too_small(order_size: int, machine: float, *, is_list: bool) -> str:
    why = "a list promises no fabric between them" if is_list else "they are not whole nodes"
    return f"Its machines have {machine:g} devices, the smallest replica takes {order_size}, and {why}."


def unclear(quote: UnclearQuote) -> SetAside:
    slug = quote.accelerator_id.partition("/")[2]
    return SetAside(
        name=f"{quote.written} from {quote.supplier}",
        reason=f"That is not the name of one part. If it is {slug}, give that as its `accelerator`.",
        price_kind=PriceKind.QUOTE,
        accelerator_id=quote.accelerator_id,
        may_be_cheaper=f"{quote.supplier} (unclear accelerator)",
    )


def taken_for(written: str, part: str) -> str:
    return f'The quote says "{written}", which is taken for the {part}: have the supplier confirm its form.'


def over_budget(devices: int, watts: float, budget: float) -> str:
    return (
        f"Its machines come to {devices:,} devices, which take {watts / 1000:,.2f} kW: "
        f"over the budget of {budget:,g} kW."
    )


def stale(choice: Choice) -> str:
    total = choice.cost_per_month
    amount = "" if total.value is None else f" It would cost about {cost(total)} a month: ask for it again."
    return f"Its price is of {choice.price_date}, over three months old, and newer ones are loaded.{amount}"


def unpriced(modelled: Choice, recommended: Choice, tier: RateTier) -> str:
    besides = sum(each.value or 0 for each in modelled.lines[1:])
    hourly = ((recommended.cost_per_month.value or 0) - besides) / (modelled.devices or 1) / HOURS_IN_A_MONTH
    rate = modelled.price.value
    known = f" At {MODELLED[tier]}, it is ${rate:,.2f}." if rate else ""
    return (
        f"It has no real price to compare. Its {modelled.devices:,} devices would be cheaper below "
        f"{hourly:,.2f} {recommended.currency} an hour for each.{known}"
    )


def assumed(request: PlanRequest, choices: Sequence[Choice], recommendation: Choice | None) -> Iterator[str]:
    """What the costs of a plan with options assume."""
    demand, tier = request.demand, request.tier or RateTier.RETAIL
    if recommendation and recommendation.price_kind is PriceKind.MODELLED:
        yield f"Costs rest on modelled {tier.lower()} rates, which are no supplier's offer."
    rateless = (each for each in choices if each.price_kind is PriceKind.MODELLED and each.price.unavailable)
    if parts := [each.option.accelerator_name for each in rateless if each.option]:
        yield f"No {tier.lower()} rate is known for {listed(parts)}, which may be cheaper."
    if not (shares := demand.hourly_load):
        if demand.average_load is None:
            yield ALWAYS_AT_THE_PEAK
        return
    if max(shares) < _NEARLY_THE_PEAK:
        yield f"No hour is above {max(shares):.0%} of the peak, so rent by the hour never pays for the peak."
    if demand.mean_load > fmean(shares) / _NEARLY_THE_PEAK:
        yield f"The average load is above the {fmean(shares):.0%} that the hours allow: check both."


def not_compared(choices: Sequence[Choice], set_aside: Sequence[SetAside], best: Choice | None) -> str | None:
    blank = (each for each in choices if each.option and each.cost_per_month.value is None)
    names = [
        f"{each.supplier if each.price_kind is PriceKind.QUOTE else 'listed rents'} (no total yet)"
        for each in blank
        if each.price_kind is not PriceKind.MODELLED
    ]
    least = (best and best.cost_per_month.value) or 0
    names += [
        f"{each.supplier} (if its quote `includes` your costs of a site)"
        for each in choices
        if each is not best and (each.total_if_hosted or least) < least
    ]
    unpriced = [each for each in set_aside if each.may_be_cheaper and each.price_kind is PriceKind.MODELLED]
    names += [each.may_be_cheaper for each in set_aside if each.may_be_cheaper and each not in unpriced]
    groups = [_first_of(list(dict.fromkeys(names)))] if names else []
    groups += [f"{_first_of([each.name for each in unpriced])}, with no real price"] if unpriced else []
    return f"Not compared, and perhaps cheaper: {'; '.join(groups)}." if groups else None


def _first_of(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"])


def paid_by_token(found: ByToken, lowest: Choice, beside: Sequence[float | None] = ()) -> str:
    median = f", and {cost(found.median)} at the median of {found.count:,} prices" if found.count > 1 else ""
    which = f" ({lowest.variant})" if lowest.variant else ""
    which += f", by a stale list of {lowest.price_date}" if lowest.stale else ""
    which += ", which is listed as ended" if lowest.ended else ""
    return f"about {cost(found.lowest, beside)} a month at {lowest.supplier}{which}{median}"


def by_token(found: ByToken, lowest: Choice, hosted: Choice | None) -> str:
    if why := found.lowest.unavailable:
        lacking = "It needs an exchange rate from USD." if lowest.missing else why.message
        return f"Paying by the token has no total yet. {lacking}"
    median = found.count > 1
    caution = ", and the lowest price is often of an unstated precision" if median else ""
    paid = f"By the token, this load costs {paid_by_token(found, lowest)}. That promises no speed{caution}."
    if hosted is None:
        return paid
    evens = {"the lowest price" if median else "that price": found.hosting_wins_above}
    evens |= {"the median": found.hosting_wins_above_median} if median else {}
    wins = [f"above {tokens(each.value)} against {name}" for name, each in evens.items() if each.value]
    if not wins:
        return f"{paid} This fleet is dearer even when it is full."
    never = ", and never against the lowest" if len(wins) < len(evens) else ""
    own = tokens(found.million_tokens_per_month.value or 0)
    where = " and ".join(wins)
    return f"{paid} You generate {own} tokens a month. Kept at its size, this fleet wins {where}{never}."


def risks_of_price(choice: Choice, tier: RateTier) -> Iterator[str]:
    if choice.price_kind is PriceKind.MODELLED:
        yield f"The cost rests on {MODELLED[tier]}. Get a quote before you sign."
    if choice.stale:
        yield f"The price is of {choice.price_date}, over three months old, and may no longer be offered."
    yield from choice.risks
    if choice.price_kind is PriceKind.LIST:
        yield "A list is no offer: have the supplier confirm the price, and that it has the machines."
