"""What a plan is worked out from, and the plan."""

import datetime
from enum import auto

from msgspec import Struct

from graph.analysis.costs.model import Economics
from graph.analysis.estimates.model import AssumptionSet
from graph.analysis.frontiers.model import Sample
from graph.analysis.plans.choice_model import (
    ByToken,
    Choice,
    CostByVolume,
    PriceKind,
    SetAside,
    UnclearQuote,
    lowest_by_token,
)
from graph.analysis.plans.demand_model import (
    PlanRequest,
    Replays,
    Traffic,
)
from graph.analysis.quotes.model import Quote
from graph.model.benchmarks import Benchmark, Run
from graph.model.cohorts import Cohort
from graph.model.figures import Figure
from graph.model.prices import Rent, TokenPrice
from graph.model.vocabulary import Origin, Scenario, Term
from graph.rules.agentic import UNNAMED


class PlanFit(Term):
    """How far an option's run stands for the demand's lengths."""

    MEASURED = auto(), "The run is of the demand's lengths."
    COVERED = auto(), "It is of lengths no shorter, and the fleet carries both token rates."
    LOWER_BOUND = auto(), "It is shorter, so this fleet may well be too small. Only in `nearby`."


class Binding(Term):
    """The rate that sets a fleet's size."""

    GENERATED_TOKENS = auto(), "Generated tokens a second, or the users or agents who ask for them."
    PROMPT_TOKENS = auto(), "Prompt tokens a second."


class PublishedRun(Struct, frozen=True, array_like=True):
    """The little of an MLPerf result that tells whether it belongs beside a plan."""

    id: str
    accelerator_id: str
    workload: str
    release: str
    scenario: str
    per_device: float
    parameters: float | None


class OtherRun(Struct, frozen=True, array_like=True):
    """The little of a run outside the sweeps that tells whether it is its accelerator's best lead."""

    id: str
    accelerator_id: str
    origin: Origin
    scenario: Scenario | None
    closed: bool
    per_device: float
    # Tokens a second for one user.
    speed: float | None


class Packaging(Struct, frozen=True):
    """How many devices come in one node and, where a rack is their NVLink domain, in that."""

    node: int
    rack: int | None = None

    def billed(self, devices: int) -> int:
        """A power of two within a node, and else whole nodes."""
        if devices > self.node:
            return -(-devices // self.node) * self.node
        return min(1 << (devices - 1).bit_length(), self.node)

    def racks(self, replicas: int, size: int) -> int:
        """The whole racks that hold so many replicas, each of `size` billed devices."""
        assert self.rack
        in_one = self.rack // size
        return -(-replicas // in_one) if in_one else -(-replicas * size // self.rack)


class PlanEvidence(Struct, frozen=True, kw_only=True):
    """All that a plan is worked out from, so that a pack can work it out again."""

    request: PlanRequest
    day: datetime.date
    # The model's sweeps, at any lengths and precision.
    sweeps: list[Cohort]
    # The other models that have any.
    other_workloads: list[str] = []
    # For each name in the demand's `accelerator`, the ids that it may mean.
    asked_for: dict[str, tuple[str, ...]] = {}
    samples: list[Sample] = []
    accelerator_names: dict[str, str] = {}
    assumption_sets: list[AssumptionSet] = []
    quotes: list[Quote] = []
    mlperf_ids: list[str] = []
    runs: list[Run] = []
    # Where a tail of the wait is limited: the same runs, with their median speeds and waits.
    median_samples: list[Sample] = []
    packaging: dict[str, Packaging] = {}
    lead_ids: list[str] = []
    rents: list[Rent] = []
    token_prices: list[TokenPrice] = []
    unclear_quotes: list[UnclearQuote] = []
    # A reader asked, who sees neither the team's quotes nor its own rates.
    public_only: bool = False


class Fleet(Struct, frozen=True):
    benchmark: Benchmark
    replicas: int
    device_count: int
    billed_devices: int


class Offer(Struct, frozen=True, kw_only=True):
    """A quote, applied to a whole fleet."""

    economics: Economics
    nodes: int | None
    device_count: int
    cost_per_month: Figure
    break_even: Figure


class Option(Struct, frozen=True, kw_only=True):
    accelerator_id: str
    accelerator_name: str
    benchmark: Benchmark
    own_pilot: bool
    replicas: int
    device_count: int
    stack: str
    devices: Figure
    interactivity: Figure
    ttft: Figure
    capacity: Figure
    spare_capacity: Figure
    power: Figure
    energy_per_month: Figure
    estimated_joules_per_token: Figure
    measured_joules_per_token: Figure
    hourly_rate: Figure
    cost_per_month: Figure
    cost_per_million_tokens: Figure
    age: Figure
    variation: Figure
    between: Figure
    runner_up: Fleet | None
    offers: list[Offer]
    caveats: list[str]
    fit: PlanFit
    binds: Binding
    billed_devices: int
    billed: Figure
    prompt_capacity: Figure
    likely_devices: Figure
    at_median: Fleet | None
    # Those of its caveats that could change the decision.
    decisive_caveats: list[str] = []

    @property
    def figures(self) -> list[Figure]:
        own = (getattr(self, name) for name in self.__struct_fields__)
        return [each for each in own if isinstance(each, Figure)]


class Exclusion(Struct, frozen=True, kw_only=True):
    accelerator_id: str
    accelerator_name: str
    reason: str
    nearest_miss: Benchmark | None = None


class Lead(Struct, frozen=True, kw_only=True):
    """Evidence of the model that cannot carry a plan."""

    benchmark: Benchmark
    accelerator_id: str
    accelerator_name: str
    rate: Figure
    measured: str
    lacks: str


class PassedOver(Struct, frozen=True, kw_only=True):
    """The doubted run that would have given an accelerator its smallest fleet, or replaced one that would."""

    accelerator_id: str
    benchmark_id: str
    replicas: int
    device_count: int
    doubts: list[str]
    reason: str


class PilotCommands(Struct, frozen=True, kw_only=True):
    """For a POSIX shell."""

    # None where the question is in a file already.
    save: str | None
    run: str
    load: str
    judge: str
    notes: list[str]

    @property
    def lines(self) -> list[str]:
        return list(filter(None, (self.save, self.run, self.load, self.judge)))


class Plan(Struct, frozen=True, kw_only=True):
    summary: str
    traffic: Traffic
    # Of agentic runs, where they are named.
    traces: str | None
    percentile: int
    input_length: int | None
    output_length: int | None
    options: list[Option]
    excluded: list[Exclusion]
    passed_over: list[PassedOver]
    crossover: Figure
    # Where no run covers the buyer's lengths, the lower bound on the nearest that were measured.
    # Then, or where lengths were left open, the plan on agentic runs.
    nearby: list["Plan"]
    mlperf: list[Run]
    mlperf_note: str | None
    pilot: str | None
    caveats: list[str]
    # The demand, in a sentence.
    asked: str
    leads: list[Lead] = []
    pilot_commands: PilotCommands | None = None
    # Cheapest first, and then those without a total.
    choices: list[Choice] = []
    recommendation: Choice | None = None
    set_aside: list[SetAside] = []
    by_token: ByToken | None = None
    # Of the chosen option at its price, the greatest first.
    risks: list[str] = []
    # The summary's parts: the answer in a sentence, what it rests on, and what could change it.
    headline: str = ""
    basis: str = ""
    cautions: list[str] = []
    cost_by_volume: CostByVolume | None = None

    @property
    def chosen(self) -> Option | None:
        """The option that is recommended, and whose risks and pilot are given."""
        return self.recommendation.option if self.recommendation else next(iter(self.options), None)

    @property
    def every_option(self) -> list[Option]:
        """With those that copy another run, to fill a supplier's machines."""
        found = (*self.options, *(each.option for each in self.choices if each.option))
        return list({each.benchmark.id: each for each in found}.values())

    @property
    def other_risks(self) -> list[str]:
        """Those that are not among the cautions, which may go on in other words."""
        told = {each.partition(". ")[0] for each in self.cautions}
        return [each for each in self.risks if each.partition(". ")[0] not in told]

    @property
    def lowest_by_token(self) -> Choice | None:
        return lowest_by_token(self.choices)

    def costed(self, option: Option) -> Choice | Option:
        """At its modelled rate. Without a tier, an option has a cost only as a choice."""
        modelled = (each for each in self.choices if each.price_kind is PriceKind.MODELLED)
        return next((each for each in modelled if each.option is option), option)

    def best_choices(self, count: int = 8) -> list[Choice]:
        """So many of the cheapest fleets, and the lowest price by the token."""
        totalled = [each for each in self.choices if each.cost_per_month.value is not None]
        best = [each for each in totalled if each.option][:count]
        best += [each for each in totalled if not each.option and not each.ended][:1]
        return sorted(best, key=lambda each: each.cost_per_month.value or 0)

    @property
    def best_costs(self) -> list[float | None]:
        """Of a month. These are read side by side, so rounding must keep them apart."""
        return [each.cost_per_month.value for each in self.best_choices()]

    @property
    def load(self) -> str:
        """What it is for, in words."""
        if self.traffic is Traffic.AGENTIC:
            return str(Replays(frozenset([self.traces or UNNAMED])))
        return f"{self.input_length or 'any'}/{self.output_length or 'any'} tokens in/out"
