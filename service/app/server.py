"""Listens, and runs the application in one process or several."""

import ipaddress
import os
import socket
from functools import partial
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from graph.errors import BadRequestError
from graph.model.address import Address
from service.app.application import worker_app
from service.settings import Settings

_SHUTDOWN_SECONDS = 20


def bind(host: str, port: int, settings: Settings) -> socket.socket:
    """Call it before anything slow is started, so that a taken port is reported at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        _refuse_exposure(host, str(address[0]), settings)
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadRequestError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another with --host or --port."
        ) from None
    return listener


def run(listener: socket.socket, address: Address, settings: Settings, workers: int) -> None:
    """Returns after a signal to stop, once the requests in flight are answered."""
    config = uvicorn.Config(
        partial(worker_app, address, settings),
        factory=True,
        workers=workers,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        # A worker that is busy, or still importing, is not a dead one.
        timeout_worker_healthcheck=int(settings.max_seconds) + 30,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    with TemporaryDirectory(prefix="evigraph-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        Multiprocess(config, sockets=[listener]).run()


def _refuse_exposure(host: str, address: str, settings: Settings) -> None:
    guarded = settings.all_tokens or settings.allow_anonymous
    if not (guarded or ipaddress.ip_address(address).is_loopback):
        raise BadRequestError(
            f"Listening on {host} would open the graph to the network. Set EVIGRAPH_TOKENS, or pass "
            "--allow-anonymous if something else guards it."
        )
