"""A buyer's pilot against the buyer's thresholds and plan."""

from dataclasses import replace

from msgspec import structs

from graph.analysis.acceptance.model import AcceptanceRequest, Thresholds
from graph.errors import BadRequestError
from graph.model.inputs import Scale, declared_in
from graph.model.selection import Bound
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.acceptance import sheet
from service.features.plans import pages as plans

_THRESHOLDS = [each.name for each in declared_in(Thresholds) if each.name != "quality"]


async def acceptance(visit: Visit) -> View:
    # A plan's limits have the names of some thresholds, and a statistic of their own.
    of_plan = [
        replace(each, name=plans.CARRIED + each.name, fold="The plan to hold it to")
        for each in plans.question_fields()
    ]
    wanted = visit.form(
        forms.Field("pilot", "Pilot", blank="choose", wide=True),
        *forms.fields(Thresholds, *_THRESHOLDS),
        forms.Field("score", "Accuracy test", blank="such as gsm8k"),
        forms.number("minScore", "Least score", scale=Scale.SCORE),
        *of_plan,
    )
    runs = (await visit.ask_all("pilots", "benchmarks"))["benchmarks"]["nodes"]
    visit.offer("pilot", {name: name for run in runs for name in run["datasets"]})
    planned = {
        each.name.removeprefix(plans.CARRIED): wanted.pop(each.name)
        for each in of_plan
        if each.name in wanted
    }
    variables, plan = plans.question(planned)
    if variables["demand"] and plan is None:
        raise BadRequestError("Name the plan's model, or clear its other fields.")
    pilot, score, least = (wanted.pop(name, None) for name in ("pilot", "score", "minScore"))
    thresholds = forms.filled_in(Thresholds, wanted)
    if score or least is not None:
        wanted["quality"] = [{"key": score or "accuracy", "min": least}]
        thresholds = structs.replace(thresholds, quality=(Bound(**wanted["quality"][0]),))
    if not (pilot and (plan or wanted.keys() - {"statistic", "powerScope"})):
        return View("acceptance", {"results": None, "has_pilots": bool(runs), "has_plan": bool(plan)})
    table = await visit.sheet(sheet.of, AcceptanceRequest(pilot, thresholds, plan))
    if visit.wants_csv:
        return View("acceptance", {}, table)
    found = await visit.ask("acceptance", pilot=pilot, thresholds=wanted, **(variables if plan else {}))
    return View("acceptance", {"results": found["pilotAcceptances"]}, table)
