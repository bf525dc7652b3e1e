"""Trends from the best runs. Only time may differ along a line, and each step says what else did."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import astuple, replace

from graph.analysis.frontiers import pareto
from graph.analysis.frontiers.model import Curve, Sample
from graph.analysis.trends import like_runs
from graph.analysis.trends.model import Difference, Finding, Leader, Mark, Step, Trend
from graph.model.benchmarks import Benchmark, Run
from graph.model.cohorts import Cohort
from graph.model.figures import missing
from graph.model.quantities import OUTPUT_TOKEN_RATE, per_device_key
from graph.model.vocabulary import Basis, RankBy, UnavailableCode
from graph.rules import cohorts, comparisons, counting, derivations, ranking

RATIO = "result / result of the step before, inverted where lower is better"

_DESCRIPTIVE = (
    "Descriptive: software, limits and submitters change between steps, so a ratio is no gain of the "
    "hardware, and predicts nothing."
)
_BY_RELEASE = "Each step is the best undoubted result of the closed division in its release."
_BY_DAY = "Each step is a day on which the best undoubted run changed, among each configuration's latest."
_BY_SWEEP = "Each step is a day on which the best undoubted run changed, in the newest set of runs published."


def by_release(leaders: Iterable[Leader], known: Mapping[str, Cohort]) -> list[Trend]:
    lines: dict[tuple[str, str, int, str, str], list[Leader]] = defaultdict(list)
    for each in leaders:
        cohort = known[each.cohort_id]
        lines[
            _setting(cohort), each.accelerator_id, each.device_count, each.power_mode, cohort.result_key
        ].append(each)
    return [
        Trend(
            setting=setting,
            accelerator_id=accelerator,
            device_count=devices,
            power_mode=mode,
            scenario=known[line[0].cohort_id].scenario,
            accuracy_target=known[line[0].cohort_id].accuracy_target,
            marks=list(_release_marks(line, known)),
            caveats=(_DESCRIPTIVE, _BY_RELEASE),
        )
        for (setting, accelerator, devices, mode, _), line in sorted(lines.items())
    ]


def by_day(
    samples: Iterable[Sample], least_speed: float, known: Mapping[str, Cohort], devices: int | None = None
) -> list[Trend]:
    """A sweep of replays ends the one before it, whatever its own runs' devices and speculation."""
    curves: dict[Curve, list[Sample]] = defaultdict(list)
    replays: dict[object, list[Sample]] = defaultdict(list)
    for each in samples:
        if each.date and len(each.curve.accelerator_ids) == 1:
            if devices in (None, each.device_count):
                curves[each.curve].append(each)
            if each.line:
                replays[each.line].append(each)
    return [
        Trend(
            setting=known[curve.cohort_id].name,
            accelerator_id=curve.accelerator_ids[0],
            framework=_stack(curve),
            marks=marks,
            caveats=(_DESCRIPTIVE, _BY_SWEEP if curve.traffic else _BY_DAY, *pareto.traffic_caveats(curve)),
        )
        for curve in sorted(curves, key=pareto.order_of)
        if (marks := list(_daily_marks(curves[curve], replays[curves[curve][0].line], least_speed)))
    ]


def tail(trend: Trend, count: int) -> Trend:
    """With only the marks that its last steps need: theirs, and those back to the run before them."""
    cut = max(len(trend.marks) - count, 0)
    start = max((place for place in range(cut) if trend.marks[place].run_id), default=0)
    return replace(trend, marks=trend.marks[start:])


def steps(trend: Trend, runs: Mapping[str, Run]) -> Iterator[Step]:
    rule = pareto.output_per_device if trend.device_count is None else derivations.result
    before: Run | None = None
    for mark in trend.marks:
        run = runs.get(mark.run_id or "")
        why = "It is the first step." if run else "No configuration's latest run reaches the target."
        result = (
            rule(run)
            if run
            else missing(per_device_key(OUTPUT_TOKEN_RATE), UnavailableCode.OUT_OF_RANGE, why)
        )
        regression, note, comparable = astuple(mark.finding)
        if run and before and comparable:
            ratio = comparisons.advantage("ratio", RATIO, rule(before), result)
            ratio = ratio.with_caveats(_DESCRIPTIVE, *filter(None, [note]))
        else:
            why = note if run and note else why
            ratio = missing("ratio", UnavailableCode.NOT_COMPARABLE, why, basis=Basis.DERIVED, formula=RATIO)
        yield Step(
            release=mark.release,
            date=mark.date,
            benchmark=run.benchmark if run else None,
            result=result,
            ratio=ratio,
            regression=regression,
            note=note,
            changes=_differences(before.benchmark, run.benchmark) if run and before else [],
        )
        before = run or before


def _release_marks(line: Sequence[Leader], known: Mapping[str, Cohort]) -> Iterator[Mark]:
    earlier: list[Leader] = []
    for cohort in sorted({known[each.cohort_id] for each in line}, key=_release_order):
        lower = ranking.lower_is_better(cohort, RankBy.RESULT)
        own = (each for each in line if each.cohort_id == cohort.id)
        later = sorted(own, key=lambda each: (each.result if lower else -each.result, each.id))
        finding = Finding()
        if earlier:
            same = known[earlier[0].cohort_id].constraints == cohort.constraints
            finding = like_runs.of_releases(earlier, later, same_limits=same, lower_is_better=lower)
        yield Mark(later[0].id, cohort.release, finding=finding)
        earlier = later


def _daily_marks(samples: Sequence[Sample], replays: Sequence[Sample], least_speed: float) -> Iterator[Mark]:
    """A trend is history, so a run that its source has dropped counts until it is replaced."""
    leading = last = None
    earlier: list[Sample] = []
    by_date = defaultdict(list)
    for each in samples:
        by_date[each.date].append(each)
    for day in sorted(filter(None, {*by_date, *(each.date for each in replays)})):
        counted = [*earlier, *by_date[day]]
        if replays:
            so_far = [each for each in replays if each.date and each.date <= day]
            kept = {each.id for each in counting.of_newest_sweeps(so_far, day)}
            counted = [each for each in counted if each.id in kept]
        current = counting.latest(counted)
        best = pareto.best_of(current, least_speed, None)
        if best != leading:
            finding = Finding()
            if last:
                finding = like_runs.of_sweep(last, best, earlier, current, least_speed)
            yield Mark(best.id if best else None, date=day, finding=finding)
            leading, last = best, best or last
        earlier = current


def _setting(cohort: Cohort) -> str:
    model = "-".join(filter(None, (cohort.workload, cohort.accuracy_target)))
    scenario = cohort.scenario.title_case if cohort.scenario else ""
    return f"{model} {scenario} ({cohort.suite}, {str(cohort.availability).lower()})"


def _stack(curve: Curve) -> str:
    speculation = None if curve.speculative_decoding == "none" else curve.speculative_decoding
    pilot = None if curve.origin.traits.sweeps_with == curve.origin else "pilot"
    return ", ".join(filter(None, (curve.framework, speculation, pilot)))


def _release_order(cohort: Cohort) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", cohort.release or "")]


def _differences(before: Benchmark, after: Benchmark) -> list[Difference]:
    earlier, later = _circumstances(before), _circumstances(after)
    return [Difference(name, earlier[name], later[name]) for name in earlier if earlier[name] != later[name]]


def _circumstances(run: Benchmark) -> dict[str, str | None]:
    facts = {
        "software": run.software or run.image,
        "limits": "; ".join(cohorts.constraints_of(run) or ()),
        "submitter": run.submitter,
        "precision": run.precision,
        "nodes": run.nodes,
        "devices": run.device_count,
        "layout": run.parallelism,
        "offload": run.offload,
        "concurrency": run.concurrency,
    }
    return {name: str(value) if value else None for name, value in facts.items()}
