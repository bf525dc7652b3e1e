"""What would be ordered at one price: whole machines that hold whole replicas. It reads only samples."""

import datetime
import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.plans import sizing
from graph.analysis.plans.model import Packaging
from graph.analysis.plans.needs import Need
from graph.analysis.plans.sizing import Sized
from graph.analysis.quotes.model import CostItem, PriceBasis, PricedUnit, Quote, RentalPeriod
from graph.model.ids import digest
from graph.model.prices import Rent

# What a cloud's rent pays for besides the machines.
HOSTED = (CostItem.NETWORK, CostItem.INSTALLATION, CostItem.SUPPORT, CostItem.ENERGY, CostItem.COLOCATION)


class Machines(NamedTuple):
    """What a price sells."""

    # In one machine. None where any count can be had.
    devices: float | None = None
    sold_together: int = 1
    # Whether one replica may span several.
    joined: bool = False
    by_the_hour: bool = False

    def holds(self, size: int) -> bool:
        return self.devices is None or self.joined or size <= self.devices

    def paid_for(self, replicas: int, size: int) -> int:
        """Devices, in whole machines."""
        if self.devices is None:
            return replicas * size
        if size <= self.devices:
            machines = math.ceil(replicas / (self.devices // size))
        else:
            machines = replicas * math.ceil(size / self.devices)
        return round(math.ceil(machines / self.sold_together) * self.sold_together * self.devices)

    def room(self, replicas: int, size: int) -> int:
        """The most replicas that fit in the machines for so many."""
        if self.devices is None:
            return replicas
        machines = round(self.paid_for(replicas, size) / self.devices)
        if size <= self.devices:
            return machines * int(self.devices // size)
        return machines // math.ceil(size / self.devices)


class Order(NamedTuple):
    fleet: Sized
    machines: Machines
    devices: int
    # Over a day's hours. They are those of the peak, unless rent follows the load.
    mean_devices: float
    mean_replicas: float


def size_of(fleet: Sized) -> int:
    return fleet.billed // fleet.replicas


def machines_of(price: Quote | Rent, packaging: Packaging | None) -> Machines | None:
    """None if neither the quote nor the catalogue says how many devices its price is for."""
    if isinstance(price, Rent):
        return Machines(price.devices, by_the_hour=True)
    hourly, node = price.period is RentalPeriod.HOUR, packaging.node if packaging else None
    whole, nodes = price.price_per is PricedUnit.SYSTEM, price.nodes or _usual_nodes(price, packaging)
    devices: float | None = node
    if price.device_count:
        devices = price.device_count / (nodes or 1)
        # Its price may be for all those devices, or for each of several nodes.
        if price.price_per is PricedUnit.NODE and not nodes and devices > (node or math.inf):
            return None
    elif price.price_per is PricedUnit.DEVICE and (price.price_basis is PriceBasis.RENTAL or not node):
        return Machines(by_the_hour=hourly)
    if not devices or (whole and not (price.device_count or price.nodes)):
        return None
    return Machines(devices, (nodes or 1) if whole else 1, devices >= (node or 0), hourly)


def _usual_nodes(quote: Quote, packaging: Packaging | None) -> int | None:
    """A quote's devices are its total. Of a rack's parts, a supplier may call a tray or the rack a node."""
    if not (quote.device_count and packaging) or packaging.rack or quote.price_per is PricedUnit.DEVICE:
        return None
    nodes, rest = divmod(quote.device_count, packaging.node)
    return None if rest else nodes


def best(need: Need, machines: Machines, fleets: Sequence[Sized], most_devices: float) -> Order | None:
    """The fewest device-hours within the power budget, or else the fewest devices. None if no replica fits.

    It is the same whatever the price, and the first of `fleets` wins a tie.
    """
    found = (_order(need, machines, each) for each in fleets if machines.holds(size_of(each)))
    return min(found, key=lambda each: (max(each.devices - most_devices, 0), each.mean_devices), default=None)


def resized(order: Order, need: Need) -> Order:
    """The same run in the same machines, for another need."""
    fleet = order.fleet
    replicas = sizing.replicas_for(need.demand, need.copies(fleet.sample)[0])
    devices = fleet.devices // fleet.replicas * replicas
    grown = fleet._replace(replicas=replicas, devices=devices, billed=size_of(fleet) * replicas)
    return _order(need, order.machines, grown)


def stated_quotes(inputs: BuyerInputs | None, day: datetime.date) -> Iterator[Quote]:
    """The prices that the buyer types, as quotes of the day. They have no file to cite."""
    for each in inputs.prices if inputs else ():
        assert inputs
        rented, supplier = each.price_basis is PriceBasis.RENTAL, each.supplier or "your supplier"
        yield Quote(
            id=f"quotes/stated-{digest(repr(each), length=6)}",
            name=f"{supplier}, as stated",
            supplier=supplier,
            date=day,
            currency=each.currency or inputs.currency,
            price=each.price,
            price_basis=each.price_basis,
            price_per=each.price_per,
            period=(each.period or RentalPeriod.HOUR) if rented else None,
            covered=HOSTED if rented else (),
            accelerator_id=each.accelerator,
            device_count=each.devices,
            nodes=1 if each.devices else None,
            source_id="",
        )


def _order(need: Need, machines: Machines, fleet: Sized) -> Order:
    size, shares, replicas = size_of(fleet), need.demand.hourly_load, [fleet.replicas]
    if shares and machines.by_the_hour:
        copies = need.copies(fleet.sample)[0]
        replicas = [sizing.replicas_for(need.demand, copies * share) for share in shares]
    mean_devices = fmean(machines.paid_for(each, size) for each in replicas)
    return Order(fleet, machines, machines.paid_for(fleet.replicas, size), mean_devices, fmean(replicas))
