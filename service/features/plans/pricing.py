"""The quotes, listed prices and typed prices that a plan chooses among."""

import asyncio
import datetime
import re

from msgspec.structs import replace

from graph.analysis.costs.model import StatedPrice
from graph.analysis.plans import offers
from graph.analysis.plans.choice_model import UnclearQuote
from graph.analysis.plans.model import PlanEvidence
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import Quote
from graph.errors import BadRequestError
from graph.model.ids import Kind
from service.reads import names, prices, quotes
from service.reads.dataloaders import Dataloaders

# As in the lists of rents: the other form of this chip is sold as "H200 NVL".
_PLAIN_H200, _H200_SXM = re.compile(r"(nvidia.)?h200", re.IGNORECASE), "accelerators/nvidia-h200-sxm"
# The "H200" of "8x H200 141GB".
_CHIP_WORD = re.compile(r"(?<![a-z])(?!x)[a-z]{1,2}\d{2,}[a-z]?", re.IGNORECASE)


async def meant_by(loaders: Dataloaders, text: str) -> tuple[str, ...]:
    parts = await loaders.node(Kind.ACCELERATOR).load_many(names.ids_of(Kind.ACCELERATOR, [text]) or ())
    if not any(parts):
        raise BadRequestError(
            f'No loaded accelerator is called "{text[:100]}".{names.guess(Kind.ACCELERATOR, text)}'
        )
    return tuple(each.id for each in parts if each)


async def with_prices(loaders: Dataloaders, found: PlanEvidence) -> PlanEvidence:
    request = found.request
    chips = {chip for each in found.samples for chip in each.curve.accelerator_ids}
    spellings = [each.workload for each in found.sweeps[:1]] or names.workloads(request.demand.workload) or ()
    quoted, rents, by_spelling = await asyncio.gather(
        quotes.all_quotes(loaders),
        prices.rents_of(loaders, chips),
        asyncio.gather(*(prices.token_prices_of(loaders, each) for each in dict.fromkeys(spellings))),
    )
    if inputs := request.inputs:
        stated = [await _with_its_id(loaders, each, chips) for each in inputs.prices]
        request = replace(request, inputs=replace(inputs, prices=tuple(dict.fromkeys(stated))))
    quoted, unclear = await _placed(loaders, quoted, chips, found.day)
    return replace(
        found,
        request=request,
        quotes=[each for each in quoted if each.accelerator_id],
        unclear_quotes=unclear,
        rents=rents,
        token_prices=next(filter(None, by_spelling), []),
    )


async def _with_its_id(loaders: Dataloaders, price: StatedPrice, measured: set[str]) -> StatedPrice:
    """Of the parts that a name may mean, it is for the one with runs of the model."""
    if price.accelerator in measured:
        return price
    meant = sorted(set(await meant_by(loaders, price.accelerator)))
    if len(parts := [each for each in meant if each in measured] or meant[:1]) > 1:
        raise BadRequestError(
            f'A price is for one accelerator, and "{price.accelerator}" may be {" or ".join(parts)}.'
        )
    return replace(price, accelerator=parts[0])


async def _placed(
    loaders: Dataloaders, quoted: list[Quote], measured: set[str], day: datetime.date
) -> tuple[list[Quote], list[UnclearQuote]]:
    """A quote may name its part as people do, such as "B200". It counts if that can mean only one."""
    others = sorted({each.accelerator_id for each in quoted if each.accelerator_id} - measured)
    parts = await loaders.node(Kind.ACCELERATOR).load_many(others)
    # A name in lower case, such as "b200", is loaded as the id of a record that is still to come.
    written = {
        chip: part.name if part else chip.partition("/")[2]
        for chip, part in zip(others, parts, strict=True)
        if part is None or part.unresolved
    }
    placed, unclear = [], []
    for quote in quoted:
        name = written.get(quote.accelerator_id or "", "")
        meant = _in_the_catalogue(name)
        usual = _H200_SXM if _PLAIN_H200.fullmatch(name) and meant & measured == {_H200_SXM} else None
        chip = min(meant) if len(meant) == 1 else usual
        placed.append(replace(quote, accelerator_id=chip) if chip else quote)
        if len(meant) != 1 and validity.state(quote, day) in offers.HOLDING:
            like = {usual} if usual else meant or _in_the_catalogue(*_CHIP_WORD.findall(name))
            counted = quote.id if usual else None
            unclear += [UnclearQuote(quote.supplier, name, each, counted) for each in sorted(measured & like)]
    return placed, list(dict.fromkeys(unclear))


def _in_the_catalogue(*texts: str) -> set[str]:
    return set((names.ids_of(Kind.ACCELERATOR, texts) or ())[len(texts) :]) if any(texts) else set()
