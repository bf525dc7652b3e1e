"""How sure a plan is: the age and spread of its runs, the price that changes it, and MLPerf beside it."""

import datetime
import math
from collections.abc import Sequence

from graph.analysis.estimates.charges import HOURS_IN_A_MONTH
from graph.analysis.estimates.ranges import estimated, refused
from graph.analysis.frontiers.model import Sample
from graph.analysis.plans.model import Option, PublishedRun
from graph.model.benchmarks import Run
from graph.model.figures import Figure, computed, missing, reported
from graph.model.vocabulary import Basis
from graph.model.vocabulary import UnavailableCode as Code
from graph.rules import derivations, mlperf_rules

VARIATION = "(fastest day - slowest day) / fastest day"
CROSSOVER = f"the second option's cost a month / (the first's billed devices * {HOURS_IN_A_MONTH})"

WHY_MLPERF_DIFFERS = (
    "MLPerf's results are not part of the plan. Their submitters tune them, on real prompts of other "
    "lengths, with random arrivals and p99 limits of MLPerf's own. "
    "The plan's runs hold a fixed number of {load}."
)


def age(run: Run, day: datetime.date) -> Figure:
    if run.benchmark.date is None:
        return missing(
            "age", Code.NOT_REPORTED, "The run's source gives no date.", basis=Basis.DECLARED, unit="days"
        )
    days, evidence = max((day - run.benchmark.date).days, 0), derivations.result(run).evidence
    note = f"From {run.benchmark.date} to {day}."
    return reported("age", days, *evidence, basis=Basis.DECLARED, caveats=[note], unit="days")


def extremes(sample: Sample, samples: Sequence[Sample], as_of: datetime.date | None) -> list[str]:
    """The slowest and the fastest run of its configuration, if it was run on two days."""
    alike = [
        each
        for each in samples
        if each.configuration == sample.configuration
        and each.date
        and each.date <= (as_of or each.date)
        and each.output_rate
        and not each.doubts_on("output_rate")
    ]
    alike.sort(key=lambda each: (each.output_rate, each.id))
    return (
        [alike[0].id, alike[-1].id] if sample.configuration and len({each.date for each in alike}) > 1 else []
    )


def variation(slowest_and_fastest: Sequence[Run]) -> Figure:
    if not slowest_and_fastest:
        message = "This configuration is loaded for one day only, so its spread is not known."
        return missing(
            "variation", Code.NOT_REPORTED, message, basis=Basis.DERIVED, formula=VARIATION, unit="ratio"
        )
    slow, fast = map(derivations.output_tokens_per_second, slowest_and_fastest)
    days = " and ".join(str(each.benchmark.date) for each in slowest_and_fastest)
    spread = 1 - (slow.value or 0) / (fast.value or 1)
    caveat = f"Between the runs of {days}, whose software may differ."
    return computed("variation", spread, VARIATION, fast, slow, caveats=[caveat], unit="ratio")


def crossover(options: Sequence[Option]) -> Figure:
    if len(options) < 2:
        return refused(
            "crossover_rate", CROSSOVER, Code.NOT_COMPARABLE, "There is no second option.", unit="USD/h"
        )
    first, second = options[:2]
    return estimated(
        "crossover_rate",
        CROSSOVER,
        lambda usd, devices: usd / (devices * HOURS_IN_A_MONTH),
        second.cost_per_month,
        first.billed,
        caveats=[
            f"If one {first.accelerator_name} costs more an hour, {second.accelerator_name} is cheaper."
        ],
        unit="USD/h",
    )


def beside(published: Sequence[PublishedRun], workload: str, parameters: float | None) -> list[str]:
    """For each part, its newest best result on the same model or else on the nearest in size."""

    def distance(run: PublishedRun) -> float:
        if run.workload == workload:
            return -1
        return abs(math.log(run.parameters / parameters)) if run.parameters and parameters else math.inf

    nearest = min(published, key=lambda each: (distance(each), each.workload), default=None)
    if nearest is None or distance(nearest) == math.inf:
        return []
    ordered = sorted(
        (each for each in published if each.workload == nearest.workload),
        key=lambda each: (
            each.scenario == "SERVER",
            mlperf_rules.release_number(each.release) or (0, 0),
            each.per_device,
            each.id,
        ),
    )
    return sorted({each.accelerator_id: each.id for each in ordered}.values())
