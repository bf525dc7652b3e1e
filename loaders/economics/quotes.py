"""One quote, from an object or a row."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from graph.analysis.costs.buyer_inputs import currency_code
from graph.analysis.quotes.model import PriceBasis, PricedUnit, Quote, RentalPeriod
from graph.analysis.quotes.validity import cost_item
from graph.model.figures import Citation
from graph.model.ids import MAX_ID_LENGTH, Kind, digest, kind_of, qualify, slug
from graph.model.statements import Link, Relation, Statement, cites, properties_of
from graph.model.vocabulary import Precedence, ProvenanceKind
from loaders.batch import Batch
from loaders.cells import Cells
from loaders.economics import fields

T = TypeVar("T")

# Each field, under every name that it may have.
_FIELDS = {
    "id": (),
    "type": (),
    "name": (),
    "supplier": ("vendor",),
    "date": ("quote_date",),
    "expires": ("expiry", "valid_until"),
    "currency": (),
    "price": (),
    "price_basis": ("basis",),
    "price_per": ("per",),
    "period": (),
    "includes": ("inclusions",),
    "excludes": ("exclusions",),
    "lead_time_weeks": (),
    "support": (),
    "support_years": (),
    "accelerator": (),
    "devices": ("device_count",),
    "nodes": (),
    "benchmark": ("benchmarks",),
    "system": ("systems",),
    "notes": (),
}
SUPPLIER_FIELDS = ("supplier", *_FIELDS["supplier"])
_KNOWN = [name for field, others in _FIELDS.items() for name in (field, *others)]

_SEPARATOR = re.compile(r"[;,|\n]")
# An id may hold a comma.
_ID_SEPARATOR = re.compile(r"[;|\n]")
_DAY_WITH_POINTS = re.compile(r"\d\d?\. ?\d\d?\.")


def read_quote(cells: Cells, batch: Batch) -> None:
    quote = _quote(cells, batch)
    targets = filter(None, (quote.accelerator_id, *quote.benchmark_ids, *quote.system_ids))
    properties = {name: value for name, value in properties_of(quote).items() if value is not None}
    statement = Statement(
        id=properties.pop("id"),
        precedence=Precedence.RECORD,
        updated=quote.date,
        properties=properties,
        links=[
            cites(Citation(quote.source_id, quote.locator), ProvenanceKind.RECORD),
            *(Link(Relation.QUOTES, target) for target in targets),
        ],
        extra=fields.unknown_fields(cells, _KNOWN, batch),
        raw=dict(cells.raw),
    )
    batch.add(statement, cells.file, quote.locator)
    if not (quote.accelerator_id or quote.benchmark_ids or quote.system_ids):
        message = "names no benchmark, system or accelerator, so no ranking or shortlist will find it"
        batch.warn(cells.file, quote.locator, message)


def _price_ambiguity(cells: Cells, price: float, period: RentalPeriod | None) -> str | None:
    """Much of Europe writes 312,500 as 312.500, and only an hourly rate is priced in thousandths."""
    given, day = (fields.raw_field(cells, _spelling(cells, name)) for name in ("price", "date"))
    if not 1 <= price < 1000 or isinstance(given, int) or cells.is_stored_number("price"):
        return None
    if period is RentalPeriod.HOUR and not _DAY_WITH_POINTS.match(str(day).strip()):
        return None
    written = f"{price:.3f}"
    # A number of JSON or YAML has lost its last zeros, which its file still has.
    text = given if isinstance(given, str) else cells.file.text()
    if float(written) != price or not re.search(rf"(?<![\d.]){re.escape(written)}(?!\.?\d)", text):
        return None
    whole = written.replace(".", "")
    ways = f"write {whole} if it has a thousands separator, or {written}0 if it means {price:g}"
    return f"'{written}' is ambiguous; {ways}"


def _quote(cells: Cells, batch: Batch) -> Quote:
    field = partial(_spelling, cells)
    supplier = cells.text(field("supplier"), required=True)
    date, expires = cells.date(field("date"), required=True), cells.date(field("expires"))
    currency = cells.parsed("currency", currency_code, required=True)
    price = cells.number("price", required=True, positive=True)
    basis = cells.term(field("price_basis"), PriceBasis, required=True)
    per = cells.term(field("price_per"), PricedUnit, required=True)
    period = cells.term("period", RentalPeriod, required=basis is PriceBasis.RENTAL)
    includes, excludes = (_items(cells, field(name), _SEPARATOR, str) for name in ("includes", "excludes"))
    covered = tuple(dict.fromkeys(filter(None, map(cost_item, includes))))
    if period and basis is PriceBasis.PURCHASE:
        cells.fault("period", "a purchase has no period; leave it blank, or make the basis rental")
    if price and (cause := _price_ambiguity(cells, price, period)):
        cells.fault("price", cause)
    if date and expires and expires < date:
        cells.fault(field("expires"), f"{expires} is before the quote's date, {date}")
    if both := [text for text in excludes if cost_item(text) in covered]:
        cells.fault(field("excludes"), f"{both[0]} is also among the inclusions")

    given_id = cells.parsed("id", partial(fields.own_id, Kind.QUOTE))
    name, notes, support, accelerator = map(cells.text, ("name", "notes", "support", "accelerator"))
    lead_time, support_years = cells.number("lead_time_weeks"), cells.number("support_years")
    devices, nodes = (cells.count(field(each), positive=True) for each in ("devices", "nodes"))
    benchmarks = _items(cells, field("benchmark"), _ID_SEPARATOR, partial(_reference, Kind.BENCHMARK))
    systems = _items(cells, field("system"), _ID_SEPARATOR, partial(_reference, Kind.SYSTEM))
    cells.check()
    assert supplier and date and currency and price and basis and per

    accelerator_id = fields.accelerator_id(accelerator, batch) if accelerator else None
    offer = (
        supplier,
        name,
        currency,
        price,
        basis,
        per,
        period,
        accelerator_id,
        devices,
        benchmarks,
        systems,
    )
    return Quote(
        id=given_id or f"quotes/{slug(f'{supplier[:60]} {date}')}-{digest(*offer, length=6)}",
        name=name or f"{supplier}, {date}",
        notes=notes,
        supplier=supplier,
        date=date,
        expires=expires,
        currency=currency,
        price=price,
        price_basis=basis,
        price_per=per,
        period=period,
        includes=includes,
        excludes=excludes,
        covered=covered,
        lead_time_weeks=lead_time,
        support=support,
        support_years=support_years,
        accelerator_id=accelerator_id,
        device_count=devices,
        nodes=nodes,
        benchmark_ids=benchmarks,
        system_ids=systems,
        source_id=batch.source(cells.file),
        locator=cells.place or None,
    )


def _spelling(cells: Cells, field: str) -> str:
    present = [name for name in (field, *_FIELDS[field]) if fields.raw_field(cells, name) not in (None, "")]
    if len(present) > 1:
        cells.fault(present[1], f"is another name for {present[0]}; give only one")
    return present[0] if present else field


def _items(cells: Cells, field: str, separator: re.Pattern[str], parse: Callable[[str], T]) -> tuple[T, ...]:
    """A list, or text that separates its items."""
    given = fields.raw_field(cells, field)
    texts = given if isinstance(given, list) else separator.split(cells.text(field) or "")
    try:
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("must be a list of text")
        return tuple(dict.fromkeys(parse(text.strip()) for text in texts if text.strip()))
    except ValueError as error:
        cells.fault(field, str(error))
        return ()


def _reference(kind: Kind, text: str) -> str:
    target = qualify(kind, text)
    if kind_of(target) is not kind or "#" in target or len(target) > MAX_ID_LENGTH:
        raise ValueError(f'"{text[:60]}" is not the id of a {kind.lower()}')
    return target
