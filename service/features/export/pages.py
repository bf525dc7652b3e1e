"""The table of runs at its stable address."""

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from graph.errors import BadRequestError, EvigraphError
from graph.model.inputs import api_name, declared_in
from graph.model.selection import BenchmarkFilter
from service.api.inputs import as_stored
from service.explorer import forms
from service.explorer.rendering import status_of
from service.features.export import sheet

_HEADERS = {"content-disposition": 'attachment; filename="evigraph-runs.csv"', "cache-control": "no-store"}


async def runs(request: Request) -> Response:
    try:
        api, given = request.state.api, _filter_of(request)
        pieces, _ = await sheet.table(api.database, await api.read(lambda loaders: as_stored(loaders, given)))
    except EvigraphError as error:
        return PlainTextResponse(str(error), status_of(error.code))
    return StreamingResponse(pieces, headers=_HEADERS, media_type="text/csv")


def _filter_of(request: Request) -> BenchmarkFilter:
    """Parameters have the names of `BenchmarkFilter`. One that is repeated gives a list."""
    given = request.query_params
    declared = {api_name(each.name): each for each in declared_in(BenchmarkFilter)}
    if unknown := sorted(given.keys() - declared.keys()):
        raise BadRequestError(f'"{unknown[0][:80]}" is not a filter. These are: {", ".join(declared)}.')
    values = {}
    for name in given.keys() - {"measured"}:
        (field,) = forms.fields(BenchmarkFilter, declared[name].name)
        if listed := [field.read(text) for text in given.getlist(name) if text]:
            values[name] = listed
    bounds = tuple(map(sheet.bound, given.getlist("measured")))
    return replace(forms.filled_in(BenchmarkFilter, values), measured=bounds or None)
