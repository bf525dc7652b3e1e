"""The saved plans, one of them, and the forms that write them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.estimates.model import RateTier
from graph.analysis.plans import demands
from graph.analysis.plans.demand_model import Demand, PlanRequest
from graph.analysis.saved_plans import questions
from graph.errors import BadRequestError, EvigraphError, ForbiddenError, NotFoundError
from graph.model.inputs import api_name, as_label, naming
from service.explorer import forms
from service.explorer.links import SAVED_PLANS, url
from service.explorer.rendering import failure, respond
from service.explorer.visit import View, Visit
from service.features.costs.form import OWN
from service.features.plans import pages as plans
from service.features.plans import watching
from service.features.saved_plans import sheet, use_case
from service.sheets import Data

Endpoint = Callable[[Request], Awaitable[Response]]


async def saved_plans(visit: Visit) -> View:
    if not (name := visit.text("name")):
        return View("saved_plans", await visit.ask("saved_plans"), await visit.sheet(sheet.of_all))
    if not visit.by_editor:
        raise ForbiddenError("Only editors see saved plans.")
    data = await visit.ask_paged("saved_plan", "planMoves", name=name)
    if not data["savedPlans"]:
        raise NotFoundError(f'No plan is saved as "{name[:100]}".')
    (plan,) = data["savedPlans"]
    question = plan["question"] or {}
    context = {"plan": plan, "given": questions.in_words(question), "whole": _plan_page(question)}
    return View("saved_plan", data | context, await visit.sheet(sheet.of_one, name))


def _plan_page(question: Data) -> str | None:
    """Only if its form asks this very question: it has no ranges, and room for one price of the buyer's."""
    inputs = dict(question.get("inputs") or {})
    price: Data = next(iter(inputs.pop("prices", ())), {})
    rates = [f"{each['currency']}={each['rate']}" for each in inputs.pop("exchange_rates", ())]
    terms = {name: question.get(name) for name in ("tier", "as_of")} | {"exchange_rates": rates}
    values = {api_name(name): each for name, each in (question.get("demand", {}) | inputs | terms).items()}
    values |= {OWN + api_name(name): each for name, each in price.items()}
    given = {name: _typed(each) for name, each in values.items() if each not in (None, [])}
    with suppress(EvigraphError):
        _, asked = plans.question(forms.values_of(plans.question_fields(), given))
        if asked and _deciding(asked) == _deciding(questions.as_request(question)):
            return url("/plan", **given)
    return None


def _typed(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _deciding(request: PlanRequest) -> PlanRequest:
    inputs = request.inputs or BuyerInputs(currency="USD")
    return replace(request, tier=request.tier or RateTier.RETAIL, inputs=inputs, log=None)


def _posted(act: Callable[[Request, QueryParams], Awaitable[Response]]) -> Endpoint:
    """The gate lets only editors post, and only from this site."""

    async def endpoint(request: Request) -> Response:
        try:
            return await act(request, QueryParams((await request.body()).decode(errors="replace")))
        except EvigraphError as error:
            return respond(Visit(request), failure(error))

    return endpoint


@_posted
async def save(request: Request, form: QueryParams) -> Response:
    """The address holds the question, as that of the plan's page does."""
    visit, name = Visit(request), form.get("name", "")
    _, question = plans.read_form(visit)
    if question is None:
        raise BadRequestError("There is no plan to save. Name a model and a demand.")
    with naming(as_label, Demand):
        demands.check(question.demand)
    try:
        name = watching.checked_name(name)
        await watching.save(request.state.api.database, name, question, replace="replace" in form)
    except BadRequestError as error:
        taken, visit.fields = isinstance(error, watching.NameTakenError), ()
        context = {"name": name, "message": str(error), "taken": taken}
        return respond(visit, View("save_again", context, status=409 if taken else 400))
    return RedirectResponse(url(SAVED_PLANS, name=name), 303)


@_posted
async def acknowledge(request: Request, form: QueryParams) -> Response:
    await use_case.acknowledge(request.state.api.database, form.getlist("move"))
    return RedirectResponse(url(SAVED_PLANS, name=form.get("name")), 303)


@_posted
async def remove(request: Request, form: QueryParams) -> Response:
    await use_case.remove(request.state.api.database, form.get("name", ""))
    return RedirectResponse(SAVED_PLANS, 303)


WRITES = {
    f"{SAVED_PLANS}/save": save,
    f"{SAVED_PLANS}/acknowledge": acknowledge,
    f"{SAVED_PLANS}/remove": remove,
}
