"""Gathers the evidence of a pack from the graph, and makes the pack."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from msgspec.structs import replace

from graph.analysis.claims import wording
from graph.analysis.claims.model import Claim
from graph.analysis.detailed_runs import DetailedRun
from graph.analysis.plans.demand_model import PlanRequest
from graph.analysis.shortlists import gates
from graph.analysis.shortlists.model import Gates, ShortlistRequest
from graph.errors import BadRequestError
from graph.model.entities import Source
from graph.model.ids import Kind
from graph.model.vocabulary import GotchaPath
from service.features.claims import use_case as claims
from service.features.packs import privacy, writing
from service.features.packs.evidence import Evidence, PackKind, cited_sources
from service.features.plans import use_case as plans
from service.features.shortlists import use_case as shortlists
from service.reads import cohorts, detailed_runs, quotes
from service.reads.dataloaders import Dataloaders
from service.reads.detailed_runs import Parts

_WHOLE = Parts.ALL_FIGURES | Parts.SYSTEM | Parts.PROVENANCE | Parts.OTHER_ACCOUNTS
# The other ways over-match, and a filed report should hold only what applies.
_SURE_PATHS = (GotchaPath.DIRECT, GotchaPath.CONDITION)
# A large pack takes seconds and much memory to write, so a server writes one at a time.
_WRITER = ThreadPoolExecutor(1)


@dataclass(frozen=True, kw_only=True)
class Subject:
    """One of: a cohort, a cohort to shortlist, a baseline with a candidate, a claim, or a plan."""

    cohort: str | None = None
    shortlist: str | None = None
    baseline: str | None = None
    candidate: str | None = None
    claim: Claim | None = None
    plan: PlanRequest | None = None


async def make(loaders: Dataloaders, subject: Subject, request: ShortlistRequest) -> writing.Pack:
    evidence = await gather(loaders, subject, request)
    pack = await asyncio.get_running_loop().run_in_executor(_WRITER, writing.build, evidence, quotes.today())
    loaders.count_bytes(sum(len(each.text) for each in pack.files))
    return pack


async def gather(loaders: Dataloaders, subject: Subject, request: ShortlistRequest) -> Evidence:
    pair = (subject.baseline, subject.candidate)
    if sum(map(bool, (subject.cohort, subject.shortlist, any(pair), subject.claim, subject.plan))) != 1:
        raise BadRequestError(
            "A pack is of one thing: a cohort, a shortlist, a comparison, a claim or a plan."
        )
    if request.gates != Gates() and not subject.shortlist:
        raise BadRequestError("Gates apply only to a pack of a shortlist.")
    if subject.plan:
        evidence = await _of_plan(loaders, subject.plan)
    elif subject.cohort:
        evidence = await _of_cohort(loaders, subject.cohort, request)
    elif subject.shortlist:
        evidence = await _of_shortlist(loaders, subject.shortlist, request)
    else:
        evidence = await _of_pair(loaders, subject, request)
    return await _completed(loaders, evidence)


async def _of_plan(loaders: Dataloaders, request: PlanRequest) -> Evidence:
    plan, plan_evidence = await plans.with_evidence(loaders, request)
    if not (plan.options or plan.nearby or plan.excluded or plan.choices):
        raise BadRequestError(f"There is no plan to pack. {plan.summary}")
    plan_evidence = privacy.needed_by(plan, plan_evidence)
    found = await detailed_runs.require(loaders, [each.benchmark.id for each in plan_evidence.runs], _WHOLE)

    def with_quotes(detailed: DetailedRun) -> DetailedRun:
        chips = detailed.benchmark.accelerator_ids
        return replace(
            detailed, quotes=tuple(each for each in plan_evidence.quotes if each.accelerator_id in chips)
        )

    return Evidence(
        kind=PackKind.PLAN,
        request=ShortlistRequest(as_of=plan_evidence.day),
        runs=list(map(with_quotes, found)),
        plan=replace(plan_evidence, runs=[], quotes=[]),
    )


async def _of_cohort(loaders: Dataloaders, cohort_id: str, request: ShortlistRequest) -> Evidence:
    cohort = await cohorts.require_cohort(loaders, cohort_id)
    members = await cohorts.members(loaders, cohort.id, _WHOLE)
    return Evidence(kind=PackKind.COHORT, request=request, runs=members, cohort=cohort)


async def _of_shortlist(loaders: Dataloaders, cohort_id: str, request: ShortlistRequest) -> Evidence:
    """Prices are confidential, so a pack holds quotes only if a gate reads them."""
    gates.validate(request.gates)
    cohort = await cohorts.require_cohort(loaders, cohort_id)
    parts = _WHOLE | Parts.QUOTES if request.gates.need_quote else _WHOLE
    contenders = await shortlists.contenders(loaders, cohort, parts)
    return Evidence(kind=PackKind.SHORTLIST, request=request, runs=contenders, cohort=cohort)


async def _of_pair(loaders: Dataloaders, subject: Subject, request: ShortlistRequest) -> Evidence:
    claim = wording.spelt_out(subject.claim) if subject.claim else None
    named = claim or subject
    if not (named.baseline and named.candidate):
        raise BadRequestError("A pack of a comparison needs both results: the baseline and the candidate.")
    pair = await detailed_runs.require(loaders, [named.baseline, named.candidate], _WHOLE)
    if claim:
        pair = [each for each in await claims.sides(loaders, claim, _WHOLE) if each]
        request = replace(request, as_of=claim.as_of or request.as_of)
    return Evidence(kind=PackKind.COMPARISON, request=request, runs=pair, claim=claim)


async def _completed(loaders: Dataloaders, evidence: Evidence) -> Evidence:
    ids = [each.benchmark.id for each in evidence.runs]
    cited = {source_id for each in evidence.runs for source_id in cited_sources(each)}
    source_ids = sorted(cited | {each.source_id for each in evidence.listed_prices})
    sources, disagreements, reached = await asyncio.gather(
        loaders.node(Kind.SOURCE).load_many(source_ids),
        loaders.discrepancies.load_many(ids),
        loaders.gotchas_reaching.load_many(ids),
    )
    discrepancies = {each.id: each for group in disagreements for each in group}
    gotchas = {
        each.gotcha.id: each.gotcha for group in reached for each in group if each.via[0] in _SURE_PATHS
    }
    return replace(
        evidence,
        sources=[
            source or Source(id=source_id, name=f"{source_id} (not loaded)")
            for source_id, source in zip(source_ids, sources, strict=True)
        ],
        discrepancies=[discrepancies[each] for each in sorted(discrepancies)],
        gotchas=[gotchas[each] for each in sorted(gotchas)],
    )
