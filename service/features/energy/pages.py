"""Measured energy against speed, for one model, kind of load and power scope."""

from collections import Counter
from math import inf

from graph.analysis.energy.model import EnergyRequest
from graph.analysis.frontiers.model import Limits
from graph.model.vocabulary import PowerScope
from service.explorer import charts, forms
from service.explorer.display import words
from service.explorer.filters import choices
from service.explorer.visit import View, Visit
from service.features.energy import sheet
from service.sheets import Data


async def energy(visit: Visit) -> View:
    wanted = visit.form(
        *forms.fields(EnergyRequest, "workload"),
        forms.Field("cohort", "Prompts and precision", blank="those with the most runs", wide=True),
        *forms.fields(EnergyRequest, "scope"),
        forms.number("maxTpotMs", "Longest TPOT, ms", "such as 50"),
        *forms.fields(Limits, "p99"),
        *forms.fields(EnergyRequest, "accelerator"),
    )
    data = await visit.ask("energy_choices", workload=wanted.get("workload"), named=wanted.get("workload"))
    visit.offer("workload", choices({"value": each["cohort"]["workload"]} for each in data["all"]))
    visit.offer("cohort", choices(each["cohort"] for each in data["matching"]))
    cohort = _cohort(visit, data["matching"])
    own = [each for each in data["matching"] if each["cohort"]["id"] == cohort]
    scopes = list(dict.fromkeys(each["scope"] for each in own))
    visit.offer("scope", {each: words(each) for each in scopes})
    if cohort is None:
        return View("energy", {"cohort": None, "suggestions": data["cohorts"]["suggestions"]})
    scope = wanted.get("scope") or scopes[0]
    visit.offer("accelerator", choices(each["accelerator"] for each in own if each["scope"] == scope))
    limit, p99, part = wanted.get("maxTpotMs"), "p99" in wanted, wanted.get("accelerator")
    request = EnergyRequest(cohort=cohort, scope=PowerScope(scope), accelerator=(part,) if part else None)
    table = await visit.sheet(sheet.of, request, limit, p99)
    if visit.wants_csv:
        return View("energy", {}, table)
    data = await visit.ask("energy", cohort=cohort, scope=scope, maxTpotMs=limit, p99=p99, accelerator=part)
    frontiers = [each | {"name": charts.energy_name(each)} for each in data["energyFrontiers"]]
    frontiers.sort(
        key=lambda each: each["leastEnergy"]["joulesPerToken"]["value"] if each["leastEnergy"] else inf
    )
    context = {
        "cohort": data["cohort"],
        "frontiers": frontiers,
        "scope": scope,
        "scopes": scopes,
        "limit": limit,
        "p99": p99,
        "chart": charts.energy(frontiers),
    }
    return View("energy", context, table)


def _cohort(visit: Visit, frontiers: list[Data]) -> str | None:
    """The one asked for, or else that with the most runs."""
    runs: Counter[str] = Counter()
    for each in frontiers:
        runs[each["cohort"]["id"]] += each["runCount"]
    if visit.text("cohort") in runs:
        return visit.text("cohort")
    # The form still sends the cohort of the model that was chosen before.
    visit.given.pop("cohort", None)
    return max(runs, key=lambda each: (runs[each], each), default=None)
