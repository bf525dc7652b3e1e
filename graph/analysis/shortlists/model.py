"""A buyer's gates, and what they leave of a cohort."""

import datetime
from enum import auto
from typing import Annotated

from msgspec import Struct, field

from graph.model.benchmarks import Benchmark
from graph.model.cohorts import Cohort
from graph.model.figures import Figure
from graph.model.inputs import Input
from graph.model.vocabulary import PowerScope, RankBy, Scenario, Term


class Outcome(Term):
    """How a system fares at a gate."""

    PASSED = auto(), "A source shows that it passes."
    FAILED = auto(), "A source shows that it does not."
    UNKNOWN = auto(), "No loaded source settles it."


class Gate(Term):
    """A condition that a system must meet before it is ranked."""

    AVAILABILITY = auto(), "It was submitted as available."
    VALIDITY = auto(), "The run is valid, and its record is not withdrawn."
    ARTIFACTS = auto(), "Its system file, configuration, log, accuracy and compliance results are loaded."
    REPRODUCIBILITY = auto(), "A source says that the run can be reproduced."
    THROUGHPUT = auto(), "The result, where it is a rate of the whole system."
    DEVICES = auto(), "The number of accelerators."
    NODES = auto(), "The number of hosts."
    COOLING = auto(), "Air or liquid."
    POWER = auto(), "Measured node or rack power."
    TTFT = auto(), "Time to first token, p99."
    TPOT = auto(), "Time per output token, p99."
    LATENCY = auto(), "Latency of a whole request, p99."
    QUOTE = auto(), "A live, dated quote."
    LEAD_TIME = auto(), "That quote's lead time."
    SUPPORT = auto(), "That quote's support."


class Cooling(Term):
    """What a site must supply."""

    AIR = auto(), "Air alone."
    LIQUID = auto(), "A liquid loop, for all of the system or a part."


class Gates(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Availability and validity always apply. The others apply when they are set."""

    complete_artifacts: Annotated[bool, Input("Every artifact of the run must be loaded.")] = False
    reproducible: Annotated[bool, Input("A source must say that the run can be reproduced.")] = False
    min_throughput: Annotated[
        float | None, Input("The least result, in the ranking's unit.", "Least throughput")
    ] = None
    min_devices: Annotated[
        int | None, Input("The fewest accelerators, over all nodes.", "Fewest devices")
    ] = None
    max_devices: Annotated[int | None, Input("The most accelerators, over all nodes.", "Most devices")] = None
    min_nodes: Annotated[int | None, Input("The fewest hosts.", "Fewest nodes")] = None
    max_nodes: Annotated[int | None, Input("The most hosts.", "Most nodes")] = None
    cooling: Annotated[Cooling | None, Input("The cooling that the system must have.")] = None
    max_power_watts: Annotated[
        float | None, Input("A budget for measured mean node or rack power.", "Most measured power, W")
    ] = None
    max_ttft_ms: Annotated[
        float | None, Input("A limit on the p99 time to first token.", "Longest p99 TTFT, ms")
    ] = None
    max_tpot_ms: Annotated[
        float | None, Input("A limit on the p99 time per output token.", "Longest p99 TPOT, ms")
    ] = None
    max_latency_ms: Annotated[
        float | None, Input("A limit on the p99 latency of a whole request.", "Longest p99 latency, ms")
    ] = None
    live_quote: Annotated[
        bool, Input("There must be a live quote. The next three imply it.", "Has a live quote")
    ] = False
    max_lead_time_weeks: Annotated[
        float | None, Input("The longest lead time of that quote.", "Longest lead time, weeks")
    ] = None
    support: Annotated[bool, Input("That quote must offer support.", "Quote offers support")] = False
    min_support_years: Annotated[
        float | None, Input("The shortest term of that support.", "Least support, years")
    ] = None

    @property
    def need_support(self) -> bool:
        return self.support or self.min_support_years is not None

    @property
    def need_quote(self) -> bool:
        return self.live_quote or self.need_support or self.max_lead_time_weeks is not None


class ShortlistRequest(Struct, frozen=True, kw_only=True):
    gates: Annotated[Gates, Input("What a system must meet.")] = Gates()
    by: Annotated[RankBy, Input("The figure to rank by.", "Rank by")] = RankBy.RESULT
    scope: Annotated[
        PowerScope, Input("The one scope of a ranking by energy.", "Power scope, for J/token")
    ] = PowerScope.NODE
    as_of: Annotated[
        datetime.date, Input("The day on which quotes must be live; else today.", "Quotes live on")
    ] = field(default_factory=datetime.date.today)


class GateCheck(Struct, frozen=True):
    gate: Gate
    outcome: Outcome
    reason: str


class Entry(Struct, frozen=True, kw_only=True):
    rank: int | None = None
    benchmark: Benchmark
    figure: Figure
    checks: list[GateCheck]
    quote_id: str | None
    note: str | None

    @property
    def reasons(self) -> list[GateCheck]:
        return [check for check in self.checks if check.outcome is not Outcome.PASSED]


class Shortlist(Struct, frozen=True, kw_only=True):
    cohort: Cohort
    as_of: datetime.date
    ranked: list[Entry]
    unranked: list[Entry]
    unknown: list[Entry]
    failed: list[Entry]
    watch_list: list[Entry]
    notes: list[str]

    @property
    def groups(self) -> dict[str, list[Entry]]:
        return {
            "ranked": self.ranked,
            "unranked": self.unranked,
            "unknown": self.unknown,
            "failed": self.failed,
            "watch list": self.watch_list,
        }


class Service(Term):
    """What the buyer means to run."""

    BATCH = auto(), "Jobs that nobody waits for."
    REQUEST_SERVING = auto(), "Requests that arrive at random, under a latency limit."
    INTERACTIVE = auto(), "Chat and agents, where a person watches the tokens arrive."
    RAG = auto(), "Retrieval and generation, end to end."


class ServiceNeed(Struct, frozen=True, kw_only=True):
    service: Annotated[Service, Input("What the buyer means to run.", hint="batch", positional=True)]
    workload: Annotated[str | None, Input("Only this one, such as `llama2-70b`.")] = None
    release: Annotated[str | None, Input("Only this one, such as `v5.1`.")] = None
    max_ttft_ms: Annotated[
        float | None, Input("The service's p99 time to first token.", "Longest p99 TTFT, ms")
    ] = None
    max_tpot_ms: Annotated[
        float | None, Input("The service's p99 time per output token.", "Longest p99 TPOT, ms")
    ] = None


class ServiceFit(Struct, frozen=True, kw_only=True):
    fits: bool
    scenarios: list[Scenario]
    workloads: list[str]
    cohorts: list[Cohort]
    advice: str
    sweeps: list[Cohort] = []
    energy_cohorts: list[Cohort] = []
