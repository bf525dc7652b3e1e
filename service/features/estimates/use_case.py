"""The assumptions that estimates rest on: the built-in sets, and those that the user has loaded."""

import datetime
from collections.abc import Callable, Sequence
from typing import TypeVar

from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.model import Assumption, AssumptionSet
from graph.model.benchmarks import Benchmark, Run
from graph.model.ids import Kind
from graph.store.database import Database
from graph.store.reads import catalogues
from loaders.economics import built_in
from service.reads import names
from service.reads.dataloaders import Dataloaders
from service.reads.loader import MaybeAwaitable

R = TypeVar("R")


async def _read(database: Database, kinds: Sequence[Kind]) -> list[Assumptions]:
    """A loaded set replaces a built-in one of the same id."""
    return [
        Assumptions({each.id: each for each in (*built_in.assumption_sets(), *loaded)}.values())
        for loaded in await catalogues.every(database, AssumptionSet, kinds)
    ]


async def assumptions(loaders: Dataloaders) -> Assumptions:
    return await loaders.loader(_read).load(Kind.ASSUMPTION_SET)


def with_assumptions(
    loaders: Dataloaders, use: Callable[[Assumptions], MaybeAwaitable[R]]
) -> MaybeAwaitable[R]:
    return loaders.loader(_read).then(Kind.ASSUMPTION_SET, use)


def of_benchmark(
    loaders: Dataloaders, benchmark: Benchmark, rule: Callable[[Run, Assumptions], R]
) -> MaybeAwaitable[R]:
    return loaders.headline_figures.then(
        benchmark.id,
        lambda figures: with_assumptions(loaders, lambda found: rule(Run(benchmark, figures), found)),
    )


async def in_force(
    loaders: Dataloaders, accelerators: Sequence[str] | None, as_of: datetime.date | None
) -> list[Assumption]:
    wanted = (await names.resolver(loaders)).ids(Kind.ACCELERATOR, accelerators)
    found = (await assumptions(loaders)).in_force(as_of)
    return [each for each in found if wanted is None or each.accelerator_id in wanted]
