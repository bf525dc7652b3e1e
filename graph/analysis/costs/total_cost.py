"""Cost per million generated tokens of a quoted system, and the order of several by that cost."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from graph.analysis.costs import buyer_inputs, cost_lines
from graph.analysis.costs.deals import Deal
from graph.analysis.costs.model import AssumedPower, BuyerInputs, CostLine, CostPlace, CostRanking, Economics
from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.charges import Expression, per_million_tokens
from graph.analysis.estimates.estimates import Deployment, assumed_for
from graph.analysis.estimates.ranges import bounds, estimated, refused
from graph.analysis.quotes import validity
from graph.analysis.quotes.model import CostItem, PriceBasis, PricedUnit, Quote, QuoteState
from graph.model.benchmarks import Run
from graph.model.cohorts import Cohort
from graph.model.figures import DOUBTED, Figure
from graph.model.vocabulary import Availability, PowerScope
from graph.rules import derivations, ranking

SUM_OF_LINES = "sum of the lines"
LINE_PER_MILLION_TOKENS = "perYear / millionTokensPerYear"

_BENCHMARK_RATE = "It assumes that the system serves at the benchmark's rate, which is no service level."


_NO_ASSUMPTIONS = Assumptions(())


def economics(
    run: Run,
    quote: Quote,
    inputs: BuyerInputs,
    day: datetime.date,
    assumptions: Assumptions = _NO_ASSUMPTIONS,
) -> Economics:
    """`inputs` must have passed `buyer_inputs.checked`. The quote's age is judged on `day`."""
    deal, allowance = Deal.of(run, quote), assumed_for(Deployment.of(run), None, assumptions, day)
    return totalled(deal, cost_lines.yearly_costs(deal, inputs, allowance), quote, inputs, day)


def totalled(
    deal: Deal, costs: Mapping[CostItem, Expression], quote: Quote, inputs: BuyerInputs, day: datetime.date
) -> Economics:
    run, yearly_unit, token_unit = deal.run, f"{inputs.currency}/year", f"{inputs.currency}/Mtok"
    tokens = cost_lines.million_tokens_per_year(run, inputs)
    lines, yearly_inputs, token_inputs = [], list[Figure](), list[Figure]()
    for item, yearly in costs.items():
        per_token = yearly if yearly.is_zero else per_million_tokens(yearly, tokens)
        yearly_inputs += yearly.inputs
        token_inputs += per_token.inputs
        line = CostLine(
            item=item,
            included=deal.includes(item),
            per_year=yearly.figure(f"{item.lower()}_cost_per_year", yearly_unit),
            per_million_tokens=per_token.figure(f"{item.lower()}_cost_per_million_tokens", token_unit),
            missing=per_token.missing,
            assumed_power=cost_lines.assumed_power(deal, inputs) if item is CostItem.ENERGY else None,
        )
        lines.append(line)
    warnings = tuple(_warnings(run, quote, inputs, day))
    per_year = total("total_cost_per_year", yearly_unit, [each.per_year for each in lines], yearly_inputs)
    of_tokens = total(
        "total_cost_per_million_tokens", token_unit, [each.per_million_tokens for each in lines], token_inputs
    )
    return Economics(
        benchmark=run.benchmark,
        quote=quote,
        quote_state=validity.state(quote, day),
        currency=inputs.currency,
        million_tokens_per_year=tokens.figure("million_tokens_per_year", "Mtok/year"),
        lines=lines,
        per_year=per_year.with_caveats(*warnings),
        per_million_tokens=of_tokens.with_caveats(_BENCHMARK_RATE, *warnings),
        missing=tuple(dict.fromkeys(name for line in lines for name in line.missing)),
        warnings=warnings,
    )


def rank(
    cohort: Cohort,
    offers: Iterable[tuple[Run, Quote]],
    inputs: BuyerInputs,
    day: datetime.date,
    scope: PowerScope,
    assumptions: Assumptions = _NO_ASSUMPTIONS,
) -> CostRanking:
    """Cheapest first, every offer on the same inputs. Those without a rank follow by id."""
    ordered = sorted(offers, key=lambda offer: (offer[0].benchmark.id, offer[1].id))
    costs = [economics(run, quote, inputs, day, assumptions) for run, quote in ordered]
    obstacles = [_obstacle(cohort, run, cost, scope) for (run, _), cost in zip(ordered, costs, strict=True)]
    footing = next(
        (
            cost.assumed_power
            for cost, bar in zip(costs, obstacles, strict=True)
            if cost.assumed_power and not bar
        ),
        None,
    )
    obstacles = [bar or _other_footing(cost, footing) for cost, bar in zip(costs, obstacles, strict=True)]
    ranked = sorted(
        (place for place, bar in enumerate(obstacles) if not bar),
        key=lambda place: costs[place].per_million_tokens.value or 0,
    )
    totals = [costs[place].per_million_tokens.value for place in ranked]

    @cache
    def corners(place: int) -> list[tuple[float, float]]:
        run, quote = ordered[place]
        return _at_corners(run, quote, inputs, assumed_for(Deployment.of(run), None, assumptions, day))

    def may_swap(one: int, other: int) -> bool:
        (low, high), (other_low, other_high) = (
            bounds(costs[each].per_million_tokens) for each in (one, other)
        )
        if one == other or not (low < other_high and other_low < high):
            return False
        pairs = list(zip(corners(one), corners(other), strict=True))
        return any(own[0] < its[1] for own, its in pairs) and any(its[0] < own[1] for own, its in pairs)

    places = [
        CostPlace(
            economics=costs[place],
            rank=totals.index(amount) + 1,
            overlaps=any(may_swap(place, other) for other in ranked),
        )
        for place, amount in zip(ranked, totals, strict=True)
    ]
    places += [
        CostPlace(economics=cost, unranked_because=bar)
        for cost, bar in zip(costs, obstacles, strict=True)
        if bar
    ]
    return CostRanking(cohort, places, tuple(_ranking_warnings([costs[each] for each in ranked], inputs)))


def total(key: str, unit: str, lines: Sequence[Figure], inputs: Sequence[Figure]) -> Figure:
    """An input moves every line that it enters the same way, so the lines' ends add up to the total's."""
    if reasons := [each.unavailable for each in inputs if each.unavailable]:
        return refused(key, SUM_OF_LINES, reasons[0].code, *(each.message for each in reasons), unit=unit)
    return estimated(key, SUM_OF_LINES, lambda *values: sum(values), *lines, unit=unit)


def _warnings(run: Run, quote: Quote, inputs: BuyerInputs, day: datetime.date) -> Iterator[str]:
    benchmark = run.benchmark
    if age := validity.warning(quote, day):
        yield age
    yield from (DOUBTED + each.message for each in benchmark.doubts)
    if not validity.names(quote, benchmark) and not validity.misfits(quote, benchmark):
        yield f"{quote.id} names neither this benchmark nor its system: check that it offers the same one."
    if quote.price_basis is PriceBasis.PURCHASE and quote.price_per is PricedUnit.DEVICE:
        yield f"{quote.id} is priced by the device: check that the price covers the hosts."
    if others := [text for text in quote.excludes if not validity.cost_item(text)]:
        yield f"The quote excludes {', '.join(others)}, for which the total has no line."
    if others := [text for text in quote.includes if not validity.cost_item(text)]:
        yield f"The quote includes {', '.join(others)}, for which no line was waived."
    term = inputs.term_years[-1] if inputs.term_years else 0
    if quote.support_years is not None and quote.support_years < term:
        yield f"The quote's support lasts {quote.support_years:g} of the term's {term:g} years."
    if benchmark.valid is False:
        yield "The harness marked this run invalid."
    if benchmark.availability in (Availability.PREVIEW, Availability.RDI):
        yield f"The benchmark's system was {benchmark.availability}, not on sale, when it was submitted."


def _obstacle(cohort: Cohort, run: Run, cost: Economics, scope: PowerScope) -> str | None:
    if cohort.id not in run.benchmark.cohort_ids:
        return "The run did other work than this ranking holds."
    if not cohort.rankable:
        return "These runs have no ranks: they are of the open division, or differ in load."
    if reason := ranking.why_unranked(run.benchmark):
        return reason
    if cost.quote_state in (QuoteState.EXPIRED, QuoteState.NOT_YET_ISSUED):
        return cost.warnings[0]
    if cost.per_million_tokens.unavailable:
        return cost.per_million_tokens.unavailable.message
    measured = derivations.power(run).scope
    if CostItem.ENERGY not in cost.quote.covered and not cost.assumed_power and measured is not scope:
        return f"Power was measured at {measured} scope, and this ranking holds {scope}."
    return None


def _other_footing(cost: Economics, footing: AssumedPower | None) -> str | None:
    if cost.assumed_power is footing or CostItem.ENERGY in cost.quote.covered:
        return None
    return f"Its energy rests on measured power, and this ranking on the assumption {footing}."


def _at_corners(run: Run, quote: Quote, inputs: BuyerInputs, allowance: Figure) -> list[tuple[float, float]]:
    """The least and greatest total, with each of the buyer's ranges at each of its ends in turn."""
    tokens = cost_lines.million_tokens_per_year(run, inputs)
    yearly = cost_lines.yearly_costs(Deal.of(run, quote), inputs, allowance).values()
    figures = {each.key: each for line in (tokens, *yearly) for each in line.inputs}
    shared = {
        name: {amount[0], amount[-1]} for name in buyer_inputs.AMOUNTS if (amount := getattr(inputs, name))
    }
    # The system's own ranges, such as its overhead, all raise the total.
    ends = [{key: bounds(each)[end] for key, each in figures.items()} for end in (0, 1)]
    found = []
    for corner in product(*map(sorted, shared.values())):
        cases = (each | dict(zip(shared, corner, strict=True)) for each in ends)
        low, high = (sum(line.compute(each) for line in yearly) / tokens.compute(each) for each in cases)
        found.append((low, high))
    return found


def _ranking_warnings(ranked: Sequence[Economics], inputs: BuyerInputs) -> Iterator[str]:
    sizes = {each.benchmark.device_count for each in ranked}
    if len(sizes) > 1 and inputs.amounts_per is PricedUnit.SYSTEM:
        yield (
            "The systems differ in size but bear the same network, installation, colocation and staffing "
            "amounts, which favours the larger. Give them per device or per node to scale them."
        )
