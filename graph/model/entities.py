"""The nodes other than benchmarks and cohorts, as they are read back."""

import datetime

from msgspec import Struct, field

from graph.model.figures import Citation
from graph.model.statements import Properties, Relation, Side
from graph.model.vocabulary import (
    ComponentKind,
    DiscrepancyKind,
    GotchaPath,
    LinkBasis,
    ProvenanceKind,
    Severity,
    Status,
)


class Entity(Struct, kw_only=True):
    id: str
    name: str = ""
    status: Status | None = None
    confidence: float | None = None
    updated: datetime.date | None = None
    notes: str | None = None
    datasets: tuple[str, ...] = ()
    gone: bool | None = None
    extra_json: str | None = None


class Source(Entity, kw_only=True):
    url: str | None = None
    publisher: str | None = None
    kind: str | None = None
    published: datetime.date | None = None
    accessed: datetime.date | None = None
    archived_url: str | None = None
    path: str | None = None
    sha256: str | None = None
    commit: str | None = None


class System(Entity, kw_only=True):
    submitter: str | None = None
    published_submitter: str | None = None
    nodes: int | None = None
    cooling: str | None = None
    accelerator: str | None = None
    accelerators_per_node: int | None = None
    processor: str | None = None
    processors_per_node: int | None = None
    processor_cores: str | None = None
    host_memory: str | None = None
    host_storage: str | None = None
    accelerator_memory: str | None = None
    accelerator_interconnect: str | None = None
    host_interconnect: str | None = None
    fabric: str | None = None
    network_cards: str | None = None
    power_supply: str | None = None
    operating_system: str | None = None
    software: str | None = None
    other_software: str | None = None


class Accelerator(Entity, kw_only=True):
    unresolved: bool = False
    vendor: str | None = None
    architecture: str | None = None
    published_architecture: str | None = None
    release_year: int | None = None
    process_nm: float | None = None
    form_factors: tuple[str, ...] = ()
    memory_type: str | None = None
    memory_bus_bit: int | None = None
    memory_bandwidth_basis: str | None = None
    unified_memory: bool | None = None
    consumer: bool | None = None
    unsupported_precisions: tuple[str, ...] = ()
    scale_up_topology: str | None = None
    scale_up_domain: int | None = None
    scale_out_nic: str | None = None
    flops_json: str | None = None
    onchip_cache_json: str | None = None


class PeakCompute(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One entry of an accelerator's `flops_json`."""

    precision: str | None = None
    tflops: float | None = None
    dense: bool | None = None
    vendor_claim: bool | None = None
    unit: str | None = None
    basis: str | None = None
    basis_detail: str | None = None
    notes: str | None = None
    evidence: tuple[Citation, ...] = ()


class Engine(Entity, kw_only=True):
    unresolved: bool = False
    repo: str | None = None
    license: str | None = None
    docs_url: str | None = None
    first_release_year: int | None = None
    languages: tuple[str, ...] = ()
    design_goal: tuple[str, ...] = ()
    scheduling: tuple[str, ...] = ()
    supported_backends: tuple[str, ...] = ()
    supported_formats: tuple[str, ...] = ()
    notable_features: tuple[str, ...] = ()
    hardware_caveats: tuple[str, ...] = ()
    best_for: tuple[str, ...] = ()
    avoid_for: tuple[str, ...] = ()
    tracing_support: str | None = None
    verified_negatively: bool | None = None


class Interconnect(Entity, kw_only=True):
    unresolved: bool = False
    kind: str | None = None
    version: str | None = None
    bandwidth_basis: str | None = None
    link_count: float | None = None
    topology: str | None = None
    switching: str | None = None
    scale_up: bool | None = None
    scale_out: bool | None = None
    way: str | None = None
    verified_negatively: bool | None = None


class Model(Entity, kw_only=True):
    workload: str | None = None
    vendor: str | None = None
    architecture: str | None = None
    params_b: float | None = None
    active_params_b: float | None = None


class Gotcha(Entity, kw_only=True):
    category: str | None = field(default=None, name="class")
    severity: Severity | None = None
    symptom: str | None = None
    root_cause: str | None = None
    workaround: str | None = None
    concepts: tuple[str, ...] = ()
    applies_when: tuple[str, ...] = ()


class GotchaMatch(Struct, frozen=True):
    gotcha: Gotcha
    via: tuple[GotchaPath, ...]
    why: str


class Record(Struct, frozen=True):
    """A node of any kind, with its properties untyped."""

    id: str
    kind: str
    name: str
    fields: Properties


class Neighbour(Struct, frozen=True):
    """An edge seen from one end."""

    relation: str
    target: str
    name: str
    link: LinkBasis | None = None
    count: int | None = None
    version: str | None = None
    locator: str | None = None
    role: ProvenanceKind | None = None
    variant: str | None = None


COMPONENT_KINDS: dict[str, ComponentKind] = {
    Relation.RAN_ON: ComponentKind.ACCELERATOR,
    Relation.USED_ENGINE: ComponentKind.ENGINE,
    Relation.USED_INTERCONNECT: ComponentKind.INTERCONNECT,
}


class ProvenanceStep(Struct, frozen=True):
    kind: ProvenanceKind
    present: bool
    source_ids: tuple[str, ...]


class Discrepancy(Struct, frozen=True, kw_only=True):
    id: str
    kind: DiscrepancyKind
    message: str
    subjects: tuple[str, ...]
    sides: tuple[Side, ...]
    datasets: tuple[str, ...] = ()


class MissingReference(Struct, frozen=True):
    subject: str
    relation: str
    target: str


class AnalystWork(Struct, frozen=True):
    """What somebody added to one of our nodes in Cypher."""

    node: str
    properties: list[str]
    labels: list[str]
    edges: list[str]

    def __str__(self) -> str:
        held = [*(f"property {each}" for each in self.properties), *(f"label {each}" for each in self.labels)]
        return f"{self.node}: {', '.join([*held, *self.edges])}"


class Coverage(Struct, frozen=True):
    """MLPerf runs that an audit could check, and those that lack one side."""

    with_row_and_log: int
    with_row_only: int
    with_log_only: int

    @property
    def summary(self) -> str:
        rows = self.with_row_and_log + self.with_row_only
        logs = f" Logs without a row: {self.with_log_only:,}." if self.with_log_only else ""
        return f"{self.with_row_and_log:,} of {rows:,} rows had a log to check.{logs}"


class LoadedName(Struct, frozen=True, array_like=True):
    """Of a model or a part."""

    id: str
    name: str
    workload: str | None = None
    unresolved: bool = False


class SearchHit(Struct, frozen=True, array_like=True):
    id: str
    kind: str
    name: str
    score: float
    # The keys of a run's figures that the search quotes.
    figure_keys: tuple[str, ...] = ()


class DatasetSummary(Struct, frozen=True, kw_only=True):
    name: str
    benchmark_count: int
    statement_count: int
    location: str | None = None
    loaded_at: datetime.datetime | None = None
    edition: datetime.datetime | None = None
    # One that a migration took back, since no publisher may have given it. It decides nothing.
    doubtful_edition: datetime.datetime | None = None
    history_count: int = 0
    stamps_json: str | None = None
    address_json: str | None = None
    # The version of each loader that read it, by the name of its format.
    loaders: dict[str, int] = field(default_factory=dict)


class FacetCount(Struct, frozen=True):
    value: str | None
    count: int
