"""A total cost line by line, and a cohort's quoted systems by their totals."""

import datetime

from graph.analysis.costs.model import BuyerInputs, CostLine, CostPlace, Economics
from graph.model.figures import Figure
from graph.model.inputs import as_flag, renamed
from graph.model.vocabulary import PowerScope
from service.features.costs import use_case
from service.reads.dataloaders import Dataloaders
from service.sheets import Data, Sheet, reason


async def of_lines(
    loaders: Dataloaders, benchmark: str, quote: str, inputs: BuyerInputs, day: datetime.date | None
) -> Sheet:
    cost = await use_case.economics(loaders, benchmark, quote, inputs, day)
    lines: list[tuple[str, CostLine | Economics, bool | None]] = [
        *((line.item.lower(), line, line.included) for line in cost.lines),
        ("total", cost, None),
    ]
    rows = [
        {"line": name, f"estimated {cost.currency}/year": each.per_year.value}
        | _ranged(each.per_million_tokens, cost.currency)
        | {"in the quote": included, "missing": ", ".join(each.missing)}
        for name, each, included in lines
    ]
    blank = [f"The total is blank. {why}"] if (why := reason(cost.per_million_tokens)) else []
    caveats = [text for _, each, _ in lines for text in each.per_million_tokens.caveats]
    return Sheet(rows, list(rows[0]), notes=map(_with_flags, (*blank, *cost.warnings, *caveats)))


async def of_ranking(
    loaders: Dataloaders, cohort: str, inputs: BuyerInputs, day: datetime.date | None, scope: PowerScope
) -> Sheet:
    ranking = await use_case.cost_ranking(loaders, cohort, inputs, day=day, scope=scope)
    notes = [*ranking.warnings] if ranking.places else ["No loaded quote prices a system of this ranking."]
    for cost in (place.economics for place in ranking.places):
        notes += [text if cost.quote.id in text else f"{cost.quote.id}: {text}" for text in cost.warnings]
    columns = ["rank", *_per_token(inputs.currency), "overlaps", "quote", "state", "benchmark"]
    rows = (_row(place, inputs.currency) for place in ranking.places)
    return Sheet(rows, [*columns, "unranked because"], notes=notes)


def _row(place: CostPlace, currency: str) -> Data:
    cost, why = place.economics, place.unranked_because
    return (
        {"rank": place.rank, "overlaps": place.overlaps, "benchmark": cost.benchmark.id}
        | {"quote": cost.quote.id, "state": cost.quote_state}
        | {"unranked because": why and _with_flags(why), "unranked_because": why}
        | _ranged(cost.per_million_tokens, currency)
        | {"per_million_tokens": cost.per_million_tokens, "per_year": cost.per_year}
        | {f"{line.item.lower()}_per_year": line.per_year for line in cost.lines}
    )


def _per_token(currency: str) -> list[str]:
    return [f"estimated {currency}/Mtok output", "low", "high"]


def _ranged(figure: Figure, currency: str) -> Data:
    return dict(zip(_per_token(currency), (figure.value, figure.low, figure.high), strict=True))


def _with_flags(text: str) -> str:
    return renamed(text, as_flag, BuyerInputs)
