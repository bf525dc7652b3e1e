"""What like runs say of a step. The best result can move a long way while nothing got slower or faster."""

from collections.abc import Sequence

from graph.analysis.frontiers import pareto
from graph.analysis.frontiers.model import Sample
from graph.analysis.trends.model import Finding, Leader

# A smaller fall is taken for the spread between repeated runs.
REGRESSION_BELOW = 0.97

_SPREAD = "Its speed crossed the limit within the spread of repeated runs."


def of_sweep(
    before: Sample, after: Sample | None, earlier: Sequence[Sample], later: Sequence[Sample], limit: float
) -> Finding:
    """Like runs are of one configuration. `earlier` and `later` were current before the day and on it."""
    if after and after.configuration and after.configuration == before.configuration:
        return Finding(regression=_rate(after) < REGRESSION_BELOW * _rate(before))
    # The run that led before may have been replaced on an earlier day, on which the limit was lost.
    again = _nearest(before, later) if before in earlier and before not in later else None
    if again and (after is None or _rate(after) < REGRESSION_BELOW * _rate(before)):
        return _fall(before, again, after, limit)
    former = after and _nearest(after, earlier)
    if after and former and _rate(before) < REGRESSION_BELOW * min(_rate(former), _rate(after)):
        return _rise(former, after, limit)
    return Finding(note="The best run is of another configuration than the one before.")


def of_releases(
    earlier: Sequence[Leader], later: Sequence[Leader], *, same_limits: bool, lower_is_better: bool
) -> Finding:
    """Like runs are one submitter's, under the same limits. A list has each submitter's best, best first."""

    def gain(old: Leader, new: Leader) -> float:
        top, bottom = (old, new) if lower_is_better else (new, old)
        return top.result / bottom.result if bottom.result else 1

    if not same_limits:
        return Finding(note="The two releases set other limits, so their runs are not alike.")
    before, after = earlier[0], later[0]
    fell = gain(before, after) < REGRESSION_BELOW
    if before.submitter == after.submitter:
        return Finding(regression=fell)
    pairs = [(before, each) for each in later] + [(each, after) for each in earlier]
    like = next(((old, new) for old, new in pairs if old.submitter == new.submitter), None)
    if like is None:
        return Finding(note="Neither best result's submitter has a result like this one in both releases.")
    note = f"The best is another submitter's. {like[0].submitter}'s own ratio is {gain(*like):.3f}."
    return Finding(regression=fell and gain(*like) < REGRESSION_BELOW, note=note)


def _fall(before: Sample, again: Sample, after: Sample | None, limit: float) -> Finding:
    if doubts := again.doubts_on(*pareto.CHOSEN_BY):
        return Finding(note=f"The leading configuration's new run is doubted. {doubts[0]}", comparable=False)
    if not (_rate(again) and again.interactivity):
        return Finding(note="The leading configuration's new run lacks a rate or a speed.", comparable=False)
    note = f"The leading configuration {_moved(before, again)}"
    slower = _kept(before, again) < REGRESSION_BELOW
    would_lead = after is None or _rate(after) < REGRESSION_BELOW * _rate(again)
    if would_lead and _wobbled(before, again, limit):
        return Finding(regression=slower, note=f"{note} {_SPREAD}", comparable=False)
    if again.overloaded:
        return Finding(regression=slower, note=f"{note} It was overloaded.", comparable=slower)
    return Finding(regression=slower, note=note)


def _rise(former: Sample, after: Sample, limit: float) -> Finding:
    if former.doubts_on(*pareto.CHOSEN_BY) or not former.interactivity:
        note = "This configuration did as much before, in a run that is doubted or gives no speed."
        return Finding(note=note, comparable=False)
    note = f"This configuration {_moved(former, after)}"
    if _wobbled(after, former, limit):
        return Finding(note=f"{note} {_SPREAD}", comparable=False)
    return Finding(note=note)


def _nearest(run: Sample, others: Sequence[Sample]) -> Sample | None:
    """Of its configuration's runs of one day, the sound one that gives up least against it."""
    alike = (each for each in others if run.configuration and each.configuration == run.configuration)
    return max(
        alike,
        key=lambda each: (not each.doubts_on(*pareto.CHOSEN_BY), _kept(run, each), each.id),
        default=None,
    )


def _kept(run: Sample, other: Sample) -> float:
    """The share of its throughput or speed that the other has. Speed traded for throughput is not lost."""
    rate, speed = _rate(other) / (_rate(run) or 1), (other.interactivity or 0) / (run.interactivity or 1)
    return min(rate, speed * max(rate, 1))


def _wobbled(within: Sample, outside: Sample, limit: float) -> bool:
    return REGRESSION_BELOW * (within.interactivity or 0) <= (outside.interactivity or 0) < limit


def _moved(old: Sample, new: Sample) -> str:
    return (
        f"went from {_rate(old):,.1f} to {_rate(new):,.1f} tokens/s a device, "
        f"and from {old.interactivity:,.2f} to {new.interactivity:,.2f} tokens/s a user."
    )


def _rate(sample: Sample) -> float:
    return pareto.generated_per_device(sample)
