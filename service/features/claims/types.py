"""Claims, and their verdicts."""

from typing import Annotated

import strawberry

from graph.analysis.claims.model import Claim, ClaimCheck, ClaimMeasure, ClaimSearch, RowsBehindClaim, Verdict
from graph.model.benchmarks import Benchmark
from service.api.enums import publish
from service.api.fields import Id, Info, argument, derived, described, resolved
from service.api.inputs import arguments, input_type
from service.features.benchmarks.types import BenchmarkType
from service.features.claims import use_case
from service.features.comparisons.types import RedFlagType
from service.features.records.figure_types import FigureType

publish(ClaimMeasure, Verdict)

_READ_AS = "How `statedAs` was read, in words. Null without it."

ClaimInput = input_type(Claim, "ClaimInput")


@strawberry.type(name="ClaimCheck", description="A claim, held against the evidence.")
class ClaimCheckType:
    verdict: Verdict = described(
        "The first that applies: UNVERIFIABLE, MISLEADING (not comparable), CONTRADICTED, MISLEADING "
        "(a flag), SUPPORTED."
    )
    reason: str = described("Why, in words.")
    stated_ratio: float = described("As claimed, or as read from `statedAs`.")
    measure: ClaimMeasure = described("What was compared: as chosen, or as the words say.")
    read_as: str | None = described(_READ_AS)
    computed_ratio: FigureType = derived(
        "Above 1 when the candidate is better. Unavailable for results that may not be compared.",
        "candidate / baseline in the claim's measure, inverted where lower is better",
    )
    red_flags: list[RedFlagType] = described("Every flag that is raised, whatever the verdict.")
    baseline: BenchmarkType | None = described("Null if the claim names none that is loaded.")
    candidate: BenchmarkType | None = described("Null if the claim names none that is loaded.")
    baseline_figure: FigureType | None = described(
        "The baseline in the claim's measure; null if a side is missing."
    )
    candidate_figure: FigureType | None = described("The same for the candidate.")
    notes: list[str] = described("Says so if a side repeats another row, or was inferred from one.")


@strawberry.type(name="RowsBehindClaim", description="The results that a claim may rest on.")
class RowsBehindClaimType:
    verdict: Verdict = described(
        "By every fair comparison: SUPPORTED if all bear the claim out, CONTRADICTED if none gives the "
        "ratio, UNVERIFIABLE if there is none, and else MISLEADING."
    )
    summary: str = described("Why, in words, and how many pairs give the ratio.")
    read_as: str | None = described(_READ_AS)
    pairs: list[ClaimCheckType] = described(
        "Pairs of one workload and unit that give the ratio: like for like first, then those of one cohort, "
        "then the rest, and within each the nearest to the ratio."
    )
    total_count: int = described("How many pairs give the ratio.")
    truncated: bool = described("Whether more pairs follow these.")
    fair: ClaimCheckType | None = described(
        "The claim against each side's best result in one cohort, at equal devices, nodes and power mode. "
        "It prefers the first pair's workload, systems on sale, stock power and the newest release."
    )
    other_fair: list[ClaimCheckType] = described("The next such comparisons, up to `fairFirst` in all.")
    fair_count: int = described("How many fair comparisons there are, listed or not.")


@strawberry.type
class Query:
    @resolved(ClaimCheckType, "Whether the evidence bears out what a slide says.")
    @staticmethod
    async def check_claim(
        info: Info, claim: Annotated[Claim, argument("What the slide says.", ClaimInput)]
    ) -> ClaimCheck:
        return await use_case.check(info.context, claim)

    @resolved(RowsBehindClaimType, "The pairs of results that would give a ratio, and the fair comparison.")
    @staticmethod
    @arguments("search", ClaimSearch)
    async def rows_behind_claim(info: Info, search: ClaimSearch) -> RowsBehindClaim:
        return await use_case.rows_behind(info.context, search)

    @resolved(
        list[BenchmarkType] | None,
        "The two runs of one cohort, on the same hardware, that are most like these: at equal devices if any "
        "are, then at the same lengths. Null if there are none.",
    )
    @staticmethod
    async def nearest_fair_pair(info: Info, baseline: Id, candidate: Id) -> list[Benchmark] | None:
        return await use_case.nearest_fair_pair(info.context, baseline, candidate)
