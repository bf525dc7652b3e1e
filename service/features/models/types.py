"""Models, and the fields of a benchmark that rest on its model."""

import datetime
from typing import Any

import msgspec
import strawberry

from graph.model.benchmarks import Benchmark, Run
from graph.model.entities import Model, PeakCompute
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.model.statements import Relation
from graph.rules import compute
from graph.store.reads import nodes
from service.api.connections import connection_type
from service.api.fields import Info, described, resolved
from service.features.records.figure_types import FigureType
from service.features.records.shared_fields import benchmarks_of, every, one, rating
from service.features.records.types import Curated, RecordLinkType


@strawberry.type(name="Model", description="A model, under one name for all origins.")
class ModelType(Curated):
    workload: str | None = described("Its name as a filter's `workload`.")
    vendor: str | None = described("Who made it.")
    architecture: str | None = described("As its record says.")

    total_parameters = rating("total_parameters", "In billions. A guessed size is left out.")
    active_parameters = rating("active_parameters", "Those that each token uses, in billions.")
    benchmarks = benchmarks_of(Kind.MODEL, "Its runs, of every origin.")

    @resolved(list[RecordLinkType], "The services that host it, and the gotchas that name it.")
    @staticmethod
    def mentions(root: Model, info: Info) -> Any:
        return info.context.incoming(Relation.SERVES, Relation.AFFECTS).get(root.id)


@strawberry.type(name="Evaluation", description="The accuracy of a separate run with the same configuration.")
class EvaluationType:
    task: str = described("Such as `gsm8k`.")
    score: FigureType = described("A fraction of 1. `low` and `high` lie one standard error away.")
    standard_error: FigureType | None = described("Differences under twice this are noise.")
    date: datetime.date | None = described("The day of that run.")
    concurrency: int | None = described("That run's cap on requests in flight.")
    run_url: str | None = described("The CI run that produced it.")


@strawberry.type
class BenchmarkFields:
    evaluations: list[EvaluationType] = described(
        "InferenceX's scores for this configuration, the latest first."
    )

    @resolved(ModelType | None, "The model that it ran. An open result's may differ from its workload.")
    @staticmethod
    def ran_model(root: Benchmark, info: Info) -> Any:
        return root.model_id and info.context.node(Kind.MODEL).get(root.model_id)

    @resolved(
        FigureType,
        "The share of its accelerators' peak compute that it used. Always ESTIMATED.",
        compute.SHARE,
    )
    @staticmethod
    async def compute_share(root: Benchmark, info: Info) -> Figure:
        loaders = info.context
        figures = await loaders.loader(nodes.figures, compute.KEYS).load(root.id)
        sizes = await loaders.all_figures.load(root.model_id) if root.model_id else {}
        chips = await loaders.node(Kind.ACCELERATOR).load_many(root.accelerator_ids[:1])
        peaks = msgspec.json.decode(
            next((each.flops_json for each in chips if each), None) or "[]", type=list[PeakCompute]
        )
        return compute.share(Run(root, figures), sizes.get("active_parameters"), peaks)


ModelConnection = connection_type("Model", ModelType)


@strawberry.type
class Query:
    models = every(Kind.MODEL, ModelConnection)
    model = one(Kind.MODEL, ModelType)
