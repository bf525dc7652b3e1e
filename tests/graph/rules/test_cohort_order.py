import pytest
from msgspec.structs import replace

from graph.model.vocabulary import Availability, Division, Scenario
from graph.rules import cohort_order
from tests.support.detailed_runs import cohort_of, detailed


def cohort(name, size, **fields):
    return replace(cohort_of(detailed()), **{"id": name, "size": size, "accuracy_target": "99"} | fields)


LISTED = [
    cohort("main", 40),
    cohort("its stricter target", 3, accuracy_target="99.9"),
    cohort("another scenario", 9, scenario=Scenario.SINGLE_STREAM),
    cohort("preview", 50, availability=Availability.PREVIEW),
    cohort("open", 60, division=Division.OPEN),
    cohort("older", 70, release="v4.1"),
    cohort("of no release", 80, release=None),
]


def test_the_main_cohort_leads_beside_its_other_target():
    assert list(cohort_order.ordered(LISTED[::-1], "release", descending=True).values()) == LISTED
    assert cohort_order.other_targets(LISTED[0], LISTED) == [LISTED[1]]


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("field", ["id", "release", "scenario"])
def test_a_cursor_is_followed_by_exactly_the_rest(field, descending):
    spots = list(cohort_order.ordered(LISTED, field, descending=descending))
    for place, last in enumerate(spots, 1):
        assert [each for each in spots if each.follows(last, descending=descending)] == spots[place:]
