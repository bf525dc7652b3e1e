"""Which page answers at which address."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from graph.errors import EvigraphError, NotFoundError
from graph.store.commits import in_one_state
from service import explorer
from service.api.threads import in_thread
from service.explorer.rendering import attached, failure, respond
from service.explorer.visit import Download, View, Visit
from service.features.acceptance import pages as acceptance
from service.features.audit import pages as audit
from service.features.benchmarks import pages as benchmarks
from service.features.changes import pages as changes
from service.features.claims import pages as claims
from service.features.cohorts import pages as cohorts
from service.features.comparisons import pages as comparisons
from service.features.console import pages as console
from service.features.costs import pages as costs
from service.features.datasets import pages as datasets
from service.features.energy import pages as energy
from service.features.export import pages as export
from service.features.frontiers import pages as frontiers
from service.features.gotchas import pages as gotchas
from service.features.home import pages as home
from service.features.models import pages as models
from service.features.packs import pages as packs
from service.features.parts import pages as parts
from service.features.plans import pages as plans
from service.features.records import pages as records
from service.features.saved_plans import pages as saved_plans
from service.features.scaling import pages as scaling
from service.features.search import pages as search
from service.features.shortlists import pages as shortlists
from service.features.sign_in.pages import sign_in, sign_out
from service.features.trends import pages as trends
from service.features.uploads import pages as uploads
from service.features.uploads import routes as upload_routes
from service.features.uploads.traffic import plan_from_log
from service.web.access import SIGN_IN_PATH, SIGN_OUT_PATH
from service.web.responses import refusal

Page = Callable[[Visit], Awaitable[View | Download]]

PAGES: dict[str, Page] = {
    "/": home.home,
    "/search": search.search,
    "/datasets": datasets.datasets,
    "/audit": audit.audit,
    "/cohorts": cohorts.cohorts,
    "/cohort": cohorts.cohort,
    "/benchmarks": benchmarks.benchmarks,
    "/benchmark": benchmarks.benchmark,
    "/accelerators": parts.accelerators,
    "/accelerator": parts.accelerator,
    "/gotchas": gotchas.gotchas,
    "/gotcha": gotchas.gotcha,
    "/record": records.record,
    "/compare": comparisons.compare,
    "/claim": claims.claim,
    "/claim-rows": claims.claim_rows,
    "/shortlist": shortlists.shortlist,
    "/frontier": frontiers.frontier,
    "/plan": plans.plan,
    "/saved-plans": saved_plans.saved_plans,
    "/memo": packs.memo,
    "/energy": energy.energy,
    "/trends": trends.trends,
    "/scaling": scaling.scaling,
    "/cost": costs.cost,
    "/acceptance": acceptance.acceptance,
    "/models": models.models,
    "/model": models.model,
    "/changes": changes.changes,
    "/console": console.console,
}


def add_pages(app: FastAPI) -> None:
    for path, page in PAGES.items():
        app.add_route(path, _endpoint(page), methods=["GET"])
    app.add_route("/plan", plan_from_log, methods=["POST"])
    app.add_route("/upload", uploads.upload, methods=["GET", "POST"])
    app.add_route("/unload", uploads.unload, methods=["POST"])
    app.add_route(upload_routes.PATH, upload_routes.dataset, methods=["PUT", "DELETE"])
    for path, write in saved_plans.WRITES.items():
        app.add_route(path, write, methods=["POST"])
    app.add_route("/export.csv", export.runs, methods=["GET"])
    app.add_route("/schema.graphql", console.schema, methods=["GET"])
    app.add_route(SIGN_IN_PATH, sign_in, methods=["GET", "POST"])
    app.add_route(SIGN_OUT_PATH, sign_out, methods=["POST"])
    app.add_route("/static/plotly.min.js", _plotly, methods=["GET"])
    app.mount("/static", StaticFiles(directory=Path(explorer.__file__).with_name("static")))
    app.add_exception_handler(404, _no_such_page)
    app.add_exception_handler(405, _no_page_but_a_form)


def _endpoint(page: Page) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        visit = Visit(request)
        try:
            view = await page(visit)
            if isinstance(view, Download):
                return attached(view)
            # A page has few rows, and its CSV has them all.
            return await in_thread(respond, visit, view) if visit.wants_csv else respond(visit, view)
        except EvigraphError as error:
            view = failure(error)
            if view.status in (400, 404):
                await _offer_choices_again(page, visit)
            return respond(visit, view)

    # A page may ask several queries, and its CSV one for each thousand rows.
    async def whole(request: Request) -> Response:
        try:
            return await in_one_state(lambda: answer(request))
        except EvigraphError as error:
            return respond(Visit(request), failure(error))

    return whole


async def _offer_choices_again(page: Page, visit: Visit) -> None:
    """A form's lists come from the graph, and a mistake may have ended the page before it read them."""
    blank = Visit(
        Request({**visit.request.scope, "query_string": urlencode({"id": visit.text("id")}).encode()})
    )
    with suppress(EvigraphError):
        if visit.fields:
            await page(blank)
    for field, filled in zip(visit.fields, blank.fields, strict=False):
        if field.name == filled.name and filled.choices:
            visit.offer(field.name, filled.choices)


def _plotly(_: Request) -> Response:
    """The script alone: importing plotly's Python side would cost the server memory for nothing."""
    script = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    # Pages put the version in its address.
    return FileResponse(str(script), headers={"cache-control": "public, max-age=31536000, immutable"})


async def _no_such_page(request: Request, _: Exception) -> Response:
    error = NotFoundError("Nothing is at this address.")
    if "text/html" in request.headers.get("accept", ""):
        return respond(Visit(request), failure(error))
    return refusal(404, error.code, f"{error} The API is at /graphql.")


async def _no_page_but_a_form(request: Request, error: Exception) -> Response:
    """A browser comes back to the target of a form from its history, or by an old link to sign in."""
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return RedirectResponse("/", 303)
    assert isinstance(error, HTTPException)
    return await http_exception_handler(request, error)
