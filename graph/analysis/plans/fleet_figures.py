"""What a fleet can carry, draws and costs, each as a figure."""

import datetime

from msgspec.structs import replace

from graph.analysis.estimates import charges, estimates
from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.charges import HOURS_IN_A_MONTH
from graph.analysis.estimates.model import RateTier
from graph.analysis.estimates.ranges import estimated
from graph.analysis.plans.demand_model import Demand
from graph.analysis.plans.model import Binding
from graph.analysis.plans.needs import Need
from graph.analysis.plans.sizing import Sized
from graph.model import quantities
from graph.model.benchmarks import Run
from graph.model.figures import Figure, computed, missing, reported
from graph.model.vocabulary import Basis, PowerScope, UnavailableCode
from graph.rules import derivations

DEVICES = "replicas * devices of one replica"
CAPACITY = "replicas * outputTokensPerSecond of one replica"
PROMPT_CAPACITY = "replicas * (totalTokensPerSecond - outputTokensPerSecond) of one replica"
SPARE = "capacity / peak demand - 1, of the rate that binds"
BILLED = "replicas * devices of one replica, rounded up to a power of two within a node, or to whole nodes"
POWER = "all-in power * billed devices"
ENERGY = f"power * {HOURS_IN_A_MONTH} / 1000"
JOULES_PER_TOKEN = "power / (peak demand * average load)"
COST = f"hourly rate * billed devices * {HOURS_IN_A_MONTH}"
COST_PER_MILLION_TOKENS = f"cost a month / (peak demand * average load * 3600 * {HOURS_IN_A_MONTH}) * 1e6"
VOLUME = f"peak demand * average load * 3600 * {HOURS_IN_A_MONTH} / 1e6"

_COPIES = "Assumes that each replica serves as the measured one did, and that load is spread evenly."


def given(key: str, value: float, unit: str) -> Figure:
    figure = reported(key, value, basis=Basis.DECLARED, unit=unit)
    return replace(figure, name=f"{figure.name}, as given")


def mean_load(demand: Demand) -> Figure:
    return given("average_load", demand.mean_load, "ratio")


class FleetFigures:
    def __init__(
        self, need: Need, fleet: Sized, run: Run, assumptions: Assumptions, as_of: datetime.date | None
    ) -> None:
        self.run, self._assumptions, self._as_of = run, assumptions, as_of
        demand = need.demand
        rate, size = derivations.output_tokens_per_second(run), derivations.device_count(run)
        self.peak = _peak(need, run)
        self.prompt_peak = _prompt_peak(need, self.peak)
        self.load = mean_load(demand)
        asked = (
            given("headroom", demand.headroom or 0, "ratio"),
            given("spare_replicas", demand.spare_replicas or 0, "replicas"),
        )
        prompts, both = prompt_rate(run), need.counts_prompts(fleet.sample)
        formula = "ceil(peak demand * (1 + headroom) / outputTokensPerSecond) + spare replicas"
        if both:
            formula = (
                "ceil(max(peak demand / outputTokensPerSecond, peak prompt tokens / the run's prompt tokens) "
                "* (1 + headroom)) + spare replicas"
            )
        sized_on = (self.peak, *asked, rate, *((self.prompt_peak, prompts) if both else ()))
        self.replicas = computed(
            "replicas", fleet.replicas, formula, *sized_on, basis=Basis.ESTIMATED, unit="replicas"
        )
        self.devices = estimated("fleet_devices", DEVICES, _times, self.replicas, size, unit="devices")
        self.billed = computed("billed_devices", fleet.billed, BILLED, self.replicas, size, unit="devices")
        self.capacity = estimated(
            "capacity", CAPACITY, _times, self.replicas, rate, caveats=[_COPIES], unit="tokens/s"
        )
        self.prompt_capacity = estimated(
            "prompt_capacity",
            PROMPT_CAPACITY,
            _times,
            self.replicas,
            prompts,
            caveats=[_COPIES],
            unit="input tokens/s",
        )
        by_prompts = fleet.binds is Binding.PROMPT_TOKENS
        self.spare_capacity = estimated(
            "spare_capacity",
            SPARE,
            lambda most, peak: most / peak - 1,
            *((self.prompt_capacity, self.prompt_peak) if by_prompts else (self.capacity, self.peak)),
            unit="ratio",
        )
        self.allowance = self._assumed(None)
        self.power = self.power_of(self.billed)
        self.energy_per_month = estimated(
            "energy_per_month",
            ENERGY,
            lambda watts: watts * HOURS_IN_A_MONTH / 1000,
            self.power,
            scope=PowerScope.FACILITY,
            unit="kWh/month",
        )
        self.joules_per_token = estimated(
            "estimated_joules_per_token",
            JOULES_PER_TOKEN,
            lambda watts, peak, load: watts / (peak * load),
            self.power,
            self.peak,
            self.load,
            scope=PowerScope.FACILITY,
        )

    def resized(self, need: Need, fleet: Sized) -> "FleetFigures":
        return FleetFigures(need, fleet, self.run, self._assumptions, self._as_of)

    def power_of(self, devices: Figure) -> Figure:
        return estimated(
            "fleet_power",
            POWER,
            _times,
            self.allowance,
            devices,
            scope=PowerScope.FACILITY,
            caveats=[estimates.ALLOWANCE],
            unit="W",
        )

    def hourly_rate(self, tier: RateTier | None) -> Figure:
        if tier:
            return self._assumed(tier)
        message = f"A cost needs a rate: give a tier ({', '.join(RateTier)})."
        return missing("hourly_rate", UnavailableCode.MISSING_ASSUMPTION, message, basis=Basis.DECLARED)

    def cost_per_month(self, tier: RateTier | None) -> Figure:
        rent = charges.product(self.hourly_rate(tier), self.billed, times=HOURS_IN_A_MONTH)
        return rent.worded(COST).figure("cost_per_month", "USD/month")

    def cost_per_million_tokens(self, monthly: Figure) -> Figure:
        tokens = charges.million_tokens(self.peak, HOURS_IN_A_MONTH, self.load)
        cost = charges.per_million_tokens(charges.product(monthly), tokens)
        return cost.worded(COST_PER_MILLION_TOKENS).figure("cost_per_million_tokens", None)

    def _assumed(self, tier: RateTier | None) -> Figure:
        return estimates.assumed_for(estimates.Deployment.of(self.run), tier, self._assumptions, self._as_of)


def million_tokens(peak: Figure, load: Figure) -> Figure:
    tokens = charges.million_tokens(peak, HOURS_IN_A_MONTH, load)
    return tokens.worded(VOLUME).figure("million_tokens_per_month", "Mtok/month")


def _times(one: float, other: float) -> float:
    return one * other


def prompt_rate(run: Run) -> Figure:
    key, formula = "input_tokens_per_second", "totalTokensPerSecond - outputTokensPerSecond"
    total = derivations.measurement(run, quantities.TOTAL_TOKEN_RATE)
    generated = derivations.output_tokens_per_second(run)
    if total.value is None:
        return derivations.blocked(key, formula, total)
    return computed(key, total.value - (generated.value or 0), formula, total, generated)


def _prompt_peak(need: Need, peak: Figure) -> Figure:
    key, unit = "peak_prompt_tokens", "input tokens/s"
    if stated := need.demand.input_tokens_per_second:
        return given(key, stated, unit)
    formula, (prompt, answer) = "peak demand * input length / output length", need.mean_lengths
    if not (prompt and answer):
        message = "The demand gives no lengths."
        return missing(key, UnavailableCode.MISSING_ASSUMPTION, message, basis=Basis.DERIVED, unit=unit)
    lengths = given("input_length", prompt, "tokens"), given("output_length", answer, "tokens")
    return computed(key, (peak.value or 0) * prompt / answer, formula, peak, *lengths, unit=unit)


def _peak(need: Need, run: Run) -> Figure:
    key, unit, demand, output_length = "peak_demand", "tokens/s", need.demand, need.mean_lengths[1]
    if demand.requests_per_second:
        factors = (
            given("peak_requests", demand.requests_per_second, "queries/s"),
            given("output_length", output_length, "tokens"),
        )
        return computed(
            key, demand.requests_per_second * output_length, "requests * output length", *factors, unit=unit
        )
    if demand.at_once:
        who = "agents" if demand.concurrent_agents else "users"
        rate = derivations.output_tokens_per_second(run)
        return estimated(
            key,
            f"{who} * outputTokensPerSecond / the run's concurrency",
            lambda users, tokens, served: users * tokens / served,
            given(f"concurrent_{who}", demand.at_once, who),
            rate,
            reported(
                "concurrency",
                run.benchmark.concurrency or 0,
                *rate.evidence,
                basis=Basis.DECLARED,
                unit=who,
            ),
            unit=unit,
        )
    return given(key, demand.output_tokens_per_second or 0, unit)
