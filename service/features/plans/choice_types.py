"""A plan's choices."""

import datetime

import strawberry

from graph.analysis.costs.total_cost import SUM_OF_LINES
from graph.analysis.plans import by_token, choice_wording, fleet_figures, hosting
from graph.analysis.plans.choice_model import ChoiceKind, PriceKind
from service.api.enums import publish
from service.api.fields import computed_from, derived, described, later
from service.features.records.figure_types import FigureType

publish(ChoiceKind, PriceKind)


@strawberry.type(name="PlanFootprint", description="What the machines of a choice draw and emit.")
class FootprintType:
    power: FigureType = derived("The all-in allowance at the peak, in W.", fleet_figures.POWER)
    energy_per_year: FigureType = derived(
        "In kWh at the facility, which is the boundary to report.", "power * 8760 / 1000"
    )
    carbon_per_year: FigureType = derived("In tonnes of CO2. It needs `gramsCo2PerKwh`.", hosting.CARBON)
    board_energy_per_year: FigureType = derived(
        "Of the accelerators alone, where the run measured them.", "board power * replicas * 8760 / 1000"
    )


@strawberry.type(name="PlanChoice", description="One way to carry a demand, at one price.")
class ChoiceType:
    name: str = described("Such as `rent 16 NVIDIA B200 from Nebius`.")
    kind: ChoiceKind = described("Rent, buy, or pay by the token.")
    price_kind: PriceKind = described("Where its price comes from.")
    supplier: str | None = described("Null for a modelled rate.")
    option = computed_from(
        lambda root: root.option,
        later("plans.types", "OptionType") | None,
        "The fleet; null for PER_TOKEN. It may copy a run that fills this supplier's machines better.",
    )
    devices: int | None = described("In whole machines, at the peak.")
    price_id: strawberry.ID | None = described("Of the quote or the listed price.")
    price: FigureType = described("As the supplier states it. By the token, that of a generated one.")
    price_date: datetime.date | None = described("The day of the price.")
    price_in_words = computed_from(choice_wording.price, str, "The price, its kind and its day.")
    stale: bool = described("True where the price is over three months old, and has no day of expiry.")
    ended: bool = described(
        "By the token: past its last day by the list, so not the lowest or in the median."
    )
    variant: str | None = described("By the token: an edition other than the plain one, such as `turbo`.")
    term: str = described("What the buyer commits to.")
    outlay: FigureType = derived("What is paid up front.", hosting.OUTLAY)
    lines: list[FigureType] = described("The parts of a month's cost.")
    cost_per_month: FigureType = derived("In the buyer's currency, or else USD.", SUM_OF_LINES)
    cost_per_million_tokens: FigureType = derived(
        "Of generated tokens, at the average load.", fleet_figures.COST_PER_MILLION_TOKENS
    )
    hours_paid: FigureType | None = derived(
        "Where rent follows `hourlyLoad`: the share of its device-hours that is paid for.", hosting.HOURS_PAID
    )
    footprint: FootprintType | None = described("Power, energy and carbon. Null for PER_TOKEN.")
    leaves_out: list[str] = described("What its cost does not hold.")
    missing: list[str] = described("The fields of `inputs` to give, where it has no total.")
    risks: list[str] = described("What may make it cost more, or fail.")
    notes: list[str] = described("What else to know of its price.")


@strawberry.type(
    name="PlanSetAside", description="A price that is no choice, or an option that has no real price."
)
class SetAsideType:
    name: str = described("Whose price, or which option.")
    reason: str = described("Why it is not compared.")
    price_kind: PriceKind = described("MODELLED for an option without a real price.")
    price_id: strawberry.ID | None = described("Of the quote or the listed price.")
    may_be_cheaper = computed_from(
        lambda root: bool(root.may_be_cheaper), bool, "True where it might undercut the recommendation."
    )


@strawberry.type(name="PlanCostPoint", description="An estimated cost of a month, at another volume.")
class CostPointType:
    times: float = described("The volume, as a multiple of the demand. A fleet's step ends here.")
    devices: int | None = described("In whole machines, at the peak. Null by the token.")
    cost: float = described("A fleet's holds from the point before. By the token, it is proportional.")


@strawberry.type(name="PlanCostCurve", description="One price, from no load to twice the demand.")
class CostCurveType:
    name: str = described("Such as `rent NVIDIA B200 from Nebius`.")
    kind: ChoiceKind = described("Rent, buy, or pay by the token.")
    points: list[CostPointType] = described("By volume. At the demand, the cost is that of its choice.")


@strawberry.type(name="PlanCostByVolume", description="What a month would cost with less or more traffic.")
class CostByVolumeType:
    currency: str = described("Of every cost.")
    millions: float = described("Of tokens that the recommendation generates in a month, at the demand.")
    curves: list[CostCurveType] = described(
        "The cheapest rental and purchase, and then the lowest and the median price by the token."
    )
    notes: list[str] = described("What they assume.")


@strawberry.type(name="PlanByToken", description="Paying by the token, beside the recommendation.")
class ByTokenType:
    summary: str = described("In words. The plan's summary ends with it.")
    count: int = described("How many prices have a total.")
    lowest: FigureType = described("The lowest cost of a month. Its precision is often not stated.")
    median: FigureType = derived("The usual cost of a month.", by_token.MEDIAN)
    million_tokens_per_month: FigureType = derived("Generated, at the average load.", fleet_figures.VOLUME)
    hosting_wins_above: FigureType = derived(
        "The volume above which the recommendation beats the lowest price.", by_token.HOSTING_WINS
    )
    hosting_wins_above_median: FigureType = derived("The same against the median.", by_token.HOSTING_WINS)
    notes: list[str] = described("What the volume assumes.")
