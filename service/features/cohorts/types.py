"""Cohorts and their rankings."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import strawberry

from graph.model.benchmarks import Benchmark, Run
from graph.model.cohorts import Cohort, Place
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.model.selection import EVERY_ROW, CohortFilter, CohortOrder, Page
from graph.model.vocabulary import Availability, Division, Origin, PowerScope, RankBy, Scenario
from graph.projection.nodes import Derivative
from graph.rules import cohort_order, ranking
from graph.rules.cohort_order import Spot
from graph.store.reads import cohorts, filters, nodes
from service.api.connections import (
    Listing,
    Suggesting,
    checked_size,
    connection_type,
    decode_cursor,
    encode_cursor,
)
from service.api.fields import After, Descending, First, Id, Info, argument, described, resolved
from service.api.inputs import Filter, as_stored, benchmark_filter, input_type
from service.features.benchmarks.types import BenchmarkType
from service.features.parts.types import AcceleratorType
from service.features.records.figure_types import FigureType
from service.reads import names, runs
from service.reads.loader import MaybeAwaitable


@dataclass(frozen=True)
class Member:
    place: Place
    rank: int | None
    benchmark: Benchmark
    by: RankBy
    scope: PowerScope


@strawberry.type(name="Member", description="A benchmark's place in its cohort.")
class MemberType:
    rank: int | None = described(
        "Among the members that pass the filter; equal values share a rank. Null where the cohort is not "
        "rankable, the figure is unavailable or the run may not be ranked."
    )
    benchmark: BenchmarkType = described("The benchmark.")

    @resolved(FigureType, "The figure that the ranking is by.")
    @staticmethod
    def figure(root: Member, info: Info) -> MaybeAwaitable[Figure]:
        return info.context.headline_figures.then(
            root.benchmark.id,
            lambda figures: ranking.ranked_figure(Run(root.benchmark, figures), root.by, root.scope),
        )


MemberConnection = connection_type("Member", MemberType)


@strawberry.type(
    name="Cohort", description="Results that agree in everything that must agree for a comparison."
)
class CohortType:
    id: strawberry.ID = described("Stable: it depends on the fields below, never on what is loaded.")
    name: str = described("For people.")
    origin: Origin = described("The kind of source.")
    release: str | None = described("Such as `v5.1`.")
    suite: str | None = described("`datacenter` or `edge`.")
    division: Division | None = described("MLPerf's division.")
    workload: str = described("Canonical and without the accuracy suffix.")
    accuracy_target: str | None = described("Null where the workload has a single target.")
    scenario: Scenario | None = described("How the load was offered.")
    availability: Availability | None = described("Whether the systems could be had.")
    task: str | None = described("For a sweep without fixed lengths: the set of prompts.")
    traffic: str | None = described("`agentic` for replays of agents' sessions, which have no fixed lengths.")
    traces: str | None = described("What they replayed. Null where the source does not name it.")
    precision: str | None = described("For a sweep: the number format that its members share.")
    input_length: int | None = described("For a sweep: nominal input tokens.")
    output_length: int | None = described("For a sweep: nominal output tokens.")
    unit: str = described("The unit of every member's result.")
    constraints: list[str] = described("The latency or quality limits that every member was held to.")
    size: int = described("How many runs it holds, each counted once.")
    rankable: bool = described(
        "False for the open division, and for sweeps over concurrency, which compare by frontier."
    )

    @resolved(
        MemberConnection, "Best first. A ranking by energy holds one `scope`; other members have no rank."
    )
    @staticmethod
    def members(
        root: Cohort,
        info: Info,
        by: Annotated[RankBy, argument("The figure to rank by.")] = RankBy.RESULT,
        scope: Annotated[PowerScope, argument("The one scope of a ranking by energy.")] = PowerScope.NODE,
        filter: Filter = None,
        first: First = 50,
        after: After = None,
    ) -> Listing[Member]:
        size, ordering = checked_size(first), f"Member {by} {scope}"
        last = None if after is None else decode_cursor(after, ordering, tuple[int, float, str])

        async def page() -> Page[Member]:
            wanted = await benchmark_filter(info.context, filter)
            places = await runs.places(info.context, root, wanted, by, scope)
            rest = [place for place in places if last is None or place.order > last]
            benchmarks = await info.context.benchmark.load_many(place.id for place in rest[:size])
            members = [
                Member(place, place.rank, benchmark, by, scope)
                for place, benchmark in zip(rest, benchmarks, strict=False)
                if benchmark
            ]
            return Page(members, len(rest) > size)

        async def total() -> int:
            wanted = await benchmark_filter(info.context, filter)
            return len(await info.context.standings(wanted).load(root.id))

        return Listing(page, total, lambda member: encode_cursor(ordering, member.place.order))

    @resolved(list[AcceleratorType], "Those that its members ran on, by id.")
    @staticmethod
    async def accelerators(root: Cohort, info: Info) -> list[Any]:
        ids = await info.context.loader(cohorts.accelerator_ids).load(root.id)
        return [each for each in await info.context.node(Kind.ACCELERATOR).load_many(ids) if each]

    @resolved(
        list[Annotated["CohortType", strawberry.lazy(__name__)]],
        "The cohorts that differ from it only in their accuracy target.",
    )
    @staticmethod
    async def other_targets(root: Cohort, info: Info) -> list[Cohort]:
        if not root.accuracy_target:
            return []
        every = await info.context.once(cohorts.page, CohortFilter(), EVERY_ROW)
        return cohort_order.other_targets(root, every.items)


CohortConnection = connection_type("Cohort", CohortType, Suggesting)


@strawberry.type
class Query:
    @resolved(CohortType | None, "One cohort, or null if none has this id.")
    @staticmethod
    def cohort(info: Info, id: Id) -> MaybeAwaitable[Cohort | None]:
        return info.context.cohort.get(id if "/" in id else f"cohorts/{id}")

    @resolved(
        CohortConnection,
        "Cohorts, by id unless another order is asked for. Among equals, the closed, available and largest "
        "come first.",
    )
    @staticmethod
    async def cohorts(
        info: Info,
        filter: Annotated[
            CohortFilter | None, argument("Which cohorts count.", input_type(CohortFilter) | None)
        ] = None,
        first: First = 50,
        after: After = None,
        order_by: Annotated[CohortOrder, argument("The field to order by.")] = CohortOrder.ID,
        descending: Descending = False,
    ) -> Listing[tuple[Spot, Cohort]]:
        once, wanted = info.context.once, await as_stored(info.context, filter or CohortFilter())
        size, ordering = checked_size(first), f"Cohort {order_by}{' DESC' if descending else ''}"
        last = None if after is None else decode_cursor(after, ordering, Spot)

        async def page() -> Page[tuple[Spot, Cohort]]:
            found = (await once(cohorts.page, wanted, EVERY_ROW)).items
            spots = cohort_order.ordered(found, order_by.lower(), descending=descending).items()
            rest = [each for each in spots if last is None or each[0].follows(last, descending=descending)]
            return Page(rest[:size], len(rest) > size)

        return Listing(
            page,
            partial(once, nodes.count, Derivative.COHORT, filters.cohorts(wanted)),
            lambda placed: encode_cursor(ordering, placed[0]),
            partial(names.suggestions, info.context, wanted),
            lambda rows: [cohort for _, cohort in rows],
        )


@strawberry.type
class BenchmarkFields:
    @resolved(
        list[CohortType],
        "What it may be compared with. A second account shows those of the first, and is no member.",
    )
    @staticmethod
    def cohorts(root: Benchmark, info: Info) -> MaybeAwaitable[list[Cohort]]:
        return info.context.cohort.then_many(root.cohort_ids, lambda found: [each for each in found if each])
