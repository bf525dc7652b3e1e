"""GraphQL inputs and arguments from declared inputs, and the filters that many fields take."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Annotated, Any, TypeVar

import strawberry
from msgspec import Struct
from msgspec.structs import asdict, replace

from graph.errors import BadRequestError
from graph.model.ids import Kind, qualify
from graph.model.inputs import Declared, api_name, declared_in, filled
from graph.model.selection import BenchmarkFilter, Bound, CohortFilter
from graph.rules import scores, spellings
from loaders.names.resolver import Resolver
from service.api import enums  # noqa: F401  It publishes the enums that the filters use.
from service.api.fields import argument, described
from service.api.strawberry_internals import build_input_with
from service.reads import names
from service.reads.dataloaders import Dataloaders
from service.reads.loader import MaybeAwaitable, awaited
from service.signatures import Function, parameter, spread

R = TypeVar("R")
F = TypeVar("F", bound=CohortFilter)

_LOWER_CASE = ("release", "suite", "workload", "precision")

_input_types: dict[type[Struct], Any] = {}
_api_name = cache(api_name)


def input_type(shape: type[Struct], name: str | None = None) -> Any:
    """Described by the docstring of `shape`. A resolver is given the `shape` itself."""
    body: dict[str, Any] = {"__annotations__": {}}
    for each in declared_in(shape):
        body["__annotations__"][each.name] = parameter(each, _graphql_type(each)).annotation
        body[each.name] = described(each.input.about, **({} if each.required else {"default": each.default}))
    about = " ".join(inspect.cleandoc(shape.__doc__ or "").split())
    _input_types[shape] = strawberry.input(type(name or shape.__name__, (), body), description=about)
    build_input_with(_input_types[shape], partial(_built, shape))
    return _input_types[shape]


def _built(shape: type[Struct], given: Mapping[str, Any]) -> Struct:
    values = {}
    for each in declared_in(shape):
        if (value := given.get(_api_name(each.name))) is not None:
            if each.type in _input_types:
                value = [_built(each.type, one) for one in value] if each.many else _built(each.type, value)
            values[each.name] = value
    return filled(shape, values)


def arguments(name: str, shape: type[Struct]) -> Callable[[Function], Function]:
    """Gives a field an argument for each input of `shape`, and its resolver the filled `shape` as `name`."""
    listed = [parameter(each, _graphql_type(each), argument(each.input.about)) for each in declared_in(shape)]
    return spread(name, listed, partial(filled, shape))


def _graphql_type(declared: Declared) -> Any:
    return strawberry.ID if declared.input.is_id else _input_types.get(declared.type, declared.type)


input_type(Bound)
Filter = Annotated[
    BenchmarkFilter | None, argument("Which benchmarks count.", input_type(BenchmarkFilter) | None)
]


def with_filter(
    loaders: Dataloaders, given: BenchmarkFilter | None, use: Callable[[BenchmarkFilter], MaybeAwaitable[R]]
) -> MaybeAwaitable[R]:
    """What `use` makes of it, with names spelt as the graph holds them."""
    if given is None:
        return use(BenchmarkFilter())
    return names.with_resolver_for(loaders, given, lambda known: use(_spelt(given, known)))


async def benchmark_filter(loaders: Dataloaders, given: BenchmarkFilter | None) -> BenchmarkFilter:
    return await as_stored(loaders, given or BenchmarkFilter())


async def as_stored(loaders: Dataloaders, given: F) -> F:
    return await awaited(names.with_resolver_for(loaders, given, partial(_spelt, given)))


def _spelt(given: F, known: Resolver) -> F:
    lists = {name: value for name, value in asdict(given).items() if isinstance(value, tuple)}
    if given.workload:
        # A name with an accuracy suffix gets no key, since that would find the other targets too.
        plain = (each for each in given.workload if not known.catalogue.workload(each).accuracy_target)
        keys = (key for each in plain for key in known.workloads(each) or ())
        lists["workload"] = tuple(dict.fromkeys(map(str.lower, (*given.workload, *keys))))
    if "framework" in lists:
        lists["framework"] = names.frameworks(lists["framework"]) or ()
    for name in names.NAMED.keys() & lists.keys():
        lists[name] = known.ids(names.NAMED[name], lists[name]) or ()
    return replace(
        given, **{name: tuple(_item(name, each) for each in value) for name, value in lists.items()}
    )


def _item(name: str, item: Any) -> Any:
    if isinstance(item, Bound):
        item = scores.in_shares(item)
        if item.min is not None and item.max is not None and item.min > item.max:
            raise BadRequestError(f"The bound on {item.key} has its min above its max.")
    if name == "ids":
        return qualify(Kind.BENCHMARK, item)
    if name == "submitter":
        return spellings.submitter(item)
    return item.lower() if name in _LOWER_CASE else item
