"""The list of benchmarks, and one benchmark with its evidence."""

from graph.model.selection import BenchmarkFilter
from graph.rules.agentic import AGENTIC
from service.explorer import charts, forms
from service.explorer.documents import DERIVED_FIELDS
from service.explorer.filters import DEVICES, OF_COHORTS
from service.explorer.visit import View, Visit
from service.features.records.neighbourhood import picture
from service.sheets import Data, of_figures, of_runs

_HEADLINE = ("result", "outputTokensPerSecond", "power", *DERIVED_FIELDS)
_FELT_BY_USERS = ("interactivity_median", "ttft_median")
_FELT_BY_AGENTS = ("interactivity_p90", "ttft_p90", "cached_share")
# By the query's alias: what sets each apart from the others of its key.
_ESTIMATES = {
    "allInEnergy": ", from all-in power",
    "boardEnergy": ", from board power",
    "tokensPerSecondPerMegawatt": "",
    "hyperscalerCost": ", at a hyperscaler's rate",
    "retailCost": ", at a retail rate",
}


async def benchmarks(visit: Visit) -> View:
    own = ("model", "accelerator", "engine", "submitter", "dataset", *DEVICES, "has_power", "doubted")
    wanted = visit.form(*forms.fields(BenchmarkFilter, *OF_COHORTS, *own, "include_secondary"))
    runs = await visit.runs(wanted)
    await visit.ask("benchmark_choices")
    return View("benchmarks", {"benchmarks": runs}, of_runs(runs["nodes"]))


async def benchmark(visit: Visit) -> View:
    data = await visit.ask("benchmark", id=visit.own_id())
    found = visit.found(data, "benchmark")
    keys = _FELT_BY_AGENTS if found["traffic"] == AGENTIC else _FELT_BY_USERS
    felt = [each for each in found["measurements"] if each["key"] in keys]
    figures = _distinct([*(found[name] for name in _HEADLINE), *felt])
    shown = {each["key"] for each in figures}
    measurements = [each for each in found["measurements"] if each["key"] not in shown]
    estimates = [found[alias] | {"name": found[alias]["name"] + how} for alias, how in _ESTIMATES.items()]
    context = {
        "benchmark": found,
        "figures": [each for each in figures if _is_main(each, figures)],
        "measurements": [*(each for each in figures if not _is_main(each, figures)), *measurements],
        "estimates": estimates,
        "chart": charts.power_trace(found["powerTrace"]),
        "picture": data["record"] and picture(_with_cohorts(data["record"], found)),
    }
    return View("benchmark", context, of_figures(found, (*figures, *estimates, *measurements)))


def _is_main(figure: Data, figures: list[Data]) -> bool:
    """The result and energy lead even where they are absent, since that is an answer too."""
    return figure is figures[0] or figure["key"] == "joules_per_token" or figure["value"] is not None


def _with_cohorts(record: Data, found: Data) -> Data:
    """A second account shows the cohorts of the first, and has no edge to them."""
    own = found["cohorts"] if found["primary"] else []
    edges = [{"relation": "IN_COHORT", "target": each["id"], "name": each["name"]} for each in own]
    return record | {"links": record["links"] + edges}


def _distinct(figures: list[Data]) -> list[Data]:
    """The result is often the token rate itself."""
    by_key: dict[str, Data] = {}
    for figure in figures:
        by_key.setdefault(figure["key"], figure)
    return list(by_key.values())
