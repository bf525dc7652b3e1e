"""Finds listed prices by the names that people use."""

from collections.abc import Sequence

from graph.model.ids import Kind
from graph.model.prices import PriceFilter, PriceTerms, Rent, TokenPrice
from graph.model.selection import MAX_PAGE_SIZE, Paging, Position
from graph.store.reads import prices
from loaders.names.resolver import Resolver
from service.reads.dataloaders import Dataloaders


def price_filter(
    known: Resolver,
    accelerator: Sequence[str] | None = None,
    model: Sequence[str] | None = None,
    supplier: Sequence[str] | None = None,
    terms: PriceTerms | None = None,
) -> PriceFilter:
    workloads = (key for text in model or () for key in known.workloads(text) or ())
    return PriceFilter(
        accelerator_ids=known.ids(Kind.ACCELERATOR, accelerator),
        workloads=None if model is None else tuple(workloads),
        suppliers=None if supplier is None else tuple(supplier),
        terms=terms,
    )


async def all_prices(loaders: Dataloaders, wanted: PriceFilter) -> list[Rent | TokenPrice]:
    found: list[Rent | TokenPrice] = []
    while True:
        paging = Paging(first=MAX_PAGE_SIZE, after=Position(found[-1].id) if found else None)
        page = await loaders.loader(prices.pages, wanted, paging, None).load("")
        found += page.items
        if not page.has_more:
            return found
