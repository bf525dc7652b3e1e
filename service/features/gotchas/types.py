"""Known traps, and how they reach a benchmark."""

from typing import Annotated

import strawberry

from graph.model.benchmarks import Benchmark
from graph.model.entities import Gotcha, Neighbour
from graph.model.ids import Kind
from graph.model.selection import BenchmarkFilter, BenchmarkOrder
from graph.model.statements import Relation
from graph.model.vocabulary import GotchaPath, Severity
from graph.store.reads.benchmarks import Selection
from service.api.connections import Listing, connection_type, list_benchmarks
from service.api.fields import After, Descending, First, Info, argument, described, resolved
from service.api.inputs import Filter, with_filter
from service.features.records.shared_fields import BENCHMARK_CONNECTION, every, one
from service.features.records.types import Curated, RecordLinkType
from service.reads.loader import MaybeAwaitable


@strawberry.type(name="Gotcha", description="A known way to get a wrong answer.")
class GotchaType(Curated):
    category: str | None = described("The record's `class`, such as `measurement`.")
    severity: Severity | None = described("How much it matters.")
    symptom: str | None = described("What one sees.")
    root_cause: str | None = described("Why it happens.")
    workaround: str | None = described("What to do instead.")
    concepts: list[str] = described("Tags.")
    applies_when: list[str] = described("Conditions such as `has_power`; meeting any one is enough.")

    @resolved(list[RecordLinkType], "What it names.")
    @staticmethod
    def affects(root: Gotcha, info: Info) -> MaybeAwaitable[list[Neighbour]]:
        return info.context.outgoing(Relation.AFFECTS).load(root.id)

    @resolved(BENCHMARK_CONNECTION, "The benchmarks that it reaches.")
    @staticmethod
    def benchmarks(
        root: Gotcha,
        info: Info,
        filter: Filter = None,
        first: First = 50,
        after: After = None,
        via: Annotated[list[GotchaPath] | None, argument("The ways that count; by default, all.")] = None,
        order_by: Annotated[BenchmarkOrder, argument("The field to order by.")] = BenchmarkOrder.ID,
        descending: Descending = False,
    ) -> MaybeAwaitable[Listing[Benchmark]]:
        paths = tuple(path for path in GotchaPath if via is None or path in via)

        def listed(wanted: BenchmarkFilter) -> Listing[Benchmark]:
            selection = Selection(wanted, Kind.GOTCHA, paths)
            return list_benchmarks(info, selection, root.id, first, after, order_by, descending)

        return with_filter(info.context, filter, listed)


@strawberry.type(
    name="GotchaMatch", description="Why a gotcha reaches a benchmark. Direct matches come first."
)
class GotchaMatchType:
    gotcha: GotchaType = described("The gotcha.")
    via: list[GotchaPath] = described("Every way in which it reaches the benchmark.")
    why: str = described("The same, in words.")


GotchaConnection = connection_type("Gotcha", GotchaType)


@strawberry.type
class Query:
    gotcha = one(Kind.GOTCHA, GotchaType)
    gotchas = every(Kind.GOTCHA, GotchaConnection)
