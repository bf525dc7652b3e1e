"""From a traffic log to the address of its plan. The log is not kept."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from graph.analysis.plans.demand_model import Demand
from graph.analysis.traffic import wording
from graph.errors import EvigraphError
from graph.model.inputs import api_name
from loaders.traffic import options
from loaders.traffic.demand import restated
from service.explorer import forms
from service.explorer.rendering import respond
from service.explorer.visit import View, Visit
from service.features.uploads import boxes, receiving, use_case
from service.features.uploads.desk import desk_of, status_for
from service.features.uploads.options import OF_LOG, Pairs
from service.features.uploads.receiving import Upload
from service.sheets import Data

_PART = "traffic"


def _form(given: Pairs, error: EvigraphError | None = None) -> Data:
    return {
        "boxes": boxes.boxes(OF_LOG, given, error, asked=["scale"]),
        "faults": boxes.in_words(OF_LOG, str(error or "")).splitlines(),
        "read": None,
    }


async def plan_from_log(request: Request) -> Response:
    """The address holds the question so far."""
    visit, sent = Visit(request), None
    # A box of several choices repeats its parameter.
    visit.given = {name: ",".join(request.query_params.getlist(name)) for name in visit.given}
    try:
        async with desk_of(request).logs.place() as sent:
            await receiving.take_parts(request, sent, [_PART])
            read = await _read(visit, sent)
    except EvigraphError as error:
        form = _form(boxes.filled(sent.fields if sent else ()), error)
        return respond(visit, View("traffic_log", {"log": form}, status=status_for(error)))
    return respond(visit, View("traffic_log", {"log": _form(boxes.filled(sent.fields)) | read}))


async def _read(visit: Visit, sent: Upload) -> Data:
    desk, typed = desk_of(visit.request), OF_LOG.parsed(boxes.filled(sent.fields))
    how = options.as_typed(
        typed["window"], typed["time_unit"], typed["traffic_model"] or (), typed["traffic_columns"]
    )
    scale = None if typed["scale"] is None else options.scale(typed["scale"])
    kind = forms.fields(Demand, "concurrent_agents", "traces", "traffic_kind")
    demand = forms.filled_in(Demand, forms.values_of(kind, visit.given) | {"workload": ""})
    log = await desk.logs.run(
        partial(use_case.read_log, sent.folder, sent.files.get(_PART, []), how, desk.settings)
    )
    log, found = restated(demand, log, scale)
    changes = {api_name(name): _as_typed(value) for name, value in found.items()}
    return {"read": [boxes.in_words(OF_LOG, each) for each in wording.lines(log)], "changes": changes}


def _as_typed(value: object) -> str | None:
    if isinstance(value, tuple):
        return ",".join(f"{each:.8g}" for each in value)
    return None if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)
