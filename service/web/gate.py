"""What every request passes through: an id, the access check, limits, metrics and the log."""

import asyncio
import logging
import re
import secrets
import time
from functools import cache

from prometheus_client import Counter, Histogram
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graph.errors import LimitError, TimeLimitError
from service.logs import request_id
from service.settings import Settings
from service.web import metrics
from service.web.access import Access
from service.web.responses import refusal

_log = logging.getLogger("evigraph")
_OPERATIONAL = ("/healthz", "/readyz", "/metrics")
_UPLOADS = re.compile(r"PUT /datasets/.+|POST /upload|POST /plan")


class _RefusedError(Exception):
    def __init__(self, response: Response) -> None:
        self.response = response


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings, access: Access) -> None:
        self._app = app
        self._settings = settings
        self._access = access
        self._in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0
        own_id = secrets.token_hex(8)
        request_id.set(own_id)
        request = HTTPConnection(scope)
        shared = request.app.state
        scope["state"] = {**(shared.for_editors if self._access.is_editor(request) else shared.for_readers)}

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                own = [(b"x-request-id", own_id.encode()), (b"x-content-type-options", b"nosniff")]
                message["headers"] = [*message.get("headers", ()), *own]
            await send(message)

        self._in_flight += 1
        metrics.IN_FLIGHT.inc()
        try:
            await self._app(scope, await self._admit(scope, receive), send_with_id)
        except _RefusedError as refused:
            await refused.response(scope, receive, send_with_id)
        except ClientDisconnect:
            pass
        except Exception:
            _log.exception("Unexpected error")
            if not status:
                await refusal(500, "INTERNAL_ERROR", "Internal error.")(scope, receive, send_with_id)
        finally:
            self._in_flight -= 1
            metrics.IN_FLIGHT.dec()
            self._record(scope, status, time.perf_counter() - started)

    async def _admit(self, scope: Scope, receive: Receive) -> Receive:
        """Reads the body here, under its limits, and hands it on in one piece. An upload's is streamed."""
        request, settings = HTTPConnection(scope), self._settings
        if denied := self._access.refusal_of(request):
            raise _RefusedError(denied)
        if self._in_flight > settings.max_in_flight and scope["path"] not in _OPERATIONAL:
            message = f"More than the limit of {settings.max_in_flight} requests are in flight. Try again."
            raise _RefusedError(refusal(503, "OVERLOADED", message, {"Retry-After": "1"}))
        if _UPLOADS.fullmatch(f"{scope['method']} {scope['path']}"):
            return self._limited(
                request, receive, settings.max_upload_mb * 10**6, settings.max_upload_seconds
            )
        limited = self._limited(request, receive, settings.max_body_bytes, settings.max_seconds)
        body = b"".join([chunk async for chunk in Request(scope, limited).stream()])
        whole: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return whole.pop() if whole else await receive()

        return replay

    def _limited(self, request: HTTPConnection, receive: Receive, most: int, seconds: float) -> Receive:
        """The body has `seconds` in all, and no silence may be longer than an operation."""
        _check_size(int(request.headers.get("content-length", 0)), most)
        size, deadline = 0, time.monotonic() + seconds

        async def limited() -> Message:
            nonlocal size
            try:
                async with asyncio.timeout(min(deadline - time.monotonic(), self._settings.max_seconds)):
                    message = await receive()
            except TimeoutError:
                slow = refusal(408, TimeLimitError.code, "The request's body came too slowly.")
                raise _RefusedError(slow) from None
            size += len(message.get("body", b""))
            _check_size(size, most)
            return message

        return limited

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        path = scope["path"]
        counter, histogram = _series(path if path in ("/graphql", "/mcp", *_OPERATIONAL) else "pages", status)
        counter.inc()
        histogram.observe(seconds)
        if self._settings.access_log or status == 500:
            # Never the query string, which may hold what a client should have sent as a header.
            fields = {
                "method": scope["method"],
                "path": path,
                "status": status,
                "ms": round(seconds * 1000, 2),
            }
            _log.info("request", extra={"fields": fields})


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise _RefusedError(
            refusal(413, LimitError.code, f"The body is larger than the limit of {most:,} bytes.")
        )


@cache
def _series(route: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(route, status), metrics.DURATION.labels(route)
