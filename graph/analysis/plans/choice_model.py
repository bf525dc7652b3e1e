"""The ways to carry a demand at a price."""

import datetime
from collections.abc import Iterable
from enum import auto
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import astuple, replace

from graph.analysis.estimates.charges import per_million_tokens, product
from graph.model.figures import Figure
from graph.model.vocabulary import Term

if TYPE_CHECKING:
    from graph.analysis.plans.model import Option


class ChoiceKind(Term):
    """How a demand is paid for."""

    RENT = auto(), "Rent the machines, and serve the model on them."
    BUY = auto(), "Buy the machines, and serve the model on them."
    PER_TOKEN = auto(), "Pay a supplier for each token. No list promises a speed."


class PriceKind(Term):
    """Where a price comes from."""

    QUOTE = auto(), "A supplier's offer to the buyer."
    LIST = auto(), "A public list of prices."
    MODELLED = auto(), "A tier's modelled rate, which nobody offers."


class Footprint(Struct, frozen=True, kw_only=True):
    """Of what would be bought or rented."""

    power: Figure
    energy_per_year: Figure
    carbon_per_year: Figure
    board_energy_per_year: Figure


class Choice(Struct, frozen=True, kw_only=True):
    kind: ChoiceKind
    price_kind: PriceKind
    supplier: str | None
    # Such as "rent 16 NVIDIA B200 from Nebius".
    name: str
    # None by the token, as are `devices` and `footprint`.
    option: "Option | None" = None
    # In whole machines, at the peak.
    devices: int | None = None
    # Of the quote or the listed price.
    price_id: str | None = None
    price: Figure
    price_date: datetime.date | None
    # The last day of a quote.
    expires: datetime.date | None = None
    stale: bool = False
    # By the token: still listed, but past the day on which the list says that the supplier ends it.
    ended: bool = False
    variant: str | None = None
    term: str
    outlay: Figure
    # Each is a month's.
    lines: list[Figure]
    cost_per_month: Figure
    # Generated in a month.
    million_tokens: Figure
    # Of a rental quote that bears the buyer's costs of a site, since it does not say who hosts it.
    total_if_hosted: float | None = None
    hours_paid: Figure | None = None
    footprint: Footprint | None = None
    leaves_out: tuple[str, ...]
    # The inputs for want of which it has no total, by their names in the schema.
    missing: tuple[str, ...] = ()
    # What may make it cost more, or fail. The greatest come first.
    risks: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def cost_per_million_tokens(self) -> Figure:
        cost = per_million_tokens(product(self.cost_per_month), product(self.million_tokens))
        return replace(cost.figure("cost_per_million_tokens", None), unit=f"{self.currency}/Mtok")

    @property
    def currency(self) -> str:
        return self.cost_per_month.unit.partition("/")[0]

    @property
    def figures(self) -> list[Figure]:
        costs = [self.price, self.outlay, *self.lines, self.cost_per_month, self.cost_per_million_tokens]
        return [*costs, *(astuple(self.footprint) if self.footprint else ())]


def lowest_by_token(choices: Iterable[Choice]) -> Choice | None:
    """Of choices that are cheapest first. One that has ended counts only if all have."""
    priced = [each for each in choices if not each.option and each.cost_per_month.value is not None]
    return min(priced, key=lambda each: each.ended, default=None)


class SetAside(Struct, frozen=True, kw_only=True):
    """A price that is no choice, or an option without a real price."""

    name: str
    reason: str
    price_kind: PriceKind
    price_id: str | None = None
    accelerator_id: str | None = None
    # In a few words, why it was not compared, if it may be cheaper than the recommendation.
    may_be_cheaper: str | None = None


class UnclearQuote(Struct, frozen=True):
    """A quote that may be for this accelerator, or for another of a like name."""

    supplier: str
    written: str
    accelerator_id: str
    # Its id, if it counts all the same, since that is the usual name of this part.
    counted: str | None = None


class CostPoint(Struct, frozen=True):
    # A multiple of the demand. A fleet costs the same from the point before up to here.
    times: float
    devices: int | None
    cost: float


class CostCurve(Struct, frozen=True):
    name: str
    kind: ChoiceKind
    points: list[CostPoint]

    def at(self, times: float) -> CostPoint | None:
        """The step that carries so many times the demand. By the token, it must be one of the points."""
        return next((each for each in self.points if each.times >= times), None)


class CostByVolume(Struct, frozen=True):
    currency: str
    # Of tokens, generated in a month at the demand itself.
    millions: float
    curves: list[CostCurve]
    notes: list[str]


class ByToken(Struct, frozen=True, kw_only=True):
    """Paying by the token, beside hosting."""

    summary: str
    # How many prices have a total.
    count: int
    lowest: Figure
    median: Figure
    million_tokens_per_month: Figure
    hosting_wins_above: Figure
    hosting_wins_above_median: Figure
    notes: tuple[str, ...]

    @property
    def figures(self) -> list[Figure]:
        own = (getattr(self, name) for name in self.__struct_fields__)
        return [each for each in own if isinstance(each, Figure)]
