"""/graphql, as the GraphQL over HTTP specification has it."""

import asyncio
import hashlib
import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
from graphql import GraphQLError
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from strawberry.http.ides import get_graphql_ide_html
from strawberry.types import ExecutionResult

from graph.errors import BadRequestError, DatabaseUnavailableError, EvigraphError, LimitError, TimeLimitError
from service.api.documents import NotAQueryError
from service.api.execution import INTERNAL_ERROR, Api, Operation, error_codes, never_ran, response_of
from service.reads.cache import Cache
from service.web import metrics
from service.web.responses import refusal

_JSON = "application/json"
_GRAPHQL_JSON = "application/graphql-response+json"
_HTML = "text/html"
_WEIGHT = re.compile(r"q=([01](?:\.\d*)?|\.\d+)")
_PROBE_SECONDS = 5
# Apollo's clients send a hash first. Told so in these very words, they send the text.
_NO_HASHES = "PERSISTED_QUERY_NOT_SUPPORTED"
_SEND_THE_TEXT = ExecutionResult(
    None, [GraphQLError("PersistedQueryNotSupported", extensions={"code": _NO_HASHES})]
)

_HITS, _MISSES = metrics.CACHE.labels("hit"), metrics.CACHE.labels("miss")


@dataclass(frozen=True)
class Answer:
    body: bytes
    etag: str


async def graphql(request: Request) -> Response:
    accept = request.headers.get("accept", "*/*")
    posted = request.method == "POST"
    bare = not posted and not request.query_params.keys() & {"query", "extensions"}
    media_type = _media_type(accept, (_HTML, _GRAPHQL_JSON, _JSON) if bare else (_GRAPHQL_JSON, _JSON))
    if media_type == _HTML or (bare and accept == "*/*"):
        return HTMLResponse(get_graphql_ide_html())
    if media_type is None:
        return refusal(406, BadRequestError.code, f"Accept {_GRAPHQL_JSON} or {_JSON}.")
    if posted and request.headers.get("content-type", "").partition(";")[0].strip().lower() != _JSON:
        return refusal(415, BadRequestError.code, f"Send the request with `Content-Type: {_JSON}`.")

    cache: Cache[Answer] = request.state.responses
    key = b"POST " + await request.body() if posted else b"GET " + request.scope["query_string"]
    try:
        if key in cache:
            async with asyncio.timeout(_PROBE_SECONDS):
                await cache.refresh()
    except (EvigraphError, TimeoutError) as error:
        return refusal(
            503, DatabaseUnavailableError.code, str(error) or "Neo4j does not answer.", {"Retry-After": "1"}
        )
    began_in = cache.state()
    if kept := cache.get(key, began_in):
        _HITS.inc()
        return _success(request, kept, media_type, "hit")
    _MISSES.inc()

    api: Api = request.state.api
    try:
        given = await _given(request)
        batch = given if isinstance(given, list) and given else [given]
        if len(batch) > (most := api.settings.max_aliases):
            return refusal(400, LimitError.code, f"The batch has more than the limit of {most} operations.")
        operations = [msgspec.convert(each, Operation) for each in batch if not _is_persisted(each)]
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        return refusal(400, BadRequestError.code, f"Not a GraphQL request: {error}")
    answered = iter(await api.execute_batch(operations))
    results = [_SEND_THE_TEXT if _is_persisted(each) else next(answered) for each in batch]
    responses = list(map(response_of, results)) if batch is given else response_of(results[0])
    if any(each.errors for each in results):
        return _failure(results, responses, media_type, posted)
    body = msgspec.json.encode(responses)
    answer = Answer(body, f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"')
    cache.put(key, answer, len(key) + len(body), began_in)
    return _success(request, answer, media_type, "miss")


@lru_cache(maxsize=64)
def _media_type(accept: str, offered: tuple[str, ...]) -> str | None:
    """The one of greatest q-value. Of equals, the first that is named, or else the last."""
    ranges = {}
    for each in accept.lower().split(","):
        name, *parameters = (part.strip() for part in each.split(";"))
        weights = (found[1] for part in parameters if (found := _WEIGHT.fullmatch(part)))
        ranges[name or "*/*"] = float(next(weights, 1))

    def preference(media_type: str) -> tuple[float, bool, int]:
        names = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        weight = next((ranges[name] for name in names if name in ranges), 0)
        named = media_type in ranges
        return weight, named, offered.index(media_type) * (-1 if named else 1)

    best = max(offered, key=preference)
    return best if preference(best)[0] else None


async def _given(request: Request) -> Any:
    if request.method == "POST":
        return msgspec.json.decode(await request.body())
    given = request.query_params
    objects = {name: msgspec.json.decode(given.get(name) or "null") for name in ("variables", "extensions")}
    return {**given, **objects}


def _is_persisted(given: Any) -> bool:
    match given:
        case {"extensions": {"persistedQuery": _}}:
            return not given.get("query")
    return False


def _success(request: Request, answer: Answer, media_type: str, outcome: str) -> Response:
    headers = {
        "etag": answer.etag,
        "cache-control": "private, no-cache",
        "vary": "Accept",
        "x-cache": outcome,
    }
    if request.method != "POST" and answer.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(answer.body, headers=headers, media_type=f"{media_type}; charset=utf-8")


def _failure(results: list[ExecutionResult], responses: object, media_type: str, posted: bool) -> Response:
    codes, status, headers = set().union(*map(error_codes, results)), 200, {"cache-control": "no-store"}
    refused = all(map(never_ran, results)) and _NO_HASHES not in codes
    for code in codes:
        metrics.ERRORS.labels(code).inc()
    if DatabaseUnavailableError.code in codes:
        status, headers["retry-after"] = 503, "1"
    elif TimeLimitError.code in codes:
        status = 504
    elif not posted and any(
        isinstance(each.original_error, NotAQueryError) for each in results[0].errors or ()
    ):
        status, headers["allow"] = 405, "POST"
    elif refused and INTERNAL_ERROR in codes:
        status = 500
    elif refused and media_type == _GRAPHQL_JSON:
        status = 400
    # A message may quote any text of the request, and the standard encoder can escape all of it.
    return Response(json.dumps(responses), status, headers, f"{media_type}; charset=utf-8")
