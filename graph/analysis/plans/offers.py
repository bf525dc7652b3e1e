"""The buyer's quotes for one accelerator, and when buying beats renting."""

import math
from collections.abc import Iterator, Sequence
from operator import truediv

from graph.analysis.costs.model import Economics
from graph.analysis.estimates.charges import product
from graph.analysis.estimates.ranges import estimated, refused
from graph.analysis.plans import orders
from graph.analysis.plans.amounts import rough_money
from graph.analysis.plans.choice_model import Choice, ChoiceKind, PriceKind, SetAside
from graph.analysis.plans.choice_wording import BY_THE_HOUR
from graph.analysis.plans.model import Offer, Plan, PlanEvidence
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import QuoteState
from graph.model.figures import Figure
from graph.model.vocabulary import UnavailableCode

PER_MONTH = "total cost a year / 12"
BREAK_EVEN = "(cost of owning - what a renter pays besides rent) / rent for every hour"
HOLDING = (QuoteState.LIVE, QuoteState.STALE)

_KEY = "break_even_utilisation"
_ABOVE = "Above this share of hours in use, buying is cheaper. Rent is paid only for those hours."


def offer(choice: Choice, economics: Economics, nodes: int | None, rentals: Sequence[Choice]) -> Offer:
    """`rentals` are of the same accelerator, and each has a total."""
    monthly = product(economics.per_year).monthly.worded(PER_MONTH)
    return Offer(
        economics=economics,
        nodes=nodes,
        device_count=choice.devices or 0,
        cost_per_month=monthly.figure("quoted_cost_per_month", choice.cost_per_month.unit),
        break_even=_break_even(choice, rentals),
    )


def in_order(offers: Sequence[Offer]) -> list[Offer]:
    """Cheapest first, among those that hold."""
    return sorted(
        offers,
        key=lambda each: (
            each.economics.quote_state not in HOLDING,
            each.cost_per_month.value or math.inf,
            each.economics.quote.id,
        ),
    )


def without_a_fleet(evidence: PlanEvidence, plan: Plan) -> Iterator[SetAside]:
    """The buyer's prices that hold, for parts that the plan has no option of."""
    carrying = {each.accelerator_id for each in plan.options}
    refusals = {each.accelerator_id: each.reason for each in plan.excluded}
    # One that may mean an option's part is told of as such.
    unclear = {
        (each.supplier, each.written) for each in evidence.unclear_quotes if each.accelerator_id in carrying
    }
    quotes = (*evidence.quotes, *orders.stated_quotes(evidence.request.inputs, evidence.day))
    for quote in sorted(quotes, key=lambda each: each.id):
        if not (chip := quote.accelerator_id) or chip in carrying:
            continue
        name = evidence.accelerator_names.get(chip, chip.partition("/")[2])
        if validity.state(quote, evidence.day) not in HOLDING or (quote.supplier, name) in unclear:
            continue
        asked_for = not evidence.asked_for or any(chip in each for each in evidence.asked_for.values())
        no_run = "It has no run of this model to size a fleet from. A pilot on it would give one."
        yield SetAside(
            name=f"{name} from {quote.supplier}",
            reason=refusals.get(chip, no_run if asked_for else "You asked for other accelerators."),
            price_kind=PriceKind.QUOTE,
            price_id=quote.id,
            accelerator_id=chip,
        )


def _break_even(owned: Choice, rentals: Sequence[Choice]) -> Figure:
    """Buying must beat every rental. One with a commitment is paid in every hour, as a purchase is."""
    if owned.kind is not ChoiceKind.BUY:
        return _none("Only a purchase breaks even.")
    if why := owned.cost_per_month.unavailable:
        return _none(why.message, why.code)
    if not rentals:
        return _none("No rent of this accelerator has a total.", UnavailableCode.MISSING_ASSUMPTION)
    owning = owned.cost_per_month.value or 0
    committed = min((each for each in rentals if each.term != BY_THE_HOUR), key=_amount, default=None)
    if committed and _amount(committed) <= owning:
        return _none(f"Buying never wins: {_against(committed)} is paid in every hour too, and is cheaper.")
    shares = [(_share(owned, each), each) for each in rentals if each.term == BY_THE_HOUR]
    if not shares:
        assert committed
        return _none(
            f"Buying wins at any load: {_against(committed)} is paid in every hour too, and is dearer."
        )
    share, rental = max(shares, key=lambda pair: pair[0].value or 0)
    if (share.value or 0) > 1:
        return _none(f"Buying never wins: {_against(rental)} is cheaper even if it is paid in every hour.")
    return share


def _share(owned: Choice, rental: Choice) -> Figure:
    rent, *besides = rental.lines
    if paid := rental.hours_paid:
        rent = estimated("rent_in_full", "rent / share of hours paid", truediv, rent, paid, unit=rent.unit)
    return estimated(
        _KEY,
        BREAK_EVEN,
        lambda owning, renting, *others: max(owning - sum(others), 0) / renting,
        owned.cost_per_month,
        rent,
        *besides,
        caveats=[f"Against {_against(rental)}.", _ABOVE],
        unit="ratio",
    )


def _against(rental: Choice) -> str:
    cost = f"about {rough_money(_amount(rental), rental.currency)} a month"
    if rental.price_kind is PriceKind.MODELLED:
        return f"a modelled three-year rent that nobody offers ({cost})"
    return f"renting from {rental.supplier} ({cost})"


def _amount(choice: Choice) -> float:
    return choice.cost_per_month.value or 0


def _none(reason: str, code: UnavailableCode = UnavailableCode.NOT_COMPARABLE) -> Figure:
    return refused(_KEY, BREAK_EVEN, code, reason, unit="ratio")
