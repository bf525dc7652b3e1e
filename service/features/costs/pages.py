"""The quoted systems of one cohort, by total cost."""

import datetime

from graph.analysis.costs.model import OF_PLANS, BuyerInputs
from graph.model.inputs import declared_in
from graph.model.vocabulary import PowerScope
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.costs import sheet
from service.features.costs.form import cost_fields
from service.sheets import Data

_MAIN = ("currency", "utilisation", "term_years", "tariff_per_kwh", "pue", "assumed_power")
_OTHERS = [each.name for each in declared_in(BuyerInputs) if each.name not in (*_MAIN, *OF_PLANS)]
# Each may bring all the runs of a system, and a query's cost is bounded.
_QUOTES_AT_ONCE = 10


async def cost(visit: Visit) -> View:
    inputs = visit.form(
        forms.Field("cohort", "Ranking", blank="the one with the most quotes", wide=True),
        *cost_fields(*_MAIN, *_OTHERS),
        forms.day("asOf", "Quotes live on"),
    )
    quotes = (await visit.ask_all("quoted", "quotes", first=_QUOTES_AT_ONCE))["quotes"]["nodes"]
    priced = [cohort for quote in quotes for run in _runs_of(quote) for cohort in run["cohorts"]]
    visit.offer("cohort", {each["id"]: each["name"] for each in priced})
    if not quotes or not (priced or "cohort" in inputs):
        return View("cost", {"ranking": None, "has_quotes": bool(quotes)})
    cohort, as_of = (
        inputs.pop("cohort", None) or max(priced, key=priced.count)["id"],
        inputs.pop("asOf", None),
    )
    inputs["currency"] = visit.given["currency"] = inputs.get("currency", quotes[0]["currency"]).upper()
    given, day = forms.filled_in(BuyerInputs, inputs), as_of and datetime.date.fromisoformat(as_of)
    table = await visit.sheet(sheet.of_ranking, cohort, given, day, PowerScope.NODE)
    data = {} if visit.wants_csv else await visit.ask("cost", cohort=cohort, inputs=inputs, asOf=as_of)
    return View("cost", {"ranking": data.get("costRanking")}, table)


def _runs_of(quote: Data) -> list[Data]:
    return [
        *quote["benchmarks"],
        *(run for system in quote["systems"] for run in system["benchmarks"]["nodes"]),
    ]
