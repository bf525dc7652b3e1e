"""Turns a view, or an error, into a response."""

import re
from importlib.metadata import version
from inspect import cleandoc

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from graph import errors
from graph.model.contrasts import excerpts
from graph.rules import conditions
from service import sheets
from service.ages import age
from service.explorer import display, glossary, links, paging
from service.explorer.documents import folders
from service.explorer.twins import told_apart
from service.explorer.visit import Download, View, Visit
from service.logs import request_id

_POLICY = (
    "default-src 'none'; script-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; connect-src 'self'; style-src 'self'"
)
# plotly writes style elements of its own, so a page with a chart must allow them.
_POLICY_WITH_CHARTS = f"{_POLICY} 'unsafe-inline'"

_FAILURES = {
    errors.BadRequestError.code: (400, "That request needs a change"),
    errors.LimitError.code: (400, "That is more than the server allows"),
    "GRAPHQL_PARSE_FAILED": (400, "That query needs a change"),
    "GRAPHQL_VALIDATION_FAILED": (400, "That query needs a change"),
    errors.ForbiddenError.code: (403, "That is for editors"),
    errors.NotFoundError.code: (404, "Not found"),
    errors.DatabaseUnavailableError.code: (503, "The database is not answering"),
    errors.FormatVersionError.code: (503, "The graph needs a newer evigraph"),
    errors.TimeLimitError.code: (504, "That took too long"),
}
_OUR_FAULT = (500, "Something went wrong in evigraph")

_templates = Environment(
    loader=FileSystemLoader(folders("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(url=links.url, version=f"{version('evigraph')}-{version('plotly')}")
_templates.globals.update(terms=glossary.TERMS, page_size=paging.PAGE_SIZE, usual_sort=paging.NEWEST_FIRST)
_templates.tests["web_address"] = links.is_web_address
_templates.filters.update(
    page=links.page_of,
    rounded=display.rounded,
    exact=display.exact,
    words=display.words,
    heading=display.heading,
    plain=display.plain,
    json=display.pretty_json,
    counted=display.counted,
    shortened=display.shortened,
    excerpts=excerpts,
    hardware=sheets.hardware,
    told_apart=told_apart,
    frontier_name=sheets.frontier_name,
    text_in=lambda name, visit: visit.text(name),
    dedented=cleandoc,
    prose=glossary.prose,
    spelt_out=glossary.spelt_out,
    help_for=glossary.help_for,
    condition=conditions.in_words,
    age=age,
)


def respond(visit: Visit, view: View) -> Response:
    guarded = visit.request.app.state.access.needs_token
    headers = {
        "content-security-policy": _POLICY_WITH_CHARTS if view.context.get("chart") else _POLICY,
        "referrer-policy": "same-origin",
        "cache-control": "no-store" if guarded else "private, no-cache",
    }
    if visit.wants_csv and view.sheet:
        name = visit.path.strip("/") or "overview"
        headers["content-disposition"] = f'attachment; filename="evigraph-{name}.csv"'
        return Response(_encoded(view.sheet.as_csv()), view.status, headers, "text/csv")
    if view.status == 503:
        headers["retry-after"] = "5"
    context = {"visit": visit, "guarded": guarded, "has_csv": bool(view.sheet), "chart": None} | view.context
    html = _templates.get_template(f"{view.template}.html").render(context)
    return HTMLResponse(_encoded(html), view.status, headers)


def attached(download: Download) -> Response:
    headers = {"content-disposition": f'attachment; filename="{download.name}"', "cache-control": "no-store"}
    return Response(download.content, 200, headers, download.media_type)


def status_of(code: str) -> int:
    return _FAILURES.get(code, _OUR_FAULT)[0]


def failure(error: errors.EvigraphError) -> View:
    status, title = _FAILURES.get(error.code, _OUR_FAULT)
    # Commands and the API say "cohort", which pages do not. An id that holds the word is left as it is.
    message = re.sub(r"(?<= )cohort(s?)(?=[ .,:])", r"group\1 of like runs", str(error))
    context = {"status": status, "title": title, "message": message, "request_id": request_id.get()}
    return View("error", context, status=status)


def _encoded(text: str) -> bytes:
    """A message may quote half a surrogate pair from the console's JSON."""
    return text.encode(errors="replace")
