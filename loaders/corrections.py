"""Corrections to loaders. They reach a stored data set only when its files are loaded again."""

import re
import shlex
from collections.abc import Iterable

from graph.model.entities import DatasetSummary
from graph.rules.addresses import LEFT_OUT, is_public
from loaders.reading.urls import is_url

_NAMES = "A part that was named as B200 or H200, and not by its id, was linked to nothing."
_MODELS = "Open results and records were not linked to a model other than their workload's."
_LLAMAS = "Llama 2 7B, Llama 3 8B and 70B, and Llama 3.2 3B were a model for each spelling."
_CACHED = "A run with a shared prefix, cache hits or several turns stood for uncached prompts."
_POWER_LOGS = (
    "In a power log, two hosts' GPUs could count as one, an IPMI controller's clock could replace the "
    "logger's, one GPU could pass for a wall meter, and another part was not doubted."
)

# By the name of a loader's format: what it got wrong, oldest first, each in a sentence for the user.
# Only ever append, since a loader's version is the length of its list, plus one.
CORRECTIONS: dict[str, tuple[str, ...]] = {
    "InferenceX": (
        "Failed runs, and those that InferenceX marks for accuracy, were taken as sound. Data-parallel "
        "replicas were not counted, and newer names made two benchmarks of one run.",
        "A corrected row was taken for a second run, and runs were not linked to their model.",
        "Agentic runs lacked their traces, sweep, cache hit rates and speeds at p90, "
        "and other runs their times at p90.",
        "Runs that InferenceX purged were taken as sound, runs from outside its CI as its own, two recipes "
        "of one day for a correction, and an evaluation of no samples for a score of 0.",
    ),
    "quotes or assumptions": (
        "A price such as 312.500 was read as 312.5, and is now refused as ambiguous.",
        _NAMES,
    ),
    "pilot result": (
        "Empty answers, SGLang's second count of tokens, times in seconds and the server's own settings were "
        "not read, and --num-prompts was taken for the requests sent.",
        _NAMES,
        _CACHED,
        "A run that kept its cap on requests full was called overloaded, a multi-turn run had no "
        "concurrency, and the hardware and energy in a result of ML.ENERGY's benchmark were not read.",
        "A checkpoint whose name is of a narrower precision than was stated was not doubted.",
        _POWER_LOGS,
        _LLAMAS,
    ),
    "GuideLLM report": (
        _NAMES,
        _CACHED,
        "Cut-off requests and untimed reasoning had no caveat, and a model that only the requests name was "
        "not read.",
        _POWER_LOGS,
        _LLAMAS,
    ),
    "AIPerf export": (
        _NAMES,
        _CACHED,
        "From AIPerf 0.10 the model, load and date were not read, an incomplete run was taken as sound, and "
        "sound rates were doubted. Answers far from their forced length were not doubted, and a "
        "warm-up's export was taken for a run. A run that repeated its prompts stood for uncached ones.",
        _POWER_LOGS,
        _LLAMAS,
    ),
    "MLPerf summary": (
        "A lab's own summary was taken as published, and runs that MLCommons' summary lacks were ranked.",
        "Up to v4.0, GPT-J's samples and Llama 2's Server queries were read as tokens.",
        _MODELS,
    ),
    "MLPerf results page": ("Up to v4.0, GPT-J's samples were read as tokens.", _MODELS),
    "MLPerf results tree": (
        "A tree's origin was not kept, so its runs are not verified unless a loaded summary lists them.",
        "Releases up to v4.0 were read by later rules, and some accuracy scores were missed.",
        _MODELS,
    ),
    "starter set": (
        "It had no sweep to plan from, and called nearly every gotcha major.",
        "It had no agentic runs.",
        "The RTX 4090's BF16 peak, the RTX PRO 6000 Server's bandwidth and the GB300's memory were too high, "
        "the TPUs' TDPs were estimates, and many parts had no architecture.",
        "It had no prices.",
    ),
    "records": (
        "A deprecated record with a result_path did not withdraw its run.",
        "A disputed figure was shown without its unit, and a disputed list as program code.",
        _MODELS,
    ),
}

_BUILT_IN = "built in"
# A data set's locations are stored as one text. Each is a full path or a URL, or the starter set.
_BETWEEN_LOCATIONS = re.compile(rf", (?=/|https?://|{_BUILT_IN}(?:, |$))")


def versions(loaders: Iterable[str]) -> dict[str, int]:
    return {name: len(CORRECTIONS.get(name, ())) + 1 for name in sorted(loaders)}


def reload_reasons(dataset: DatasetSummary) -> list[str]:
    reasons = [
        f"{name}: {reason}"
        for name, version in dataset.loaders.items()
        for reason in CORRECTIONS.get(name, ())[version - 1 :]
    ]
    if date := dataset.doubtful_edition:
        reasons.append(
            f"Its edition, {date.isoformat()}, may be that of a repository or server other than its "
            "publisher's, and is not used. If it is right, give it with --edition."
        )
    return reasons


def reload_command(dataset: DatasetSummary) -> str | None:
    if not reload_reasons(dataset):
        return None
    locations = _BETWEEN_LOCATIONS.split(dataset.location or "PATH")
    arguments = [
        "starter" if each == _BUILT_IN else "URL" if LEFT_OUT in each else each for each in locations
    ]
    if any(is_url(each) and not is_public(each) for each in arguments):
        arguments.append("--full-address")
    return shlex.join(["evigraph", "load", *arguments, "--dataset", dataset.name])
