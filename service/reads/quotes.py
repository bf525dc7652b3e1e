"""The buyer's quotes: by id, or by what they price."""

import datetime
from collections.abc import Sequence

from graph.analysis.quotes import validity
from graph.analysis.quotes.model import Quote
from graph.errors import ForbiddenError, NotFoundError
from graph.model.benchmarks import Benchmark
from graph.model.ids import Kind, qualify
from graph.store.reads import catalogues, nodes
from service.reads.dataloaders import Dataloaders


def today() -> datetime.date:
    return datetime.date.today()


def refuse_readers(loaders: Dataloaders) -> None:
    """For an answer that would say that there is no quote, where a reader only cannot see one."""
    if loaders.database.public_only:
        raise ForbiddenError("This rests on the team's quotes, which only editors see.")


async def find_quotes(loaders: Dataloaders, ids: Sequence[str]) -> list[Quote | None]:
    by_id = loaders.loader(nodes.by_id, Kind.QUOTE, Quote)
    return await by_id.load_many(qualify(Kind.QUOTE, each) for each in ids)


async def require_quotes(loaders: Dataloaders, ids: Sequence[str]) -> list[Quote]:
    refuse_readers(loaders)
    found = await find_quotes(loaders, ids)
    if unknown := [wanted for wanted, quote in zip(ids, found, strict=True) if quote is None]:
        raise NotFoundError(f"No quote has the id {' or '.join(repr(each[:300]) for each in unknown)}.")
    return [quote for quote in found if quote]


async def all_quotes(loaders: Dataloaders) -> list[Quote]:
    """Newest first, then by id."""
    found = await loaders.loader(catalogues.every, Quote).load(Kind.QUOTE)
    return sorted(found, key=lambda quote: quote.date, reverse=True)


async def quotes_for(loaders: Dataloaders, benchmarks: Sequence[Benchmark]) -> list[list[Quote]]:
    """For each benchmark, the quotes that price its system, newest first, whether live or not."""
    loaded = await all_quotes(loaders)
    return [[quote for quote in loaded if validity.is_for(quote, benchmark)] for benchmark in benchmarks]
