"""The log of what loads changed."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import auto
from typing import Any

from msgspec import Struct, json

from graph.model.contrasts import Contrast, contrasts
from graph.model.doubts import Doubt
from graph.model.quantities import RESULT, quantity
from graph.model.vocabulary import Term

KEPT_DAYS = 400
# The name of a field that stands for one doubt. It was gained if it has no `before`, and else lost.
DOUBT = "doubt"
# A saved plan's move is logged under this name of a data set, and a subject that starts so. Its fields are
# the answer, and each reason.
OF_SAVED_PLANS, SAVED_PLAN = "saved plans", "saved-plans/"
PLAN, REASON = "plan_answer", "plan_reason"
_TITLES = {"flops_json": "Peak compute", "sweep": "Published with the runs of"}
# By property: its name for people, its unit, and what its stored value is multiplied by to be in that.
_LISTED_PRICES = {
    "usd_per_hour": ("Rent", "USD/h", 1),
    "usd_per_device_hour": ("Rent for a device", "USD/h", 1),
    "host_usd_per_hour": ("Rent of the host", "USD/h", 1),
    **{
        f"{tier}usd_per_{kind}_token": (f"Price of {kind} tokens{where}", "USD/Mtok", 1e6)
        for kind in ("prompt", "cached", "output")
        for tier, where in (("", ""), ("tier_", ", in each tier"))
    },
}


class ChangeKind(Term):
    """What a load did to a run or a record."""

    ADDED = auto(), "No data set stated it before."
    CHANGED = auto(), "A figure or a fact of it has another value, or it gained or lost a doubt."
    REMOVED = auto(), "No data set states it any more."


class FieldChange(Struct, frozen=True):
    name: str
    before: Any
    after: Any
    # Of both values. None for a fact, and for a figure whose unit changed too.
    unit: str | None = None

    @property
    def lines(self) -> list[str]:
        """For people: a line for each part that differs."""
        if self.name == DOUBT:
            return [(self.before or self.after).partition(": ")[2]]
        if self.name in (PLAN, REASON):
            return [f"From {self.before}", f"To {self.after}"] if self.before else [f"Why: {self.after}"]
        title = self._title()
        return [f"{', '.join((title, *path))}: {old} → {new}" for path, old, new in self._contrasts()]

    def __str__(self) -> str:
        if self.name == DOUBT:
            return f"{'lost' if self.before else 'gained'} the doubt {self.before or self.after}"
        if self.name in (PLAN, REASON):
            return "; ".join(self.lines)
        return "; ".join(
            f"{' '.join((self.name, *path))} {old} -> {new}" for path, old, new in self._contrasts()
        )

    def _title(self) -> str:
        if self.name in _LISTED_PRICES:
            return _LISTED_PRICES[self.name][0]
        if self.name in _TITLES:
            return _TITLES[self.name]
        known = self.name != RESULT and quantity(self.name)
        return known.name if known else self.name.removesuffix("_json").replace("_", " ").capitalize()

    def _contrasts(self) -> list[Contrast]:
        values, unit = [self.before, self.after], self.unit
        if self.name.endswith("_json"):
            values = [each and json.decode(each) for each in values]
        elif self.name in _LISTED_PRICES:
            _, unit, factor = _LISTED_PRICES[self.name]
            values = [_times(each, factor) for each in values]
        elif not unit and self.name != RESULT and (known := quantity(self.name)):
            unit = known.unit
        return contrasts(values[0], values[1], unit) or contrasts(self.before, self.after)


class Change(Struct, frozen=True, kw_only=True, gc=False):
    at: datetime.datetime
    dataset: str
    kind: ChangeKind
    subject: str
    fields: tuple[FieldChange, ...] = ()
    # Its place in the log, once it is stored. The greatest is the latest.
    id: str = ""
    # The subject's. A write gives it only where an id leaves the graph, since the log alone knows it then.
    name: str | None = None

    @property
    def former_id(self) -> str:
        """A corrected row has a new one."""
        return next((str(each.before) for each in self.fields if each.name == "id"), self.subject)

    @property
    def doubts(self) -> list[FieldChange]:
        return [each for each in self.fields if each.name == DOUBT]

    def __str__(self) -> str:
        subject = f"{self.subject} ({self.name})" if self.name else self.subject
        return f"{subject}: {'; '.join(map(str, self.fields))}" if self.fields else subject


def doubt_changes(before: Sequence[Doubt], after: Sequence[Doubt]) -> list[FieldChange]:
    """A doubt that stays, with other numbers in its message, is neither lost nor gained."""

    def surplus(own: Sequence[Doubt], other: Sequence[Doubt]) -> list[str]:
        more = Counter(each.code for each in own) - Counter(each.code for each in other)
        said = {each.message for each in other}
        return [
            f"{each.code}: {each.message}" for each in own if each.code in more and each.message not in said
        ]

    return [
        *(FieldChange(DOUBT, None, each) for each in surplus(after, before)),
        *(FieldChange(DOUBT, each, None) for each in surplus(before, after)),
    ]


def doubt_counts(changes: Iterable[Change]) -> dict[str, int]:
    """How many doubts were gained, and how many lost."""
    lost = [bool(each.before) for change in changes for each in change.doubts]
    return {"gained": lost.count(False), "lost": lost.count(True)}


def most_telling(changes: Iterable[Change]) -> list[Change]:
    """Those that changed or went. A doubt comes first, since it can change a plan."""
    found = (each for each in changes if each.kind is not ChangeKind.ADDED)
    return sorted(found, key=lambda each: (not each.doubts, each.kind))


def _times(value: Any, factor: float) -> Any:
    return [each * factor for each in value] if isinstance(value, list) else value and value * factor
