"""Reads one cloud's vms.csv. Its prices are USD for an instance's hour."""

from functools import cache, partial
from itertools import chain

from msgspec.structs import replace

from graph.model.ids import slug
from graph.model.prices import PriceTerms
from loaders.batch import Batch
from loaders.faults import Fault, InputError
from loaders.names.suppliers import CLOUDS
from loaders.price_lists import NO_PRICE, PriceList, id_start
from loaders.readers import Format
from loaders.reading.files import InputFile
from loaders.reading.grids import header_key
from loaders.reading.tables import Row, Table, table_in_parts
from loaders.reading.workbooks import is_workbook
from loaders.skypilot.clouds import cloud_of
from loaders.skypilot.hosts import FREE_HOST, HOST_NAMES, HOSTS
from loaders.skypilot.parts import part_of
from loaders.skypilot.rents import LISTED_BY, Offer, Product, rents_of

_INSTANCE, _ACCELERATOR, _COUNT = "InstanceType", "AcceleratorName", "AcceleratorCount"
_PRICES = {PriceTerms.ON_DEMAND: "Price", PriceTerms.SPOT: "SpotPrice"}
_ROWS_AT_ONCE = 20_000
# Less than any slice that a cloud sells, and more than any one machine holds.
_FEWEST_DEVICES, _MOST_DEVICES = 0.01, 10_000


def read_table(file: InputFile, batch: Batch) -> bool:
    tables = table_in_parts(file, (_INSTANCE, _ACCELERATOR), _ROWS_AT_ONCE)
    if (first := next(tables, None)) is None:
        return False
    if absent := [each for each in (_COUNT, _PRICES[PriceTerms.ON_DEMAND]) if not first.has(each)]:
        raise InputError.at(file.shown, None, f"a list of SkyPilot's needs the column {' and '.join(absent)}")
    reader = _Reader(file, batch, first)
    for table in chain([first], tables):
        reader.read(table)
    reader.finish()
    return True


class _Reader:
    def __init__(self, file: InputFile, batch: Batch, first: Table) -> None:
        self._file, self._batch, self._prices = file, batch, PriceList(file, batch, LISTED_BY)
        self._cloud = cloud_of(file, batch)
        self._part = cache(partial(part_of, cloud=self._cloud, catalogue=batch.options.catalogue))
        self._offers: list[Offer] = []
        # Accelerators that are priced apart, each with its zone; and the hosts, with their place and price.
        self._hostless: list[tuple[Offer, str]] = []
        self._hosts: dict[tuple[str, PriceTerms, str], tuple[str, float]] = {}
        text = "\n" if is_workbook(file) else file.text()
        # A publisher's list ends with a line break. Without one, the last cell may have lost digits.
        self._open_line = None if text.rstrip(" \t").endswith("\n") else f"line {text.count(chr(10)) + 1}"
        self._last_column = header_key(first.headers[-1])

    def read(self, table: Table) -> None:
        for fault in table.faults:
            hint = ", so the file seems to be cut short" if fault.place == self._open_line else ""
            self._batch.faults.append(Fault(fault.file, fault.place, fault.cause + hint))
        for row in table.rows:
            if accelerator := row.text(_ACCELERATOR):
                with self._batch.collecting():
                    self._read_accelerators(row, accelerator)
            elif (instance := row.text(_INSTANCE)) in HOST_NAMES:
                with self._batch.collecting():
                    self._read_host(row, instance)

    def finish(self) -> None:
        batch, supplier = self._batch, CLOUDS.get(self._cloud, self._cloud)
        if offers := [*self._offers, *(self._with_host(*each) for each in self._hostless)]:
            for name in dict.fromkeys(each.product.part.name for each in offers):
                batch.mention(name)
            for rent in rents_of(offers, batch.day, self._prices.source_id):
                self._prices.add(rent)
        self._prices.finish()
        batch.identity.add(slug(self._cloud))
        if self._open_line:
            batch.unpriced.add(id_start(LISTED_BY, supplier))
            cause = (
                "the last line has no end, so the list may be cut short; a price that ends it is not taken"
            )
            batch.warn(self._file, self._open_line, cause)
        if self._cloud not in CLOUDS:
            # An upload has no folder, so the advice is one that it can follow too.
            cause = f'no row names the supplier, so it is called "{supplier}"; a file CLOUD.csv names it'
            batch.warn(self._file, None, cause)

    def _read_host(self, row: Row, instance: str) -> None:
        for terms in _PRICES:
            usd = self._price(row, terms)
            if usd is not None and (usd > 0 or (usd == 0 and instance == FREE_HOST)):
                self._hosts[instance, terms, _zone(row)] = row.place, usd

    def _read_accelerators(self, row: Row, accelerator: str) -> None:
        devices, own = row.number(_COUNT), row.text(_INSTANCE)
        if devices is None or not _FEWEST_DEVICES <= devices <= _MOST_DEVICES:
            self._prices.leave_out(
                row.place, own or accelerator, "the count of accelerators is missing or wrong"
            )
            return
        instance = own or HOSTS.get((accelerator, devices), accelerator)
        if (part := self._part(accelerator, instance)) is None:
            self._prices.leave_out(
                row.place, accelerator, "the accelerator is ambiguous or not in the catalogue"
            )
            return
        prices = {terms: self._price(row, terms) for terms in _PRICES}
        for terms, usd in prices.items():
            product, region = Product(self._cloud, instance, part, devices, terms), row.text("Region") or ""
            if usd is not None and usd > 0:
                offer = Offer(product, region, usd, row.place)
                if own:
                    self._offers.append(offer)
                else:
                    self._hostless.append((offer, _zone(row)))
            # A machine may be sold on one of the terms only, and some lists write 0 for no spot price.
            elif not any(prices.values()) or (usd or 0) < 0 or (usd == 0 and terms is PriceTerms.ON_DEMAND):
                self._prices.leave_out(row.place, instance, NO_PRICE)
                self._batch.unpriced.add(product.id_in(region))
            elif terms is PriceTerms.ON_DEMAND:
                self._prices.leave_out(row.place, instance, "the price on demand is missing (spot is kept)")
                self._batch.unpriced.add(product.id_in(region))

    def _price(self, row: Row, terms: PriceTerms) -> float | None:
        may_be_cut = row.place == self._open_line and header_key(_PRICES[terms]) == self._last_column
        return None if may_be_cut else row.number(_PRICES[terms])

    def _with_host(self, offer: Offer, zone: str) -> Offer:
        product = offer.product
        if (host := self._hosts.get((product.instance, product.terms, zone))) is None:
            self._batch.unpriced.add(product.id_in(offer.region))
            return replace(offer, product=replace(product, host_included=False))
        place, usd = host
        return replace(offer, usd=round(offer.usd + usd, 9), place=f"{offer.place} and {place}", host_usd=usd)


def _zone(row: Row) -> str:
    return row.text("AvailabilityZone") or row.text("Region") or ""


FORMATS = (Format("SkyPilot rents", read_table=read_table, order=40),)
