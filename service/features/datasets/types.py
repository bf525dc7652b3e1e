"""What is loaded."""

import datetime

import strawberry

from graph.model.entities import DatasetSummary
from graph.store.reads import datasets
from loaders import corrections
from service.api.fields import Info, described, resolved


@strawberry.type(name="Dataset", description="What one load put into the graph.")
class DatasetType:
    name: str = described("The name to unload it by.")
    benchmark_count: int = described("How many benchmarks it speaks of.")
    statement_count: int = described("How many ids it speaks of, of any kind.")
    history_count: int = described("How many more benchmarks it keeps, which its source no longer serves.")
    location: str | None = described(
        "The files or addresses that it was read from. Of a user's own address: host, file name and a digest."
    )
    loaded_at: datetime.datetime | None = described(
        "When a load last changed it. Null if that was not recorded."
    )
    edition: datetime.datetime | None = described(
        "When its source was published, if the user or its publisher said."
    )

    @resolved(list[str], "Corrections to its loaders since it was loaded. They need its files again.")
    @staticmethod
    def reload_reasons(root: DatasetSummary) -> list[str]:
        return corrections.reload_reasons(root)

    @resolved(str | None, "What loads it again, if it needs that. Add any options that it was loaded with.")
    @staticmethod
    def reload_command(root: DatasetSummary) -> str | None:
        return corrections.reload_command(root)


@strawberry.type
class Query:
    @resolved(list[DatasetType], "What is loaded, by name.")
    @staticmethod
    async def datasets(info: Info) -> list[DatasetSummary]:
        return await info.context.once(datasets.summaries)
