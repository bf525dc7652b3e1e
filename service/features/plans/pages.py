"""From a demand to the options that carry it."""

import datetime

import msgspec

from graph.analysis.costs import buyer_inputs
from graph.analysis.costs.model import BuyerInputs
from graph.analysis.estimates.model import RateTier
from graph.analysis.frontiers.model import FrontierRequest
from graph.analysis.plans import amounts, choice_wording, demands
from graph.analysis.plans.choice_model import CostByVolume
from graph.analysis.plans.demand_model import Demand, PlanRequest
from graph.model.inputs import api_name, as_label, declared_in, naming
from service.explorer import forms
from service.explorer.display import words
from service.explorer.filters import choices
from service.explorer.glossary import spelt_out
from service.explorer.visit import View, Visit
from service.features.costs import form
from service.features.plans import charts, sheet
from service.sheets import Data

# Before the name of each field of the question, on a page that has fields of its own.
CARRIED = "plan."
_MAIN = (
    "workload",
    "output_tokens_per_second",
    "requests_per_second",
    "concurrent_agents",
    "input_length",
    "output_length",
    "min_interactivity",
    "max_ttft_ms",
    "average_load",
)
_SEVERAL = ("accelerator", "precision", "hourly_load")
_COSTS, _OWN_PRICE = "Your costs", "A price of your own"
# Each option's own load stands in for utilisation.
_OF_COSTS = [each.name for each in declared_in(BuyerInputs) if each.name not in ("prices", "utilisation")]


def question_fields() -> list[forms.Field]:
    """All that decides a plan."""
    others = (each.name for each in declared_in(Demand) if each.name not in _MAIN)
    return [
        *forms.fields(Demand, *_MAIN),
        *forms.folded("More limits", forms.fields(Demand, *others, several=_SEVERAL)),
        *forms.folded("More limits", forms.fields(FrontierRequest, "as_of")),
        *forms.folded("More limits", [forms.choice("tier", "Modelled rates", RateTier, "retail")]),
        *forms.folded(_OWN_PRICE, form.price_fields()),
        *forms.folded(_COSTS, form.cost_fields(*_OF_COSTS)),
    ]


def question(values: Data) -> tuple[Data, PlanRequest | None]:
    """From those fields: the query's variables, and the same as a request once a model is chosen."""
    demand = dict(values)
    given, inputs = form.taken_from(demand)
    terms = {"tier": demand.pop("tier", "RETAIL"), "asOf": demand.pop("asOf", None), "inputs": given}
    variables: Data = terms | {"demand": demand}
    if "workload" not in demand:
        return variables, None
    return variables, PlanRequest(
        demand=forms.filled_in(Demand, demand),
        tier=RateTier(variables["tier"]),
        as_of=msgspec.convert(variables["asOf"], datetime.date | None),
        inputs=inputs,
    )


def read_form(visit: Visit) -> tuple[Data, PlanRequest | None]:
    return question(visit.form(*question_fields()))


async def plan(visit: Visit) -> View:
    variables, request = read_form(visit)
    has_sweeps = await _offer_what_can_be_answered(visit, variables["asOf"])
    # A model's page leads here with its name alone.
    if request is None or visit.given.keys() == {"workload"}:
        return View("plan", {"plan": None, "has_sweeps": has_sweeps})
    with naming(as_label, Demand, BuyerInputs):
        demands.check(request.demand)
        if request.inputs:
            buyer_inputs.checked(request.inputs)
    context = {} if visit.wants_csv else _context(visit, (await visit.ask("plan", **variables))["plan"])
    context["power_budget"] = request.demand.max_power_kw
    return View("plan", context, await visit.sheet(sheet.of, request))


async def _offer_what_can_be_answered(visit: Visit, as_of: str | None) -> bool:
    """Models with a run that can carry a plan, and tiers with a rate. False if there is no such model."""
    loaded = await visit.ask("plan_choices", asOf=as_of)
    sound, parts = set(choices(loaded["sound"])), choices(loaded["acceleratorChoices"])
    # Of the few with only doubted runs or pilots, only a plan can tell.
    for model in sorted({each["workload"] for each in loaded["plannable"]["nodes"]} - sound):
        if (await visit.ask("plan_trial", workload=model, asOf=as_of))["plan"]["options"]:
            sound.add(model)
    sweeps = [each for each in loaded["plannable"]["nodes"] if each["workload"] in sound]
    for name in ("workload", "precision"):
        visit.offer(name, choices({"value": each[name]} for each in sweeps))
    rates = (each for each in loaded["assumptions"] if each["acceleratorId"] in parts)
    tiers = {each["tier"] for each in rates if each["figure"]["value"]}
    visit.offer("tier", {each.name: words(each.name) for each in RateTier if each.name in tiers})
    visit.offer(form.OWN + "accelerator", parts)
    return bool(sweeps)


def _context(visit: Visit, found: Data) -> Data:
    lacking: dict[str, list[Data]] = {}
    for each in found["choices"]:
        if each["missing"]:
            lacking.setdefault(choice_wording.listed(list(map(_box_of, each["missing"]))), []).append(each)
    curves = found["costByVolume"]
    return {
        "plan": found,
        "amounts": amounts,
        "by_volume": curves and charts.volume(msgspec.convert(curves, CostByVolume)),
        "carried": {CARRIED + each.name: visit.text(each.name) for each in question_fields()},
        "lacking": lacking,
        "costs_fold": _COSTS,
        "price_fold": _OWN_PRICE,
    }


def _box_of(name: str) -> str:
    labels = {api_name(each.name): as_label(each) for each in declared_in(BuyerInputs)}
    return spelt_out(choice_wording.to_give(name).replace(name, labels.get(name, name), 1))
