import pytest

from graph.analysis.scaling import scaling
from graph.errors import BadRequestError
from graph.model.vocabulary import Division
from tests.support.detailed_runs import detailed


def test_scaling_is_the_best_of_each_size_against_the_smallest():
    family = [detailed("8", 1000), detailed("16", 1800, devices=16), detailed("16 slow", 1500, devices=16)]
    strangers = [
        detailed("theirs", 9000, devices=32, submitter="Other"),
        detailed("tuned", 100, devices=1, maxq=True),
        detailed("invalid", 9000, devices=64, valid=False),
        detailed("other engine", 9000, devices=64, engine_ids=("engines/e2",)),
    ]
    found = scaling.of_family(family[2], family + strangers)
    assert [(step.benchmark.name, step.efficiency.value, step.results) for step in found.steps] == [
        ("8", 1, 1),
        ("16", 0.9, 2),
    ]
    assert found.caveat.startswith("Descriptive")
    assert scaling.families(family + strangers) == [found]


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"division": Division.OPEN}, "open division"),
        ({"key": "latency"}, "Only a rate"),
        ({"engine_ids": ()}, "is unknown"),
        ({"accelerator_ids": ("accelerators/a", "accelerators/b")}, "unlike accelerators"),
    ],
)
def test_scaling_says_why_a_result_has_no_family(facts, why):
    with pytest.raises(BadRequestError, match=why):
        scaling.of_family(detailed(**facts), [])
