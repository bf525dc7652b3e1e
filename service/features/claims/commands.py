"""check-claim and rows-behind-claim."""

from msgspec.structs import replace

from graph.analysis.claims.model import Claim, ClaimCheck, ClaimSearch, RowsBehindClaim
from service.cli.console import read
from service.cli.options import options
from service.cli.output import Format, FormatOption, show
from service.cli.text_output import Outline, noted, section, shown
from service.features.claims import sheet
from service.features.comparisons.commands import flagged, ids_of_sides
from service.reads.dataloaders import Dataloaders
from service.sheets import Sheet


@options("claim", Claim, without=["stated_ratio"])
def check_claim(claim: Claim, form: FormatOption = Format.TABLE) -> None:
    """Hold what a slide says against the evidence, and give a verdict with every red flag.

    \b
    Example: evigraph check-claim --ratio 7.7 \\
      --baseline mlperf/v4.1/closed/AMD/1xMI300X_2xEPYC-9374F/llama2-70b-99.9/Offline \\
      --candidate mlperf/v4.1/closed/AMD/8xMI300X_2xEPYC-9374F/llama2-70b-99.9/Offline
    """

    async def work(loaders: Dataloaders) -> Sheet:
        baseline, candidate = await ids_of_sides(loaders, claim.baseline or "", claim.candidate or "")
        named = replace(claim, baseline=baseline or None, candidate=candidate or None)
        return await sheet.of_check(loaders, named)

    show(read(work), form, _verdict)


def _verdict(found: ClaimCheck) -> Outline:
    return [*_check(found), [found.read_as, *noted(found.computed_ratio.caveats)]]


@options("search", ClaimSearch, without=["stated_ratio"])
def rows_behind_claim(search: ClaimSearch, form: FormatOption = Format.TABLE) -> None:
    """List the pairs of results that would give a ratio between two accelerators, and the fair comparison.

    \b
    Example: evigraph rows-behind-claim --ratio 1.45 \\
      --baseline nvidia-h100-sxm --candidate nvidia-h200-sxm
    """
    show(read(sheet.of_search, search), form, _pairs)


def _pairs(found: RowsBehindClaim) -> Outline:
    yield from (f"{found.verdict}. {found.summary}", found.read_as)
    if found.fair:
        yield from section("The fair comparison", *_check(found.fair))
    others = (
        f"{shown(each.computed_ratio)}: {each.candidate.id} against {each.baseline.id}"
        for each in found.other_fair
        if each.baseline and each.candidate
    )
    yield from section("Other fair comparisons", *others)
    for number, pair in enumerate(found.pairs, start=1):
        yield from section(f"Pair {number}, taken alone", *_check(pair))


def _check(check: ClaimCheck) -> Outline:
    yield f"{check.verdict}. {check.reason}"
    for side, benchmark, figure in (
        ("Baseline: ", check.baseline, check.baseline_figure),
        ("Candidate:", check.candidate, check.candidate_figure),
    ):
        if benchmark:
            value = f", {shown(figure)}" if figure and figure.value is not None else ""
            yield [f"{side} {benchmark.id}{value}"]
    yield [*flagged(check.red_flags), *noted(check.notes)]
