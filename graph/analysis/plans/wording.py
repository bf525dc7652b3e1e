"""What a plan says in words."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from graph.analysis.frontiers import speeds
from graph.analysis.frontiers.model import Sample
from graph.analysis.plans import certainty, demands, replays
from graph.analysis.plans.demand_model import Demand, Lengths, Load, Replays, Traffic
from graph.analysis.plans.likely_figure import UNTESTED_CACHE
from graph.analysis.plans.model import Exclusion, Option, Plan, PlanEvidence, PlanFit
from graph.analysis.plans.sizing import Barred, Sized
from graph.model.benchmarks import Benchmark, Run
from graph.rules import agentic

_VERSIONS = re.compile(r"(?<![a-z])[a-z]?\d+|\d+")


def stack(run: Benchmark) -> str:
    speculation = run.speculative_decoding if run.speculative_decoding not in (None, "none") else None
    parts = (
        run.framework or " + ".join(each.partition("/")[2] for each in run.engine_ids),
        run.precision,
        speculation and f"speculative decoding by {speculation}",
        run.parallelism,
        run.offload and ("cache offload" if run.offload == "on" else f"cache offload to {run.offload}"),
        run.concurrency and f"{run.concurrency:,} {_who(run)} a replica",
    )
    return ", ".join(str(each) for each in parts if each)


def nothing_fits(demand: Demand, excluded: Sequence[Exclusion], load: Load) -> str:
    tried = "Each accelerator is listed with what it misses." if excluded else "No current run is loaded."
    if isinstance(load, Replays) and demand.stated_percentile == 99:
        tried += " InferenceX publishes no p99 of agentic runs: ask for p90."
    longer = "" if isinstance(load, Replays) else " or longer"
    return f"Nothing measured {_at(load)}{longer} meets these limits. {tried}"


def asked(demand: Demand, percentile: int, load: Load | None = None) -> str:
    """`load` stands in for the lengths that were left open."""
    prompt, answer = load if isinstance(load, tuple) else (None, None)
    peaks = {
        "output tokens/s": demand.output_tokens_per_second,
        "requests/s": demand.requests_per_second,
        "users at once": demand.concurrent_users,
        "agents at once": demand.concurrent_agents,
        "prompt tokens/s": demand.input_tokens_per_second,
    }
    peak = " and ".join(f"{_number(value)} {unit}" for unit, value in peaks.items() if value)
    sides = (
        ("prompts", demand.input_length or prompt, demand.mean_input_length),
        ("answers", demand.output_length or answer, demand.mean_output_length),
    )
    lengths = " and ".join(
        f"{name} of up to {longest:,} tokens (mean {mean:,.0f})" if mean else f"{name} of {longest:,} tokens"
        for name, longest, mean in sides
        if longest
    )
    statistic, score, spares = speeds.statistic(percentile), demand.min_accuracy, demand.spare_replicas
    waited = ", with the first wait" if demand.end_to_end else ""
    parts = (
        f"{demand.workload[:100]} at a peak of {peak}",
        f"on {load}" if isinstance(load, Replays) else lengths and f"with {lengths}",
        demand.min_interactivity
        and f"at least {_number(demand.min_interactivity)} tokens/s for each user{waited} ({statistic})",
        demand.max_ttft_ms and f"a first token within {_number(demand.max_ttft_ms / 1000)} s ({statistic})",
        score and f"a GSM8K score of at least {score:g}{'%' if score > 1 else ''}",
        demand.max_power_kw and f"within {_number(demand.max_power_kw)} kW",
        demand.precision and f"at {' or '.join(demand.precision)[:100]}",
        demand.headroom and f"{demand.headroom * 100:.4g}% of headroom",
        spares and f"{spares:,} spare replica{'s' * (spares != 1)}",
    )
    return f"To serve {', '.join(str(each) for each in parts if each)}."


def nothing_measured(evidence: PlanEvidence, nearby: Sequence[Plan], runs: Mapping[str, Run]) -> str:
    demand, sweeps = evidence.request.demand, evidence.sweeps
    if not sweeps:
        return _no_sweep(evidence)
    if not (precise := demands.at_precision(demand, sweeps)):
        held = ", ".join(sorted({str(each.precision) for each in sweeps}))
        return (
            f"{sweeps[0].workload} has no run at "
            f"{' or '.join(demand.precision or ())[:100]}. It has runs at {held}."
        )
    if demand.is_agentic:
        return replays.lacking(demand, precise)
    replayed = [each for plan in nearby if plan.traffic is Traffic.AGENTIC for each in plan.options]
    pointer = replays.resemblance(demand, [runs[each.benchmark.id] for each in replayed])
    if not (lengths := demands.asked_lengths(demand, sweeps)):
        model = " ".join((sweeps[0].workload, *(["at that precision"] if demand.precision else [])))
        return " ".join(filter(None, (replays.why_not_for(demand, model, offered=bool(nearby)), pointer)))
    held_lengths = sorted({demands.lengths_of(each) for each in demands.of_fixed_lengths(demand, sweeps)})
    bound = next((each for plan in nearby[:1] for each in plan.options[:1]), None)
    parts = (
        f"No run covers {_lengths([lengths])}, so no fleet is known to suffice.",
        f"There are runs at {_lengths(held_lengths)}.",
        f"A lower bound is {bound.billed_devices:,} {bound.accelerator_name}." if bound else None,
        pointer,
        "Run a pilot of your own requests, and it will carry the plan.",
    )
    return " ".join(filter(None, parts))


def _no_sweep(evidence: PlanEvidence) -> str:
    name, others = evidence.request.demand.workload[:100], evidence.other_workloads
    if evidence.lead_ids:
        return (
            f'No loaded run of "{name}" can carry a plan, since none is of set lengths with a user\'s speed. '
            "Its best other evidence is given as leads. A pilot of your own will carry a plan."
        )
    lacking = f'No run of "{name}" to plan from is loaded.'
    if not others:
        fetching = "" if evidence.public_only else " `evigraph sync inferencex` fetches InferenceX's."
        return lacking + fetching
    # Another size or version is another model, however alike the names.
    alike = [each for each in others if _VERSIONS.findall(each) == _VERSIONS.findall(name.lower())]
    close = difflib.get_close_matches(name.lower(), alike, 1, 0.85)
    guess = f" Did you mean {close[0]}?" if close else ""
    return f"{lacking}{guess} There are runs of other models: {', '.join(others)}."


def no_run(demand: Demand, load: Load) -> str:
    precision = f" and {' or '.join(demand.precision)[:100]}" if demand.precision else ""
    longer = "" if isinstance(load, Replays) else " or longer"
    return f"It has no run of this model {_at(load)}{longer}{precision}."


def at_the_median(fleet: Sized) -> str:
    return (
        f"With the limits at the median, {fleet.billed:,} devices would do. These runs start all their users "
        "at once, so a pilot with random arrivals may meet the limit on the tail."
    )


def of_unreported(demand: Demand, samples: Sequence[Sample]) -> str:
    """A sentence to follow a refusal, where the runs lack the percentile altogether."""
    if demand.stated_percentile not in (90, 95) or any(
        each.interactivity or each.ttft_ms or each.curve.traffic for each in samples
    ):
        return ""
    return f" None of them gives a p{demand.stated_percentile}: try p99, which is stricter."


def passed_over(name: str, found: Sequence[Barred], instead: int | None) -> str:
    runs, (run_id, doubts, fleet) = len(found), found[0]
    which = (
        "A doubted run was passed over. It"
        if runs == 1
        else f"{runs} doubted runs were passed over. The best"
    )
    against = f"in place of {instead:,}" if instead else "where no other run meets the limits"
    if fleet.sample.id != run_id:
        which += f" replaced a sound run of {fleet.sample.date}, which"
    return f"{name}: {which} would need {fleet.billed:,} devices, {against}. {' '.join(doubts)}"


def over_budget(demand: Demand, option: Option) -> str | None:
    if demand.max_power_kw is None:
        return None
    if option.power.unavailable:
        return f"Its power cannot be held to the budget. {option.power.unavailable.message}"
    kilowatts = (option.power.value or 0) / 1000
    if kilowatts <= demand.max_power_kw:
        return None
    return (
        f"Its smallest fleet, {option.billed_devices:,} devices, takes {kilowatts:,.2f} kW: "
        f"{kilowatts - demand.max_power_kw:,.2f} kW over the budget of {demand.max_power_kw:,g} kW."
    )


def caveats(
    evidence: PlanEvidence,
    options: Sequence[Option],
    excluded: Sequence[Exclusion],
    load: Load,
    runs: Sequence[Run],
) -> Iterator[str]:
    """`runs` are those of the options."""
    demand = evidence.request.demand
    sweeps, replayed = demands.at_precision(demand, evidence.sweeps), isinstance(load, Replays)
    if not options:
        yield nothing_fits(demand, excluded, load)
    if isinstance(load, Replays):
        yield from replays.caveats(demand, load, sweeps, options, runs)
    elif not (demand.input_length and demand.output_length):
        held = sorted({demands.lengths_of(each) for each in sweeps if not each.traffic})
        yield (
            f"This is for {_lengths([load])}, since a length was left open. Lengths change the "
            f"answer; there are runs at {_lengths(held)}."
        )
    if (
        not replayed
        and demand.traffic_kind is not Traffic.FIXED_LENGTHS
        and any(each.traffic for each in sweeps)
    ):
        yield (
            "The model also has agentic runs, which are never mixed with these. For a plan on them, give "
            "concurrent agents, or tokens a second with agentic traffic."
        )
    if not options:
        return
    for each in options:
        if each.accelerator_id not in evidence.accelerator_names:
            yield (
                f'No accelerator is known as "{each.accelerator_name}". Load its record, or load its run '
                "again under the id of a known one."
            )
    if demand.cached_share and not replayed:
        yield UNTESTED_CACHE
    if not demand.headroom:
        yield "There is no headroom: each fleet is sized for the peak, and no more."
    if not demand.spare_replicas:
        yield "There is no spare replica, so a failure cuts into capacity."
    if demand.max_ttft_ms is None:
        yield "No limit is set on the wait for the first token, so a run may keep users waiting."
    if demand.min_interactivity is None:
        yield "No least speed for one user is set, so the slowest runs win."
    percentile = demand.percentile_for(agentic.AGENTIC if replayed else None)
    if percentile == 50:
        yield "Speeds and waits are medians: half of the requests fare worse."
    elif percentile < 99:
        yield f"Speeds and waits are p{percentile}: {100 - percentile}% of the requests fare worse."
    if len(precisions := sorted({str(each.benchmark.precision) for each in options})) > 1:
        yield (
            f"The options differ in precision ({', '.join(precisions)}), and so "
            "perhaps in the quality of their answers."
        )
    if {PlanFit.MEASURED, PlanFit.COVERED} <= {each.fit for each in options}:
        yield "Only some options were measured at your lengths. The others, being covered, may need less."


def on_mlperf(published: Sequence[Run], options: Sequence[Option]) -> str | None:
    if not published:
        return None
    model = published[0].benchmark.workload
    other = "" if model == options[0].benchmark.workload else f" MLPerf's nearest model in size is {model}."
    load = "agents on recorded sessions" if options[0].benchmark.traffic else "users on random prompts"
    return certainty.WHY_MLPERF_DIFFERS.format(load=load) + other


def _who(run: Benchmark) -> str:
    return "agents" if run.traffic else "users"


def _at(load: Load) -> str:
    return f"on {load}" if isinstance(load, Replays) else f"at {_lengths([load])}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"


def _lengths(pairs: Iterable[Lengths]) -> str:
    *most, last = (f"{prompt}/{answer}" for prompt, answer in pairs)
    return f"{', '.join(most)}{' and ' if most else ''}{last} tokens in/out"
