"""Two runs side by side."""

from msgspec.structs import replace

from graph.model.benchmarks import Benchmark, Run
from graph.model.cohorts import Comparison, Mismatch
from graph.model.figures import Figure, computed, missing
from graph.model.quantities import quantity
from graph.model.standing import RunStanding
from graph.model.vocabulary import Basis, Division, Status
from graph.model.vocabulary import UnavailableCode as Code
from graph.rules import agentic, cohorts, derivations, red_flags, sweeps

RATIO = "candidate / baseline, inverted where lower is better"
ENERGY_RATIO = "baseline J/token / candidate J/token"
SAMPLE_ENERGY_RATIO = "baseline J/sample / candidate J/sample"
SCALE_EFFICIENCY = "larger result / (smaller result * device ratio)"

DESCRIPTIVE = "Descriptive: it compares two submitted systems, and predicts nothing for another size."


def compare(baseline: Run, candidate: Run) -> Comparison:
    mismatches = cohorts.mismatches(baseline.benchmark, candidate.benchmark)
    reason = obstacle(baseline.benchmark, candidate.benchmark)
    if reason:
        ratio = _refused("ratio", RATIO, Code.NOT_COMPARABLE, reason)
        energy = _mixed_scopes(baseline, candidate) or _refused(
            "energy_ratio", ENERGY_RATIO, Code.NOT_COMPARABLE, reason
        )
        scale = _refused("scale_efficiency", SCALE_EFFICIENCY, Code.NOT_COMPARABLE, reason)
    else:
        ratio = advantage("ratio", RATIO, derivations.result(baseline), derivations.result(candidate))
        energy = _mixed_scopes(baseline, candidate) or energy_advantage(baseline, candidate)
        scale = scale_efficiency(baseline, candidate)
        if sweeps.are_taken_to_share_traces(baseline.benchmark, candidate.benchmark):
            ratio, energy, scale = (
                each if each.unavailable else each.with_caveats(agentic.SHARED_TRACES)
                for each in (ratio, energy, scale)
            )
    flags = red_flags.of_pair(baseline, candidate, mismatches)
    for side, run in (("baseline", baseline), ("candidate", candidate)):
        shown = (derivations.result, derivations.power, derivations.device_count)
        flags += red_flags.of_doubts(side, *(rule(run) for rule in shown))
    return Comparison(
        comparable=reason is None,
        mismatches=mismatches,
        ratio=ratio,
        energy_ratio=energy,
        scale_efficiency=scale,
        red_flags=flags,
        size_differences=size_differences(baseline.benchmark, candidate.benchmark),
    )


def size_differences(first: Benchmark, second: Benchmark) -> list[Mismatch]:
    """Only what both sides state can differ."""
    counts = {"devices": (first.device_count, second.device_count), "nodes": (first.nodes, second.nodes)}
    return [
        Mismatch(name, str(one), str(other))
        for name, (one, other) in counts.items()
        if one is not None and other is not None and one != other
    ]


def energies(baseline: Run, candidate: Run) -> tuple[Figure, Figure]:
    """By the token, or by the sample where neither run counts tokens."""
    if all(derivations.output_tokens_per_second(run).unavailable for run in (baseline, candidate)):
        return derivations.joules_per_sample(baseline), derivations.joules_per_sample(candidate)
    return derivations.joules_per_token(baseline), derivations.joules_per_token(candidate)


def energy_advantage(baseline: Run, candidate: Run) -> Figure:
    first, second = energies(baseline, candidate)
    ratio = advantage("energy_ratio", ENERGY_RATIO, first, second)
    if ratio.unavailable:
        return ratio
    if first.key == "joules_per_sample":
        ratio = replace(ratio, name="Ratio of energy per sample", formula=SAMPLE_ENERGY_RATIO)
    return _mixed_scopes(baseline, candidate) or ratio


def advantage(
    key: str, formula: str, baseline: Figure, candidate: Figure, *, is_cost: bool = False
) -> Figure:
    """Above 1 when the candidate is better. The inputs are the baseline, then the candidate."""
    for side, figure in (("baseline", baseline), ("candidate", candidate)):
        if figure.unavailable:
            return _refused(
                key, formula, figure.unavailable.code, f"The {side}: {figure.unavailable.message}"
            )
        if not (figure.value and figure.value > 0):
            return _refused(key, formula, Code.OUT_OF_RANGE, f"The {side} is {figure}, which gives no ratio.")
    known = quantity(baseline.key)
    lower_is_better = is_cost or (known and known.lower_is_better)
    top, bottom = (baseline, candidate) if lower_is_better else (candidate, baseline)
    ratio = derivations.divide(key, formula, top, bottom)
    return replace(ratio, inputs=(baseline, candidate)) if ratio.inputs else ratio


def family_differences(first: Benchmark, second: Benchmark) -> list[str]:
    """What keeps two members of a cohort from being one system at two sizes."""
    fields = {
        "submitter": (first.submitter, second.submitter),
        "accelerator": (", ".join(first.accelerator_ids), ", ".join(second.accelerator_ids)),
        "engine": (", ".join(first.engine_ids), ", ".join(second.engine_ids)),
    }
    return [
        str(Mismatch(name, one, other)) for name, (one, other) in fields.items() if not one or one != other
    ]


def obstacle(baseline: Benchmark, candidate: Benchmark) -> str | None:
    """Why no ratio of the two may be computed."""
    if baseline.division is candidate.division is Division.OPEN:
        return red_flags.BOTH_OPEN
    if mismatches := cohorts.mismatches(baseline, candidate):
        return f"The results are not known to be of the same work: {'; '.join(map(str, mismatches))}."
    for side, benchmark in (("baseline", baseline), ("candidate", candidate)):
        if benchmark.valid is False:
            return f"The harness marked the {side}'s run invalid."
        if benchmark.status is Status.DEPRECATED:
            return f"The {side}'s record is deprecated."
        if benchmark.standing is RunStanding.WITHDRAWN:
            return f"The {side} is withdrawn. {benchmark.standing_reason}"
    return None


def _mixed_scopes(baseline: Run, candidate: Run) -> Figure | None:
    message = red_flags.mixed_scopes(baseline, candidate)
    return _refused("energy_ratio", ENERGY_RATIO, Code.MIXED_POWER_SCOPES, message) if message else None


def scale_efficiency(baseline: Run, candidate: Run) -> Figure:
    """For two runs that may be compared."""
    key = "scale_efficiency"
    differences = family_differences(baseline.benchmark, candidate.benchmark)
    if mode := red_flags.power_mode_difference(baseline, candidate):
        differences.append(mode)
    if differences:
        message = f"Scale efficiency needs one family, and these differ in {'; '.join(differences)}."
        return _refused(key, SCALE_EFFICIENCY, Code.UNLIKE_SYSTEMS, message)
    smaller, larger = sorted((baseline, candidate), key=lambda run: run.benchmark.device_count or 0)
    small, large = derivations.result_per_device(smaller), derivations.result_per_device(larger)
    if not small.value or large.value is None:
        return derivations.divide(key, SCALE_EFFICIENCY, large, small)
    if smaller.benchmark.device_count == larger.benchmark.device_count:
        message = f"Both systems have {smaller.benchmark.device_count} devices, so nothing was scaled."
        return _refused(key, SCALE_EFFICIENCY, Code.OUT_OF_RANGE, message)
    inputs = (*large.inputs, *small.inputs)
    return computed(key, large.value / small.value, SCALE_EFFICIENCY, *inputs, caveats=[DESCRIPTIVE])


def _refused(key: str, formula: str, code: Code, message: str) -> Figure:
    return missing(key, code, message, basis=Basis.DERIVED, formula=formula)
