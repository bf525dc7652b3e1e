"""A saved plan, and its moves.

`Answer`, `Reason` and the shapes in `grounds.py` are stored as JSON, so they hold plain values and no shape
of a plan's own. A new field needs a default. Any other change needs the next `VERSION`, and a reader of this.
"""

import datetime
from enum import auto
from typing import Any

from msgspec import Struct

from graph.analysis.plans.amounts import money
from graph.model.changes import SAVED_PLAN
from graph.model.vocabulary import Term

VERSION = 1


class Answer(Struct, frozen=True, kw_only=True):
    # Such as "rent 16 NVIDIA B200 from Nebius".
    recommendation: str
    summary: str
    kind: str | None = None
    price_kind: str | None = None
    supplier: str | None = None
    accelerator_id: str | None = None
    devices: int | None = None
    run_id: str | None = None
    price_id: str | None = None
    cost_per_month: float | None = None
    cost_low: float | None = None
    cost_high: float | None = None
    currency: str | None = None
    # What the cost must not be read without, such as "at a stale price".
    caveats: tuple[str, ...] = ()

    @property
    def cost(self) -> str | None:
        """Of a month. It is not rounded as a plan's summary is, or a small move would read as none."""
        if self.cost_per_month is None or self.currency is None:
            return None
        usual, low, high = (
            money(self.cost_per_month if each is None else each, self.currency)
            for each in (None, self.cost_low, self.cost_high)
        )
        return usual if low == high else f"{usual} ({low} to {high})"

    def differs_from(self, other: "Answer") -> bool:
        """Other words, another run or a renewed price are no move, if the same is had for as much."""
        deciding = ("kind", "price_kind", "supplier", "accelerator_id", "devices", "cost")
        return any(getattr(self, name) != getattr(other, name) for name in deciding)

    def __str__(self) -> str:
        cost = f", for an estimated {self.cost} a month" if self.cost else ""
        return self.recommendation + cost + (f" ({'; '.join(self.caveats)})" if self.caveats else "")


class ReasonKind(Term):
    """What moved a saved plan."""

    NEW_RUN = auto(), "A run that it did not have before."
    RUN_GONE = auto(), "A run was unloaded, withdrawn, found invalid or dropped by its source."
    RUN_CHANGED = auto(), "A run has other figures."
    DOUBT = auto(), "A run gained or lost a doubt."
    NEW_PRICE = auto(), "A quote or a listed price that did not count before."
    PRICE_CHANGED = auto(), "A price or a modelled rate has another amount, or other terms."
    PRICE_GONE = auto(), "A price is no longer loaded."
    PRICE_EXPIRED = auto(), "A price expired or went stale."
    ASSUMPTION = auto(), "A device's assumed power changed."
    RULES = auto(), "evigraph's own rules, or its catalogue of parts."


class Reason(Struct, frozen=True):
    kind: ReasonKind
    message: str
    # The id of the run or the price.
    subject: str | None = None


class Move(Struct, frozen=True, kw_only=True):
    plan: str
    at: datetime.datetime
    before: Answer
    after: Answer
    reasons: tuple[Reason, ...]
    acknowledged: bool = False
    # Its place in the log of changes.
    id: str = ""


class SavedPlan(Struct, frozen=True, kw_only=True):
    name: str
    saved_at: datetime.datetime
    worked_out_on: datetime.date
    # The next three are None if it cannot be read. The question is as `questions.py` writes it.
    question: dict[str, Any] | None = None
    saved_answer: Answer | None = None
    answer: Answer | None = None
    # The demand, in a sentence.
    asked: str = ""
    # Why it could not be worked out, the last time. Its answer is then that of `worked_out_on`.
    failure: str | None = None

    @property
    def id(self) -> str:
        return SAVED_PLAN + self.name


class Failure(Struct, frozen=True):
    # None where no plan could be worked out.
    plan: str | None
    message: str


class Recheck(Struct, frozen=True):
    """What came of working the saved plans out again."""

    worked_out: int = 0
    moves: list[Move] = []
    failures: list[Failure] = []
