"""PUT and DELETE /datasets/NAME, for programs."""

from functools import partial

from starlette.convertors import PathConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import Response

from graph.errors import BadRequestError, EvigraphError
from service.features.uploads import receiving, use_case
from service.features.uploads.desk import desk_of, status_for, write
from service.features.uploads.options import OF_LOAD, OF_UNLOAD, Pairs
from service.features.uploads.receiving import FILE, Upload
from service.web.responses import refusal

POWER = "power"
_FILENAME = "filename"


class _Name(PathConvertor):
    """It may hold a slash."""

    regex = ".+"


register_url_convertor("dataset", _Name())
PATH = "/datasets/{name:dataset}"


async def dataset(request: Request) -> Response:
    name, options = request.path_params["name"], OF_LOAD if request.method == "PUT" else OF_UNLOAD
    try:
        return await (_put if request.method == "PUT" else _delete)(request, name)
    except EvigraphError as error:
        status, message = status_for(error), options.renamed(str(error), "`{}`".format)
        message += " For that, add `replace=true`." if status == 409 else ""
        return refusal(status, error.code, message, {"Retry-After": "5"} if status == 503 else None)


async def load(request: Request, name: str, upload: Upload, given: Pairs) -> use_case.Loaded:
    if FILE not in upload.files:
        raise BadRequestError("No file to load was sent.")
    sent = use_case.Sent(
        upload.folder, upload.files[FILE], upload.files.get(POWER, []), OF_LOAD.parsed(given)
    )
    return await write(request, partial(use_case.load, name, sent, desk_of(request).settings))


async def unload(request: Request, name: str, given: Pairs) -> use_case.Report:
    async with desk_of(request).writes.place():
        return await write(request, partial(use_case.unload, name, OF_UNLOAD.parsed(given)))


async def _put(request: Request, name: str) -> Response:
    given = [pair for pair in request.query_params.multi_items() if pair[0] != _FILENAME]
    # A mistake is told before the body is sent.
    OF_LOAD.parsed(given)
    async with desk_of(request).writes.place() as upload:
        if receiving.is_multipart(request):
            await receiving.take_parts(request, upload, (FILE, POWER))
        elif _FILENAME in request.query_params:
            await receiving.take_body(request, upload, request.query_params[_FILENAME])
        else:
            raise BadRequestError("Name the body's file, as in ?filename=result.json, or send a form.")
        given += upload.fields
        loaded = await load(request, name, upload, given)
    is_new = not (loaded.existed or OF_LOAD.parsed(given)["dry_run"])
    return Response(loaded.as_json, 201 if is_new else 200, media_type="application/json")


async def _delete(request: Request, name: str) -> Response:
    unloaded = await unload(request, name, request.query_params.multi_items())
    return Response(unloaded.as_json, media_type="application/json")
