"""The home page."""

from service.explorer import charts
from service.explorer.visit import View, Visit
from service.sheets import Sheet


async def home(visit: Visit) -> View:
    data = await visit.ask("home")
    sweep = max(data["sweeps"]["nodes"], key=lambda each: each["size"], default=None)
    drawn = (await visit.ask("home_chart", cohort=sweep["id"]))["frontiers"] if sweep else []
    chart = charts.frontiers(drawn, best_only=True)
    if not chart and (ranked := (await visit.ask("ranked_cohorts"))["cohorts"]["nodes"]):
        sweep = max(ranked, key=lambda each: each["size"])
        chart = charts.ranking(
            (await visit.ask("home_ranking", id=sweep["id"]))["cohort"]["members"]["nodes"]
        )
    counted = (each | {"benchmarks": each["benchmarks"]["totalCount"]} for each in data["models"]["nodes"])
    models = sorted((each for each in counted if each["benchmarks"]), key=lambda each: -each["benchmarks"])
    context = {
        "models": models,
        "drawn": sweep,
        "chart": chart,
        "loaded_at": max(filter(None, (each["loadedAt"] for each in data["datasets"])), default=None),
    }
    context |= await visit.ask("moved_plans")
    return View("home", data | context, Sheet(models, ("workload", "benchmarks")))
