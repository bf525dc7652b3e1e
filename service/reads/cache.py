"""What is kept between requests, for as long as nobody commits anything to the database."""

import asyncio
import datetime
import threading
import time
from collections.abc import Hashable
from operator import itemgetter
from typing import Generic, TypeVar

from cachetools import LRUCache

from graph.store.database import Database
from graph.store.reads import datasets

V = TypeVar("V")

_ENTRY_OVERHEAD_BYTES = 400
# No value takes more of the cache than one part in this many. The runs of a plan over 15,000 just fit.
_LARGEST_SHARE = 4

# The count of commits, and the day: whether a quote has expired depends on it.
State = tuple[int, datetime.date]


class Cache(Generic[V]):
    """The least recently used value goes first. Threads may `get` and `put`."""

    def __init__(self, database: Database, capacity_bytes: int, trusted_seconds: float) -> None:
        self._database = database
        self._trusted_seconds = trusted_seconds
        self._values = LRUCache[Hashable, tuple[V, int]](capacity_bytes, getsizeof=itemgetter(1))
        self._state = self._present_state()
        self._probe: asyncio.Task[None] | None = None
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def state(self) -> State:
        """What `get` and `put` take. Ask for it before reading from the database."""
        with self._lock:
            if (state := self._present_state()) != self._state:
                self._values.clear()
                self._state = state
        return state

    async def refresh(self) -> None:
        """Asks the database for its last commit, unless a recent read told it. Raises if it cannot."""
        earliest = time.monotonic() - self._trusted_seconds
        while self._database.heard_at < earliest:
            # One probe serves all who wait, and outlives any of them that is cancelled.
            self._probe = self._probe or asyncio.create_task(self._ask())
            await asyncio.shield(self._probe)

    def get(self, key: Hashable, began_in: State | None) -> V | None:
        with self._lock:
            kept = self._values.get(key) if self._holds(began_in) else None
        return kept[0] if kept else None

    def put(self, key: Hashable, value: V, size: int, began_in: State | None) -> None:
        size += _ENTRY_OVERHEAD_BYTES
        with self._lock:
            if self._holds(began_in) and size <= self._values.maxsize // _LARGEST_SHARE:
                self._values[key] = value, size

    def _holds(self, state: State | None) -> bool:
        return state == self._state and self._state[0] == self._database.commits_seen

    def _present_state(self) -> State:
        return self._database.commits_seen, datetime.date.today()

    async def _ask(self) -> None:
        try:
            await datasets.probe(self._database)
        finally:
            self._probe = None
