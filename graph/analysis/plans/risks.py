"""What speaks against one option of a plan, in words. The greatest risks come first."""

from collections.abc import Iterable, Iterator

from graph.analysis.estimates.charges import HOURS_IN_A_MONTH
from graph.analysis.frontiers import pareto, speeds
from graph.analysis.plans import amounts
from graph.analysis.plans.model import Binding, Option, Packaging, PlanEvidence, PlanFit
from graph.model.benchmarks import Run
from graph.model.vocabulary import Origin, Verification
from graph.rules import derivations
from graph.rules.sweeps import cohort_precision

UNVERIFIED = (
    "InferenceX publishes this run with no link to its own CI, so it may be a vendor's own measurement, "
    "which nobody else checked."
)
NEEDS_A_RACK = "It needs a rack's NVLink domain, and not every supplier offers a part of one:"
_ONE_RUN = "Each replica is taken to serve as one benchmark run did. Your prompts and traffic may differ."
_OLD_DAYS = 90
_SEVERAL_TIMES = 3


def of_option(evidence: PlanEvidence, option: Option, run: Run) -> list[str]:
    return [
        *_of_lengths(evidence, option),
        *_of_the_log(evidence, option),
        *_of_the_tail(evidence, option),
        *_of_a_rack(option, evidence.packaging.get(option.accelerator_id)),
        *_of_size(option),
        *_of_few_replicas(option),
        *_of_trust(evidence, run),
        *_of_the_run(option, run),
        *_of_accuracy(evidence, option),
        *derivations.output_tokens_per_second(run).caveats,
        *(
            f"A figure of the run that the fleet's size does not rest on is doubted: {doubt.message}"
            for doubt in run.benchmark.doubts
        ),
    ]


def decisive(evidence: PlanEvidence, option: Option, run: Run) -> list[str]:
    """Those that could change the decision, and that the plan's opening does not put in its own words."""
    return [
        *_of_the_log(evidence, option),
        *_of_a_rack(option, evidence.packaging.get(option.accelerator_id)),
        *_of_few_replicas(option),
        *_of_trust(evidence, run),
    ]


def of_plan(option: Option, of_price: Iterable[str]) -> list[str]:
    """The option's greatest, then those of its price, then its others. A rack is told of once."""
    priced = list(of_price)
    told = any(each.startswith(NEEDS_A_RACK) for each in priced)
    own = [each for each in option.caveats if not (told and each.startswith(NEEDS_A_RACK))]
    return [*own[:1], *priced, *own[1:], _ONE_RUN]


def _of_lengths(evidence: PlanEvidence, option: Option) -> Iterator[str]:
    run = option.benchmark
    lengths = f"{run.input_length}/{run.output_length} tokens in/out"
    rate = "Prompt" if option.binds is Binding.PROMPT_TOKENS else "Generated"
    if option.fit is PlanFit.COVERED:
        yield (
            f"Your lengths were not measured. It copies a run at {lengths}, which covers them, and carries "
            f"both your token rates. {rate} tokens set its size."
        )
    elif option.fit is PlanFit.LOWER_BOUND:
        yield (
            f"This is a lower bound, and no budget: its run, at {lengths}, is shorter than your requests. "
            f"It carries both your token rates only at those lengths. {rate} tokens set its size."
        )
    elif option.binds is Binding.PROMPT_TOKENS:
        yield "Prompt tokens set its size."


def _of_the_log(evidence: PlanEvidence, option: Option) -> Iterator[str]:
    run, log, demand = option.benchmark, evidence.request.log, evidence.request.demand
    if option.own_pilot or not run.input_length:
        return
    if log and (share := log.share_longer(run.input_length, run.output_length or 0)):
        part = f"{share:.1%}" if share >= 0.001 else "Under 0.1%"
        yield f"{part} of the log's requests are longer than its run's, and are not covered."
    # A page or a query has a log's lengths without its counts, and must not look safer for that.
    varies = demand.mean_input_length or demand.mean_output_length
    if varies and not log and option.fit is not PlanFit.LOWER_BOUND:
        yield (
            "Requests longer than its run's are not covered. If your lengths are 95th percentiles, "
            "as a log's are, that may be up to 10% of them."
        )


def _of_the_tail(evidence: PlanEvidence, option: Option) -> Iterator[str]:
    if fleet := option.at_median:
        statistic = speeds.statistic(evidence.request.demand.percentile_for(None))
        yield (
            f"With the limits at the median, {fleet.billed_devices:,} devices would do, in place of "
            f"{option.billed_devices:,}. These runs start all their users at once, so their {statistic} wait "
            "is mostly that opening queue. A pilot with random arrivals has a true tail, and decides."
        )


def _of_a_rack(option: Option, packaging: Packaging | None) -> Iterator[str]:
    if packaging and packaging.rack:
        racks = packaging.racks(option.replicas, option.billed_devices // option.replicas)
        devices, rate = racks * packaging.rack, option.hourly_rate.value
        whole = "a whole rack" if racks == 1 else f"{racks:,} whole racks"
        amount = rate and amounts.rough_money(devices * rate * HOURS_IN_A_MONTH, "USD")
        cost = amount and f", at about {amount} a month (modelled rate)"
        yield f"{NEEDS_A_RACK} {whole} would be {devices:,} devices{cost or ''}."


def _of_size(option: Option) -> Iterator[str]:
    size, billed = option.device_count // option.replicas, option.billed_devices // option.replicas
    if billed > size:
        yield f"A replica of {size} devices takes {billed} in sizes that can be had, and those are counted."


def _of_few_replicas(option: Option) -> Iterator[str]:
    if option.replicas == 1:
        times = 1 + (option.spare_capacity.value or 0)
        oversized = f" It carries {times:,.0f} times the demand." if times >= _SEVERAL_TIMES else ""
        yield f"It is one replica, so a failure stops the service.{oversized}"
    elif (times := (1 + (option.spare_capacity.value or 0)) / option.replicas) >= _SEVERAL_TIMES:
        yield f"One replica carries {times:,.0f} times the demand."


def _of_trust(evidence: PlanEvidence, run: Run) -> Iterator[str]:
    facts = run.benchmark
    if evidence.request.demand.max_ttft_ms is None and (wait := pareto.long_wait(run)):
        yield wait
    if facts.origin is Origin.INFERENCEX and facts.verification is Verification.NONE:
        yield UNVERIFIED


def _of_the_run(option: Option, run: Run) -> Iterator[str]:
    facts, age, variation = run.benchmark, option.age.value, option.variation.value
    if facts.origin is Origin.PILOT:
        yield pareto.PILOT_LOAD
    if age is None:
        yield "The run is undated, so its software may be old."
    elif age > _OLD_DAYS:
        yield f"The run is {age:,.0f} days old, and serving software changes fast."
    if variation is None:
        yield "It was measured on one day only."
    elif (1 + (option.spare_capacity.value or 0)) * (1 - variation) < 1:
        yield f"Its rate has varied by {variation:.0%} between days, more than the spare capacity covers."
    if facts.speculative_decoding not in (None, "none"):
        yield "It uses speculative decoding, whose gain depends on your prompts."
    if facts.disaggregated:
        yield "Prompts and answers are served by separate pools, which need a fast network between them."


def _of_accuracy(evidence: PlanEvidence, option: Option) -> Iterator[str]:
    precision, chips = cohort_precision(option.benchmark.precision), option.benchmark.accelerator_ids
    cohorts = {each.id for each in evidence.sweeps if each.precision == precision}
    scored = (each.curve for each in evidence.samples if each.accuracy)
    if not any(each.cohort_id in cohorts and each.accelerator_ids == chips for each in scored):
        yield (
            f"No run of this model at {option.benchmark.precision} on this accelerator has an accuracy "
            "score, so the quality of its answers is not known."
        )
