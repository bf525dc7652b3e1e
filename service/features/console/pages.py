"""A query console that needs no script from anywhere."""

import json
from functools import cache

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from graph.errors import BadRequestError
from service.api.execution import error_codes, response_of
from service.explorer.documents import document
from service.explorer.rendering import status_of
from service.explorer.visit import View, Visit
from service.sheets import Data, of_query
from service.tabular import by_list, flattened

_MOST_ROWS_SHOWN = 200
_printed = cache(str)


async def console(visit: Visit) -> View:
    query = visit.text("query").replace("\r\n", "\n") or document("console")
    context: Data = {"query": query, "response": None, "tables": {}, "shown": _MOST_ROWS_SHOWN}
    try:
        variables = _variables(visit.text("variables"))
    except BadRequestError as error:
        return View("console", context | {"errors": [{"message": str(error)}]}, status=400)
    result = await visit.execute(query, variables)
    response = response_of(result)
    tables = {path: flattened(part) for path, part in by_list(result.data or {}).items()}
    context |= {"response": response, "errors": response.get("errors", []), "tables": tables}
    if result.errors:
        return View("console", context, status=max(map(status_of, error_codes(result))))
    return View("console", context, of_query(result.data or {}))


def schema(request: Request) -> Response:
    return PlainTextResponse(_printed(request.state.api.schema))


def _variables(text: str) -> Data:
    try:
        variables = json.loads(text or "{}")
    except (ValueError, RecursionError) as error:
        raise BadRequestError(f"The variables are not JSON: {error}.") from None
    if not isinstance(variables, dict):
        raise BadRequestError('The variables must be a JSON object, such as {"first": 5}.')
    return variables
