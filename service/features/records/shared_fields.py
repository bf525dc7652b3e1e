"""Fields that several kinds of node declare alike."""

from functools import partial
from typing import Any

from graph.model.benchmarks import Benchmark
from graph.model.entities import Entity
from graph.model.figures import Figure
from graph.model.ids import Kind, qualify
from graph.rules.specifications import specification
from graph.store.reads import decoding
from graph.store.reads.benchmarks import Selection
from loaders.names.resolver import KINDS, Resolver
from service.api.connections import Listing, list_benchmarks, list_nodes
from service.api.fields import After, First, Id, Info, later, resolved
from service.api.inputs import Filter, with_filter
from service.features.records.figure_types import FigureType
from service.reads import names
from service.reads.dataloaders import SHAPES
from service.reads.loader import MaybeAwaitable

BENCHMARK_CONNECTION = later("benchmarks.types", "BenchmarkConnection")


def benchmarks_of(kind: Kind, description: str) -> Any:
    def resolve(
        root: Entity, info: Info, filter: Filter = None, first: First = 50, after: After = None
    ) -> MaybeAwaitable[Listing[Benchmark]]:
        return with_filter(
            info.context,
            filter,
            lambda wanted: list_benchmarks(info, Selection(wanted, kind), root.id, first, after),
        )

    return resolved(BENCHMARK_CONNECTION, description)(resolve)


def rating(key: str, description: str) -> Any:
    def resolve(root: Entity, info: Info) -> MaybeAwaitable[Figure]:
        return info.context.all_figures.then(root.id, lambda figures: specification(figures, key))

    return resolved(FigureType, description)(resolve)


def one(kind: Kind, node_type: Any) -> Any:
    def resolve(info: Info, id: Id) -> Any:
        nodes = info.context.node(kind)

        def by_name(known: Resolver) -> Any:
            meant = known.meant(kind, id).one
            return meant and nodes.get(meant.id)

        if kind not in KINDS:
            return nodes.get(qualify(kind, id))
        return nodes.then(
            qualify(kind, id), lambda found: found or names.with_resolver(info.context, by_name)
        )

    named = " or name" if kind in KINDS else ""
    return resolved(node_type | None, f"One {kind.lower()}, or null if none has this id{named}.")(resolve)


def every(kind: Kind, connection: Any) -> Any:
    def resolve(info: Info, first: First = 50, after: After = None) -> Listing[Any]:
        return list_nodes(info.context, kind, partial(decoding.node, shape=SHAPES[kind]), first, after)

    return resolved(connection, f"Every {kind.lower()}, by id.")(resolve)
