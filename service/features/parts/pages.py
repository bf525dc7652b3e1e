"""The list of accelerators, and one with its results."""

from graph.model.selection import BenchmarkFilter
from service.explorer import charts, forms
from service.explorer.visit import View, Visit
from service.sheets import Data, Sheet, of_figures, of_runs

_SPECIFICATIONS = ("memory", "memoryBandwidth", "tdp", "scaleUpBandwidth")


async def accelerators(visit: Visit) -> View:
    listed = (await visit.ask("accelerators"))["accelerators"]
    visit.note_if_cut(listed, "This list")
    nodes = listed["nodes"]
    nodes.sort(key=lambda each: -each["benchmarks"]["totalCount"])
    rows = (each | {"benchmarks": each["benchmarks"]["totalCount"]} for each in nodes)
    return View("accelerators", {"accelerators": nodes}, Sheet(rows))


async def accelerator(visit: Visit) -> View:
    wanted = visit.form(*forms.fields(BenchmarkFilter, "workload", "release", "has_power"))
    visit.carried = ("sort", "sweep")
    data = await visit.ask("accelerator", id=visit.own_id(), shown=not visit.wants_csv)
    found = visit.found(data, "accelerator")
    runs = await visit.runs(wanted | {"accelerator": found["id"]})
    figures = [*(found[name] for name in _SPECIFICATIONS), *map(_peak, found["flops"])]
    context = {"accelerator": found, "figures": figures, "benchmarks": runs}
    context |= await _frontier(visit, found["id"], data.get("frontiers", []))
    results = wanted or visit.text("table") == "results"
    return View("accelerator", context, of_runs(runs["nodes"]) if results else of_figures(found, figures))


async def _frontier(visit: Visit, accelerator_id: str, frontiers: list[Data]) -> Data:
    """The accelerator's sweeps, and a chart of the one asked for, or else the largest."""
    sweeps = {each["cohort"]["id"]: each["cohort"] for each in frontiers if each["cohort"]}
    if not sweeps:
        return {"sweeps": []}
    sweep = sweeps.get(visit.text("sweep")) or max(sweeps.values(), key=lambda each: each["size"])
    drawn = await visit.ask("accelerator_frontier", id=accelerator_id, cohort=sweep["id"])
    return {"sweeps": list(sweeps.values()), "sweep": sweep, "chart": charts.frontiers(drawn["frontiers"])}


def _peak(rate: Data) -> Data:
    figure: Data = rate["figure"]
    density = {True: "dense", False: "with sparsity", None: "sparsity not stated"}[rate["dense"]]
    return figure | {"name": f"{figure['name']}, {density}"}
