"""Gates first, scores after."""

from collections.abc import Sequence

from msgspec.structs import replace

from graph.analysis.detailed_runs import DetailedRun
from graph.analysis.shortlists import gates
from graph.analysis.shortlists.model import Entry, Gate, Outcome, Shortlist, ShortlistRequest
from graph.model.benchmarks import Benchmark, Run
from graph.model.cohorts import Cohort, Place, Standing
from graph.model.vocabulary import Availability, Basis, Division, PowerScope, RankBy
from graph.rules import cohorts, ranking


def preview_cohort_id(cohort: Cohort, member: Benchmark) -> str | None:
    """The cohort that differs from this one only in holding preview systems."""
    if cohort.availability is not Availability.AVAILABLE:
        return None
    siblings = cohorts.cohorts_of(replace(member, availability=Availability.PREVIEW))
    return next((each.id for each in siblings if each.suite == cohort.suite), None)


def places(cohort: Cohort, runs: Sequence[Run], by: RankBy, scope: PowerScope) -> list[Place]:
    """Best first. A run of another cohort, and an estimate, get no rank."""
    standings = []
    for run in runs:
        figure = ranking.ranked_figure(run, by, scope)
        eligible = (
            ranking.may_be_ranked(run.benchmark)
            and cohort.id in run.benchmark.cohort_ids
            and figure.basis is not Basis.ESTIMATED
        )
        standings.append(Standing(run.benchmark.id, eligible, figure.value, figure.value, figure.scope))
    return ranking.rank(cohort, standings, by, scope)


def shortlist(cohort: Cohort, detailed_runs: Sequence[DetailedRun], request: ShortlistRequest) -> Shortlist:
    """`detailed_runs` are the cohort's members, and those of its preview cohort."""
    gates.validate(request.gates)
    groups: dict[Outcome, list[Entry]] = {outcome: [] for outcome in Outcome}
    watch_list, passing = [], []
    for detailed in sorted(detailed_runs, key=lambda each: each.benchmark.id):
        entry = _entry(detailed, request)
        if detailed.benchmark.availability is Availability.PREVIEW:
            others = [check for check in entry.checks if check.gate is not Gate.AVAILABILITY]
            watch_list.append(replace(entry, checks=others))
            continue
        outcome = gates.overall(entry.checks)
        groups[outcome].append(entry)
        if outcome is Outcome.PASSED:
            passing.append(detailed.run)
    by_id = {entry.benchmark.id: entry for entry in groups[Outcome.PASSED]}
    placed = [
        replace(by_id[place.id], rank=place.rank)
        for place in places(cohort, passing, request.by, request.scope)
    ]
    ranked = [entry for entry in placed if entry.rank is not None]
    return Shortlist(
        cohort=cohort,
        as_of=request.as_of,
        ranked=ranked,
        unranked=[entry for entry in placed if entry.rank is None],
        unknown=groups[Outcome.UNKNOWN],
        failed=groups[Outcome.FAILED],
        watch_list=watch_list,
        notes=ranking_notes(cohort, [entry.benchmark for entry in ranked]),
    )


def ranking_notes(cohort: Cohort, ranked: Sequence[Benchmark]) -> list[str]:
    notes = []
    if cohort.division is Division.OPEN:
        notes.append("The open division is listed, never ranked: each submitter sets its own model.")
    elif not cohort.rankable:
        notes.append(
            "These runs differ in load, so they have no ranks: compare their throughput at one speed."
        )
    if cohort.availability is Availability.PREVIEW:
        notes.append("These are preview systems, which are for planning only.")
    sizes = sorted({each.device_count for each in ranked if each.device_count is not None})
    if len(sizes) > 1:
        notes.append(
            f"The ranked systems have {sizes[0]} to {sizes[-1]} devices, and each is ranked as a whole."
        )
    if doubted := sum(bool(each.doubts) for each in ranked):
        notes.append(
            f"Of the ranked systems, {doubted} carr{'ies' if doubted == 1 else 'y'} a doubt: read the notes."
        )
    return notes


def _entry(detailed: DetailedRun, request: ShortlistRequest) -> Entry:
    checks, quote = gates.check(request.gates, detailed, request.as_of)
    return Entry(
        benchmark=detailed.benchmark,
        figure=ranking.ranked_figure(detailed.run, request.by, request.scope),
        checks=checks,
        quote_id=quote.id if quote else None,
        note=detailed.note,
    )
