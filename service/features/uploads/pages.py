"""Upload and unload, for people.

The server keeps nothing between two steps: the browser holds the files, and sends them with each.
"""

import hashlib
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import Response

from graph.errors import ConflictError, EvigraphError, ForbiddenError
from graph.model.ids import digest, slug
from service.api.threads import in_thread
from service.explorer.links import url
from service.explorer.rendering import failure, respond
from service.explorer.visit import View, Visit
from service.features.plans.pages import CARRIED
from service.features.uploads import boxes, receiving, routes
from service.features.uploads.desk import desk_of, status_for
from service.features.uploads.options import OF_LOAD, Pairs
from service.features.uploads.receiving import FILE, Upload
from service.features.uploads.use_case import Loaded
from service.sheets import Data

# The page's own fields. The others are options of `load`.
_NAME, _STEP, _CHECKED = "name", "step", "checked"
_BUTTONS = ("dry_run", "replace")


async def upload(request: Request) -> Response:
    visit = Visit(request)
    if not visit.by_editor:
        return respond(visit, failure(ForbiddenError("Only an editor may upload. Sign in as one.")))
    state: Data = {"name": "", "loaded": None, "done": False, "checked": None}
    given: Pairs = []
    error = None
    if request.method == "POST":
        sent = None
        try:
            async with desk_of(request).writes.place() as sent:
                await receiving.take_parts(request, sent, [FILE])
                state |= await _check_or_load(request, sent)
        except EvigraphError as refused:
            error = refused
        if sent and not state["done"]:
            state["name"], given = _name(sent), _options(sent)
    context = state | _form(visit, given, state, error) | {"suggested": await _suggested(visit)}
    return respond(visit, View("upload", context, status=status_for(error) if error else 200))


async def _check_or_load(request: Request, sent: Upload) -> Data:
    """It loads only what was checked. Anything else is checked first."""
    own, name, given = dict(sent.fields), _name(sent), _options(sent)
    checked = await in_thread(_fingerprint, sent, name, given)
    done = own.get(_STEP) in ("load", "replace") and own.get(_CHECKED) == checked
    how = {"dry-run": not done, "replace": not done or own[_STEP] == "replace"}
    loaded = await routes.load(request, name, sent, [*given, *((key, str(on)) for key, on in how.items())])
    return {"name": name, "loaded": loaded, "done": done, "checked": checked}


def _name(sent: Upload) -> str:
    first = next(iter(sent.files.get(FILE, ())), "")
    results = (each for each in sent.files.get(FILE, ()) if ".json" in each.lower())
    stem = next(results, first).removesuffix(".gz").removesuffix(".tar").rsplit(".", 1)[0]
    return dict(sent.fields).get(_NAME, "").strip() or slug(stem) or stem


def _options(sent: Upload) -> Pairs:
    return boxes.filled([pair for pair in sent.fields if pair[0] not in (_NAME, _STEP, _CHECKED)])


def _fingerprint(sent: Upload, name: str, given: Pairs) -> str:
    contents = []
    for each in sorted(sent.files.get(FILE, ())):
        with (sent.folder / each).open("rb") as file:
            contents += [each, hashlib.file_digest(file, "sha256").hexdigest()]
    # A box moves in the form once it is filled in.
    return digest(name, sorted(given), *contents, length=32)


def _form(visit: Visit, given: Pairs, state: Data, error: EvigraphError | None) -> Data:
    loaded: Loaded | None = state["loaded"]
    lacking = loaded.found.lacking if loaded else []
    message = boxes.in_words(OF_LOAD, str(error or ""))
    if error and error.code == ConflictError.code:
        message += " Check again, to see what that would change."
    plan = {name: text for name, text in visit.given.items() if name.startswith(CARRIED)}
    return {
        "action": url(visit.path, **plan),
        "boxes": boxes.boxes(OF_LOAD, given, error, asked=() if state["done"] else lacking, without=_BUTTONS),
        "lacking": [f"“{boxes.label(each)}”" for each in lacking],
        "faults": message.splitlines(),
        "in_words": lambda text: boxes.in_words(OF_LOAD, text),
        "onward": _onward(state["name"], loaded.found.workload, plan)
        if loaded and loaded.found.has_pilot
        else None,
    }


def _onward(name: str, workload: str | None, carried: dict[str, str]) -> Data:
    """To the plan that the sender came from, or else to one for the pilot's model."""
    asked = {key.removeprefix(CARRIED): text for key, text in carried.items()}
    return {
        "acceptance": url("/acceptance", pilot=name, **carried),
        "plan": url("/plan", **asked) if asked else url("/plan", workload=workload),
        "has_plan": bool(carried),
    }


async def _suggested(visit: Visit) -> dict[str, dict[str, str]]:
    """By box: names by value. The form must not be lost for want of them."""
    with suppress(EvigraphError):
        found = await visit.ask("upload_choices")
        visit.exchanges.clear()
        parts = {
            box: {each["id"].partition("/")[2]: each["name"] for each in found[box]["nodes"]}
            for box in ("accelerator", "engine")
        }
        return parts | {"workload": {each["value"]: "" for each in found["workload"]}}
    return {}


async def unload(request: Request) -> Response:
    """It says what would go, until that is confirmed."""
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    name, done = form.get(_NAME, ""), form.get(_STEP) == "unload"
    try:
        unloaded = await routes.unload(request, name, [("dry-run", str(not done))])
    except EvigraphError as error:
        return respond(Visit(request), replace(failure(error), status=status_for(error)))
    return respond(Visit(request), View("unload", {"name": name, "done": done, "lines": unloaded.lines}))
