"""Every price for the fleets of one load, and the choice to recommend."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from graph.analysis.costs.model import BuyerInputs, Economics
from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.model import RateTier
from graph.analysis.plans import by_token, by_volume, choice_wording, offers, orders
from graph.analysis.plans.choice_model import (
    ByToken,
    Choice,
    ChoiceKind,
    CostByVolume,
    PriceKind,
    SetAside,
    lowest_by_token,
)
from graph.analysis.plans.fleet_figures import FleetFigures
from graph.analysis.plans.hosting import Hosting
from graph.analysis.plans.model import Offer, Option, PlanEvidence, PlanFit
from graph.analysis.plans.needs import Need
from graph.analysis.plans.orders import Machines, Order
from graph.analysis.plans.sizing import Sized
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import Quote
from graph.model.prices import Rent


class Priced(NamedTuple):
    """A choice that is still to be given its option."""

    choice: Choice
    chip: str
    hosting: Hosting
    price: Quote | Rent | RateTier
    economics: Economics | None = None


class Decision(NamedTuple):
    options: list[Option]
    choices: list[Choice]
    recommendation: Choice | None
    set_aside: list[SetAside]
    by_token: ByToken | None
    cost_by_volume: CostByVolume | None = None


def cheapest_first(choice: Choice) -> tuple[float, bool, int, str]:
    total = choice.cost_per_month.value
    listed = choice.price_kind is not PriceKind.QUOTE
    return math.inf if total is None else total, listed, choice.devices or 0, choice.price_id or ""


class Market:
    def __init__(
        self,
        evidence: PlanEvidence,
        assumptions: Assumptions,
        need: Need,
        fleets: Mapping[str, Sequence[Sized]],
    ) -> None:
        """`fleets` has each accelerator's best fleet for each size of replica, the smallest fleet first."""
        self._evidence, self._assumptions, self._need, self._fleets = evidence, assumptions, need, fleets
        self._inputs = evidence.request.inputs or BuyerInputs(currency="USD")
        self._runs = {each.benchmark.id: each for each in evidence.runs}
        self.tier = evidence.request.tier or RateTier.RETAIL
        self._quotes: dict[str | None, list[Quote]] = defaultdict(list)
        self._rents: dict[str, list[Rent]] = defaultdict(list)
        for quote in (*evidence.quotes, *orders.stated_quotes(evidence.request.inputs, evidence.day)):
            self._quotes[quote.accelerator_id].append(quote)
        for rent in evidence.rents:
            self._rents[rent.accelerator_id].append(rent)
        self._taken_for_a_part = {each.counted: each.written for each in evidence.unclear_quotes}
        self._orders: dict[tuple[str, Machines], Order | None] = {}
        self._figures: dict[str, FleetFigures] = {}
        self._hostings: dict[tuple[str, Machines], Hosting] = {}

    def ordered_fleets(self) -> Iterator[tuple[str, Sized]]:
        """Those that some price would copy. It needs no runs."""
        for chip in self._fleets:
            packaging = self._evidence.packaging.get(chip)
            prices: list[Quote | Rent] = [*self._quotes[chip], *self._rents[chip]]
            for machines in dict.fromkeys(orders.machines_of(each, packaging) for each in prices):
                if machines and (order := self._order(chip, machines)):
                    yield chip, order.fleet

    def figures(self, fleet: Sized) -> FleetFigures:
        if fleet.sample.id not in self._figures:
            run = self._runs[fleet.sample.id]
            as_of = self._evidence.request.as_of
            self._figures[fleet.sample.id] = FleetFigures(self._need, fleet, run, self._assumptions, as_of)
        return self._figures[fleet.sample.id]

    def decide(
        self, options: Sequence[Option], option_of: Callable[[str, Sized], Option], *, with_tokens: bool
    ) -> Decision:
        """A real price leads a modelled one, and a current price a stale one, however much cheaper."""
        names = {each.accelerator_id: each.accelerator_name for each in options}
        # A lower bound has its offers, and is never a choice.
        sound = [each.accelerator_id for each in options if each.fit is not PlanFit.LOWER_BOUND]
        found = [
            each for chip, name in names.items() for each in self._priced(chip, name, lists=chip in sound)
        ]
        priced = [each for each in found if isinstance(each, Priced)]
        aside = [each for each in found if isinstance(each, SetAside) and each.accelerator_id in sound]
        unclear = (each for each in self._evidence.unclear_quotes if each.accelerator_id in sound)
        aside += [choice_wording.unclear(each) for each in unclear if not each.counted]
        holding = [
            each for each in priced if not each.economics or each.economics.quote_state in offers.HOLDING
        ]
        real, old = _current([each for each in holding if each.chip in sound])
        best = next((each for each in real if each.choice.cost_per_month.value is not None), None)
        aside += [_stale(each.choice, best and best.choice, each.chip) for each in old]
        totalled = {each.chip for each in (*real, *old) if each.choice.cost_per_month.value is not None}
        modelled = [self._modelled(chip, names[chip], self.tier) for chip in sound if chip not in totalled]
        if best:
            aside += [self._unpriced(each, best.choice, names[each.chip]) for each in modelled]
        else:
            real = sorted((*real, *modelled), key=lambda each: cheapest_first(each.choice))
            best = next((each for each in real if each.choice.cost_per_month.value is not None), None)

        offered = {chip: self._offers(chip, names[chip], priced, holding) for chip in names}
        options = [replace(each, offers=offered[each.accelerator_id]) for each in options]
        copying = {each.benchmark.id: each for each in options}

        def with_option(each: Priced) -> Choice:
            fleet = each.hosting.order.fleet
            if fleet.sample.id not in copying:
                copying[fleet.sample.id] = replace(option_of(each.chip, fleet), offers=offered[each.chip])
            return replace(each.choice, option=copying[fleet.sample.id])

        hosted = list(map(with_option, real))
        recommendation = hosted[0] if best else None
        if not with_tokens:
            return Decision(options, hosted, recommendation, aside, None)
        serving = (
            best.hosting.fleet
            if best
            else next((self.figures(self._fleets[each][0]) for each in sound), None)
        )
        tokens, unfit, compared = self._by_token(serving, recommendation, self._carried(best))
        choices = sorted((*hosted, *tokens), key=cheapest_first)
        curves = self._by_volume(real, compared, lowest_by_token(tokens)) if best else None
        return Decision(options, choices, recommendation, [*aside, *unfit], compared, curves)

    def by_the_token_alone(self) -> Decision:
        choices, aside, compared = self._by_token(None, None, 0)
        return Decision([], choices, None, aside, compared)

    def _by_volume(
        self, priced: Sequence[Priced], paid: ByToken | None, lowest: Choice | None
    ) -> CostByVolume:
        cheapest: dict[ChoiceKind, by_volume.Fleet] = {}
        for choice, chip, hosting, price, _ in _with_totals(priced):
            cheapest.setdefault(
                choice.kind, by_volume.Fleet(choice, hosting, price, self._most_devices(chip))
            )
        return by_volume.of(self._need, list(cheapest.values()), paid, lowest)

    def _order(self, chip: str, machines: Machines) -> Order | None:
        if (chip, machines) not in self._orders:
            most = self._most_devices(chip)
            self._orders[chip, machines] = orders.best(self._need, machines, self._fleets[chip], most)
        return self._orders[chip, machines]

    def _most_devices(self, chip: str) -> float:
        budget, watts = self._need.demand.max_power_kw, self._watts(chip)
        return round(budget * 1000 / watts, 9) if budget and watts else math.inf

    def _watts(self, chip: str) -> float:
        return self._assumptions.figure(chip, None, self._evidence.request.as_of).value or 0

    def _hosting(self, chip: str, name: str, order: Order) -> Hosting:
        key = order.fleet.sample.id, order.machines
        if key not in self._hostings:
            packaging = self._evidence.packaging.get(chip)
            self._hostings[key] = Hosting(order, self.figures(order.fleet), name, packaging, self._inputs)
        return self._hostings[key]

    def _fitted(self, chip: str, price: Quote | Rent) -> Order | str:
        """Or why the price cannot carry the demand."""
        if not (machines := orders.machines_of(price, self._evidence.packaging.get(chip))):
            assert isinstance(price, Quote)
            return choice_wording.no_size(price)
        if not (order := self._order(chip, machines)):
            size = min(map(orders.size_of, self._fleets[chip]))
            return choice_wording.too_small(size, machines.devices or 0, is_list=isinstance(price, Rent))
        if (budget := self._need.demand.max_power_kw) and order.devices > self._most_devices(chip):
            return choice_wording.over_budget(order.devices, order.devices * self._watts(chip), budget)
        return order

    def _priced(self, chip: str, name: str, *, lists: bool) -> Iterator[Priced | SetAside]:
        day = self._evidence.day

        def aside(price: Quote | Rent, reason: str) -> SetAside:
            quoted = isinstance(price, Quote)
            sizeless = quoted and not orders.machines_of(price, self._evidence.packaging.get(chip))
            return SetAside(
                name=f"{name} from {price.supplier}",
                reason=reason,
                price_kind=PriceKind.QUOTE if quoted else PriceKind.LIST,
                price_id=price.id,
                accelerator_id=chip,
                may_be_cheaper=f"{price.supplier} (unclear size)" if sizeless else None,
            )

        for quote in sorted(self._quotes[chip], key=lambda each: each.id):
            if isinstance(order := self._fitted(chip, quote), str):
                if validity.state(quote, day) in offers.HOLDING:
                    yield aside(quote, order)
                else:
                    yield replace(aside(quote, validity.warning(quote, day) or ""), may_be_cheaper=None)
                continue
            hosting = self._hosting(chip, name, order)
            choice, economics = hosting.quoted(quote, day)
            if written := self._taken_for_a_part.get(quote.id):
                choice = replace(choice, risks=(choice_wording.taken_for(written, name), *choice.risks))
            yield Priced(choice, chip, hosting, quote, economics)
            if economics.quote_state not in offers.HOLDING:
                yield aside(quote, validity.warning(quote, day) or "")
        by_supplier: dict[tuple[str, bool, bool], list[Rent]] = defaultdict(list)
        for rent in sorted(self._rents[chip], key=lambda each: (each.supplier, -each.devices, each.id)):
            by_supplier[rent.supplier, rent.date > day, rent.stale_on(day)].append(rent)
        for (_, later, _), rents in by_supplier.items() if lists else ():
            if later:
                yield aside(rents[0], f"Its price is of {rents[0].date}, which is after {day}.")
            elif found := self._cheapest_instance(chip, name, rents):
                yield found
            else:
                yield aside(rents[0], str(self._fitted(chip, rents[0])))

    def _cheapest_instance(self, chip: str, name: str, rents: Sequence[Rent]) -> Priced | None:
        """Of one supplier's sizes. Their rents decide, unless the buyer's own costs go by the machine."""
        fitting = [(each, order) for each in rents if isinstance(order := self._fitted(chip, each), Order)]
        fitting.sort(key=lambda pair: (pair[0].usd_per_device_hour * pair[1].mean_devices, pair[1].devices))
        found = []
        for rent, order in fitting if self._inputs.staffing_per_year else fitting[:1]:
            hosting = self._hosting(chip, name, order)
            found.append(Priced(hosting.listed(rent, self._evidence.day), chip, hosting, rent))
        return min(found, key=lambda each: cheapest_first(each.choice)[0], default=None)

    def _modelled(self, chip: str, name: str, tier: RateTier) -> Priced:
        order = orders.best(self._need, Machines(), self._fleets[chip][:1], math.inf)
        assert order
        hosting = self._hosting(chip, name, order)
        since = self._assumptions.since(chip, tier, self._evidence.request.as_of)
        return Priced(hosting.modelled(tier, since), chip, hosting, tier)

    def _unpriced(self, modelled: Priced, best: Choice, name: str) -> SetAside:
        dearer = (modelled.choice.cost_per_month.value or 0) >= (best.cost_per_month.value or 0)
        return SetAside(
            name=name,
            reason=choice_wording.unpriced(modelled.choice, best, self.tier),
            price_kind=PriceKind.MODELLED,
            accelerator_id=modelled.chip,
            may_be_cheaper=None if dearer else f"{name} (no real price)",
        )

    def _offers(
        self, chip: str, name: str, priced: Sequence[Priced], holding: Sequence[Priced]
    ) -> list[Offer]:
        quoted = [(each, each.economics) for each in priced if each.chip == chip and each.economics]
        rentals = []
        if any(each.choice.kind is ChoiceKind.BUY for each, _ in quoted):
            own = (each for each in holding if each.chip == chip and each.choice.kind is ChoiceKind.RENT)
            real = _current(_with_totals(own))[0] or _with_totals(
                [self._modelled(chip, name, RateTier.RETAIL)]
            )
            rentals = [each.choice for each in real]
        return offers.in_order(
            [offers.offer(each.choice, cost, each.hosting.machine_count, rentals) for each, cost in quoted]
        )

    def _carried(self, best: Priced | None) -> float:
        """What the replicas that are paid for can serve, as a multiple of the peak. Spares serve nothing."""
        if best is None:
            return 0
        order = best.hosting.order
        serving = order.mean_replicas - (self._need.demand.spare_replicas or 0)
        return serving / self._need.copies(order.fleet.sample)[0]

    def _by_token(
        self, fleet: FleetFigures | None, hosted: Choice | None, carried: float
    ) -> tuple[list[Choice], list[SetAside], ByToken | None]:
        if not self._evidence.token_prices:
            return [], [], None
        day, volume = self._evidence.day, by_token.volume(self._need, fleet)
        choices, aside = [], []
        for price in sorted(self._evidence.token_prices, key=lambda each: each.id):
            if unfit := by_token.unfit(price, self._need.demand, volume, day):
                aside.append(unfit)
            else:
                choices.append(by_token.choice(price, volume, self._inputs, day))
        if any(not each.stale for each in choices):
            aside += [_stale(each, None, None) for each in choices if each.stale]
            choices = [each for each in choices if not each.stale]
        choices.sort(key=cheapest_first)
        return choices, aside, by_token.compared(choices, volume, hosted, carried) if choices else None


def _with_totals(priced: Iterable[Priced]) -> list[Priced]:
    return [each for each in priced if each.choice.cost_per_month.value is not None]


def _current(priced: Sequence[Priced]) -> tuple[list[Priced], list[Priced]]:
    """Cheapest first: those that compete, and the stale ones that a current total puts aside."""
    ordered = sorted(priced, key=lambda each: cheapest_first(each.choice))
    current = [each for each in ordered if not each.choice.stale]
    if not _with_totals(current):
        return ordered, []
    return current, [each for each in ordered if each.choice.stale]


def _stale(choice: Choice, best: Choice | None, chip: str | None) -> SetAside:
    cheaper = best and (choice.cost_per_month.value or 0) < (best.cost_per_month.value or 0)
    return SetAside(
        name=choice.name,
        reason=choice_wording.stale(choice),
        price_kind=choice.price_kind,
        price_id=choice.price_id,
        accelerator_id=chip,
        may_be_cheaper=f"{choice.supplier} (stale)" if cheaper else None,
    )
