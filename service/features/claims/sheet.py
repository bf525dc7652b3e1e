"""Claims, with a row for each pair of results."""

from graph.analysis.claims import wording
from graph.analysis.claims.model import Claim, ClaimCheck, ClaimSearch, RowsBehindClaim
from service.features.claims import use_case
from service.features.comparisons.sheet import flag_cells
from service.reads.dataloaders import Dataloaders
from service.sheets import Data, Sheet, as_data, figure_columns

_FIGURES = figure_columns("baseline_figure", "candidate_figure", "ratio")
_COLUMNS = ["kind", "verdict", "baseline", "candidate", *_FIGURES, "red_flags", "reason"]


async def of_check(loaders: Dataloaders, claim: Claim) -> Sheet:
    found = await use_case.check(loaders, claim)
    terms = as_data(wording.spelt_out(claim))
    del terms["statedAs"]
    return Sheet([terms | _row("claim", found) | {"read_as": found.read_as}], _COLUMNS, answer=found)


async def of_search(loaders: Dataloaders, search: ClaimSearch) -> Sheet:
    return _of_pairs(await use_case.rows_behind(loaders, search))


async def of_every_page(loaders: Dataloaders, search: ClaimSearch) -> Sheet:
    return _of_pairs(await use_case.every_pair(loaders, search))


def _of_pairs(found: RowsBehindClaim) -> Sheet:
    rows = [_row("pair", each) | {"pair": "gives the ratio"} for each in found.pairs]
    rows += [_row("fair", each) | {"pair": "fair"} for each in (found.fair, *found.other_fair) if each]
    shared = {"read_as": found.read_as, "overall_verdict": found.verdict}
    return Sheet((row | shared for row in rows), _COLUMNS, answer=found)


def _row(kind: str, check: ClaimCheck) -> Data:
    return {
        "kind": kind,
        "verdict": check.verdict,
        "baseline": check.baseline and check.baseline.id,
        "candidate": check.candidate and check.candidate.id,
        "baseline_figure": check.baseline_figure,
        "candidate_figure": check.candidate_figure,
        **dict.fromkeys(("ratio", "computed_ratio"), check.computed_ratio),
        **flag_cells(check.red_flags),
        "reason": " ".join((check.reason, *check.notes)),
    }
