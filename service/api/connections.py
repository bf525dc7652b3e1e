"""Cursor paging. A cursor holds the last row's place, so rows that come or go shift no page."""

import base64
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import msgspec
import strawberry
from msgspec.structs import replace

from graph.errors import BadRequestError
from graph.model.ids import Kind
from graph.model.selection import MAX_PAGE_SIZE, BenchmarkFilter, BenchmarkOrder, Page, Paging, Position
from graph.model.statements import Properties
from graph.store.reads import benchmarks, nodes
from graph.store.reads.benchmarks import Selection
from graph.store.reads.filters import Clause
from service.api.fields import Info, described, resolved
from service.reads import names, runs
from service.reads.dataloaders import Dataloaders
from service.reads.loader import MaybeAwaitable, awaited

T = TypeVar("T")


@strawberry.type(description="Where a page ends.")
class PageInfo:
    has_next_page: bool = described("Whether more rows follow.")
    end_cursor: str | None = described("Pass it as `after` for the next page. Null for an empty page.")


@dataclass(frozen=True)
class Listing(Generic[T]):
    """What stands behind a connection. The page and the total are read only if they are selected."""

    page: Callable[[], Awaitable[Page[T]]]
    total: Callable[[], Awaitable[int]]
    cursor: Callable[[T], str]
    # What to try, if the list is empty.
    suggest: Callable[[], MaybeAwaitable[list[str]]] = list
    # The rows that a page's items stand for.
    rows: Callable[[list[T]], MaybeAwaitable[list[Any]]] = list


@strawberry.type
class Suggesting:
    @resolved(list[str], "If nothing matches: each name that is not known, with what it may mean.")
    @staticmethod
    async def suggestions(root: Listing[Any]) -> list[str]:
        return [] if await root.total() else await awaited(root.suggest())


def connection_type(name: str, node_type: Any, *bases: type) -> type:
    @strawberry.type(name=f"{name}Connection", description=f"A page of {name} rows.")
    class Connection(*bases):  # type: ignore[misc]
        @resolved(list[node_type], "The rows of this page.")
        @staticmethod
        async def nodes(root: Listing[Any]) -> list[Any]:
            return await awaited(root.rows((await root.page()).items))

        @resolved(int, "The number of rows over all pages.")
        @staticmethod
        async def total_count(root: Listing[Any]) -> int:
            return await root.total()

        @resolved(PageInfo, "Where this page ends.")
        @staticmethod
        async def page_info(root: Listing[Any]) -> PageInfo:
            page = await root.page()
            return PageInfo(
                has_next_page=page.has_more, end_cursor=root.cursor(page.items[-1]) if page.items else None
            )

    return Connection


def checked_size(first: int) -> int:
    if not 0 <= first <= MAX_PAGE_SIZE:
        raise BadRequestError(f"`first` must be between 0 and {MAX_PAGE_SIZE}, not {first}.")
    return first


def encode_cursor(ordering: str, place: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode([ordering, place])).decode()


def decode_cursor(cursor: str, ordering: str, shape: type[T]) -> T:
    try:
        made_for, place = msgspec.json.decode(base64.urlsafe_b64decode(cursor), type=tuple[str, Any])
        if made_for == ordering:
            return msgspec.convert(place, shape)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        pass
    raise BadRequestError("`after` is not a cursor of this list in this order.")


def paging_of(
    label: str,
    first: int,
    after: str | None,
    order: BenchmarkOrder = BenchmarkOrder.ID,
    descending: bool = False,
) -> tuple[Paging, str]:
    ordering = f"{label} {order}{' DESC' if descending else ''}"
    position = None if after is None else decode_cursor(after, ordering, Position)
    return Paging(first=checked_size(first), after=position, order=order, descending=descending), ordering


def list_benchmarks(
    info: Info,
    selection: Selection,
    owner: str | None,
    first: int,
    after: str | None,
    order: BenchmarkOrder = BenchmarkOrder.ID,
    descending: bool = False,
) -> Listing[Any]:
    return _runs(info.context, selection, owner, *paging_of("Benchmark", first, after, order, descending))


async def list_by_figure(
    info: Info, wanted: BenchmarkFilter, text: str, first: int, after: str | None, descending: bool
) -> Listing[Any]:
    loaders = info.context
    key = await runs.figure_key(loaders, text)
    if len(found := await loaders.once(benchmarks.units, wanted, key)) > 1:
        unlike = ", ".join(f"{unit} at {scope.lower()} scope" if scope else unit for unit, scope in found[:6])
        raise BadRequestError(
            f"These runs give that figure in unlike terms, so it cannot order them: {unlike}. "
            "Narrow the filter, such as to one workload and scenario, or to one power scope."
        )
    paging, ordering = paging_of(f"Benchmark {key}", first, after, descending=descending)
    return _runs(loaders, Selection(wanted), None, replace(paging, figure=key), ordering)


def _runs(
    loaders: Dataloaders, selection: Selection, owner: str | None, paging: Paging, ordering: str
) -> Listing[Position]:
    return Listing(
        partial(loaders.pages(selection, paging).load, owner),
        lambda: loaders.counts(selection).load(owner),
        partial(encode_cursor, ordering),
        partial(names.suggestions, loaders, selection.filter),
        lambda places: loaders.nodes(Kind.BENCHMARK, [each.id for each in places]),
    )


def list_by_id(
    page: Callable[[Paging], Awaitable[Page[Any]]],
    total: Callable[[], Awaitable[int]],
    label: str,
    first: int,
    after: str | None,
) -> Listing[Any]:
    paging, ordering = paging_of(label, first, after)
    return Listing(partial(page, paging), total, lambda row: encode_cursor(ordering, [row.id]))


def list_nodes(
    loaders: Dataloaders,
    label: str,
    decode: Callable[[Properties], Any],
    first: int,
    after: str | None,
    where: Clause = nodes.EVERY,
) -> Listing[Any]:
    async def page(paging: Paging) -> Page[Any]:
        found = await loaders.once(nodes.page, label, paging, where)
        return Page([decode(dict(each)) for each in found.items], found.has_more)

    return list_by_id(page, partial(loaders.once, nodes.count, label, where), label, first, after)
