"""Total cost: of one benchmark with one quote, or of every quoted system in a cohort."""

import datetime
from collections.abc import Sequence

from graph.analysis.costs import buyer_inputs, total_cost
from graph.analysis.costs.model import BuyerInputs, CostRanking, Economics
from graph.analysis.quotes.validity import is_for
from graph.errors import NotFoundError
from graph.model.selection import BenchmarkFilter
from graph.model.vocabulary import PowerScope
from service.features.estimates.use_case import assumptions
from service.reads import quotes, runs
from service.reads.dataloaders import Dataloaders


async def economics(
    loaders: Dataloaders, benchmark: str, quote: str, inputs: BuyerInputs, day: datetime.date | None = None
) -> Economics:
    """The quote's age is judged on `day`, or else today."""
    inputs = buyer_inputs.checked(inputs)
    (run,) = await runs.require_runs(loaders, [benchmark])
    (offer,) = await quotes.require_quotes(loaders, [quote])
    return total_cost.economics(run, offer, inputs, day or quotes.today(), await assumptions(loaders))


async def cost_ranking(
    loaders: Dataloaders,
    cohort_id: str,
    inputs: BuyerInputs,
    *,
    quote_ids: Sequence[str] | None = None,
    day: datetime.date | None = None,
    scope: PowerScope = PowerScope.NODE,
) -> CostRanking:
    """Pairs each member with each quote that prices it."""
    inputs = buyer_inputs.checked(inputs)
    cohort = await loaders.cohort.load(cohort_id if "/" in cohort_id else f"cohorts/{cohort_id}")
    if cohort is None:
        raise NotFoundError(f"No cohort has the id {cohort_id[:300]!r}.")
    if quote_ids is None:
        quotes.refuse_readers(loaders)
        offered = await quotes.all_quotes(loaders)
    else:
        offered = list({each.id: each for each in await quotes.require_quotes(loaders, quote_ids)}.values())
    standings = await loaders.standings(BenchmarkFilter()).load(cohort.id)
    members = await loaders.benchmark.load_many(each.id for each in standings)
    pairs = [(each.id, quote) for each in members if each for quote in offered if is_for(quote, each)]
    found = await runs.require_runs(loaders, [benchmark_id for benchmark_id, _ in pairs])
    offers = [(run, quote) for run, (_, quote) in zip(found, pairs, strict=True)]
    return total_cost.rank(cohort, offers, inputs, day or quotes.today(), scope, await assumptions(loaders))
