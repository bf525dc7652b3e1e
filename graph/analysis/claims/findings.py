"""The verdict on a claim about two accelerators. It rests on every fair comparison, listed or not."""

from collections.abc import Mapping, Sequence

from graph.analysis.claims import claim_search, verdicts, wording
from graph.analysis.claims.model import ClaimCheck, ClaimSearch, Pair, RowsBehindClaim, Verdict

_UNSETTLED = "No fair comparison can settle the claim."
_NEVER_ALIKE = "The two never did the same work at equal devices, nodes and power mode."
_NEVER_RANKED = (
    "The two meet at equal devices and nodes only in runs with no rank, so there is no best against best. "
    "Runs at rising loads compare by throughput at one speed for each user."
)


def to_check(search: ClaimSearch, fair: Sequence[Pair]) -> list[Pair]:
    """Those that are listed, and those that give the ratio: only a full check finds their red flags."""
    return [*fair[: search.fair_first], *_holding(search, fair[search.fair_first :])]


def answer(
    search: ClaimSearch,
    pairs: Sequence[Pair],
    total: int,
    fair: Sequence[Pair],
    checks: Mapping[Pair, ClaimCheck],
    *,
    any_alike: bool = False,
) -> RowsBehindClaim:
    listed = [checks[each] for each in fair[: search.fair_first]]
    if fair:
        verdict, reason = _verdict(search, fair, checks)
    else:
        verdict, reason = Verdict.UNVERIFIABLE, f"{_UNSETTLED} {_NEVER_RANKED if any_alike else _NEVER_ALIKE}"
    if len(listed) < len(fair):
        reason += f" Only the first {len(listed)} of the fair comparisons are listed."
    return RowsBehindClaim(
        pairs=sorted(map(checks.__getitem__, pairs), key=lambda each: each.verdict is not Verdict.SUPPORTED),
        total_count=total,
        truncated=total > search.skip + len(pairs),
        fair=next(iter(listed), None),
        other_fair=listed[1:],
        summary=f"{reason} {_count(search, len(pairs), total)}",
        read_as=wording.read(search).sentence,
        verdict=verdict,
        fair_count=len(fair),
    )


def nothing_on(accelerators: Sequence[str], search: ClaimSearch) -> str:
    said = wording.read(search)
    figure = {True: "latency", False: "rate", None: said.measure.lower().replace("_", " ")}[said.of_latency]
    where = (search.workload, search.release, search.scenario and search.scenario.title_case)
    narrowed = " ".join(each[:100] for each in where if each)
    return (
        f"No loaded run on {' or '.join(accelerators)} gives any {figure}{narrowed and f' for {narrowed}'}."
    )


def _holding(search: ClaimSearch, pairs: Sequence[Pair]) -> list[Pair]:
    stated = wording.read(search).ratio
    return [each for each in pairs if verdicts.within(stated, claim_search.ratio_of(each), search.tolerance)]


def _verdict(
    search: ClaimSearch, fair: Sequence[Pair], checks: Mapping[Pair, ClaimCheck]
) -> tuple[Verdict, str]:
    ratios = sorted(map(claim_search.ratio_of, fair))
    span = " to ".join(dict.fromkeys(f"{each:.4g}" for each in (ratios[0], ratios[-1])))
    some = f"{len(fair):,} fair comparisons, which give {span}"
    every = f"all {some}" if len(fair) > 1 else f"the one fair comparison, which gives {span}"
    holding = [checks[each] for each in _holding(search, fair)]
    if not holding:
        return Verdict.CONTRADICTED, f"The claim is contradicted by {every}."
    codes = ", ".join(dict.fromkeys(flag.code for each in holding for flag in each.red_flags))
    flagged = f" Where it holds, it raises {codes}." if codes else ""
    if len(holding) < len(fair):
        ask = "Ask which model, scenario and release the slide means."
        return Verdict.MISLEADING, f"The claim holds in only {len(holding):,} of {some}.{flagged} {ask}"
    return Verdict.MISLEADING if codes else Verdict.SUPPORTED, f"The claim holds in {every}.{flagged}"


def _count(search: ClaimSearch, listed: int, total: int) -> str:
    stated = wording.read(search).ratio
    count = f"{total:,} pair{'s give' if total > 1 else ' gives'}" if total else "no pair gives"
    cut = f"; the {listed} most alike are listed" if total > listed and not search.skip else ""
    margin = verdicts.margin(stated, search.tolerance)
    return f"Among all their results, {count} {stated:g}, within {margin * 100:.3g}%{cut}."
