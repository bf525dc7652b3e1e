from types import SimpleNamespace

import pytest

from graph.analysis.claims import findings
from graph.analysis.claims.model import Verdict
from graph.model.cohorts import RedFlag
from graph.model.vocabulary import RedFlagCode
from tests.graph.analysis.claims.test_claim_search import row, search

FLAG = RedFlag(RedFlagCode.UNVERIFIED_RESULT, "Nobody reviewed it.")


def answered(results, flags=(), **terms):
    fair = [(row(f"old{n}", 100), row(f"new{n}", each)) for n, each in enumerate(results)]
    asked = search(**terms)
    checks = dict.fromkeys(findings.to_check(asked, fair), SimpleNamespace(red_flags=flags))
    return findings.answer(asked, [], 0, fair, checks)


@pytest.mark.parametrize(
    ("results", "flags", "verdict", "opening"),
    [
        ([110, 131], [], Verdict.CONTRADICTED, "The claim is contradicted by all 2 fair comparisons, which"),
        ([110], [], Verdict.CONTRADICTED, "The claim is contradicted by the one fair comparison"),
        ([110, 140], [], Verdict.MISLEADING, "The claim holds in only 1 of 2 fair comparisons"),
        ([139, 141], [], Verdict.SUPPORTED, "The claim holds in all 2 fair comparisons, which give 1.39 to"),
        ([140], [FLAG], Verdict.MISLEADING, "The claim holds in the one fair comparison"),
        ([], [], Verdict.UNVERIFIABLE, "No fair comparison can settle the claim."),
    ],
)
def test_the_verdict_comes_first(results, flags, verdict, opening):
    found = answered(results, flags)
    assert found.verdict is verdict and found.summary.startswith(opening)
    assert (FLAG.code in found.summary) == bool(flags)


@pytest.mark.parametrize("results", [[110, 140], [140, 110]])
def test_fair_comparisons_that_are_not_listed_count_and_are_said_to_be_there(results):
    found = answered(results, fair_first=1)
    assert (found.verdict, found.fair_count, found.other_fair) == (Verdict.MISLEADING, 2, [])
    assert "Only the first 1 of the fair comparisons" in found.summary
