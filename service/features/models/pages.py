"""The list of models, and one with all that is known of it."""

from graph.model.selection import BenchmarkFilter
from graph.model.vocabulary import SWEEPING, SWEPT_BY_LENGTH
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.sheets import Data, Sheet, of_runs

_FILTERS = ("accelerator", "origin", "release", "division", "scenario", "has_power")
# A list gives them for one token, and buyers read them for a million.
_RATES = {"promptPrice": "prompt", "cachedPrice": "cached", "outputPrice": "output"}
_PRICE_COLUMNS = ("id", "supplier", "listedAs", "variant", "precision", "listedBy", "date", "stale")


async def models(visit: Visit) -> View:
    data = await visit.ask("models")
    nodes = [each | {"benchmarks": each["benchmarks"]["totalCount"]} for each in data["models"]["nodes"]]
    nodes.sort(key=lambda each: -each["benchmarks"])
    context = {
        "models": nodes,
        "total": data["models"]["totalCount"],
        "unlinked": data["benchmarks"]["totalCount"] - sum(each["benchmarks"] for each in nodes),
    }
    return View("models", context, Sheet(nodes, ("id", "name")))


async def model(visit: Visit) -> View:
    wanted = visit.form(*forms.fields(BenchmarkFilter, *_FILTERS))
    found = visit.found(await visit.ask("model", id=visit.own_id()), "model")
    prices = sorted(map(_by_the_million, found["prices"]["nodes"]), key=lambda each: each["output"]["value"])
    if visit.wants_csv and visit.text("table") == "prices":
        return View("model", {}, Sheet(prices, _PRICE_COLUMNS))
    own, filed = {"model": found["id"]}, {"workload": found["workload"] or []}
    runs = await visit.runs(wanted | own)
    data = await visit.ask(
        "model_runs",
        own=own,
        filed=filed,
        both=own | filed,
        powered=filed | {"hasPower": True, "origin": SWEEPING},
        open=own | {"division": "OPEN"},
    )
    origins = {each["value"] for each in data["filedOrigins"]}
    context = data | {
        "model": found,
        "prices": prices,
        "benchmarks": runs,
        "is_swept": not origins.isdisjoint(SWEPT_BY_LENGTH),
        "filed_by": origins,
        "elsewhere": [
            each for each in data["openWorkloads"] if each["value"] not in (None, found["workload"])
        ],
        "strangers": sum(each["count"] for each in data["filedOrigins"]) - data["both"]["totalCount"],
    }
    return View("model", context, of_runs(runs["nodes"]))


def _by_the_million(price: Data) -> Data:
    rates = {
        name: rate and rate | {"value": round(rate["value"] * 1e6, 9), "unit": "USD/Mtok"}
        for field, name in _RATES.items()
        for rate in [price[field]]
    }
    return {name: value for name, value in price.items() if name not in _RATES} | rates
