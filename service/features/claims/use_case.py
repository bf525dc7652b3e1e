"""Checks a claim against the graph, and finds the results that one may rest on."""

import asyncio

from msgspec.structs import replace

from graph.analysis.claims import claim_search, fair_pairs, findings, verdicts, wording
from graph.analysis.claims.model import (
    MOST_PAIRS,
    TERMS,
    Claim,
    ClaimCheck,
    ClaimMeasure,
    ClaimSearch,
    RowsBehindClaim,
)
from graph.analysis.detailed_runs import DetailedRun
from graph.errors import NotFoundError
from graph.model.benchmarks import Benchmark
from graph.model.ids import Kind
from graph.model.quantities import RESULT
from graph.store.reads import claims as reads
from graph.store.reads.counting import that_count
from service.reads import detailed_runs, names, quotes, runs
from service.reads.dataloaders import Dataloaders
from service.reads.detailed_runs import Parts


async def check(loaders: Dataloaders, claim: Claim) -> ClaimCheck:
    verdicts.validate(claim)
    baseline, candidate = await sides(loaders, claim, Parts.SYSTEM)
    return verdicts.check(claim, baseline, candidate, claim.as_of or quotes.today())


async def sides(loaders: Dataloaders, claim: Claim, parts: Parts) -> list[DetailedRun | None]:
    """The baseline and the candidate, each with the quote that the claim names for it."""
    if claim.energy_from_tdp:
        parts |= Parts.TDP
    found = await detailed_runs.find(loaders, [claim.baseline or "", claim.candidate or ""], parts)
    if wording.read(claim).measure is not ClaimMeasure.COST:
        return found
    if claim.baseline_quote or claim.candidate_quote:
        quotes.refuse_readers(loaders)
    named = await quotes.find_quotes(loaders, [claim.baseline_quote or "", claim.candidate_quote or ""])
    return [
        replace(detailed, quotes=(quote,)) if detailed and quote else detailed
        for detailed, quote in zip(found, named, strict=True)
    ]


async def rows_behind(loaders: Dataloaders, search: ClaimSearch) -> RowsBehindClaim:
    claim_search.validate(search)
    search = wording.spelt_out(search)
    named = (search.baseline_accelerator, search.candidate_accelerator)
    known = await names.resolver(loaders)
    accelerators = [known.one(Kind.ACCELERATOR, each, NotFoundError).id for each in named]
    typed = (search.workload or "").strip().lower()
    has_target = known.catalogue.workload(typed).accuracy_target
    workload = (not has_target and known.workload(typed)) or typed or None
    rows = await loaders.loader(reads.rows, search.measure, workload).load_many(accelerators)
    baselines, candidates = (claim_search.within(search, each) for each in rows)
    pairs, total = claim_search.matching(search, baselines, candidates)
    fair = claim_search.fair(baselines, candidates, pairs[0][1].workload if pairs else None)

    claim = Claim(**{name: getattr(search, name) for name in (*TERMS, "stated_ratio", "stated_as")})
    checked = [*pairs, *findings.to_check(search, fair)]
    claims = (replace(claim, baseline=baseline.id, candidate=candidate.id) for baseline, candidate in checked)
    checks = dict(zip(checked, await asyncio.gather(*(check(loaders, each) for each in claims)), strict=True))
    any_alike = not fair and claim_search.any_alike(baselines, candidates)
    found = findings.answer(search, pairs, total, fair, checks, any_alike=any_alike)
    bare = [each for each, rows in zip(accelerators, (baselines, candidates), strict=True) if not rows]
    if not bare:
        return found
    parts = await loaders.node(Kind.ACCELERATOR).load_many(dict.fromkeys(bare))
    return replace(found, summary=findings.nothing_on([each.name for each in parts if each], search))


async def every_pair(loaders: Dataloaders, search: ClaimSearch) -> RowsBehindClaim:
    found = page = await rows_behind(loaders, search := replace(search, first=MOST_PAIRS, skip=0))
    while page.truncated and page.pairs:
        page = await rows_behind(loaders, replace(search, skip=len(found.pairs), fair_first=1))
        found = replace(found, pairs=found.pairs + page.pairs)
    return found


async def nearest_fair_pair(loaders: Dataloaders, baseline: str, candidate: str) -> list[Benchmark] | None:
    first, second = (run.benchmark for run in await runs.require_runs(loaders, [baseline, candidate]))
    workloads = tuple(dict.fromkeys(filter(None, (first.workload, second.workload))))
    rows = await loaders.once(reads.on_like_hardware, workloads, (first.id, second.id))
    counted = await loaders.once(that_count, RESULT, [row.id for side in rows for row in side])
    pair = fair_pairs.nearest(first, second, *([row for row in side if row.id in counted] for side in rows))
    return (
        [each for each in await loaders.benchmark.load_many(row.id for row in pair) if each] if pair else None
    )
