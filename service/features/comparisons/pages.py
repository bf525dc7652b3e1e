"""Two benchmarks side by side."""

from graph.analysis.claims.model import Claim
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.comparisons import sheet
from service.features.comparisons.sheet import SIDES
from service.sheets import Data


async def compare(visit: Visit) -> View:
    picked = visit.request.query_params.getlist("pick")
    visit.given.pop("pick", None)
    visit.given = dict(zip(SIDES, picked, strict=False)) | visit.given
    sides, unknown = await named_sides(visit, visit.form(*forms.fields(Claim, *SIDES, wide=SIDES)))
    context: Data = {"sides": sides, "unknown": unknown, "comparison": None, "picked": len(picked)}
    if len(sides) < len(SIDES):
        return View("compare", context, status=status_of(unknown))
    ids = {side: benchmark["id"] for side, benchmark in sides.items()}
    table = await visit.sheet(sheet.of, **ids)
    if visit.wants_csv:
        return View("compare", context, table)
    comparison = (await visit.ask("compare", **ids))["compare"]
    unfair = not comparison["comparable"] or comparison["sizeDifferences"]
    context["fair"] = (await visit.ask("fair_pair", **ids))["nearestFairPair"] if unfair else None
    return View("compare", context | {"comparison": comparison}, table)


async def named_sides(visit: Visit, given: Data) -> tuple[dict[str, Data], dict[str, list[Data]]]:
    """The benchmarks that the form names, and choices for each other side: like runs, once one is known."""
    found = {
        side: (await visit.ask("side", id=given[side]))["benchmark"] for side in filter(given.get, SIDES)
    }
    sides = {side: run for side, run in found.items() if run}
    fellows = await _fellows(visit, *sides.values()) if len(sides) == 1 else {}
    unknown, paired = {}, len(found) == len(SIDES) and not sides
    for side in (each for each in SIDES if each not in sides):
        if side in found:
            hits = (await visit.ask("named_runs", text=given[side], paired=paired))["search"]
            unknown[side] = [hit for hit in hits if hit["id"] in fellows] or hits
        elif fellows:
            unknown[side] = list(fellows.values())
    return sides, _with_a_partner_first(unknown) if paired else unknown


def _with_a_partner_first(unknown: dict[str, list[Data]]) -> dict[str, list[Data]]:
    """Where both sides are in words, the runs that share a cohort with one of the other side lead."""

    def cohorts(*hits: Data) -> set[str]:
        return {each["id"] for hit in hits for each in hit["benchmark"]["cohorts"]}

    shared = set.intersection(*(cohorts(*hits) for hits in unknown.values()))
    return {side: sorted(hits, key=lambda hit: not cohorts(hit) & shared) for side, hits in unknown.items()}


async def _fellows(visit: Visit, chosen: Data) -> dict[str, Data]:
    """The runs that it may be compared with."""
    load = chosen["concurrency"]
    run = (await visit.ask("fellows", id=chosen["id"], concurrency=load and [load]))["benchmark"]
    others = (each["benchmark"] for cohort in run["cohorts"] for each in cohort["members"]["nodes"])
    return {each["id"]: each for each in others if each["id"] != chosen["id"] and each["concurrency"] == load}


def status_of(unknown: dict[str, list[Data]]) -> int:
    return 200 if all(unknown.values()) else 404
