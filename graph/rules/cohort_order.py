"""The order of a list of cohorts: among equals, the one that a buyer most likely means comes first."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from graph.model.cohorts import Cohort
from graph.model.vocabulary import Availability, Division
from graph.rules import mlperf_rules


class Spot(NamedTuple):
    """Where a cohort stands in a list. A cursor holds it."""

    value: str | None
    among_equals: tuple[int, int, bool, bool, bool, int, str, int]

    def follows(self, other: "Spot", *, descending: bool) -> bool:
        """Unknown values come last either way."""
        if self.value == other.value:
            return self.among_equals > other.among_equals
        if self.value is None or other.value is None:
            return self.value is None
        return (self.value < other.value) == descending


def ordered(cohorts: Sequence[Cohort], field: str, *, descending: bool) -> dict[Spot, Cohort]:
    """Of equals: newest, closed, on sale, datacenter, and then largest, beside its other targets."""
    families = defaultdict(list)
    for each in cohorts:
        families[_but_for_target(each)].append(each)
    spots: dict[Spot, Cohort] = {}
    for family in families.values():
        # At one size, the looser target's runs are mostly copies of the stricter's.
        family.sort(key=lambda each: (each.size, each.accuracy_target), reverse=True)
        main = family[0]
        major, minor = mlperf_rules.release_number(main.release) or (0, 0)
        is_open, is_edge = main.division is Division.OPEN, main.suite == "edge"
        not_on_sale = main.availability not in (Availability.AVAILABLE, None)
        shared = (-major, -minor, is_open, not_on_sale, is_edge, -main.size, main.id)
        spots |= {Spot(getattr(each, field), (*shared, place)): each for place, each in enumerate(family)}
    order = sorted(spots, key=lambda spot: spot.among_equals)
    order.sort(key=lambda spot: ((spot.value is None) != descending, spot.value or ""), reverse=descending)
    return {spot: spots[spot] for spot in order}


def other_targets(cohort: Cohort, cohorts: Sequence[Cohort]) -> list[Cohort]:
    """Those that differ from it only in their accuracy target."""
    family, others = _but_for_target(cohort), (each for each in cohorts if each.workload == cohort.workload)
    return [each for each in others if each.id != cohort.id and _but_for_target(each) == family]


def _but_for_target(cohort: Cohort) -> Cohort:
    return replace(cohort, id="", name="", accuracy_target=None, size=0) if cohort.accuracy_target else cohort
