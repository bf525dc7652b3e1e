"""Plans."""

import datetime
from typing import Annotated, Any

import strawberry

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.estimates.model import RateTier
from graph.analysis.frontiers import pareto
from graph.analysis.plans import certainty, offers
from graph.analysis.plans import fleet_figures as formulas
from graph.analysis.plans.demand_model import Demand, PlanRequest, Traffic
from graph.analysis.plans.model import Binding, Exclusion, Lead, Option, PassedOver, Plan, PlanFit
from graph.model.ids import Kind
from service.api.enums import publish
from service.api.fields import Info, argument, computed_from, derived, described, resolved
from service.api.inputs import input_type
from service.features.benchmarks.types import BenchmarkType
from service.features.costs.types import BuyerInputsInput, EconomicsType
from service.features.parts.types import AcceleratorType
from service.features.plans import use_case
from service.features.plans.choice_types import ByTokenType, ChoiceType, CostByVolumeType, SetAsideType
from service.features.records.figure_types import FigureType

publish(Traffic)
publish(PlanFit)
publish(Binding)
DemandInput = input_type(Demand)


def _accelerator() -> Any:
    def resolve(root: Option | Exclusion | PassedOver | Lead, info: Info) -> Any:
        return info.context.part(Kind.ACCELERATOR, root.accelerator_id)

    return resolved(AcceleratorType, "The part.")(resolve)


@strawberry.type(name="Fleet", description="Whole copies of one run.")
class FleetType:
    benchmark: BenchmarkType = described("The run.")
    replicas: int = described("How many copies.")
    device_count: int = described("Over all of them.")
    billed_devices: int = described("In sizes that can be had.")


@strawberry.type(name="PlanOffer", description="One of the buyer's quotes, applied to a whole fleet.")
class OfferType:
    economics: EconomicsType = described("The quote, and the fleet's total cost line by line.")
    nodes: int | None = described("Null for a price by the device that states no node size.")
    device_count: int = described("Rounded up to whole nodes.")
    cost_per_month: FigureType = derived(
        "That of a purchase is blank while `inputs` lacks a line.", offers.PER_MONTH
    )
    break_even: FigureType = derived(
        "The share of hours in use above which buying beats every rental. Where none is, it says why.",
        offers.BREAK_EVEN,
    )


@strawberry.type(name="PlanOption", description="The smallest fleet of one accelerator that meets a demand.")
class OptionType:
    accelerator = _accelerator()
    benchmark: BenchmarkType = described("The run that each replica copies.")
    own_pilot: bool = described("True where that run is the buyer's own.")
    replicas: int = described("Copies of the run, spares included.")
    device_count: int = described("Over all replicas.")
    billed_devices: int = described("In sizes that can be had. Cost and power are of these.")
    billed: FigureType = derived("`billedDevices`, with how it was reached.", formulas.BILLED)
    fit: PlanFit = described("Whether the run is of the demand's lengths, or covers them.")
    binds: Binding = described("The rate that sets its size.")
    likely_devices: FigureType = described(
        "What the demand will probably need: an estimate, with `low` and `high` from a back-test. At "
        "measured lengths with no cached share, it is the fleet itself."
    )
    at_median: FleetType | None = described(
        "Where a tail of the wait is limited: the smaller fleet that the same limits allow at the median."
    )
    stack: str = described("The software, precision, layout and load of one replica.")
    devices: FigureType = derived("`deviceCount`, with how it was reached.", formulas.DEVICES)
    interactivity: FigureType = described(
        "The run's tokens per second for one user, at the plan's `percentile`."
    )
    ttft: FigureType = described("The run's wait for the first token, likewise.")
    capacity: FigureType = derived("Generated tokens per second of the fleet.", formulas.CAPACITY)
    prompt_capacity: FigureType = derived("Its prompt tokens per second.", formulas.PROMPT_CAPACITY)
    spare_capacity: FigureType = derived("As a share of the peak.", formulas.SPARE)
    power: FigureType = derived("The all-in allowance, in W.", formulas.POWER)
    energy_per_month: FigureType = derived("At that allowance in every hour.", formulas.ENERGY)
    estimated_joules_per_token: FigureType = derived(
        "All-in, at the average load.", formulas.JOULES_PER_TOKEN
    )
    measured_joules_per_token: FigureType = described("From the run's measured power, at its own scope.")
    hourly_rate: FigureType = described("The tier's dated rate for one device.")
    cost_per_month: FigureType = derived(
        "At the tier's modelled rate. `choices` has real prices.", formulas.COST
    )
    cost_per_million_tokens: FigureType = derived("At the average load.", formulas.COST_PER_MILLION_TOKENS)
    age: FigureType = described("Of the run, in days.")
    variation: FigureType = derived(
        "How much its configuration has varied between days.", certainty.VARIATION
    )
    between: FigureType = derived(
        "What a run of this stack at just the least speed might generate on a device. Not part of the plan.",
        pareto.INTERPOLATED,
    )
    runner_up: FleetType | None = described("The next best run of this accelerator.")
    offers: list[OfferType] = described(
        "The buyer's quotes for it, cheapest first, and expired ones last. Each costs what its choice does."
    )
    caveats: list[str] = described("The risks of this option.")


@strawberry.type(name="PlanExclusion", description="An accelerator that cannot meet the demand.")
class ExclusionType:
    accelerator = _accelerator()
    reason: str = described("Which limit it misses, and by how much.")
    nearest_miss: BenchmarkType | None = described("The run that came nearest, if it has any.")


@strawberry.type(
    name="PassedOverRun",
    description="A doubted run that would have given a smaller fleet, or replaced a sound one that would.",
)
class PassedOverType:
    accelerator = _accelerator()
    replicas: int = described("How many copies that fleet would have.")
    device_count: int = described("Over all of them.")
    doubts: list[str] = described("What speaks against the figures that the plan would use.")
    reason: str = described("All of that in words, with how many such runs there are.")

    @resolved(BenchmarkType, "The run.")
    @staticmethod
    def benchmark(root: PassedOver, info: Info) -> Any:
        return info.context.benchmark.get(root.benchmark_id)


@strawberry.type(name="PlanLead", description="Evidence of the model that cannot carry a plan.")
class LeadType:
    accelerator = _accelerator()
    benchmark: BenchmarkType = described("The run.")
    rate: FigureType = described("Its generated tokens per second, over all its devices.")
    measured: str = described("What it measured, and under which conditions.")
    lacks: str = described("Why no fleet can be sized from it.")


@strawberry.type(
    name="PilotCommands", description="A plan's pilot as lines for a POSIX shell, in this order."
)
class PilotCommandsType:
    save: str | None = described("Writes the demand to a file. Null where it is in one already.")
    run: str = described("GuideLLM, or for agents AIPerf, against one replica at `$SERVER_URL`.")
    load: str = described("Loads what that wrote.")
    judge: str = described(
        "`accept-pilot`, or where there is no fleet, the plan that the pilot then carries."
    )
    notes: list[str] = described("What to set, how long it takes, and what it does not try.")


@strawberry.type(name="Plan", description="How many of what, at what cost and power, and how sure.")
class PlanType:
    summary: str = described("The headline, its basis and cautions, and then paying by the token.")
    headline: str = described(
        "The recommendation, or why there is none, in a sentence. Estimates are rounded."
    )
    basis: str = described("The runs and the price that it rests on.")
    cautions: list[str] = described(
        "What could change the decision. `otherRisks` and `caveats` have the rest."
    )
    asked: str = described("The demand, in a sentence.")
    traffic: Traffic = described("The kind of runs that it copies.")
    traces: str | None = described("What its agentic runs replayed, where their source names it.")
    percentile: int = described("Of its speeds and waits.")
    load: str = described("Its lengths or its traces, in words.")
    input_length: int | None = described("The prompt length that it is for. Null for agentic traffic.")
    output_length: int | None = described("The answer length that it is for.")
    options: list[OptionType] = described(
        "One for each accelerator that can meet the demand, by the tier's modelled cost, or else by devices."
    )
    choices: list[ChoiceType] = described(
        "The ways to carry the demand, cheapest first, then those without a total. "
        "Modelled rates are among them only where no real price has a total."
    )
    best_choices = computed_from(
        lambda root: root.best_choices(),
        list[ChoiceType],
        "The eight cheapest fleets, and the lowest by the token.",
    )
    recommendation: ChoiceType | None = described(
        "The cheapest choice with a fleet that meets the limits. It is never by the token."
    )
    chosen: OptionType | None = described(
        "Its option, or else the first. The risks and the pilot are of this."
    )
    risks: list[str] = described("Of the chosen option at its price, the greatest first.")
    other_risks: list[str] = described("Those of them that `cautions` does not tell of.")
    set_aside: list[SetAsideType] = described("Prices that are no choice, and options without a real price.")
    by_token: ByTokenType | None = described("Null where no list prices the model by the token.")
    cost_by_volume: CostByVolumeType | None = described("Null without a recommendation, and in `nearby`.")
    excluded: list[ExclusionType] = described("The other accelerators with runs of this model.")
    passed_over: list[PassedOverType] = described(
        "For each accelerator, the best run that only a doubt kept from giving a smaller fleet."
    )
    crossover: FigureType = derived(
        "The first option's modelled hourly rate at which the second overtakes it.", certainty.CROSSOVER
    )
    nearby: list["PlanType"] = described(
        "Where no run covers the lengths: the lower bound on the nearest that were measured. "
        "Then, or where they were left open, also the plan on the model's agentic runs."
    )
    leads = computed_from(
        lambda root: [each.benchmark for each in root.leads],
        list[BenchmarkType],
        "Without a fleet: for each accelerator, the best other evidence of this model.",
    )
    lead_details = computed_from(
        lambda root: root.leads, list[LeadType], "The same runs, with what each measured and what it lacks."
    )
    mlperf = computed_from(
        lambda root: [each.benchmark for each in root.mlperf],
        list[BenchmarkType],
        "MLPerf's newest best for the same parts, on the nearest model. Never part of the plan.",
    )
    mlperf_note: str | None = described("Why the two can disagree.")
    pilot: str | None = described("The pilot to run before buying or, without a fleet, to find one.")
    pilot_commands: PilotCommandsType | None = described("That pilot, ready to paste. Null in `nearby`.")
    caveats: list[str] = described("What the plan assumes or, without options, what is loaded instead.")


@strawberry.type
class Query:
    @resolved(PlanType, "For each accelerator, the fewest devices that carry a demand in whole replicas.")
    @staticmethod
    async def plan(
        info: Info,
        demand: Annotated[Demand, argument("What must be served.", DemandInput)],
        tier: Annotated[
            RateTier | None,
            argument(
                "Whose modelled rates cost the options. Choices without a real price take RETAIL otherwise."
            ),
        ] = None,
        as_of: Annotated[
            datetime.date | None, argument("The day of the runs, rates and quotes; else today.")
        ] = None,
        inputs: Annotated[
            BuyerInputs | None,
            argument("The buyer's own costs, prices and exchange rates.", BuyerInputsInput | None),
        ] = None,
    ) -> Plan:
        return await use_case.plan(
            info.context, PlanRequest(demand=demand, tier=tier, as_of=as_of, inputs=inputs)
        )
