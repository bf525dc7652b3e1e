"""serve."""

import asyncio
import os
import signal
import sys
from typing import Annotated

import typer

from graph.model.address import Address
from graph.store.reads import datasets
from loaders.starter.loader import NAME as STARTER
from service.app import server
from service.app.application import log_without_secrets
from service.app.keeper import keeping_open
from service.cli.console import rebuild_aloud
from service.cli.terminal import remark, say
from service.features.datasets import use_case as loading
from service.reads import names
from service.runtime import local_server, neo4j_address, open_graph
from service.settings import read_settings

_FIRST_QUERY = (
    '{ benchmarks(filter: {hasPower: true, workload: \\"llama2-70b\\"}, first: 3) '
    "{ nodes { name joulesPerToken { value unit basis scope } } } }"
)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")
    ] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes answer requests.")] = 1,
    allow_anonymous: Annotated[
        bool, typer.Option("--allow-anonymous", help="Listen beyond loopback although no token is set.")
    ] = False,
    starter: Annotated[
        bool | None,
        typer.Option(
            "--starter/--no-starter",
            help="Whether a graph that was never written gets the starter set. By default, a local one does.",
        ),
    ] = None,
) -> None:
    """Serve the GraphQL API, starting the local Neo4j if it is needed.

    Example: evigraph serve --port 8000
    """
    settings = read_settings()
    settings.allow_anonymous |= allow_anonymous
    # A fault in the user's files of names is told here, and not with their path to whoever asks first.
    names.catalogue()
    # uvicorn raises the signal again once it has shut down; exiting lets Neo4j be stopped after it.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))
    local = local_server(settings, remark)
    with (
        server.bind(host, port, settings) as listener,
        neo4j_address(settings, local, stop_after=True) as address,
    ):
        loaded = asyncio.run(_prepare(address, seed=not settings.neo4j_uri if starter is None else starter))
        listener.listen()
        _greet(host, listener.getsockname()[1])
        if loaded == [STARTER]:
            _tell_next_step()
        log_without_secrets(address, settings)
        with keeping_open(address, None if settings.neo4j_uri else local):
            server.run(listener, address, settings, workers)


async def _prepare(address: Address, *, seed: bool) -> list[str]:
    """Returns the names of the data sets."""
    async with open_graph(address, rebuild=rebuild_aloud) as database:
        remark("Neo4j is ready. Opening the graph.")
        if seed and await loading.seed(database):
            remark("Loaded the starter set.")
        return [each.name for each in await datasets.summaries(database)]


def _tell_next_step() -> None:
    # Whoever came by `make run` has no `evigraph` on their path.
    step = "make sync" if "MAKELEVEL" in os.environ else "evigraph sync"
    remark(f"Only the starter set is loaded. For all public results, run `{step}` in another terminal.")


def _greet(host: str, port: int) -> None:
    site = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    url = f"{site}/graphql"
    say(f"evigraph is serving its API at {url} and its explorer at {site}/\nA query to paste:\n")
    say(f"""  curl -s {url} -H 'content-type: application/json' -d '{{"query": "{_FIRST_QUERY}"}}'\n""")
