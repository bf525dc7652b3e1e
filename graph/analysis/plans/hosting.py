"""What an order costs a month, draws and emits, at a quote, a listed rent or a modelled rate."""

import datetime
import math
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from graph.analysis.costs import buyer_inputs, cost_lines, total_cost
from graph.analysis.costs.deals import Deal
from graph.analysis.costs.model import BuyerInputs, Economics
from graph.analysis.estimates import estimates
from graph.analysis.estimates.charges import Expression, product
from graph.analysis.estimates.model import RateTier
from graph.analysis.estimates.ranges import estimated
from graph.analysis.plans import choice_wording, fleet_figures, orders
from graph.analysis.plans.choice_model import Choice, ChoiceKind, Footprint, PriceKind
from graph.analysis.plans.fleet_figures import FleetFigures
from graph.analysis.plans.model import Packaging
from graph.analysis.plans.needs import Need
from graph.analysis.plans.orders import HOSTED, Order
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import CostItem, PricedUnit, Quote, QuoteState, RentalPeriod
from graph.model import quantities
from graph.model.benchmarks import Run
from graph.model.figures import Figure, computed, missing
from graph.model.prices import Rent
from graph.model.vocabulary import Basis, PowerScope, UnavailableCode
from graph.rules import derivations

PAID_DEVICES = "whole machines that hold the replicas"
HOURS_PAID = "mean over the day's hours of the devices rented / devices at the peak"
OUTLAY = "all that is paid once"
CARBON = "kWh a year * gramsCo2PerKwh / 1e6"

_TO_REPORT = "Report this boundary: it is the whole facility's, with hosts, network and cooling."
_BOARDS_ONLY = (
    "The accelerators alone, as measured at the run's load, in every hour that they run. "
    "It is part of the facility's energy, and is not the figure to report."
)
_NOT_IN_RENT = ("storage", "network traffic", "taxes")
# What to give for a blank figure that is itself no input.
_TO_GIVE = {"power": "assumedPower", "allInPower": "statedWatts", "exchangeRate": "exchangeRates"}
_TO_GIVE |= {"boardPower": "assumedPower", "nodes": "amountsPer"}


class Hosting:
    """One order. What does not rest on the price is worked out once, for all suppliers."""

    def __init__(
        self, order: Order, fleet: FleetFigures, part: str, packaging: Packaging | None, inputs: BuyerInputs
    ) -> None:
        self.order, self.fleet, self.part, self._packaging = order, fleet, part, packaging
        self._inputs = replace(inputs, utilisation=(fleet.load.value or 1,))
        self._unit = f"{inputs.currency}/month"
        self.devices = computed("paid_devices", order.devices, PAID_DEVICES, fleet.billed, unit="devices")
        self._million_tokens = fleet_figures.million_tokens(fleet.peak, fleet.load)
        self.hours_paid = None
        if order.mean_devices < order.devices:
            share = order.mean_devices / order.devices
            self.hours_paid = computed("hours_paid", share, HOURS_PAID, self.devices, unit="ratio")

    def for_need(self, need: Need) -> "Hosting":
        order = orders.resized(self.order, need)
        return Hosting(order, self.fleet.resized(need, order.fleet), self.part, self._packaging, self._inputs)

    def month_at(self, price: Quote | Rent | RateTier) -> Figure:
        """The total alone, of the choice at this price. A tier stands for its modelled rate."""
        if isinstance(price, Quote):
            return self._total(self._lines(*self._on_quote(price)[1:3]))
        rate = price.device_price if isinstance(price, Rent) else self.fleet.hourly_rate(price)
        return self._total(self._rented(rate)[1])

    def listed(self, rent: Rent, day: datetime.date) -> Choice:
        deal, lines = self._rented(rent.device_price)
        return self._choice(
            deal,
            lines,
            self._hosted_footprint,
            self._nothing_up_front,
            price_kind=PriceKind.LIST,
            supplier=rent.supplier,
            price_id=rent.id,
            price_date=rent.date,
            stale=rent.stale_on(day),
            leaves_out=(*self._unstaffed, *(rent.leaves_out or _NOT_IN_RENT)),
            notes=(choice_wording.of_instances(rent, self.order), *rent.caveats),
        )

    def modelled(self, tier: RateTier, since: datetime.date | None) -> Choice:
        deal, lines = self._rented(self.fleet.hourly_rate(tier))
        found = self._choice(
            deal,
            lines,
            self._hosted_footprint,
            self._nothing_up_front,
            price_kind=PriceKind.MODELLED,
            supplier=None,
            price_date=since,
            leaves_out=(*self._unstaffed, *_NOT_IN_RENT),
        )
        if tier is RateTier.RETAIL:
            return replace(found, term=choice_wording.MODELLED_TERM)
        message = "A modelled cost of owning is by the hour, and does not say what is paid once."
        return replace(
            found,
            kind=ChoiceKind.BUY,
            name=choice_wording.name(ChoiceKind.BUY, self.order.devices, self.part, None),
            lines=[replace(lines[0], name="Cost of owning"), *self._besides],
            term="not stated",
            outlay=missing("outlay", UnavailableCode.NOT_REPORTED, message, basis=Basis.ESTIMATED),
        )

    def quoted(self, quote: Quote, day: datetime.date) -> tuple[Choice, Economics]:
        """A rental needs only its price, and a purchase every line."""
        whole, deal, costs, left = self._on_quote(quote)
        economics = total_cost.totalled(deal, costs, whole, self._inputs, day)
        capital = [each for item, each in cost_lines.paid_once(deal, self._inputs).items() if item in costs]
        unlined = [text for text in quote.excludes if not validity.cost_item(text)]
        found = self._choice(
            deal,
            self._lines(deal, costs),
            self._footprint(deal),
            self._outlay(capital),
            price_kind=PriceKind.QUOTE,
            supplier=quote.supplier,
            price_id=quote.id,
            price_date=quote.date,
            # A day of expiry binds the supplier, however old the quote.
            stale=economics.quote_state is QuoteState.STALE and not quote.expires,
            leaves_out=(*unlined, "taxes", *choice_wording.left_out(left, deal)),
            notes=(*choice_wording.of_quote(quote, self.order), *economics.warnings),
        )
        lacking = (name for cost in costs.values() for name in cost.missing)
        added = choice_wording.site_costs(deal, costs)
        risks = (*choice_wording.risks_of_quote(quote, self.order, added), *found.risks)
        found = replace(found, missing=_to_give(lacking), risks=risks, expires=quote.expires)
        if added:
            own = (cost for item, cost in costs.items() if item not in (*added, CostItem.FINANCING))
            hosted = sum(each.monthly.figure("amount", "").value or 0 for each in own)
            found = replace(found, total_if_hosted=hosted if found.cost_per_month.value else None)
        return found, replace(economics, benchmark=self.fleet.run.benchmark, quote=quote)

    def _rented(self, price: Figure) -> tuple[Deal, list[Figure]]:
        """One cloud's lines differ from another's only in the rent."""
        deal = replace(self._hosted, price=price)
        return deal, [
            self._line(deal, CostItem.HARDWARE, cost_lines.price(deal, self._inputs)),
            *self._besides,
        ]

    def _on_quote(self, quote: Quote) -> tuple[Quote, Deal, dict[CostItem, Expression], list[CostItem]]:
        """The quote as for the whole order, its yearly costs, and the blank ones that a rental leaves out."""
        whole = replace(quote, device_count=None, nodes=None, benchmark_ids=(self._run.benchmark.id,))
        deal = replace(
            Deal.of(self._run, whole), devices=self.devices, nodes=self._nodes, hours_paid=self.hours_paid
        )
        if quote.price_per is PricedUnit.SYSTEM:
            deal = replace(deal, systems=self._systems)
        costs = cost_lines.yearly_costs(deal, self._inputs, self.fleet.allowance)
        left: list[CostItem] = [
            item for item in costs if deal.period and item is not CostItem.HARDWARE and costs[item].is_blank
        ]
        return whole, deal, {item: cost for item, cost in costs.items() if item not in left}, left

    def _lines(self, deal: Deal, costs: dict[CostItem, Expression]) -> list[Figure]:
        return [self._line(deal, item, cost) for item, cost in costs.items() if not cost.is_zero]

    def _total(self, lines: list[Figure]) -> Figure:
        return total_cost.total("cost_per_month", self._unit, lines, lines)

    def _choice(
        self,
        deal: Deal,
        lines: list[Figure],
        footprint: Footprint,
        outlay: Figure,
        *,
        price_kind: PriceKind,
        supplier: str | None,
        price_id: str | None = None,
        price_date: datetime.date | None,
        stale: bool = False,
        leaves_out: tuple[str, ...],
        notes: tuple[str, ...] = (),
    ) -> Choice:
        kind = ChoiceKind.RENT if deal.period else ChoiceKind.BUY
        converts = all(each.value for each in buyer_inputs.conversion(self._inputs, deal.currency))
        return Choice(
            kind=kind,
            price_kind=price_kind,
            supplier=supplier,
            name=choice_wording.name(kind, self.order.devices, self.part, supplier),
            devices=self.order.devices,
            price_id=price_id,
            price=deal.price,
            price_date=price_date,
            stale=stale,
            term=choice_wording.term(deal.period, self._inputs),
            outlay=outlay,
            lines=lines,
            cost_per_month=self._total(lines),
            million_tokens=self._million_tokens,
            hours_paid=self.hours_paid,
            footprint=footprint,
            leaves_out=leaves_out,
            missing=() if converts else ("exchangeRates",),
            risks=tuple(choice_wording.of_machines(self.order, self._packaging, lines[0], price_kind)),
            notes=(*notes, *choice_wording.of_hours(self.order)),
        )

    def _line(self, deal: Deal, item: CostItem, yearly: Expression) -> Figure:
        name = "Rent" if deal.period and item is CostItem.HARDWARE else item.capitalize()
        return replace(yearly.monthly.figure(f"{item.lower()}_cost_per_month", self._unit), name=name)

    def _outlay(self, capital: list[Expression]) -> Figure:
        currency = self._inputs.currency
        parts = [each.figure("paid_once", currency) for each in capital]
        return estimated("outlay", OUTLAY, lambda *amounts: float(sum(amounts)), *parts, unit=currency)

    @cached_property
    def _nothing_up_front(self) -> Figure:
        return self._outlay([])

    @cached_property
    def _hosted(self) -> Deal:
        """At a cloud, with the price still to be filled in."""
        return Deal(
            run=self._run,
            devices=self.devices,
            nodes=self._nodes,
            price=self.fleet.hourly_rate(None),
            currency="USD",
            per=PricedUnit.DEVICE,
            period=RentalPeriod.HOUR,
            covered=HOSTED,
            hours_paid=self.hours_paid,
        )

    @cached_property
    def _besides(self) -> list[Figure]:
        """The buyer's own costs that bear on a cloud's rent."""
        if not self._inputs.staffing_per_year:
            return []
        costs = cost_lines.yearly_costs(self._hosted, self._inputs, self.fleet.allowance)
        return [
            self._line(self._hosted, item, cost)
            for item, cost in costs.items()
            if item is not CostItem.HARDWARE and not (cost.is_blank or cost.is_zero)
        ]

    @property
    def _unstaffed(self) -> tuple[str, ...]:
        return () if self._besides or self._inputs.staffing_per_year == (0,) else ("staffing",)

    @cached_property
    def _hosted_footprint(self) -> Footprint:
        return self._footprint(self._hosted)

    def _footprint(self, deal: Deal) -> Footprint:
        used = cost_lines.kilowatt_hours(deal, self._inputs, self.fleet.allowance)
        energy = used.figure("energy_per_year", "kWh/year", PowerScope.FACILITY)
        energy = replace(energy, caveats=(_TO_REPORT, *energy.caveats))
        grams = buyer_inputs.figure(self._inputs, "grams_co2_per_kwh")
        running = computed(
            "replicas_running", self.order.mean_replicas, "mean over the day's hours", self.fleet.replicas
        )
        measured = estimates.power_at(self.fleet.run, (PowerScope.DEVICE,), "Board energy")
        boards = cost_lines.in_every_hour(measured, running)
        return Footprint(
            power=self.fleet.power_of(self.devices),
            energy_per_year=energy,
            carbon_per_year=estimated(
                "carbon_per_year",
                CARBON,
                lambda kwh, each: kwh * each / 1e6,
                energy,
                grams,
                scope=PowerScope.FACILITY,
                unit="t CO2/year",
            ),
            board_energy_per_year=boards.worded(boards.formula, _BOARDS_ONLY).figure(
                "board_energy_per_year", "kWh/year", PowerScope.DEVICE
            ),
        )

    @cached_property
    def _nodes(self) -> Figure:
        size = self.order.machines.devices or (self._packaging and self._packaging.node)
        if not size:
            message = "No node size is known, so amounts must be for each device or for the whole system."
            return missing("nodes", UnavailableCode.NOT_REPORTED, message, basis=Basis.DECLARED, unit="nodes")
        nodes = math.ceil(round(self.order.devices / size, 6))
        return computed("nodes", nodes, "devices / devices in a node", self.devices, unit="nodes")

    @property
    def machine_count(self) -> int | None:
        return round(self._nodes.value or 0) if self.order.machines.devices else None

    @property
    def _systems(self) -> Figure:
        count = (self._nodes.value or 0) / self.order.machines.sold_together
        return computed("systems", count, "nodes / nodes in a system", self._nodes, unit="systems")

    @cached_property
    def _run(self) -> Run:
        """The fleet as one system that serves the peak."""
        fleet = self.fleet
        figures = {
            quantities.DEVICE_COUNT: replace(self.devices, key=quantities.DEVICE_COUNT),
            quantities.OUTPUT_TOKEN_RATE: replace(fleet.peak, key=quantities.OUTPUT_TOKEN_RATE),
        }
        for key in (quantities.POWER, quantities.BOARD_POWER):
            if (drawn := derivations.measurement(fleet.run, key)).value is not None:
                figures[key] = product(fleet.replicas, drawn).figure(key, None, drawn.scope)
        return Run(replace(fleet.run.benchmark, device_count=self.order.devices, nodes=None), figures)


def _to_give(names: Iterator[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_TO_GIVE.get(each, each) for each in names))
