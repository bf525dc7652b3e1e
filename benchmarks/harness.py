"""What the benchmarks share: a graph of their own, servers on loopback, and a light HTTP client."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from graph.model.address import Address
from graph.server.local import LocalServer

EVIGRAPH = str(Path(sys.executable).with_name("evigraph"))
_LONGEST_START_SECONDS = 120


@contextmanager
def own_graph(home: Path | None = None, page_cache_mb: int = 256) -> Iterator[tuple[LocalServer, Address]]:
    """A local Neo4j with its usual settings, in `home` or in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="evigraph-benchmark-") as folder:
        server = LocalServer(home or Path(folder), page_cache_mb=page_cache_mb)
        try:
            yield server, server.start()
        finally:
            server.stop()


def environment_for(address: Address, **settings: str) -> dict[str, str]:
    login = {"URI": address.uri, "USER": address.user, "PASSWORD": address.password}
    return {**os.environ, **{f"EVIGRAPH_NEO4J_{name}": value for name, value in login.items()}, **settings}


def timed_command(environment: dict[str, str], *arguments: str | Path) -> tuple[float, float]:
    """Seconds from start to exit, and peak resident memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen([EVIGRAPH, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"evigraph {arguments[0]} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def resident_mb(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 2**20


@contextmanager
def listening(
    command: Callable[[int], Sequence[str]], environment: dict[str, str]
) -> Iterator[tuple[int, int]]:
    """Runs a server on a free port, and yields the port and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(command(port), env=environment, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + _LONGEST_START_SECONDS
        while not _accepts(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{command(port)[0]} did not start")
            time.sleep(0.05)
        yield port, process.pid
    finally:
        process.terminate()
        process.wait()


def evigraph_server(port: int, workers: int = 1) -> list[str]:
    return [EVIGRAPH, "serve", "--port", str(port), "--workers", str(workers)]


def _accepts(port: int) -> bool:
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


class Client:
    """One kept-alive connection. A full HTTP library would cost more than a cached answer does."""

    def __init__(self, port: int, token: str = "") -> None:
        self._port = port
        self._login = f"Authorization: Bearer {token}\r\n".encode() if token else b""
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(self, body: bytes) -> bytes:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(
            b"POST /graphql HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            b"%bContent-Length: %d\r\n\r\n%b" % (self._login, len(body), body)
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        if b'"errors"' in answer:
            raise SystemExit(f"The server answered {answer[:500]!r}")
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


def request(query: str, variables: object) -> bytes:
    return json.dumps({"query": query, "variables": variables}).encode()


@dataclass(frozen=True)
class Timing:
    median_ms: float
    per_second: float


async def drive_server(
    port: int, bodies: Iterator[bytes], clients: int, seconds: float, token: str = ""
) -> Timing:
    """Each client sends its next request when the last is answered."""
    latencies: list[float] = []
    began = time.perf_counter()

    async def repeat() -> None:
        with closing(Client(port, token)) as client:
            while (sent := time.perf_counter()) < began + seconds:
                await client.post(next(bodies))
                latencies.append(time.perf_counter() - sent)

    await asyncio.gather(*(repeat() for _ in range(clients)))
    return Timing(median(latencies) * 1000, len(latencies) / (time.perf_counter() - began))
