"""Finds the pairs of results that would give a ratio, without looking at every pair."""

import heapq
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice

from graph.analysis.claims import verdicts, wording
from graph.analysis.claims.model import MOST_PAIRS, ClaimMeasure, ClaimSearch, Pair, Row
from graph.errors import BadRequestError
from graph.model.vocabulary import Availability
from graph.rules import mlperf_rules

Grouping = Callable[[Row], Iterable[Hashable]]
_Match = tuple[float, str, str, Pair]


def validate(search: ClaimSearch) -> None:
    if verdicts.validate(search).measure is ClaimMeasure.COST:
        raise BadRequestError("A claim about cost rests on two quotes, so check it with their ids instead.")
    if not 1 <= search.first <= MOST_PAIRS:
        raise BadRequestError(f"`first` must be between 1 and {MOST_PAIRS}, not {search.first}.")
    if not 1 <= search.fair_first <= MOST_PAIRS or search.skip < 0:
        raise BadRequestError(f"`fairFirst` must be between 1 and {MOST_PAIRS}, and `skip` 0 or more.")


def within(search: ClaimSearch, rows: Iterable[Row]) -> list[Row]:
    release = search.release and search.release.lower()
    said = wording.read(search)
    return [
        row
        for row in rows
        if search.scenario in (None, row.scenario)
        and release in (None, row.release)
        and said.fits(verdicts.is_latency(row.key))
    ]


def matching(
    search: ClaimSearch, baselines: Sequence[Row], candidates: Sequence[Row]
) -> tuple[list[Pair], int]:
    """The first pairs, and how many there are: like for like, then of one cohort, then of one unit."""
    ratio = wording.read(search).ratio
    tiers = (
        _merged(ratio, search.tolerance, baselines, candidates, each)
        for each in (_like_for_like, _one_cohort, _one_unit)
    )
    pairs = list(islice(_distinct(chain.from_iterable(tiers)), search.skip, search.skip + search.first))
    total = sum(len(span) for _, _, span in _spans(ratio, search.tolerance, baselines, candidates, _one_unit))
    if verdicts.within(ratio, 1, search.tolerance):
        total -= len({row.id for row in baselines} & {row.id for row in candidates})
    return pairs, total


def fair(baselines: Sequence[Row], candidates: Sequence[Row], workload: str | None) -> list[Pair]:
    """Each side's best, wherever both have one cohort, size and power mode.

    The stated ratio has no say in the order: `workload`, on sale, stock power, newest, most results.
    """
    theirs, ours = _grouped(baselines, _like_for_like), _grouped(candidates, _like_for_like)
    found = []
    for key in theirs.keys() & ours.keys():
        first, second = ([row for row in rows if row.rankable] for rows in (theirs[key], ours[key]))
        if first and second and first[-1].id != second[-1].id:
            baseline, candidate = first[-1], second[-1]
            major, minor = mlperf_rules.release_number(candidate.release) or (0, 0)
            order = (
                candidate.workload != workload,
                candidate.availability is not Availability.AVAILABLE,
                candidate.power_mode is not None,
                (-major, -minor),
                baseline.is_copy or candidate.is_copy,
                -len(first) * len(second),
                candidate.id,
            )
            found.append((order, (baseline, candidate)))
    return list(_distinct(pair for _, pair in sorted(found, key=lambda each: each[0])))


def any_alike(baselines: Sequence[Row], candidates: Sequence[Row]) -> bool:
    """Whether any pair is like for like, in a cohort with ranks or without."""
    return not _grouped(baselines, _like_for_like).keys().isdisjoint(_grouped(candidates, _like_for_like))


def ratio_of(pair: Pair) -> float:
    return _merit(pair[1]) / _merit(pair[0])


def _one_unit(row: Row) -> Iterable[Hashable]:
    return [(row.workload, row.key)]


def _one_cohort(row: Row) -> Iterable[Hashable]:
    return [(cohort, row.key, row.concurrency) for cohort in row.cohort_ids]


def _like_for_like(row: Row) -> Iterable[Hashable]:
    shape = (row.device_count, row.nodes, row.power_mode, row.power_scope)
    return [(key, shape) for key in _one_cohort(row)] if row.device_count else []


def _merit(row: Row) -> float:
    """Higher is better, so that a ratio is always candidate over baseline."""
    return 1 / row.value if verdicts.is_latency(row.key) else row.value


def _grouped(rows: Sequence[Row], grouping: Grouping) -> dict[Hashable, list[Row]]:
    """Each group worst first."""
    groups = defaultdict(list)
    for row in sorted(rows, key=lambda row: (_merit(row), row.id)):
        for key in grouping(row):
            groups[key].append(row)
    return groups


def _spans(
    ratio: float, tolerance: float, baselines: Sequence[Row], candidates: Sequence[Row], grouping: Grouping
) -> Iterator[tuple[Row, list[Row], range]]:
    """For each candidate: the baselines of its group, and the positions of those that give the ratio."""
    groups = _grouped(baselines, grouping)
    merits = {key: [_merit(row) for row in rows] for key, rows in groups.items()}
    slack = verdicts.margin(ratio, tolerance) + verdicts.ROUNDING
    for candidate in candidates:
        exact = _merit(candidate) / ratio
        for key in grouping(candidate):
            if key in groups:
                low = bisect_left(merits[key], exact * (1 - slack))
                high = bisect_right(merits[key], exact * (1 + slack))
                if ratio > 1:
                    high = min(high, bisect_left(merits[key], _merit(candidate)))
                elif ratio < 1:
                    low = max(low, bisect_right(merits[key], _merit(candidate)))
                if span := range(low, high):
                    yield candidate, groups[key], span


def _merged(
    ratio: float, tolerance: float, baselines: Sequence[Row], candidates: Sequence[Row], grouping: Grouping
) -> Iterator[Pair]:
    """Nearest to the stated ratio first, and only as many as are taken."""

    def outwards(candidate: Row, rows: list[Row], positions: range) -> Iterator[_Match]:
        for position in positions:
            baseline = rows[position]
            gap = abs(ratio * _merit(baseline) / _merit(candidate) - 1)
            yield gap, candidate.id, baseline.id, (baseline, candidate)

    walks = []
    for candidate, rows, span in _spans(ratio, tolerance, baselines, candidates, grouping):
        middle = bisect_left(rows, _merit(candidate) / ratio, span.start, span.stop, key=_merit)
        walks.append(outwards(candidate, rows, range(middle, span.stop)))
        walks.append(outwards(candidate, rows, range(middle - 1, span.start - 1, -1)))
    for match in heapq.merge(*walks, key=lambda match: match[:3]):
        yield match[3]


def _distinct(pairs: Iterable[Pair]) -> Iterator[Pair]:
    seen = set()
    for baseline, candidate in pairs:
        if baseline.id != candidate.id and (baseline.id, candidate.id) not in seen:
            seen.add((baseline.id, candidate.id))
            yield baseline, candidate
