"""The two runs that may be compared, and are most like two that may not."""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import product
from operator import attrgetter

from graph.analysis.claims.model import Pair, Row
from graph.model.benchmarks import Benchmark

_WORK = attrgetter("workload", "input_length", "output_length", "task")
_KEPT = (
    "id",
    "system_id",
    "submitter",
    "release",
    "scenario",
    "accuracy_target",
    "availability",
    "precision",
    "framework",
)


def nearest(
    baseline: Benchmark, candidate: Benchmark, theirs: Sequence[Row], ours: Sequence[Row]
) -> Pair | None:
    """On as many devices if any pair is; then of the same model and lengths; then alike in the rest."""

    def order(pair: Pair) -> tuple[object, ...]:
        one, other = pair
        return (
            one.device_count is None or one.device_count != other.device_count,
            sum(_WORK(one) != _WORK(run) for run in (baseline, candidate)),
            _apart(one.device_count, other.device_count),
            one.power_mode != other.power_mode,
            _apart(one.nodes, other.nodes) > 0,
            _distance(one, baseline) + _distance(other, candidate),
            one.id,
            other.id,
        )

    first, second = _nearest_of_each_size(theirs, baseline), _nearest_of_each_size(ours, candidate)
    pairs = (pair for key in first.keys() & second.keys() for pair in product(first[key], second[key]))
    return min((pair for pair in pairs if pair[0].id != pair[1].id), key=order, default=None)


def _nearest_of_each_size(rows: Sequence[Row], run: Benchmark) -> dict[Hashable, list[Row]]:
    """By cohort and load. Two of each, since one run may be the nearest on both sides."""
    alike = defaultdict(list)
    for row in sorted(rows, key=lambda row: (-row.value, row.id)):
        for cohort in row.cohort_ids if row.rankable or row.concurrency else ():
            alike[(cohort, row.concurrency), row.device_count, row.nodes, row.power_mode].append(row)
    found = defaultdict[Hashable, list[Row]](list)
    for (key, *_), group in alike.items():
        found[key] += heapq.nsmallest(2, group, key=lambda row: _distance(row, run))
    return found


def _distance(row: Row, run: Benchmark) -> float:
    changed = sum(getattr(row, name) != getattr(run, name) for name in _KEPT)
    return changed + _apart(row.device_count, run.device_count) + _apart(row.concurrency, run.concurrency)


def _apart(one: int | None, other: int | None) -> float:
    """From 0 for equal or unknown counts, towards 1."""
    return 1 - min(one, other) / max(one, other) if one and other else 0
