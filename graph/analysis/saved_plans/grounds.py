"""A plan's answer, and enough of what it rests on to tell why it moved. Both are stored: see `model.py`."""

import datetime
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.model import RateTier
from graph.analysis.frontiers.model import Sample
from graph.analysis.plans import demands, orders, sizing
from graph.analysis.plans.choice_model import Choice, PriceKind
from graph.analysis.plans.choosing import Selection
from graph.analysis.plans.demand_model import Replays
from graph.analysis.plans.model import Plan, PlanEvidence, PlanFit
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import Quote, QuoteState
from graph.analysis.saved_plans.model import Answer
from graph.model.ids import digest

AGENTIC = "agentic traffic"


class RunFacts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    chip: str
    # Equal for runs of which the later replaces the earlier.
    setup: str
    # A digest of all that sizes a fleet.
    figures: str
    rate: float | None = None
    # Of other lengths than the demand's, so that a sweep of those puts it aside.
    covers: bool = False
    # Those that bar it from this plan.
    doubts: tuple[str, ...] = ()


class PriceFacts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str | None = None
    # Such as "the quote of Acme for B200".
    name: str
    amount: float
    unit: str
    # A digest of all else that a cost takes from it.
    terms: str = ""
    # LIVE, STALE, EXPIRED or NOT_YET_ISSUED.
    state: str = "LIVE"
    date: datetime.date | None = None
    expires: datetime.date | None = None


class FleetFacts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A fleet, and what it costs at one price if it has one."""

    chip: str
    run: str
    devices: int
    # A key of `Grounds.prices`.
    price: str | None = None
    # In whole machines, as a mean over the day's hours.
    paid_devices: float | None = None
    cost: float | None = None
    energy_cost: float | None = None
    stale: bool = False


class Grounds(Struct, frozen=True, kw_only=True, omit_defaults=True):
    release: str
    # The lengths or the traces that it was planned for.
    load: str | None = None
    # By id, those that it chose among. Of the model's other valid runs it keeps only `short_id`.
    runs: dict[str, RunFacts] = {}
    other_runs: tuple[str, ...] = ()
    prices: dict[str, PriceFacts] = {}
    # By accelerator with any run of the model: its name, its smallest fleet, and its assumed power if used.
    names: dict[str, str] = {}
    fleets: dict[str, FleetFacts] = {}
    watts: dict[str, float] = {}
    # One for each quote, each supplier's list and each modelled rate that competed, and the key of the best.
    offers: dict[str, FleetFacts] = {}
    recommended: str | None = None
    chosen_chip: str | None = None


class WorkedOut(Struct, frozen=True):
    asked: str
    answer: Answer
    grounds: Grounds


@lru_cache(2**14)
def short_id(run_id: str) -> str:
    return digest(run_id, length=10)


def of(plan: Plan, evidence: PlanEvidence, release: str) -> WorkedOut:
    request, assumed = evidence.request, Assumptions(evidence.assumption_sets)
    load, _ = demands.loads_to_plan(request.demand, evidence.sweeps, evidence.samples)
    selection = Selection(evidence, load) if load else None
    runs = dict(_runs(selection)) if selection else {}
    chips = sorted({chip for each in evidence.samples for chip in each.curve.accelerator_ids})
    names = {chip: evidence.accelerator_names.get(chip, chip.partition("/")[2]) for chip in chips}
    prices = dict(_prices(evidence, assumed, names))
    keys = {each.id: key for key, each in prices.items()}
    keys |= {each.id: _stated_key(each) for each in orders.stated_quotes(request.inputs, evidence.day)}
    hosted = [(each, _offer(each, keys)) for each in plan.choices if each.option]
    uses_watts = request.demand.max_power_kw or (request.inputs and request.inputs.assumed_power == "ALL_IN")
    watts = {chip: assumed.figure(chip, None, request.as_of).value for chip in chips if uses_watts}
    best = plan.recommendation
    grounds = Grounds(
        release=release,
        load=_load(selection) if selection else None,
        runs=runs,
        other_runs=tuple(sorted(short_id(each.id) for each in evidence.samples if each.id not in runs)),
        prices=prices,
        names=names,
        fleets={
            each.accelerator_id: FleetFacts(
                chip=each.accelerator_id, run=each.benchmark.id, devices=each.billed_devices
            )
            for each in plan.options
        },
        watts={chip: value for chip, value in watts.items() if value},
        # The cheapest of one key is written last, and so stays.
        offers={_offer_key(choice, offer): offer for choice, offer in reversed(hosted)},
        recommended=_offer_key(best, _offer(best, keys)) if best else None,
        chosen_chip=plan.chosen.accelerator_id if plan.chosen else None,
    )
    return WorkedOut(plan.asked, _answer(plan), grounds)


def _answer(plan: Plan) -> Answer:
    best, option = plan.recommendation, plan.chosen
    if option is None:
        return Answer(recommendation="no fleet", summary=plan.summary)
    if best is None:
        return Answer(
            recommendation=f"{option.billed_devices:,} {option.accelerator_name}, at no known cost",
            summary=plan.summary,
            accelerator_id=option.accelerator_id,
            devices=option.billed_devices,
            run_id=option.benchmark.id,
        )
    cost = best.cost_per_month
    caveats = {
        "at a modelled rate that nobody offers": best.price_kind is PriceKind.MODELLED,
        "at a stale price": best.stale,
        "the cost rests on a doubted figure": cost.doubted,
    }
    return Answer(
        recommendation=best.name,
        summary=plan.summary,
        kind=best.kind.value,
        price_kind=best.price_kind.value,
        supplier=best.supplier,
        accelerator_id=option.accelerator_id,
        devices=best.devices,
        run_id=option.benchmark.id,
        price_id=best.price_id,
        cost_per_month=cost.value,
        cost_low=cost.low,
        cost_high=cost.high,
        currency=best.currency,
        caveats=tuple(text for text, holds in caveats.items() if holds),
    )


def _load(selection: Selection) -> str:
    if isinstance(load := selection.load, Replays):
        return f"{AGENTIC} ({load.named})" if load.named else AGENTIC
    return f"{load[0]}/{load[1]} tokens in/out"


def _runs(selection: Selection) -> Iterator[tuple[str, RunFacts]]:
    for chip, samples in selection.samples.items():
        for each in samples:
            facts = RunFacts(
                chip=chip,
                setup=short_id(_setup(each)),
                figures=_figures(each),
                rate=each.output_rate,
                covers=selection.need.fit(each) is not PlanFit.MEASURED,
                doubts=tuple(sizing.doubts(selection.need, each)),
            )
            yield each.id, facts


def _setup(run: Sample) -> str:
    curve = run.curve
    return f"{curve.cohort_id} {curve.origin} {curve.framework}" if run.line else run.configuration or run.id


def _figures(run: Sample) -> str:
    rates = run.output_rate, run.total_rate, run.interactivity, run.ttft_ms
    others = run.device_count, run.concurrency, run.overloaded, run.accuracy, run.random_arrivals
    return digest(*rates, *others, run.median_lengths, run.p95_lengths, length=8)


def _prices(
    evidence: PlanEvidence, assumed: Assumptions, names: dict[str, str]
) -> Iterator[tuple[str, PriceFacts]]:
    day, request = evidence.day, evidence.request

    def part(chip: str | None) -> str:
        return names.get(chip or "") or (chip or "").partition("/")[2]

    for quote in evidence.quotes:
        state = validity.state(quote, day)
        size = quote.accelerator_id, quote.device_count, quote.nodes
        facts = PriceFacts(
            id=quote.id,
            name=f"the quote of {quote.supplier} for {part(quote.accelerator_id)}",
            amount=quote.price,
            unit=quote.quoted_price.unit,
            terms=digest(quote.supplier, *size, *quote.covered, "less", *quote.excludes),
            # A day of expiry binds the supplier, however old the quote.
            state=(QuoteState.LIVE if state is QuoteState.STALE and quote.expires else state).value,
            date=quote.date,
            expires=quote.expires,
        )
        yield quote.id, facts
    for rent in evidence.rents:
        old = "STALE" if rent.stale_on(day) else "LIVE"
        facts = PriceFacts(
            id=rent.id,
            name=f"the listed rent of {rent.supplier} for {rent.devices:g} {part(rent.accelerator_id)}",
            amount=rent.usd_per_device_hour,
            unit="USD/device/hour",
            state="NOT_YET_ISSUED" if rent.date > day else old,
            date=rent.date,
        )
        yield f"list {rent.accelerator_id} {rent.supplier} {rent.devices:g}", facts
    tier = request.tier or RateTier.RETAIL
    for chip in names:
        if rate := assumed.figure(chip, tier, request.as_of).value:
            name = f"the modelled {tier.lower()} rate of {part(chip)}"
            yield f"modelled {chip}", PriceFacts(name=name, amount=rate, unit="USD/device/hour")


def _stated_key(quote: Quote) -> str:
    """It is part of the question, so it never changes and is not among the prices."""
    return f"stated {quote.accelerator_id} {quote.supplier} {quote.price} {quote.quoted_price.unit}"


def _offer(choice: Choice, keys: dict[str | None, str]) -> FleetFacts:
    assert choice.option
    chip, hours = choice.option.accelerator_id, choice.hours_paid
    return FleetFacts(
        chip=chip,
        run=choice.option.benchmark.id,
        devices=choice.option.billed_devices,
        price=keys[choice.price_id] if choice.price_id else f"modelled {chip}",
        paid_devices=round((choice.devices or 0) * ((hours and hours.value) or 1), 6),
        cost=choice.cost_per_month.value,
        energy_cost=next((each.value for each in choice.lines if each.key == "energy_cost_per_month"), None),
        stale=choice.stale,
    )


def _offer_key(choice: Choice, offer: FleetFacts) -> str:
    """A list competes with its cheapest size of machine, whichever that is."""
    return (
        f"list {offer.chip} {choice.supplier}" if choice.price_kind is PriceKind.LIST else offer.price or ""
    )
