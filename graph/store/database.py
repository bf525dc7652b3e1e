"""The connection to Neo4j: sessions, retries, and its failures in words that a user can act on."""

import logging
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions as failures

from graph.errors import (
    BadRequestError,
    DatabaseError,
    DatabaseUnavailableError,
    EvigraphError,
    TimeLimitError,
)
from graph.model.address import Address
from graph.store.bookmarks import CommitWatch

Rows = list[list[Any]]
Transaction = neo4j.AsyncTransaction
# Without parameters, if an earlier request sent it and its rows were kept.
SentQuery = tuple[str, dict[str, Any] | None]

_CONNECT_SECONDS = 3.0
# Long enough for a cluster to route round a lost member, short enough for a prompt refusal.
_RETRY_SECONDS = 1.0
_WRITE_SECONDS = 3600.0
_STREAMED_ROWS = 20_000
# In the codes of failures that are no fault of the query. The last three come of a store that cannot write.
_OUTAGES = """
    Unavailable AuthenticationRateLimit Terminated Bookmark NotALeader
    TransactionStartFailed TransactionCommitFailed TransactionLogError
""".split()  # noqa: SIM905

_recorded: ContextVar[list[SentQuery] | None] = ContextVar("recorded", default=None)

# Retries are reported once, by the error that ends them.
logging.getLogger("neo4j").setLevel(logging.ERROR)


class _Unlogged(list[Any]):
    """The driver spells out every parameter for its debug log, even when that is off."""

    def __repr__(self) -> str:
        return "[...]"


class Database:
    # True of a reader's view of it.
    public_only = False

    def __init__(self, address: Address, *, read_seconds: float = 30.0) -> None:
        self._name = address.database
        self._user = address.user
        self._read_seconds = read_seconds
        self.location = _without_credentials(address.uri)
        self.reads_sent = 0
        # When the latest read that was answered began. `commits_seen` counts every commit before that.
        self.heard_at = float("-inf")
        self._watch = CommitWatch()
        try:
            self._driver = neo4j.AsyncGraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password),
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=read_seconds,
                max_transaction_retry_time=_RETRY_SECONDS,
                initial_retry_delay=0.1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (failures.ConfigurationError, ValueError):
            raise DatabaseUnavailableError(
                f"{self.location} is not a Neo4j address. Use bolt://HOST:PORT, neo4j://HOST:PORT or "
                "neo4j+s://HOST, and give the user and password in their own settings."
            ) from None

    @property
    def commits_seen(self) -> int:
        """Unchanged over some reads only if nobody committed anything before the last of them ended."""
        return self._watch.commits_seen

    async def close(self) -> None:
        await self._driver.close()

    async def read(self, query: str, /, **parameters: Any) -> Rows:
        self.reads_sent += 1
        if (recorded := _recorded.get()) is not None:
            recorded.append((query, parameters))
        began = time.monotonic()
        rows = await self._read(query, parameters)
        self.heard_at = max(self.heard_at, began)
        return rows

    async def _read(self, query: str, parameters: dict[str, Any]) -> Rows:
        with self.explained():
            try:
                # One round trip, where a managed transaction takes two. That is kept for trying again.
                async with self._session(neo4j.READ_ACCESS) as session:
                    result = await session.run(neo4j.Query(query, timeout=self._read_seconds), parameters)
                    return await result.values()
            except (failures.DriverError, failures.Neo4jError) as error:
                if not error.is_retryable():
                    raise
        return await self._execute(query, parameters, neo4j.RoutingControl.READ, self._read_seconds)

    async def read_at_leader(self, query: str, /, **parameters: Any) -> Rows:
        """On a cluster, asks the member that takes the writes. Later reads see what it had committed."""
        return await self._execute(query, parameters, neo4j.RoutingControl.WRITE, self._read_seconds)

    async def write(self, query: str, /, **parameters: Any) -> Rows:
        """One statement in a transaction of its own. It may be retried, so it must be idempotent."""
        return await self._execute(query, parameters, neo4j.RoutingControl.WRITE, _WRITE_SECONDS)

    @asynccontextmanager
    async def transaction(self, metadata: dict[str, str] | None = None) -> AsyncIterator[Transaction]:
        """A write transaction that is rolled back unless the block commits it."""
        with self.explained():
            async with self._session(neo4j.WRITE_ACCESS) as session:
                transaction = await session.begin_transaction(metadata, _WRITE_SECONDS)
                try:
                    yield transaction
                finally:
                    await transaction.close()

    async def run_as_typed(
        self, query: str, parameters: Mapping[str, Any], *, write: bool
    ) -> tuple[list[str], Rows]:
        """An analyst's own query, in auto-commit mode, since it may manage its own transactions."""
        with self.explained():
            async with self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
                result = await session.run(neo4j.Query(query, timeout=_WRITE_SECONDS), dict(parameters))
                return list(result.keys()), await result.values()

    def _session(self, access: str) -> neo4j.AsyncSession:
        return self._driver.session(
            database=self._name,
            default_access_mode=access,
            bookmark_manager=self._watch,
            fetch_size=_STREAMED_ROWS,
        )

    async def _execute(
        self, query: str, parameters: dict[str, Any], routing: neo4j.RoutingControl, seconds: float
    ) -> Rows:
        with self.explained():
            return await self._driver.execute_query(
                neo4j.Query(query, timeout=seconds),
                parameters,
                routing_=routing,
                database_=self._name,
                bookmark_manager_=self._watch,
                result_transformer_=neo4j.AsyncResult.values,
            )

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the driver's failures into ours. Inside a `transaction`, they are still the driver's."""
        try:
            yield
        except UnicodeEncodeError as error:
            raise BadRequestError(
                "The text holds half of a surrogate pair, which is no character."
            ) from error
        except failures.AuthError as error:
            raise DatabaseUnavailableError(
                f'Neo4j at {self.location} refused the password of user "{self._user}".'
            ) from error
        except failures.Neo4jError as error:
            raise self._refusal(error) from error
        except (failures.DriverError, OSError) as error:
            self._watch.forget()
            cause = str(error).splitlines()[0] if str(error) else type(error).__name__
            raise DatabaseUnavailableError(f"Neo4j at {self.location} cannot be reached: {cause}") from error

    def _refusal(self, error: failures.Neo4jError) -> EvigraphError:
        code = error.code or ""
        if "TimedOut" in code:
            return TimeLimitError("The query ran past its time limit. Ask for less at once.")
        if "Memory" in code:
            return DatabaseError(
                f"Neo4j at {self.location} ran out of transaction memory, and nothing was changed. Load "
                "fewer files at once, or give it a larger heap (EVIGRAPH_HEAP_MB for the local server)."
            )
        if "DatabaseNotFound" in code:
            named = f'database "{self._name}"' if self._name else f'home database for user "{self._user}"'
            return DatabaseUnavailableError(f"Neo4j at {self.location} has no {named}.")
        if any(sign in code for sign in _OUTAGES):
            self._watch.forget()
            return DatabaseUnavailableError(f"Neo4j at {self.location} is not available: {error.message}")
        # A query that fails leaves no bookmark, and may have failed on a commit that we have not seen.
        self._watch.commits_seen += 1
        return DatabaseError(f"Neo4j refused the query: {error.message}")


@contextmanager
def recording() -> Iterator[list[SentQuery]]:
    """Collects the reads that the block and its tasks send, to show a user the Cypher behind an answer."""
    queries: list[SentQuery] = []
    token = _recorded.set(queries)
    try:
        yield queries
    finally:
        _recorded.reset(token)
        if (outer := _recorded.get()) is not None:
            outer += queries


@contextmanager
def unrecorded() -> Iterator[None]:
    token = _recorded.set(None)
    try:
        yield
    finally:
        _recorded.reset(token)


def record(queries: list[SentQuery]) -> None:
    """Adds those that are not among the recorded ones yet."""
    if (recorded := _recorded.get()) is not None:
        recorded += [each for each in queries if each not in recorded]


async def run(transaction: Transaction, query: str, /, **parameters: Any) -> Rows:
    lists = {name: _Unlogged(each) for name, each in parameters.items() if isinstance(each, list)}
    rows = await (await transaction.run(query, parameters | lists)).values()
    # The driver leaves them in cycles, and a loader runs with the collector off.
    for each in lists.values():
        each.clear()
    return rows


def failure_code(error: EvigraphError) -> str:
    """Neo4j's own name for the failure."""
    return getattr(error.__cause__, "code", None) or ""


def _without_credentials(uri: str) -> str:
    try:
        parts = urlsplit(uri)
    except ValueError:
        return "The address given"
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if parts.netloc else uri.rpartition("@")[2]
