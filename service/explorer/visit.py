"""One request for a page: what its URL says, and what it asked the schema."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any, Concatenate, ParamSpec

from starlette.requests import Request
from strawberry.types import ExecutionResult

from graph.errors import BadRequestError, EvigraphError, NotFoundError
from graph.model.selection import MAX_PAGE_SIZE
from graph.store.database import SentQuery, recording
from service.explorer.documents import document
from service.explorer.filters import choices
from service.explorer.forms import Field, values_of
from service.explorer.links import url
from service.explorer.paging import BENCHMARK_SORTS, NEWEST_FIRST, PAGE_SIZE, ordering, page_number
from service.reads.dataloaders import Dataloaders
from service.sheets import Data, Sheet

P = ParamSpec("P")


class AnswerError(EvigraphError):
    """The schema answered a page's query with an error."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Exchange:
    query: str
    variables: Data
    cypher: list[SentQuery]


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class View:
    template: str
    context: Data
    # The page as CSV. None while there is nothing to tabulate.
    sheet: Sheet | None = None
    status: int = 200


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.path = request.url.path
        self.by_editor: bool = request.state.editor
        self.given = dict(request.query_params)
        self.wants_csv = self.given.pop("format", "") == "csv"
        self.exchanges: list[Exchange] = []
        # Kept so that an error page can offer the form again, as it was filled in.
        self.fields: Sequence[Field] = ()
        # Parameters that the form has no field for, and must not lose.
        self.carried: Sequence[str] = ("sort",)
        self.page = page_number(self.given)
        self.notices: list[str] = []

    def text(self, name: str) -> str:
        return self.given.get(name, "").strip()

    def kept(self, *names: str) -> dict[str, str]:
        """These parameters as they were typed, for a link to carry."""
        return {name: self.text(name) for name in names}

    def form(self, *fields: Field) -> Data:
        self.fields = fields
        for name in (each.name for each in fields if each.several and each.name in self.given):
            self.given[name] = ",".join(self.request.query_params.getlist(name))
        return values_of(fields, self.given)

    def offer(self, name: str, choices: dict[str, str]) -> None:
        """Makes a field a choice among values that the graph holds."""
        field = next(each for each in self.fields if each.name == name)
        field.control, field.choices = "select", choices

    def here(self, **changes: Any) -> str:
        """This page with other parameters. A cursor belongs to the old ones."""
        return url(self.path, **self.given | {"after": None, "page": None} | changes)

    async def execute(self, query: str, variables: Data) -> ExecutionResult:
        with recording() as cypher:
            result: ExecutionResult = await self.request.state.api.execute(query, variables)
        self.exchanges.append(Exchange(query, variables, cypher))
        return result

    async def ask(self, name: str, /, **variables: Any) -> Data:
        """What the query calls `releaseChoices` becomes the choices of the field `release`."""
        result = await self.execute(document(name), _without_nulls(variables))
        for error in result.errors or ():
            raise AnswerError(error.message, (error.extensions or {})["code"])
        assert result.data is not None
        for each in self.fields:
            if (listed := result.data.get(f"{each.name}Choices")) is not None:
                self.offer(each.name, choices(listed, reverse=each.name == "release"))
                self.note_if_cut(listed, f'The list "{each.label}"')
        return result.data

    def note_if_cut(self, listed: Data | list[Data], what: str) -> None:
        """For a connection that is read in one piece, with its `pageInfo`."""
        if isinstance(listed, dict) and listed.get("pageInfo", {}).get("hasNextPage"):
            self.notices.append(f"{what} stops at its first {len(listed['nodes']):,} entries.")

    async def sheet(
        self, make: Callable[Concatenate[Dataloaders, P], Awaitable[Sheet]], *args: P.args, **kwargs: P.kwargs
    ) -> Sheet:
        """That of the command which answers the same question. It is made only if the CSV is asked for."""
        if not self.wants_csv:
            return Sheet(())
        made: Sheet = await self.request.state.api.read(lambda loaders: make(loaders, *args, **kwargs))
        return made

    async def ask_paged(self, name: str, connection: str, /, **variables: Any) -> Data:
        """One page of the connection at a dotted path, or for CSV all of it."""
        if not self.wants_csv:
            after = self.text("after") or await self._cursor_before_page(name, connection, variables)
            return await self.ask(name, **variables, first=PAGE_SIZE, after=after)
        return await self.ask_all(name, connection, **variables)

    async def ask_all(
        self, name: str, connection: str, /, first: int | None = None, **variables: Any
    ) -> Data:
        """Every row of the connection, `first` at a time or as many as may be."""
        first = first or MAX_PAGE_SIZE
        data = await self.ask(name, **variables, first=first)
        whole = page = _at(data, connection)
        while page and page["pageInfo"]["hasNextPage"]:
            more = await self.ask(name, **variables, first=first, after=page["pageInfo"]["endCursor"])
            if page := _at(more, connection):
                whole["nodes"] += page["nodes"]
        return data

    async def ask_sorted(self, name: str, connection: str, /, **variables: Any) -> Data:
        """The same for benchmarks, in the order asked for. Unlike figures give none, and the page says so."""
        order = ordering(self.text("sort"), BENCHMARK_SORTS)
        try:
            return await self.ask_paged(name, connection, **variables, **order)
        except AnswerError as error:
            if "orderByFigure" not in order or error.code != BadRequestError.code:
                raise
            self.notices.append(str(error))
        self.given["sort"] = NEWEST_FIRST
        return await self.ask_sorted(name, connection, **variables)

    async def runs(self, wanted: Data) -> Data:
        """The connection of the benchmarks that pass a filter."""
        found: Data = (await self.ask_sorted("runs", "benchmarks", filter=wanted))["benchmarks"]
        return found

    async def _cursor_before_page(self, name: str, connection: str, variables: Data) -> str | None:
        """Cursors lead only forwards, so the way back to a page is from the start, without the rows."""
        query, given, after = document(name), _without_nulls(variables) | {"withRows": False}, None
        before = ((self.page or 1) - 1) * PAGE_SIZE
        for done in range(0, before, MAX_PAGE_SIZE):
            paging = {"first": min(before - done, MAX_PAGE_SIZE), "after": after}
            page = _at((await self.request.state.api.execute(query, given | paging)).data, connection)
            if not (page and page["pageInfo"]["hasNextPage"]):
                self.page = 1
                return None
            after = page["pageInfo"]["endCursor"]
        return after

    def own_id(self) -> str:
        if not self.given.get("id"):
            raise BadRequestError("This page needs an id in its address. Search finds one.")
        return self.given["id"]

    def found(self, data: Data, kind: str, node_id: str = "") -> Data:
        if data[kind] is None:
            node_id = node_id or self.own_id()
            lacking = f"No {kind} {'' if self.by_editor else 'that a reader may see '}has the id"
            raise NotFoundError(f'{lacking} "{node_id[:300]}". Its data set may not be loaded.')
        node: Data = data[kind]
        return node


def _without_nulls(variables: Data) -> Data:
    return {name: value for name, value in variables.items() if value is not None}


def _at(data: Data, path: str) -> Any:
    return reduce(lambda node, key: node and getitem(node, key), path.split("."), data)
