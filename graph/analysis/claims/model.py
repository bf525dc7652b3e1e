"""What a slide says, and what the evidence makes of it."""

import datetime
from enum import auto
from typing import Annotated

from msgspec import Struct

from graph.model.benchmarks import Benchmark
from graph.model.cohorts import RedFlag
from graph.model.figures import Figure
from graph.model.inputs import Input, Scale
from graph.model.vocabulary import Availability, PowerScope, Scenario, Term

DEFAULT_TOLERANCE = 0.02
DEFAULT_PAIRS = 20
MOST_PAIRS = 200

_RATIO = Input(
    "How many times as good the candidate is said to be: 40% faster is 1.4, half the energy or cost is 2. "
    "Give this or `statedAs`."
)
_WORDS = Input(
    "The claim as the slide words it: `1.4x`, `14% faster`, `30% less energy`. Words may set the measure. "
    "A bare number is how many times as good the candidate is.",
    "The claim",
    "1.4x, or 30% less energy",
    flag="--ratio",
)
_TOLERANCE = Input(
    "The relative difference allowed between the stated and the computed ratio. "
    "Up to the default, it narrows for a claim of under 8%.",
    "Tolerance",
    scale=Scale.MARGIN,
)
_SCALE = Input("The slide gives devices, nodes and fabric.", "The slide gives devices, nodes and fabric")
_TDP = Input("The slide works energy out from TDP.", "It works energy out from TDP")
_DELIVERY = Input("The slide offers the system for delivery.", "It offers the system for delivery")
_GUARANTEE = Input("The slide offers the result as a guarantee.", "It offers the result as a guarantee")
# What a claim says, whether it names results or accelerators.
TERMS = (
    "measure",
    "tolerance",
    "discloses_scale",
    "energy_from_tdp",
    "promises_delivery",
    "promises_service_level",
)
_SIDE = "A benchmark's id, or words from its name"


class ClaimMeasure(Term):
    """What a claim says is better."""

    RESULT = auto(), "The headline result of the whole system."
    RESULT_PER_DEVICE = auto(), "The result divided by the device count."
    ENERGY = auto(), "Measured energy per token, or per sample where no tokens are counted."
    COST = auto(), "The quoted price for each unit of the result."


class Verdict(Term):
    """What the evidence makes of a claim."""

    SUPPORTED = auto(), "The ratio holds, and no red flag is raised."
    MISLEADING = auto(), "The results may not be compared, or the ratio holds and a red flag is raised."
    CONTRADICTED = auto(), "The results may be compared, and give another ratio."
    UNVERIFIABLE = auto(), "A result, or a figure that the ratio needs, is missing."


class Claim(Struct, frozen=True, kw_only=True):
    """What a slide says: the candidate is `statedRatio` times as good as the baseline."""

    baseline: Annotated[
        str | None, Input("The result compared against, if the slide names one.", hint=_SIDE, is_id=True)
    ] = None
    candidate: Annotated[
        str | None, Input("The result said to be better, if the slide names one.", hint=_SIDE, is_id=True)
    ] = None
    stated_ratio: Annotated[float | None, _RATIO] = None
    stated_as: Annotated[str | None, _WORDS] = None
    measure: Annotated[ClaimMeasure, Input("What is said to be better.", "Better in")] = ClaimMeasure.RESULT
    discloses_scale: Annotated[bool, _SCALE] = False
    energy_from_tdp: Annotated[bool, _TDP] = False
    promises_delivery: Annotated[bool, _DELIVERY] = False
    promises_service_level: Annotated[bool, _GUARANTEE] = False
    baseline_quote: Annotated[
        str | None,
        Input("For COST: the baseline's quote.", "Baseline's quote, for cost", "quote id", is_id=True),
    ] = None
    candidate_quote: Annotated[
        str | None,
        Input("For COST: the candidate's quote.", "Candidate's quote, for cost", "quote id", is_id=True),
    ] = None
    tolerance: Annotated[float, _TOLERANCE] = DEFAULT_TOLERANCE
    as_of: Annotated[
        datetime.date | None, Input("The day on which the quotes must be live; else today.", "Quotes live on")
    ] = None


class ClaimCheck(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    reason: str
    stated_ratio: float
    computed_ratio: Figure
    red_flags: list[RedFlag]
    baseline: Benchmark | None
    candidate: Benchmark | None
    # Each side in the claim's measure.
    baseline_figure: Figure | None
    candidate_figure: Figure | None
    notes: list[str]
    measure: ClaimMeasure
    read_as: str | None


class ClaimSearch(Struct, frozen=True, kw_only=True):
    """A claim that names two accelerators, and no results."""

    baseline_accelerator: Annotated[
        str,
        Input(
            "The accelerator compared against: an id, slug or name.",
            hint="choose",
            is_id=True,
            flag="--baseline",
        ),
    ]
    candidate_accelerator: Annotated[
        str, Input("The accelerator said to be better.", hint="choose", is_id=True, flag="--candidate")
    ]
    stated_ratio: Annotated[float | None, _RATIO] = None
    stated_as: Annotated[str | None, _WORDS] = None
    workload: Annotated[str | None, Input("Such as `Llama 2 70B`, or `llama2-70b-99.9`.", "Model")] = None
    measure: Annotated[ClaimMeasure, Input("Any but COST.", "Better in")] = ClaimMeasure.RESULT
    tolerance: Annotated[float, _TOLERANCE] = DEFAULT_TOLERANCE
    first: Annotated[int, Input(f"How many pairs to return, at most {MOST_PAIRS}.")] = DEFAULT_PAIRS
    skip: Annotated[int, Input("How many pairs to pass over first, for a later page.")] = 0
    scenario: Annotated[Scenario | None, Input("Only results of this scenario.")] = None
    release: Annotated[str | None, Input("Only results of this release, such as `v5.1`.")] = None
    fair_first: Annotated[int, Input(f"How many fair comparisons to return, at most {MOST_PAIRS}.")] = 10
    discloses_scale: Annotated[bool, _SCALE] = False
    energy_from_tdp: Annotated[bool, _TDP] = False
    promises_delivery: Annotated[bool, _DELIVERY] = False
    promises_service_level: Annotated[bool, _GUARANTEE] = False


class Row(Struct, frozen=True, array_like=True):
    """The little of a result that a search needs."""

    id: str
    workload: str
    # What the value counts. Only rows of one key are paired.
    key: str
    value: float
    release: str | None
    availability: Availability | None
    cohort_ids: tuple[str, ...]
    rankable: bool
    device_count: int | None
    nodes: int | None
    concurrency: int | None
    maxq: bool
    power_cap_w: float | None
    power_scope: PowerScope | None
    is_copy: bool
    variant: str | None = None
    scenario: Scenario | None = None
    system_id: str | None = None
    submitter: str | None = None
    accuracy_target: str | None = None
    precision: str | None = None
    framework: str | None = None
    input_length: int | None = None
    output_length: int | None = None
    task: str | None = None

    @property
    def power_mode(self) -> object:
        """None for stock power."""
        return self.maxq or self.power_cap_w or self.variant


# The baseline, then the candidate.
Pair = tuple[Row, Row]


class RowsBehindClaim(Struct, frozen=True, kw_only=True):
    pairs: list[ClaimCheck]
    total_count: int
    truncated: bool
    fair: ClaimCheck | None
    other_fair: list[ClaimCheck]
    summary: str
    read_as: str | None
    verdict: Verdict
    fair_count: int
