"""Search."""

from functools import partial
from typing import Annotated, Any

import strawberry

from graph.analysis.frontiers.pareto import total_per_device
from graph.model.entities import FacetCount, SearchHit
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.model.quantities import TOTAL_TOKEN_RATE
from graph.model.selection import Paging
from graph.rules.derivations import figure_of, headline_keys
from graph.store.reads.search import TOTAL_PER_DEVICE
from service.api.connections import (
    Listing,
    Suggesting,
    checked_size,
    connection_type,
    encode_cursor,
    paging_of,
)
from service.api.fields import After, First, Info, argument, described, resolved
from service.features.benchmarks.types import BenchmarkType, FacetCountType
from service.features.records.figure_types import FigureType
from service.reads import names, runs
from service.reads.loader import awaited
from service.reads.search import finding

Text = Annotated[str, argument("An id, or words: names as people write them, and quoted figures.")]
Kinds = Annotated[list[str] | None, argument("Only these labels of the graph, such as `Benchmark`.")]


@strawberry.type(name="SearchHit", description="A node that matches.")
class SearchHitType:
    id: strawberry.ID = described("The node's id.")
    kind: str = described("Its label in the graph, such as `Accelerator`.")
    name: str = described("Its name.")
    score: float = described("Higher is a better match, within one search.")

    @resolved(BenchmarkType | None, "The node itself, if it is a benchmark.")
    @staticmethod
    def benchmark(root: SearchHit, info: Info) -> Any:
        return info.context.benchmark.get(root.id) if root.kind == Kind.BENCHMARK else None

    @resolved(list[FigureType], "The run's figures that match those which the search quotes.")
    @staticmethod
    async def figures(root: SearchHit, info: Info) -> list[Figure]:
        keys = (TOTAL_TOKEN_RATE, *headline_keys(), *root.figure_keys)
        found = await runs.with_figures(info.context, [root.id], keys) if root.figure_keys else []
        return [
            total_per_device(run) if key == TOTAL_PER_DEVICE else figure_of(run, key)
            for run in found
            for key in root.figure_keys
        ]


@strawberry.type
class Query:
    @resolved(list[SearchHitType], "The first page of `searchResults`.")
    @staticmethod
    async def search(info: Info, text: Text, first: First = 20, kind: Kinds = None) -> list[SearchHit]:
        found, _ = await finding.find(info.context, text, kind, Paging(first=checked_size(first)))
        return found.page.items

    @resolved(connection_type("SearchHit", SearchHitType, Suggesting), "All that matches, the best first.")
    @staticmethod
    async def search_results(
        info: Info, text: Text, kind: Kinds = None, first: First = 20, after: After = None
    ) -> Listing[SearchHit]:
        paging, ordering = paging_of("SearchHit", first, after)
        found, _ = await finding.find(info.context, text, kind, paging)
        labels = found.counts if kind is None else set(map(names.label_named, kind))
        return Listing(
            partial(awaited, found.page),
            partial(awaited, sum(found.counts.get(each, 0) for each in labels)),
            lambda hit: encode_cursor(ordering, [hit.id, hit.score]),
            partial(finding.suggestions, info.context, text),
        )

    @resolved(list[FacetCountType], "How many nodes of each kind match.")
    @staticmethod
    async def search_counts(info: Info, text: Text) -> list[FacetCount]:
        found, _ = await finding.find(info.context, text, None, Paging(first=0))
        return [FacetCount(*each) for each in sorted(found.counts.items())]

    @resolved(list[str], "What a search takes the words for, such as `model: Llama 2 70B`.")
    @staticmethod
    async def search_reading(info: Info, text: Text) -> tuple[str, ...]:
        return (await finding.find(info.context, text, None, Paging(first=0)))[1].understood
