"""What a demand asks of a fleet in tokens a second, and how far one run stands for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from graph.analysis.frontiers.model import Sample
from graph.analysis.plans.demand_model import Demand, Lengths
from graph.analysis.plans.model import Binding, PlanFit
from graph.rules import pilots

# The runs that a plan copies average 0.9 of their nominal lengths.
LEAST_OF_NOMINAL = 0.85
# Of each mean and 95th percentile of a demand, for a pilot to have sent its mix.
_LEAST_OF_MIX = 0.95

_PEAKS = (
    "output_tokens_per_second",
    "requests_per_second",
    "concurrent_users",
    "concurrent_agents",
    "input_tokens_per_second",
)


class Rates(NamedTuple):
    """Tokens a second."""

    prompt: float
    generated: float


def covers(run: Lengths, asked: Lengths) -> bool:
    return run[0] >= asked[0] and run[1] >= asked[1]


def usual_lengths(nominal: Lengths, median: Sequence[int]) -> Lengths:
    prompt, answer = (
        middle if middle < LEAST_OF_NOMINAL * own else own
        for own, middle in zip(nominal, median, strict=True)
    )
    return prompt, answer


def rates_of(sample: Sample) -> Rates:
    """The prompt rate is 0 where the run gives none."""
    generated = sample.output_rate or 0
    return Rates(max((sample.total_rate or 0) - generated, 0), generated)


class Need(Struct, frozen=True):
    demand: Demand
    # What a run must cover: the demand's, with those left open filled in. None for agentic traffic.
    lengths: Lengths | None = None
    # Of the runs of each cohort.
    measured: Mapping[str, Lengths] = {}

    @property
    def mean_lengths(self) -> tuple[float, float]:
        prompt, answer = self.lengths or (self.demand.input_length or 0, self.demand.output_length or 0)
        return self.demand.mean_input_length or prompt, self.demand.mean_output_length or answer

    def times(self, factor: float) -> "Need":
        """So much more of the same traffic. Users and agents may then be fractions."""
        peaks = {name: value * factor for name in _PEAKS if (value := getattr(self.demand, name))}
        return replace(self, demand=replace(self.demand, **peaks))

    def fit(self, sample: Sample) -> PlanFit:
        own = self.measured.get(sample.curve.cohort_id)
        return self.fit_of(own, sample.median_lengths, sample.p95_lengths) if own else PlanFit.MEASURED

    def fit_of(self, own: Lengths, median: Sequence[int] | None, p95: Sequence[int] | None) -> PlanFit:
        """Of a run with these nominal lengths. Only a pilot's file gives the other two."""
        if not self.lengths:
            return PlanFit.MEASURED
        if p95 and (fit := self._fit_of_mix(own, p95)):
            return fit
        # Most requests of a skewed mix are shorter than its mean, and its median wait is theirs.
        if median and (usual := usual_lengths(own, median)) != own:
            return PlanFit.COVERED if covers(usual, self.lengths) else PlanFit.LOWER_BOUND
        if own == self.lengths:
            return PlanFit.MEASURED
        return PlanFit.COVERED if covers(own, self.lengths) else PlanFit.LOWER_BOUND

    def _fit_of_mix(self, own: Lengths, p95: Sequence[int]) -> PlanFit | None:
        """Where requests vary, a pilot stands for them if it has both their means and their long ones."""
        assert self.lengths
        if self.mean_lengths == self.lengths:
            return None
        means = [max(round(each), 1) for each in self.mean_lengths]
        pairs = zip((*own, *p95), (*means, *self.lengths), strict=False)
        if any(sent < _LEAST_OF_MIX * asked for sent, asked in pairs):
            return None
        alike = own == self.lengths or all(map(pilots.fits_nominal, own, means))
        return PlanFit.MEASURED if alike else PlanFit.COVERED

    @property
    def has_own_mix(self) -> bool:
        demand = self.demand
        return bool(demand.input_tokens_per_second or demand.mean_input_length or demand.mean_output_length)

    def counts_prompts(self, sample: Sample) -> bool:
        """At a run's own lengths, the fleet that carries the generated tokens carries the prompts too."""
        return bool(self.lengths and (self.has_own_mix or self.fit(sample) is not PlanFit.MEASURED))

    def peak(self, sample: Sample) -> Rates:
        """Users at once each generate as fast as the run's did, since they would be served as those were."""
        return self.peak_at((sample.output_rate or 0) / (sample.concurrency or 1))

    def peak_at(self, rate_of_a_user: float) -> Rates:
        demand, (prompt, answer) = self.demand, self.mean_lengths
        if demand.at_once:
            generated = demand.at_once * rate_of_a_user
        else:
            generated = demand.output_tokens_per_second or (demand.requests_per_second or 0) * answer
        return Rates(demand.input_tokens_per_second or generated * prompt / (answer or 1), generated)

    def copies(self, sample: Sample) -> tuple[float, Binding]:
        """How many of the run the peak fills, and by which rate."""
        peak, own = self.peak(sample), rates_of(sample)
        for_answers = peak.generated / own.generated
        for_prompts = peak.prompt / own.prompt if self.counts_prompts(sample) else 0
        if for_prompts > for_answers:
            return for_prompts, Binding.PROMPT_TOKENS
        return for_answers, Binding.GENERATED_TOKENS
