from hypothesis import given
from hypothesis import strategies as st

from graph.analysis.claims import fair_pairs
from graph.model.benchmarks import Benchmark
from tests.graph.analysis.claims.test_claim_search import row


def point(name, length=8192, devices=8, load=16, **fields):
    shape = {"input_length": length, "device_count": devices, "concurrency": load, "rankable": False}
    return row(name, 100, f"at {length}", **shape | fields)


def nearest(theirs, ours):
    """To the first of each side."""
    names = ("id", "workload", "input_length", "device_count", "concurrency")
    given = (Benchmark(**{name: getattr(side[0], name) for name in names}) for side in (theirs, ours))
    pair = fair_pairs.nearest(*given, theirs, ours)
    return pair and tuple(each.id for each in pair)


def test_the_lengths_that_were_asked_for_are_kept():
    theirs = [point("given"), point("a short", 1024, load=64), point("long", load=4)]
    ours = [point("given too", load=64), point("b short", 1024, load=64), point("long too", load=4)]
    assert nearest(theirs, ours) == ("long", "long too")


def test_as_many_devices_on_more_nodes_are_nearer_than_a_rack():
    assert nearest([point("node")], [point("rack", devices=72, nodes=18), point("tray", nodes=2)]) == (
        "node",
        "tray",
    )


def test_without_equal_sizes_the_closest_are_taken():
    assert nearest([point("8")], [point("72", devices=72), point("12", devices=12)]) == ("8", "12")


def test_runs_that_have_neither_a_rank_nor_a_load_make_no_pair():
    assert nearest([point("open", load=None)], [point("open too", load=None)]) is None


shapes = st.lists(
    st.tuples(st.sampled_from([1024, 8192]), st.sampled_from([4, 8, 72]), st.sampled_from([4, 16])),
    min_size=1,
    max_size=6,
)


@given(shapes, shapes, st.booleans())
def test_a_pair_at_equal_devices_is_found_whenever_there_is_one(first, second, one_part):
    theirs = [point(f"a{n}", *each) for n, each in enumerate(first)]
    ours = theirs[::-1] if one_part else [point(f"b{n}", *each) for n, each in enumerate(second)]
    fair = {
        (one.id, other.id): one.device_count == other.device_count
        for one in theirs
        for other in ours
        if one.id != other.id and (one.cohort_ids, one.concurrency) == (other.cohort_ids, other.concurrency)
    }
    found = nearest(theirs, ours)
    assert (fair[found] == any(fair.values())) if fair else found is None
