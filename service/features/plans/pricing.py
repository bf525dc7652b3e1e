"""The quotes, listed prices and typed prices that a plan chooses among."""

import asyncio
import datetime

from msgspec.structs import replace

from graph.analysis.costs.model import StatedPrice
from graph.analysis.plans import offers, orders
from graph.analysis.plans.choice_model import UnclearQuote
from graph.analysis.plans.model import PlanEvidence
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import Quote
from graph.errors import BadRequestError
from graph.model.ids import Kind, qualify
from loaders.names.resolver import Resolver
from service.reads import names, prices, quotes
from service.reads.dataloaders import Dataloaders


async def meant_by(loaders: Dataloaders, text: str) -> tuple[str, ...]:
    known = await names.resolver(loaders)
    loaded = tuple(each for each in known.ids(Kind.ACCELERATOR, [text]) or () if each in known.loaded)
    return loaded or (known.one(Kind.ACCELERATOR, text, BadRequestError).id,)


async def with_prices(loaders: Dataloaders, found: PlanEvidence) -> PlanEvidence:
    request, known = found.request, await names.resolver(loaders)
    chips = {chip for each in found.samples for chip in each.curve.accelerator_ids}
    spellings = [each.workload for each in found.sweeps[:1]] or known.workloads(request.demand.workload) or ()
    quoted, rents, by_spelling = await asyncio.gather(
        quotes.all_quotes(loaders),
        prices.rents_of(loaders, chips),
        asyncio.gather(*(prices.token_prices_of(loaders, each) for each in dict.fromkeys(spellings))),
    )
    quoted, unclear = _placed(known, quoted, chips, found.day)
    if inputs := request.inputs:
        written = {_with_its_id(known, each, chips): each.accelerator for each in inputs.prices}
        request = replace(request, inputs=replace(inputs, prices=tuple(written)))
        unclear += [
            UnclearQuote(quote.supplier, name, price.accelerator, quote.id)
            for quote, (price, name) in zip(
                orders.stated_quotes(request.inputs, found.day), written.items(), strict=True
            )
            if _is_by_custom(known, name, price.accelerator)
        ]
    return replace(
        found,
        request=request,
        quotes=[each for each in quoted if each.accelerator_id],
        unclear_quotes=unclear,
        rents=rents,
        token_prices=next(filter(None, by_spelling), []),
    )


def _with_its_id(known: Resolver, price: StatedPrice, measured: set[str]) -> StatedPrice:
    """A typed price that is not for one part is refused, since whoever typed it can say which."""
    if price.accelerator in measured:
        return price
    part = known.meant(Kind.ACCELERATOR, price.accelerator).in_a_price(measured)
    if (
        part is None
        or part.id not in known.loaded
        or qualify(Kind.ACCELERATOR, price.accelerator) in known.loaded
    ):
        part = known.one(Kind.ACCELERATOR, price.accelerator, BadRequestError)
    return replace(price, accelerator=part.id)


def _is_by_custom(known: Resolver, name: str, chip: str) -> bool:
    usual = known.meant(Kind.ACCELERATOR, name).usual
    return bool(usual and usual.id == chip)


def _placed(
    known: Resolver, quoted: list[Quote], measured: set[str], day: datetime.date
) -> tuple[list[Quote], list[UnclearQuote]]:
    """A quote may name its part as people do, such as "b200". It counts as a typed price would."""
    placed, unclear = [], []
    for quote in quoted:
        own = known.loaded.get(quote.accelerator_id or "")
        if not quote.accelerator_id or quote.accelerator_id in measured or (own and not own.unresolved):
            placed.append(quote)
            continue
        # A name in lower case is loaded as the id of a record that is still to come.
        name = own.name if own else quote.accelerator_id.partition("/")[2]
        meant = known.meant(Kind.ACCELERATOR, name)
        part = meant.in_a_price(measured)
        if part and part.unresolved:
            part = None
        placed.append(replace(quote, accelerator_id=part.id) if part else quote)
        if not (part and meant.certain) and validity.state(quote, day) in offers.HOLDING:
            like = [part] if part else known.within(Kind.ACCELERATOR, name)
            counted = quote.id if part else None
            unclear += [
                UnclearQuote(quote.supplier, name, each.id, counted) for each in like if each.id in measured
            ]
    return placed, list(dict.fromkeys(unclear))
