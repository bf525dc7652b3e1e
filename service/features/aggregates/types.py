"""Groups of benchmarks, with the spread of one figure in each."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import strawberry

from graph.analysis.aggregates import figures
from graph.analysis.aggregates.model import Group, Grouping
from graph.errors import BadRequestError
from graph.model.cohorts import Cohort
from graph.model.figures import Figure
from graph.model.quantities import RESULT
from graph.model.selection import FacetField, Page
from graph.model.vocabulary import PowerScope
from graph.store.reads import aggregates
from service.api.connections import Listing, Suggesting, connection_type, encode_cursor, paging_of
from service.api.fields import After, First, Info, argument, computed_from, described, resolved
from service.api.inputs import Filter, benchmark_filter
from service.features.benchmarks.types import BenchmarkType
from service.features.cohorts.types import CohortType
from service.features.records.figure_types import FigureType
from service.reads import names, runs
from service.reads.loader import MaybeAwaitable, awaited


@dataclass(frozen=True)
class Row:
    group: Group
    key: str
    cohort: Cohort | None


def _statistic(statistic: figures.Statistic) -> Any:
    def resolve(root: Row, info: Info) -> MaybeAwaitable[Figure]:
        made = partial(figures.figure, root.group, root.key, root.cohort, statistic)
        ids = [each.run_id for each in figures.picks(root.group, statistic)]
        return runs.figures_of(info.context, ids, root.key, made)

    return resolved(FigureType, f"The {statistic} value.", figures.formula(statistic))(resolve)


@strawberry.type(
    name="Group", description="Runs that agree in the fields of `groupBy`, in cohort and in power scope."
)
class GroupType:
    by = computed_from(lambda root: root.group.by, list[str | None], "Its values, in the order of `groupBy`.")
    cohort: CohortType | None = described("Null for runs that are in none. Those are only counted.")
    scope = computed_from(
        lambda root: root.group.scope, PowerScope | None, "For a figure of power or energy."
    )
    count = computed_from(lambda root: root.group.count, int, "How many runs it holds.")
    figure_count = computed_from(
        lambda root: root.group.spread.size if root.group.spread else 0,
        int,
        "How many values its figures are of. Invalid and withdrawn runs, and second accounts, give none.",
    )
    min = _statistic("least")
    median = _statistic("median")
    max = _statistic("greatest")

    @resolved(list[str | None], "`by` for people: a part has its name in place of its id.")
    @staticmethod
    async def labels(root: Row, info: Info) -> list[str | None]:
        return [await awaited(names.label_of(info.context, each)) for each in root.group.by]

    @resolved(
        BenchmarkType | None,
        "The run with the best value that is not doubted. Null in a cohort that has no ranks.",
    )
    @staticmethod
    def best(root: Row, info: Info) -> Any:
        found = figures.best(root.group, root.key, root.cohort)
        return found and info.context.benchmark.get(found)


@strawberry.type
class Query:
    @resolved(
        connection_type("Group", GroupType, Suggesting),
        "Groups of benchmarks, in the order of their values. A run with several parts or cohorts is in a "
        "group for "
        "each.",
    )
    @staticmethod
    async def aggregate(
        info: Info,
        group_by: Annotated[list[FacetField], argument("What to group by, besides cohort and power scope.")],
        key: Annotated[str, argument("A stored or derived figure, such as `joules_per_token`.")] = RESULT,
        filter: Filter = None,
        first: First = 50,
        after: After = None,
    ) -> Listing[Row]:
        loaders = info.context
        if len(set(group_by)) < len(group_by):
            raise BadRequestError("`groupBy` names a field twice.")
        wanted = await benchmark_filter(loaders, filter)
        grouping = Grouping(tuple(group_by), await runs.figure_key(loaders, key), wanted)
        paging, ordering = paging_of(f"Group {' '.join(group_by)}", first, after)
        found, count = await loaders.once(aggregates.groups, grouping, paging)

        async def page() -> Page[Row]:
            cohorts = await loaders.cohort.load_many(each.cohort_id or "" for each in found.items)
            rows = [
                Row(each, grouping.key, cohort) for each, cohort in zip(found.items, cohorts, strict=True)
            ]
            return Page(rows, found.has_more)

        return Listing(
            page,
            partial(awaited, count),
            lambda row: encode_cursor(ordering, [row.group.id]),
            partial(names.suggestions, loaders, wanted),
        )
