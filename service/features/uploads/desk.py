"""Where a worker's uploads wait their turn."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from starlette.requests import Request

from graph.errors import ConflictError, EvigraphError, LimitError
from graph.model.address import Address
from graph.store.reads import datasets
from loaders.faults import InputError
from service.explorer.rendering import status_of
from service.features.uploads.child import in_child
from service.features.uploads.receiving import BusyError, Upload, empty_upload
from service.settings import Settings

T = TypeVar("T")

# Each may fill the disk with the largest upload.
MOST_IN_LINE = 8


class Line:
    """Bodies arrive side by side, so that a slow sender holds up nobody. They are read one at a time."""

    def __init__(self) -> None:
        self._count = 0
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def place(self) -> AsyncIterator[Upload]:
        if self._count >= MOST_IN_LINE:
            raise BusyError(f"{MOST_IN_LINE} uploads are under way or waiting. Try again.")
        self._count += 1
        try:
            async with empty_upload() as upload:
                yield upload
        finally:
            self._count -= 1

    async def run(self, work: Callable[[], T]) -> T:
        async with self._turn:
            return await in_child(work)


class Desk:
    def __init__(self, address: Address, settings: Settings) -> None:
        self.address, self.settings = address, settings
        # Two lines, so that readers' logs never keep an editor waiting.
        self.writes, self.logs = Line(), Line()


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.uploads
    return desk


async def write(request: Request, work: Callable[[Address], T]) -> T:
    desk = desk_of(request)
    outcome = await desk.writes.run(partial(work, desk.address))
    # Any read reveals the commit, so this worker's caches are empty before the sender asks again.
    with suppress(EvigraphError):
        await datasets.probe(request.state.api.database)
    return outcome


def status_for(error: EvigraphError) -> int:
    own = {InputError.code: 400, ConflictError.code: 409, LimitError.code: 413, BusyError.code: 503}
    return own.get(error.code) or status_of(error.code)
