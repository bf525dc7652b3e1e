"""Runs GraphQL operations against one state of the graph, within the limits."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from copy import copy
from functools import partial
from math import inf
from typing import Any, TypeVar

import graphql
import msgspec
import strawberry
from graphql import GraphQLError
from strawberry.types import ExecutionResult

from graph.errors import BadRequestError, DatabaseError, EvigraphError, LimitError, TimeLimitError
from graph.store.commits import ConsistentReader
from graph.store.database import Database
from graph.store.public_view import public_view
from service.api import limits
from service.api.documents import Checked, Documents, InvalidQueryError
from service.api.executor import COLUMNS_AT_ONCE, Execution
from service.api.strawberry_internals import core_schema
from service.api.threads import read_in_thread
from service.logs import request_id
from service.reads.cache import Cache
from service.reads.dataloaders import Dataloaders
from service.reads.meter import Meter
from service.settings import Settings

T = TypeVar("T")
Work = Callable[[Dataloaders], Awaitable[T]]

INTERNAL_ERROR = "INTERNAL_ERROR"

_log = logging.getLogger("evigraph")
_MOST_ERRORS = 20
# What a request may do on the server's event loop, where nothing interrupts it.
_SMALL_FIELDS, _SMALL_BYTES = 10_000, 2 * 2**20
# What it may hold in a thread, before it must be one of the few that may grow to the limit.
_MEDIUM_BYTES = 32 * 2**20
_LARGE_AT_ONCE = 2


class Operation(msgspec.Struct, rename="camel"):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    extensions: dict[str, Any] | None = None


class Api:
    def __init__(
        self,
        schema: strawberry.Schema,
        database: Database,
        settings: Settings | None = None,
        rows: Cache[Any] | None = None,
    ) -> None:
        self.schema, self.database = schema, database
        self.settings = settings or Settings()
        self.rows = rows
        self._reader = ConsistentReader(database)
        self._documents = Documents(core_schema(schema), self.settings)
        self._large = asyncio.Semaphore(_LARGE_AT_ONCE)

    def for_readers(self, rows: Cache[Any] | None) -> "Api":
        """The same, under the same limits, but blind to what is private. Its cache must be its own."""
        readers = copy(self)
        readers.database, readers.rows = public_view(self.database), rows
        return readers

    async def execute(
        self, query: str, variables: dict[str, Any] | None = None, operation_name: str | None = None
    ) -> ExecutionResult:
        """Never raises for the client's mistakes or the database's failures: they are the result's errors."""
        return (await self.execute_batch([Operation(query, variables, operation_name)]))[0]

    async def execute_batch(self, operations: Sequence[Operation]) -> list[ExecutionResult]:
        """The operations share one state of the graph, and each limit."""
        try:
            async with self._time_limit():
                results = await self._execute(operations)
        except EvigraphError as error:
            return [_for_client(_refused(error))] * len(operations)
        return [_for_client(each) if each.errors else each for each in results]

    async def read(self, work: Work[T]) -> T:
        """For a use case that a page asks without GraphQL. Only time limits it."""
        async with self._time_limit():
            return await self._from_one_state(lambda: self._in_thread(work, self.rows, inf, inf))

    async def _execute(self, operations: Sequence[Operation]) -> list[ExecutionResult]:
        results: dict[int, ExecutionResult] = {}
        valid: dict[int, tuple[Checked, dict[str, Any]]] = {}
        sizes = []
        for place, each in enumerate(operations):
            try:
                checked = await self._documents.checked(each.query, each.operation_name or None)
                valid[place] = checked, each.variables or {}
                sizes.append(checked.size)
            except EvigraphError as error:
                results[place] = _refused(error)
                # Finding that a text is invalid costs as much as finding that it is valid.
                if isinstance(error, InvalidQueryError) and error.size:
                    sizes.append(error.size)
            limits.check_batch(sizes, self.settings)
        limits.check_cost(sum(own.cost.total(given) for own, given in valid.values()), self.settings)

        async def answer(loaders: Dataloaders) -> list[ExecutionResult]:
            one = partial(self._answer, loaders, asyncio.Semaphore(COLUMNS_AT_ONCE))
            answers = [one(*each) for each in valid.values()]
            return await asyncio.gather(*answers) if len(answers) > 1 else [await answers[0]]

        if valid:
            results |= zip(valid, await self._from_one_state(lambda: self._by_size(answer)), strict=True)
        return [results[place] for place in range(len(operations))]

    async def _answer(
        self, loaders: Dataloaders, resolving: asyncio.Semaphore, checked: Checked, variables: dict[str, Any]
    ) -> ExecutionResult:
        schema = core_schema(self.schema)
        core = graphql.Executor.build(schema, checked.document, None, loaders, variables, checked.name)
        if isinstance(core, list):
            return ExecutionResult(None, core)
        return await Execution(core, loaders.meter, resolving).result()

    async def _by_size(self, work: Work[T]) -> T:
        """Work that outgrows its place begins again in the next, with the rows that it has read."""
        fields, size = self.settings.max_cost, self.settings.max_query_mb * 2**20
        rows = self.rows or Cache(self.database, size, inf)
        with suppress(LimitError):
            small = Meter(min(fields, _SMALL_FIELDS), min(size, _SMALL_BYTES), limits.FEW_CALLS)
            return await self._attempt(work, rows, small, in_thread=False)
        return await self._in_thread(work, rows, fields, size)

    async def _in_thread(self, work: Work[T], rows: Cache[Any] | None, fields: float, size: float) -> T:
        attempt = partial(self._attempt, work, rows, in_thread=True)
        with suppress(LimitError):
            return await attempt(medium := Meter(fields, min(size, _MEDIUM_BYTES)))
        so_far = Meter(fields, size)
        so_far.add(medium.bytes, fields=medium.fields)
        so_far.check()
        async with self._large:
            return await attempt(Meter(fields, size))

    async def _attempt(self, work: Work[T], rows: Cache[Any] | None, meter: Meter, *, in_thread: bool) -> T:
        async def run(database: Database) -> T:
            loaders = Dataloaders(database, rows, meter)
            try:
                outcome = await work(loaders)
                meter.check()
                return outcome
            finally:
                loaders.release()

        try:
            if in_thread:
                return await read_in_thread(run, self.database, self.settings.max_seconds)
            return await run(self.database)
        finally:
            meter.stop("The request has ended.")

    async def _from_one_state(self, work: Callable[[], Awaitable[T]]) -> T:
        if self.rows:
            await self.rows.refresh()
        return await self._reader.read(work)

    @asynccontextmanager
    async def _time_limit(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds := self.settings.max_seconds):
                yield
        except TimeoutError:
            raise TimeLimitError(
                f"The query ran past the limit of {seconds:g} s. Ask for less at once."
            ) from None


def never_ran(result: ExecutionResult) -> bool:
    """True if the operation was refused as a whole, so that the response has no `data`."""
    return result.data is None and all(error.path is None for error in result.errors or ())


def response_of(result: ExecutionResult) -> dict[str, Any]:
    if not result.errors:
        return {"data": result.data}
    response: dict[str, Any] = {} if never_ran(result) else {"data": result.data}
    response["errors"] = [error.formatted for error in result.errors]
    return response | {"extensions": result.extensions} if result.extensions else response


def error_codes(result: ExecutionResult) -> set[str]:
    return {error.extensions["code"] for error in result.errors or () if error.extensions}


def _refused(error: EvigraphError) -> ExecutionResult:
    if isinstance(error, InvalidQueryError):
        return ExecutionResult(None, [_coded(each, error.code) for each in error.errors])
    return ExecutionResult(None, [GraphQLError(str(error), original_error=error)])


def _coded(error: GraphQLError, code: str) -> GraphQLError:
    error.extensions = {"code": code}
    return error


def _for_client(result: ExecutionResult) -> ExecutionResult:
    """With the first errors, and the first of each other kind, since any kind may decide the status."""
    errors = result.errors or []
    kept, kinds = [], set()
    for place, error in enumerate(errors):
        if (kind := type(error.original_error)) not in kinds or place < _MOST_ERRORS:
            kept.append(_masked(error))
            kinds.add(kind)
    left_out = len(errors) - len(kept)
    return ExecutionResult(result.data, kept, {"errorsLeftOut": left_out} if left_out else None)


def _masked(error: GraphQLError) -> GraphQLError:
    cause = error.original_error
    # A query of ours that Neo4j refuses is our bug, not the client's.
    if "code" in (error.extensions or ()) and not isinstance(cause, DatabaseError):
        return error
    # graphql-core refused a variable or an argument, and points to it in the query.
    if (error.path is None and error.nodes) or (isinstance(cause, GraphQLError) and cause.nodes):
        return _coded(error, BadRequestError.code)
    _log.error("Unexpected error at %s", error.path, exc_info=cause or error)
    extensions = {"code": INTERNAL_ERROR, "requestId": request_id.get()}
    return GraphQLError("Internal error.", error.nodes, path=error.path, extensions=extensions)
