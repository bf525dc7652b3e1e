"""Puts the application together."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from starlette.routing import Route

from graph.errors import EvigraphError
from graph.model.address import Address
from graph.store.reads import datasets
from service.api.execution import Api
from service.app.pages import add_pages
from service.app.schema import build_schema
from service.features.assistants.route import McpRoute
from service.features.uploads.desk import Desk
from service.logs import log_as_json
from service.reads.cache import Cache
from service.runtime import open_graph
from service.settings import Settings, items
from service.web import metrics
from service.web.access import Access
from service.web.gate import Gate
from service.web.graphql_route import graphql

_READY_SECONDS = 3
# Seconds without a word from Neo4j. The promise is one second, and this leaves half of it for asking.
_RESPONSES_TRUSTED = 0.5
# So short that a new query sent after a load has ended sees that load.
_READS_TRUSTED = 0.05
# Requests make many short-lived objects and few cycles.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
# How long a costly query's thread runs on while the server waits. A small query waits some twenty times.
_SWITCH_SECONDS = 0.0005


def create_app(address: Address, settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_graph(address, read_seconds=settings.max_seconds) as database:

            def rows() -> Cache[Any] | None:
                size = settings.read_cache_mb * 2**20
                return Cache(database, size, _READS_TRUSTED) if size else None

            def responses() -> Cache[Any]:
                return Cache(database, settings.response_cache_mb * 2**20, _RESPONSES_TRUSTED)

            api = app.state.api = Api(build_schema(), database, settings, rows())
            # The gate hands a request one of these. They share no cache, so no key has to name a role.
            app.state.for_editors = {"editor": True, "api": api, "responses": responses()}
            app.state.for_readers = {
                "editor": False,
                "api": api.for_readers(rows()),
                "responses": responses(),
            }
            yield

    app = FastAPI(title="evigraph", lifespan=lifespan, openapi_url=None)
    app.state.access = Access(settings)
    app.state.uploads = Desk(address, settings)
    app.add_route("/graphql", graphql, methods=["GET", "POST"])
    app.router.routes.append(Route("/mcp", McpRoute(), methods=["GET", "POST"]))
    app.add_route("/healthz", _alive)
    app.add_route("/readyz", _ready)
    app.add_route("/metrics", lambda _: metrics.report())
    add_pages(app)
    app.add_middleware(Gate, settings=settings, access=app.state.access)
    if origins := items(settings.cors_origins):
        # Outermost, since a browser's preflight carries no token.
        app.add_middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in origins],
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Content-Type", "If-None-Match"],
            expose_headers=["ETag", "X-Request-Id"],
        )
    return app


def worker_app(address: Address, settings: Settings) -> FastAPI:
    """The application, in a process that does nothing else."""
    log_without_secrets(address, settings)
    app = create_app(address, settings)
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    return app


def log_without_secrets(address: Address, settings: Settings) -> None:
    log_as_json([address.password, *settings.all_tokens])


async def _alive(_: Request) -> Response:
    return JSONResponse({"alive": True})


async def _ready(request: Request) -> Response:
    try:
        async with asyncio.timeout(_READY_SECONDS):
            await datasets.probe(request.app.state.api.database)
    except (EvigraphError, TimeoutError):
        # Anyone may ask, so the reason, which names the database, is left to /graphql.
        return JSONResponse({"ready": False}, 503)
    return JSONResponse({"ready": True})
