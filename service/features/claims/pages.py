"""A claim held against the evidence, and the rows behind one."""

from dataclasses import replace

from graph.analysis.claims.model import DEFAULT_PAIRS, MOST_PAIRS, TERMS, Claim, ClaimMeasure, ClaimSearch
from graph.model.inputs import api_name
from service.explorer import forms
from service.explorer.filters import loaded_parts
from service.explorer.links import url
from service.explorer.visit import View, Visit
from service.features.claims import sheet
from service.features.comparisons.pages import named_sides, status_of
from service.features.comparisons.sheet import SIDES
from service.sheets import Data

# In an address, this one parameter takes a number or words.
_WORDS = "statedRatio"
_SAID = (_WORDS, *map(api_name, TERMS))


async def claim(visit: Visit) -> View:
    stated = _read_form(visit, forms.fields(Claim, wide=SIDES))
    sides, unknown = await named_sides(visit, stated)
    rows = url("/claim-rows", **visit.kept(*_SAID), **_search_for(sides))
    context: Data = {"sides": sides, "unknown": unknown, "check": None, "rows": rows}
    if unknown or "statedAs" not in stated:
        return View("claim", context, status=status_of(unknown))
    table = await visit.sheet(sheet.of_check, forms.filled_in(Claim, stated))
    check = None if visit.wants_csv else (await visit.ask("claim", claim=stated))["checkClaim"]
    return View("claim", context | {"check": check}, table)


async def claim_rows(visit: Visit) -> View:
    fields = {
        each.name: each
        for each in forms.fields(ClaimSearch)
        if each.name not in ("first", "skip", "fairFirst")
    }
    del fields["measure"].choices[ClaimMeasure.COST]
    stated = _read_form(visit, list(fields.values()))
    parts = loaded_parts((await visit.ask("claim_choices"))["accelerators"])
    for side in SIDES:
        visit.offer(f"{side}Accelerator", parts)
    context: Data = {"found": None, "stated": visit.kept(*_SAID), "size": DEFAULT_PAIRS}
    if not {"statedAs", "baselineAccelerator", "candidateAccelerator"} <= stated.keys():
        return View("claim_rows", context)
    stated |= {"fairFirst": MOST_PAIRS, "skip": ((visit.page or 1) - 1) * DEFAULT_PAIRS}
    table = await visit.sheet(sheet.of_every_page, forms.filled_in(ClaimSearch, stated))
    found = None if visit.wants_csv else (await visit.ask("claim_rows", **stated))["rowsBehindClaim"]
    return View("claim_rows", context | {"found": found}, table)


def _read_form(visit: Visit, fields: list[forms.Field]) -> Data:
    shown = (
        replace(each, name=_WORDS) if each.name == "statedAs" else each
        for each in fields
        if each.name != _WORDS
    )
    return {"statedAs" if name == _WORDS else name: value for name, value in visit.form(*shown).items()}


def _search_for(sides: dict[str, Data]) -> Data:
    """The accelerators of the results that are named, and their model."""
    found = {
        f"{side}Accelerator": run["accelerators"][0]["id"]
        for side, run in sides.items()
        if len(run["accelerators"]) == 1
    }
    workloads = {run["workload"] for run in sides.values()}
    return found | ({"workload": workloads.pop()} if len(workloads) == 1 else {})
