"""How the best results have moved."""

from collections import Counter
from collections.abc import Iterator

from graph.analysis.trends.model import TrendRequest
from service.explorer import charts, forms
from service.explorer.display import words
from service.explorer.filters import choices
from service.explorer.visit import View, Visit
from service.sheets import Data, Sheet

_COLUMNS = ("setting", "line", "release", "date", "benchmark")
_MOST_STEPS = 200


async def trends(visit: Visit) -> View:
    wanted = visit.form(
        *forms.fields(TrendRequest, "workload"),
        forms.Field("setting", "Kind of run", blank="the one with the most steps", wide=True),
        *forms.fields(TrendRequest, "scenario", "accelerator", "device_count", "min_interactivity"),
    )
    loaded = await visit.ask("trend_choices")
    visit.offer("workload", choices([*loaded["ranked"], *loaded["daily"]]))
    if not (workload := wanted.get("workload") or next((each["value"] for each in loaded["ranked"]), None)):
        return View("trends", {"trends": [], "setting": None, "alone": 0})
    visit.given["workload"] = wanted["workload"] = workload
    setting = wanted.pop("setting", None)
    await _offer_filters(visit, wanted)
    lines = (await visit.ask("trends", **wanted, withRows=False))["trend"]
    steps: Counter[str] = Counter()
    for each in lines:
        steps[each["setting"]] += each["stepCount"] - 1
    visit.offer("setting", {each: each for each in sorted(steps)})
    if setting not in steps:
        visit.given.pop("setting", None)
        setting = max(steps, key=steps.__getitem__, default=None)
    counts = [each["stepCount"] for each in lines if each["setting"] == setting and each["stepCount"] > 1]
    last = None if visit.wants_csv else _latest_shown(counts)
    found = (await visit.ask("trends", **wanted, setting=setting, last=last))["trend"] if setting else []
    moving = [each for each in found if each["stepCount"] > 1] or found
    for each in found:
        each["name"] = _name(each)
    context = {
        "trends": moving,
        "setting": setting,
        "alone": len(found) - len(moving),
        "last": last,
        "total": sum(counts),
        "chart": charts.trends(moving),
    }
    return View("trends", context, Sheet(_rows(found), _COLUMNS))


async def _offer_filters(visit: Visit, wanted: Data) -> None:
    """Only what the model has runs of."""
    among: Data = {"origin": "MLPERF", "division": "CLOSED"}
    if "minInteractivity" in wanted:
        among = {"origin": ["INFERENCEX", "PILOT"]}
    data = await visit.ask("trend_filters", among=among | {"workload": wanted["workload"]})
    visit.offer("scenario", {each: words(each) for each in choices(data["scenarios"])})


def _latest_shown(counts: list[int]) -> int | None:
    """How many steps of each line the page has room for. None if it has for all."""
    if sum(counts) <= _MOST_STEPS:
        return None
    fitting = (
        last for last in range(_MOST_STEPS + 1) if sum(min(each, last) for each in counts) <= _MOST_STEPS
    )
    return max(2, *fitting)


def _name(trend: Data) -> str:
    size = f"{trend['deviceCount']}x " if trend["deviceCount"] else ""
    mode = None if trend["powerMode"] == "stock" else trend["powerMode"]
    return ", ".join(filter(None, (size + trend["accelerator"]["name"], mode, trend["framework"])))


def _rows(found: list[Data]) -> Iterator[Data]:
    for trend in found:
        for step in trend["steps"]:
            yield step | {
                "setting": trend["setting"],
                "line": trend["name"],
                "benchmark": step["benchmark"] and step["benchmark"]["id"],
                "changes": [
                    f"{each['name']}: {each['before']} -> {each['after']}" for each in step["changes"]
                ],
            }
