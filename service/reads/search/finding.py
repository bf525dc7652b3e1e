"""What a search finds, what to try if that is nothing, and the one run that some words name."""

import asyncio
from collections.abc import Sequence
from itertools import islice

from graph.errors import NotFoundError
from graph.model.benchmarks import Benchmark
from graph.model.ids import Kind, kind_of, qualify, slug
from graph.model.selection import MAX_PAGE_SIZE, Paging
from graph.store.reads.search import WORD, Found, search
from loaders.names.resolver import KINDS
from service.reads import names
from service.reads.dataloaders import Dataloaders
from service.reads.search.wording import Reading, readings

_LONGEST_TEXT = 2000
_MOST_SUGGESTIONS = 5
_MOST_CHOICES = 6


async def find(
    loaders: Dataloaders, text: str, kinds: Sequence[str] | None, paging: Paging
) -> tuple[Found, Reading]:
    labels = None if kinds is None else [names.label_named(each) for each in kinds]
    for reading in readings(text.strip()[:_LONGEST_TEXT], await names.resolver(loaders)):
        found = await loaders.once(search, reading.sought, labels, paging)
        if found.counts:
            break
    return found, reading


async def suggestions(loaders: Dataloaders, text: str) -> list[str]:
    """Loaded names that are spelt alike, and the search without the words that mean nothing."""
    known, text = await names.resolver(loaders), text.strip()[:_LONGEST_TEXT]
    reading, loaded = readings(text, known)[-1], {each.name for each in known.loaded.values()}
    parts = [text, *reading.unknown[:_MOST_SUGGESTIONS]]
    alike = [name for part in parts for kind in KINDS for name in known.like(kind, part) if name in loaded]
    unknown = {word for each in reading.unknown for word in each.split()}
    kept = [each for each in text.split() if unknown.isdisjoint(WORD.findall(each.lower()))]
    shorter = [" ".join(kept)] if reading.unknown and reading.understood else []
    if shorter and not (await find(loaders, shorter[0], None, Paging(first=0)))[0].counts:
        shorter = []
    return list(dict.fromkeys((*alike[: _MOST_SUGGESTIONS - 1], *shorter)))


async def pair_named(loaders: Dataloaders, baseline: str, candidate: str) -> list[str]:
    """Ids for two runs, each given by its id or in words, such as a system's product name.

    Words that fit several runs are refused with the choices, unless just one pair of them shares a cohort.
    What fits no run is left as it is.
    """
    texts = (baseline, candidate)
    (first, more), (second, others) = await asyncio.gather(*(_runs_named(loaders, each) for each in texts))
    if len(first) <= 1 and len(second) <= 1:
        return [runs[0].id if runs else text for runs, text in zip((first, second), texts, strict=True)]
    fair = ((a, b) for a in first for b in second if _may_be_compared(a, b))
    pairs = sorted(islice(fair, MAX_PAGE_SIZE), key=_likest_first)
    if len(pairs) == 1 and not (more or others):
        return [each.id for each in pairs[0]]
    sides = [(text, runs) for text, runs in zip(texts, (first, second), strict=True) if len(runs) > 1]
    counted = (
        f'"{text[:100]}" fits {len(runs):,}{"" if len(runs) < MAX_PAGE_SIZE else " or more"} runs'
        for text, runs in sides
    )
    choices = [f"{a.id} {b.id}" for a, b in pairs] or [
        each.id for _, runs in sides for each in runs[: _MOST_CHOICES // 2]
    ]
    raise NotFoundError(
        f"{' and '.join(counted)}. Add words, such as a model, a scenario and a release, or give ids. "
        + ("Some pairs that share a cohort:" if pairs else "No two share a cohort. Some of the runs:")
        + "".join(f"\n  {each}" for each in choices[:_MOST_CHOICES])
    )


async def _runs_named(loaders: Dataloaders, text: str) -> tuple[list[Benchmark], bool]:
    """And whether there are more. What is spelt as an id is never words: its run may have been unloaded."""
    if own := await loaders.benchmark.load(qualify(Kind.BENCHMARK, text)):
        return [own], False
    if kind_of(text) or not text.strip() or (text == slug(text) and "-" in text):
        return [], False
    page = (await find(loaders, text, [Kind.BENCHMARK], Paging(first=MAX_PAGE_SIZE)))[0].page
    runs = await loaders.benchmark.load_many(each.id for each in page.items)
    named = [each for each in runs if each]
    return [each for each in named if each.name == text] or named, page.has_more


def _may_be_compared(first: Benchmark, second: Benchmark) -> bool:
    alike = first.id != second.id and first.concurrency == second.concurrency
    return alike and any(each in second.cohort_ids for each in first.cohort_ids)


def _likest_first(pair: tuple[Benchmark, Benchmark]) -> tuple[bool, bool, str, str]:
    first, second = pair
    return (
        first.device_count != second.device_count,
        first.accelerator_ids == second.accelerator_ids,
        first.id,
        second.id,
    )
