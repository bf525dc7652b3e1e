"""Runs costly work in a thread of its own. Python interrupts a thread, so other requests go on meanwhile."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar, cast

from graph.store.database import Database, Rows

T = TypeVar("T")

QUERIES_AT_ONCE = 32
_QUERIES = ThreadPoolExecutor(QUERIES_AT_ONCE, thread_name_prefix="evigraph-query")
# Apart from those, so that a small query's new text does not wait for a costly query to end.
_OTHER_WORK = ThreadPoolExecutor(32, thread_name_prefix="evigraph-work")


async def in_thread(work: Callable[..., T], *arguments: object, pool: ThreadPoolExecutor = _OTHER_WORK) -> T:
    return await asyncio.get_running_loop().run_in_executor(pool, copy_context().run, work, *arguments)


async def read_in_thread(work: Callable[[Database], Awaitable[T]], database: Database, seconds: float) -> T:
    """On an event loop of its own. Cancelling the caller cannot reach that, so `seconds` ends it."""
    relay = cast(Database, _Relay(database, asyncio.get_running_loop()))
    return await in_thread(lambda: asyncio.run(asyncio.wait_for(work(relay), seconds)), pool=_QUERIES)


class _Relay:
    """Hands reads to the event loop that the database's connections belong to."""

    def __init__(self, database: Database, loop: asyncio.AbstractEventLoop) -> None:
        self._database, self._loop = database, loop
        self.public_only = database.public_only

    async def read(self, query: str, /, **parameters: Any) -> Rows:
        sent = asyncio.run_coroutine_threadsafe(self._database.read(query, **parameters), self._loop)
        return await asyncio.wrap_future(sent)
