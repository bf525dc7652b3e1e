"""What the words of a search say: names, figures, a benchmark's terms, and words to match as text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from graph.model.ids import Kind, any_kind, candidates
from graph.model.selection import BenchmarkFilter
from graph.model.vocabulary import Division, Origin, Scenario
from graph.rules import spellings
from graph.store.reads.search import WORD, Sought, Term
from loaders.names.resolver import KINDS, Meaning, Resolver
from service.reads.search.figures import QuotedFigure, figures_in

T = TypeVar("T")

_MOST_WORDS = 32
_MOST_FIGURES = 3
_LONGEST_NAME = 7
_FILLERS = frozenset(
    """
    a about an and any approximately are around as at by can did do does for from has have how in is it its
    many me much of on or over per roughly show than that the this to under use uses using versus via vs was
    what what's when where which who with
    achieve achieved achieves claim claimed claims deliver delivers draw draws find get gets give gives got
    hit hits reach reached reaches ran run running runs said says score scored scores serve served serves
    serving bench benchmark
    benchmarks best compared division fast fastest inference measured model numbers perf performance
    result results scenario speed submission submissions system systems throughput
    accelerator accelerators gpu gpus s sec second tok token tokens tps
    """.split()  # noqa: SIM905
)
_EITHER = frozenset({"or", "vs", "versus", "and", "compared"})
_OF_POWER = frozenset({"power", "energy", "watts", "joules", "efficiency"})
_PRECISIONS = ("fp4", "nvfp4", "mxfp4", "fp8", "fp16", "bf16", "fp32", "int4", "int8")
# By their letters alone. These are read before names, which may hold them: `Llama-3.3-70B-Instruct-FP8`.
_BEFORE_NAMES: dict[str, tuple[str, Any]] = {
    **{
        spellings.squeezed(each.traits.label): ("origin", each)
        for each in Origin
        if each is not Origin.RECORD
    },
    "inferencemax": ("origin", Origin.INFERENCEX),
    "mlcommons": ("origin", Origin.MLPERF),
    **{each: ("precision", each) for each in _PRECISIONS},
}
_AFTER_NAMES: dict[str, tuple[str, Any]] = {
    **{spellings.squeezed(each): ("scenario", each) for each in Scenario},
    **{spellings.squeezed(each): ("division", each) for each in Division},
}
_HUB_ID = re.compile(r"(?<!\S)(?:https?://)?(?:[\w.-]{1,100}/){1,4}([\w.:-]{1,200})")
_LENGTHS = re.compile(
    r"(?<![\w./])(\d{1,3}k|\d{3,6})\s*(?:/|in,?\s|(?<=k))\s*(\d{1,3}k|\d{3,6})(?:\s+out)?\b"
)
_COUNT_AND_PART = re.compile(r"\b(\d{1,4})\s?[x\u00d7](?=[a-z]{1,3}\d|\s|$)")
_COUNT = re.compile(
    r"(\d{1,4})x (?:@|gpus?)|(\d{1,3}) (?:@|gpus?|accelerators?|devices?|chips?)|@ x(\d{1,4})"
)
_CONCURRENCY = re.compile(
    r"concurrency (?:of )?(\d{1,6})|(\d{1,6}) (?:concurrent users|concurrent|users|at once)"
)
# Where an accelerator's name stood.
_A_PART = "@"
# Words that make another model of the one that they follow.
_SIZE_OR_KIND = re.compile(
    r"(?:a|\d+x)?[\d.]+b|base|coder|distill?(?:ed)?|guard|lite|mini|nemotron|terminus|thinking|vision|vl"
)
# `v4.1` is left out, since it is as likely a release.
_VERSION = re.compile(r"[kmv]\d|[km]?\d\.\d")
_REST_OF_A_MODEL = re.compile(rf"{_SIZE_OR_KIND.pattern}|{_VERSION.pattern}|llama|qwen\d?|instruct|chat|hf")
_CONFIGURATION = re.compile(r"\S+-[0-9a-f]{12}")


@dataclass(frozen=True)
class Reading:
    sought: Sought
    # What it takes the words for, each as a phrase: "model: Llama 2 70B".
    understood: tuple[str, ...]
    # The words that it has no meaning for.
    unknown: tuple[str, ...]


@lru_cache(maxsize=64)
def readings(text: str, known: Resolver) -> tuple[Reading, ...]:
    """From the strictest. The first that finds anything is the answer."""
    plain = _HUB_ID.sub(lambda at: at[1] if _is_a_checkpoint(at, known) else at[0], text.lower())
    without_lengths = _LENGTHS.sub(lambda at: " " * len(at[0]), plain)
    figures = [each for each in figures_in(without_lengths) if not _ends_a_name(each, plain, known)]
    figures = figures[:_MOST_FIGURES]
    certain = [each for each in figures if each.is_plainly_one]
    tried = (
        _read(text, plain, certain, known, roughly=False),
        _read(text, plain, figures, known, roughly=False),
        _read(text, plain, figures, known, roughly=True),
    )
    return tuple(dict.fromkeys(tried))


def _is_a_checkpoint(path: re.Match[str], known: Resolver) -> bool:
    return bool(known.workload(path[0]) or _unknown_model(" ".join(WORD.findall(path[1])), known))


def _ends_a_name(figure: QuotedFigure, text: str, known: Resolver) -> bool:
    """As in `RTX 4090 tokens/s`."""
    before = WORD.findall(text[: figure.span[0]])
    phrases = (" ".join((*before[-length:], figure.number)) for length in (1, 2) if before)
    return any(_named(each, known) for each in phrases)


def _read(
    text: str, plain: str, figures: Sequence[QuotedFigure], known: Resolver, *, roughly: bool
) -> Reading:
    rest = plain
    for start, end in (each.span for each in figures):
        rest = rest[:start] + " " * (end - start) + rest[end:]
    given: dict[str, Any] = {}
    understood: list[str] = []
    if lengths := _LENGTHS.search(rest):
        prompt, answer = (int(each.rstrip("k")) * (1024 if "k" in each else 1) for each in lengths.groups())
        given |= {"input_length": (prompt,), "output_length": (answer,)}
        understood.append(f"lengths: {prompt} in, {answer} out")
    words = WORD.findall(_COUNT_AND_PART.sub(r"\1x ", _LENGTHS.sub(" ", rest)))[:_MOST_WORDS]
    either = not _EITHER.isdisjoint(words)

    terms = [each for _, each in _take(words, lambda phrase: _BEFORE_NAMES.get(spellings.squeezed(phrase)))]
    named = list(_take(words, lambda each: _named(each, known) or _unknown_model(each, known), _mark))
    terms += [("concurrency", _number_in(each)) for _, each in _take(words, _CONCURRENCY.fullmatch)]
    counts = [_number_in(each) for _, each in _take(words, _COUNT.fullmatch)]
    words = [each.strip(_A_PART) for each in words]
    terms += [each for _, each in _take(words, lambda phrase: _AFTER_NAMES.get(spellings.squeezed(phrase)))]
    submitters = list(_take(words, spellings.known_submitter))
    words = [each.removesuffix("'s") for each in words]
    others = [phrase for phrase, (_, meant) in named if not meant.names]
    others += [each for each in words if each not in ("", *_FILLERS)]

    for kind in KINDS:
        if found := {each.id: each.name for _, (own, meant) in named if own is kind for each in meant.names}:
            given[kind.lower()] = tuple(found)
            joiner = " and " if kind is Kind.ENGINE and not either else " or "
            understood.append(f"{kind.lower()}: {joiner.join(found.values())}")
    for field in dict.fromkeys(field for field, _ in terms):
        given[field] = tuple(dict.fromkeys(value for own, value in terms if own == field))
        understood.append(f"{field}: {' or '.join(map(_in_words, given[field]))}")
    if counts:
        given |= {"min_devices": min(counts), "max_devices": max(counts)}
        understood.append(f"devices: {' to '.join(map(str, sorted({min(counts), max(counts)})))}")
    if (given or figures) and not _OF_POWER.isdisjoint(others):
        given["has_power"], others = True, [each for each in others if each not in _OF_POWER]
        understood.append("with measured power")
    understood += [f"a figure that rounds to {each.words}" for each in figures]
    if understood and (others or submitters):
        understood.append(
            f"in its name or its system's: {' '.join((*(each for each, _ in submitters), *others))}"
        )

    # The start of a word is enough at last, but an H20 is no H200 and an L40 no L40S.
    begun = {each for each in others if roughly and not known.like(Kind.ACCELERATOR, each)}
    other_terms = (
        *(Term(each, start=True) for each in submitters),
        *(_term(each, each in begun) for each in others),
    )
    alone = len(named) == 1 and len(understood) == 1
    sought = Sought(
        ids=(*_as_ids(text), *(named[0][1][1].ids if alone else ())),
        configuration=text if _CONFIGURATION.fullmatch(text) else None,
        phrase=text,
        with_their_runs=not alone,
        terms=_as_text(plain, named, begun),
        # A quoted figure often comes from a record of the run.
        runs=BenchmarkFilter(**given, include_secondary=bool(figures)) if understood or other_terms else None,
        engines=() if either else given.get("engine", ()),
        other_terms=tuple(dict.fromkeys(other_terms)),
        figures=tuple(each.roughly if roughly else each.exactly for each in figures),
    )
    return Reading(sought, tuple(understood), tuple(others))


def _take(
    words: list[str], read: Callable[[str], T | None], mark: Callable[[T], str] = lambda _: ""
) -> Iterator[tuple[str, T]]:
    """The stretches of words that mean something, the longest first. Each is blanked in `words`."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        for start in range(len(words) - length + 1):
            stretch = words[start : start + length]
            if all(stretch) and (found := read(phrase := " ".join(stretch))):
                words[start : start + length] = [mark(found)] * length
                yield phrase, found


def _mark(named: tuple[Kind, Meaning]) -> str:
    return _A_PART if named[0] is Kind.ACCELERATOR else ""


def _named(phrase: str, known: Resolver) -> tuple[Kind, Meaning] | None:
    if not re.search("[a-z]", phrase) or phrase in _FILLERS or phrase.startswith("not "):
        return None
    meanings = [(kind, meant) for kind in KINDS if (meant := known.meant(kind, phrase)).names]
    found = max(meanings, key=lambda each: each[1].certain, default=None)
    if found and found[0] is Kind.INTERCONNECT and (link := found[1].one):
        # InfiniBand is every generation of it.
        generations = (each for key, each in known.loaded.items() if key.startswith(f"{link.id}-"))
        return Kind.INTERCONNECT, Meaning((link, *generations))
    return found


def _unknown_model(phrase: str, known: Resolver) -> tuple[Kind, Meaning] | None:
    """`Llama 3.2 90B` starts as a known name does, and is none of the models that the start may mean."""
    words = phrase.split()
    for end in range(len(words) - 1, 0, -1):
        if not _REST_OF_A_MODEL.fullmatch(words[end]):
            break
        if (start := known.meant(Kind.MODEL, " ".join(words[:end]))).names:
            versioned = end == 1 and not start.certain and _VERSION.fullmatch(words[end])
            return (Kind.MODEL, Meaning()) if versioned or _SIZE_OR_KIND.fullmatch(words[end]) else None
    return None


def _number_in(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))


def _as_ids(text: str) -> list[str]:
    return candidates(any_kind(text)) if len(text.split()) == 1 else []


def _as_text(
    text: str, named: Sequence[tuple[str, tuple[Kind, Meaning]]], begun: set[str]
) -> tuple[Term, ...]:
    """All the words, for what is no run, and for a run that is linked to nothing."""
    words = WORD.findall(text)[:_MOST_WORDS]
    models = {
        phrase: Term((phrase, model.name, model.workload or phrase) if (model := meant.one) else (phrase,))
        for phrase, (kind, meant) in named
        if kind is Kind.MODEL and (meant.certain or not meant.names)
    }
    spelt = [term for _, term in _take(words, models.get)]
    whole = {word for phrase, _ in named for word in phrase.split()}
    telling = [each for each in words if each and each not in _FILLERS] or ([] if spelt else words)
    return (*spelt, *(Term((each,)) if each in whole else _term(each, each in begun) for each in telling))


def _term(word: str, roughly: bool) -> Term:
    """XE9680 is not the XE9680L, unless nothing else is found. And 3 is never 3.1."""
    if re.fullmatch(r"[\d.]+", word):
        return Term((word, f"v{word}") if "." in word else (word,))
    return Term((word,), start=roughly or not re.search(r"\d", word))


def _in_words(term: object) -> str:
    return term.traits.label if isinstance(term, Origin) else str(term).lower().replace("_", " ")
