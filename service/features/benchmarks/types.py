"""Benchmarks."""

import datetime
from collections.abc import Callable
from typing import Annotated, Any

import strawberry

from graph.model.benchmarks import Benchmark, Run
from graph.model.entities import COMPONENT_KINDS, FacetCount, GotchaMatch, Neighbour, ProvenanceStep
from graph.model.figures import Figure
from graph.model.ids import Kind, qualify
from graph.model.selection import BenchmarkFilter, BenchmarkOrder, FacetField
from graph.model.statements import Relation
from graph.model.vocabulary import (
    Availability,
    ComponentKind,
    Division,
    LinkBasis,
    MeasuredBy,
    Origin,
    ProvenanceKind,
    Scenario,
    Verification,
)
from graph.rules import cohorts, derivations, provenance, ranking
from graph.store.reads import benchmarks
from graph.store.reads.benchmarks import Selection
from service.api.connections import Listing, Suggesting, connection_type, list_benchmarks, list_by_figure
from service.api.fields import After, Descending, First, Id, Info, argument, described, resolved
from service.api.inputs import Filter, benchmark_filter, with_filter
from service.features.benchmarks.log_types import LogFields
from service.features.benchmarks.serving_fields import ServingFields
from service.features.gotchas.types import GotchaMatchType
from service.features.parts.types import AcceleratorType, EngineType, InterconnectType, SystemType
from service.features.records.figure_types import FigureType
from service.features.records.source_types import SourceType
from service.features.records.types import Curated
from service.reads import names, runs
from service.reads.loader import MaybeAwaitable


def figure_of_run(rule: Callable[[Run], Figure], description: str, formula: str | None = None) -> Any:
    def resolve(root: Benchmark, info: Info) -> MaybeAwaitable[Figure]:
        return info.context.run.then(root.id, lambda run: rule(Run(root, run.figures if run else {})))

    return resolved(FigureType, description, formula)(resolve)


_DERIVED_FIELDS = {
    key: figure_of_run(each, each.description, each.formula) for key, each in derivations.DERIVATIONS.items()
}
BenchmarkFields = strawberry.type(type("BenchmarkFields", (), _DERIVED_FIELDS))


@strawberry.type(name="Component", description="A benchmark's link to something that it ran on or with.")
class ComponentType:
    target: strawberry.ID = described("The component's id.")
    name: str = described("The component's name.")
    count: int | None = described("For an accelerator: how many, over all nodes.")
    variant: str | None = described("For an accelerator: how its power rating differs from the usual part's.")
    version: str | None = described("For an engine: its version, as written.")

    @resolved(ComponentKind, "What the component is.")
    @staticmethod
    def kind(root: Neighbour) -> ComponentKind:
        return COMPONENT_KINDS[root.relation]

    @resolved(LinkBasis, "How the link is known.")
    @staticmethod
    def link(root: Neighbour) -> LinkBasis:
        return root.link or LinkBasis.STATED


@strawberry.type(name="ProvenanceStep", description="One step from a result to its artifacts.")
class ProvenanceStepType:
    kind: ProvenanceKind = described("The step.")
    present: bool = described("False where no loaded source supplies it.")

    @resolved(list[SourceType], "The sources that supply it.")
    @staticmethod
    def sources(root: ProvenanceStep, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.nodes(Kind.SOURCE, root.source_ids)


@strawberry.type(name="Benchmark", description="One run of one workload on one system.")
class BenchmarkType(Curated, LogFields, ServingFields):
    origin: Origin = described("The kind of source.")
    verification: Verification = described("Who checked the figure.")
    measured_by: MeasuredBy | None = described("Who made the run.")
    reproducible: bool | None = described("Whether the source says that others could repeat it.")
    valid: bool | None = described("The harness's own verdict on the run, where known.")
    primary: bool = described(
        "False for a second account of a run that is also loaded, and for a row of MLPerf's results page."
    )
    date: datetime.date | None = described("The day of the run, where known.")
    release: str | None = described("Such as `v5.1`.")
    suites: list[str] = described("`datacenter`, `edge` or both.")
    division: Division | None = described("MLPerf's division.")
    availability: Availability | None = described("Whether the system could be had.")
    workload: str | None = described("Canonical and without the accuracy suffix: llama2-70b.")
    accuracy_target: str | None = described("99 or 99.9, say; null where the workload has a single target.")
    scenario: Scenario | None = described("How the load was offered.")
    submitter: str | None = described("In one spelling across releases.")
    published_submitter: str | None = described("As the source spells it.")
    fabric: str | None = described("The network between nodes, or `not stated`. Null for a run on one node.")
    result_path: str | None = described("The run's folder in the results repository.")
    public_id: str | None = described("MLPerf's id of the system entry, which several results share.")
    model: str | None = described("The model as the source names it. An open result may run any model.")
    device_count: int | None = described(
        "Total over all nodes; 0 if CPU-only. Its evidence is in the inputs of the per-device figures."
    )
    nodes: int | None = described("How many hosts took part.")
    precision: str | None = described("As stated, in lower case. Submitters' statements are not checked.")
    input_length: int | None = described("Nominal input tokens.")
    output_length: int | None = described("Nominal output tokens.")
    concurrency: int | None = described("The cap on requests in flight.")
    maxq: bool | None = described("Whether this is one of NVIDIA's power-tuned MaxQ submissions.")
    variant: str | None = described("How the accelerator's power rating differs from the usual part's.")
    speculative_decoding: str | None = described("The method used, or `none`, where the source says.")
    software: str | None = described("The software string, as published.")
    published_unit: str | None = described("The result's unit as the source wrote it, right or wrong.")
    published_inferred: bool | None = described(
        "MLPerf's raw `inferred` flag. `result.basis` is the finding."
    )
    metric: str | None = described("What a record files its value under. `result.key` is the finding.")
    methodology: str | None = described("A record's account of the run.")
    energy_basis: str | None = described("A record's account of its power figure.")
    thermal_state: str | None = described("`steady` or `unknown`, as a record states it.")
    power_window: str | None = described("The span over which `power` was averaged.")
    power_window_samples: int | None = described("How many samples that span holds.")
    conditions: list[str] = described("The conditions that it meets, by which gotchas reach it.")

    result = figure_of_run(derivations.result, "The headline result, in its true unit.")
    output_tokens_per_second = figure_of_run(
        derivations.output_tokens_per_second,
        "Generated tokens per second of the whole system.",
    )
    power = figure_of_run(derivations.power, "Mean measured draw of everything inside the figure's scope.")

    @resolved(
        list[FigureType], "All that was observed or stated, by key: latency percentiles, accuracy, power."
    )
    @staticmethod
    def measurements(root: Benchmark, info: Info) -> MaybeAwaitable[list[Figure]]:
        return info.context.all_figures.then(
            root.id, lambda figures: [figures[key] for key in sorted(figures) if not figures[key].unavailable]
        )

    @resolved(FigureType, "One of `measurements`, or why it is not there.")
    @staticmethod
    def measurement(
        root: Benchmark, info: Info, key: Annotated[str, argument("Such as `ttft_p99`, or `result`.")]
    ) -> MaybeAwaitable[Figure]:
        return info.context.all_figures.then(
            root.id, lambda figures: derivations.measurement(Run(root, figures), key)
        )

    @resolved(list[str] | None, "The latency or quality limits that the run was held to; null if unknown.")
    @staticmethod
    def constraints(root: Benchmark) -> tuple[str, ...] | None:
        return cohorts.constraints_of(root)

    @resolved(str | None, "Why it has no rank in any cohort; null if it may have one.")
    @staticmethod
    def unranked_because(root: Benchmark) -> str | None:
        return ranking.why_unranked(root)

    @resolved(SystemType | None, "The machine that it ran on.")
    @staticmethod
    def system(root: Benchmark, info: Info) -> MaybeAwaitable[Any]:
        return root.system_id and info.context.node(Kind.SYSTEM).get(root.system_id)

    @resolved(list[AcceleratorType], "Several for a mixed system, none for a CPU-only one.")
    @staticmethod
    def accelerators(root: Benchmark, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.nodes(Kind.ACCELERATOR, root.accelerator_ids)

    @resolved(list[EngineType], "Listed in its system's software, with no sign that they served this run.")
    @staticmethod
    def installed_engines(root: Benchmark, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.nodes(Kind.ENGINE, root.installed_engine_ids)

    @resolved(list[EngineType], "Those that served the run. See `components` for how each is known.")
    @staticmethod
    def engines(root: Benchmark, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.nodes(Kind.ENGINE, root.engine_ids)

    @resolved(list[InterconnectType], "See `components` for how each is known.")
    @staticmethod
    def interconnects(root: Benchmark, info: Info) -> MaybeAwaitable[list[Any]]:
        return info.context.nodes(Kind.INTERCONNECT, root.interconnect_ids)

    @resolved(list[ComponentType], "The same three kinds of link, with what is known of each.")
    @staticmethod
    def components(root: Benchmark, info: Info) -> MaybeAwaitable[list[Neighbour]]:
        return info.context.outgoing(*map(Relation, COMPONENT_KINDS)).load(root.id)

    @resolved(list[GotchaMatchType], "The traps that may apply, the most direct first.")
    @staticmethod
    def gotchas(root: Benchmark, info: Info) -> MaybeAwaitable[list[GotchaMatch]]:
        return info.context.gotchas_reaching.then(root.id, provenance.gotcha_matches)

    @resolved(
        list["BenchmarkType"],
        "Other accounts of the same run: records of it, and rows that repeat it or were inferred from it.",
    )
    @staticmethod
    async def same_run(root: Benchmark, info: Info) -> list[Benchmark]:
        return await runs.other_accounts(info.context, root)

    @resolved(list[ProvenanceStepType], "The walk from the result to its artifacts, with what is missing.")
    @staticmethod
    async def provenance(root: Benchmark, info: Info) -> list[ProvenanceStep]:
        return await runs.provenance_walk(info.context, root)


BenchmarkConnection = connection_type("Benchmark", BenchmarkType, Suggesting)


@strawberry.type(name="FacetCount", description="How many benchmarks have one value.")
class FacetCountType:
    value: str | None = described("The value, as a filter takes it. Null counts those that have none.")
    count: int = described("How many have it.")

    @resolved(str | None, "For people: the name of a part, and otherwise the value.")
    @staticmethod
    def label(root: FacetCount, info: Info) -> MaybeAwaitable[str | None]:
        return names.label_of(info.context, root.value)


@strawberry.type
class Query:
    @resolved(BenchmarkType | None, "One benchmark, or null if none has this id.")
    @staticmethod
    def benchmark(info: Info, id: Id) -> MaybeAwaitable[Benchmark | None]:
        return info.context.benchmark.get(qualify(Kind.BENCHMARK, id))

    @resolved(
        BenchmarkConnection, "Benchmarks, without second accounts and withdrawn records unless asked for."
    )
    @staticmethod
    def benchmarks(
        info: Info,
        filter: Filter = None,
        order_by: Annotated[BenchmarkOrder, argument("The field to order by.")] = BenchmarkOrder.ID,
        descending: Descending = False,
        first: First = 50,
        after: After = None,
        order_by_figure: Annotated[
            str | None,
            argument(
                "A figure's key to order by, such as `result`. All that match must have it in one unit and "
                "power scope. The order is no rank: it may cross cohorts."
            ),
        ] = None,
    ) -> MaybeAwaitable[Listing[Benchmark]]:
        def listed(wanted: BenchmarkFilter) -> MaybeAwaitable[Listing[Benchmark]]:
            if order_by_figure is not None:
                return list_by_figure(info, wanted, order_by_figure, first, after, descending)
            return list_benchmarks(info, Selection(wanted), None, first, after, order_by, descending)

        return with_filter(info.context, filter, listed)

    @resolved(list[FacetCountType], "How many benchmarks have each value of a field, the commonest first.")
    @staticmethod
    async def facet(
        info: Info, field: Annotated[FacetField, argument("What to count by.")], filter: Filter = None
    ) -> list[FacetCount]:
        return await info.context.once(benchmarks.facet, field, await benchmark_filter(info.context, filter))
