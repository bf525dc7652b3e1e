"""mcp."""

import asyncio
from typing import Annotated

import typer
from strawberry.types import ExecutionResult

from graph.store.database import Database
from service.api.execution import Api
from service.api.strawberry_internals import core_schema
from service.app.schema import build_schema
from service.cli.console import with_graph
from service.features.assistants.server import over_stdio
from service.features.assistants.tools import Context
from service.settings import read_settings
from service.sheets import Data

_WHERE_SERVE_LISTENS = "http://127.0.0.1:8000"


def mcp(
    editor: Annotated[
        bool,
        typer.Option(
            "--editor",
            help="Show the assistant, and so its vendor, quotes, own rates, saved plans and file locations.",
        ),
    ] = False,
) -> None:
    """Serve read-only tools to an assistant, which starts this and speaks MCP on standard input and output.

    Example: evigraph mcp
    """
    settings, schema, one_at_a_time = read_settings(), build_schema(), asyncio.Lock()

    async def execute(query: str, variables: Data) -> ExecutionResult:
        async def ask(database: Database) -> ExecutionResult:
            api = Api(schema, database, settings)
            return await (api if editor else api.for_readers(None)).execute(query, variables)

        # An assistant keeps this process for days, and gives it seconds to start. So each call opens the
        # graph as a command does, and Neo4j may be stopped or move in between.
        async with one_at_a_time:
            return await asyncio.to_thread(with_graph, ask)

    site = str(settings.site_url or _WHERE_SERVE_LISTENS).rstrip("/")
    asyncio.run(over_stdio(Context(core_schema(schema), settings, execute, site)))
