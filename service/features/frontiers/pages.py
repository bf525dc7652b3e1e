"""Throughput against interactivity, for the sweeps of one model, traffic and precision."""

from dataclasses import replace

from graph.analysis.estimates.model import RateTier
from graph.analysis.frontiers.limits import are_on_the_axis, in_words, statistic
from graph.analysis.frontiers.model import FrontierRequest, Limits
from service.explorer import charts, forms
from service.explorer.filters import choices
from service.explorer.visit import View, Visit
from service.features.frontiers import sheet
from service.sheets import Data, Sheet


async def frontier(visit: Visit) -> View:
    wanted = visit.form(
        *forms.fields(FrontierRequest, "cohort", wide=["cohort"]),
        forms.number("target", "Least tokens/s a user", "such as 50"),
        *forms.fields(Limits, "max_ttft_ms", "max_tpot_ms", "p99", "percentile"),
        *forms.fields(FrontierRequest, "framework", "as_of", "accelerator", several=["accelerator"]),
        forms.checkbox("stacks", "A line for every serving stack"),
    )
    loaded = await visit.ask("sweeps")
    sweeps, names = loaded["cohortChoices"], choices(loaded["parts"])
    if not sweeps["nodes"] and "cohort" not in wanted:
        return View("frontier", {"cohort": None})
    wanted["cohort"] = wanted.get("cohort") or max(sweeps["nodes"], key=lambda each: each["size"])["id"]
    chosen, target = wanted.get("accelerator", []), wanted.get("target")
    every_stack = wanted.pop("stacks", False) or len(chosen) == 1
    limits = forms.filled_in(Limits, wanted | ({} if target is None else {"minInteractivity": target}))
    if visit.wants_csv and wanted["cohort"] in choices(sweeps):
        return View("frontier", {}, await _table(visit, wanted, limits))
    data = await visit.ask("frontier", **wanted, limited=limits.are_set)
    cohort = visit.found(data, "cohort", wanted["cohort"])
    parts = choices(part for each in data["frameworkChoices"] for part in each["accelerators"])
    absent = {each: names[each] for each in chosen if each in names and each not in parts}
    visit.offer("accelerator", dict(sorted((parts | absent).items(), key=lambda pair: pair[1])))
    frontiers = data["frontiers"]
    context = {
        "cohort": cohort,
        "frontiers": frontiers,
        "gaps": data["frontierGaps"],
        "every_stack": every_stack,
        "limits": in_words(limits, cohort["traffic"]),
        "statistic": statistic(limits, cohort["traffic"]),
        "leaders": _leaders(frontiers, every_stack=every_stack) if limits.are_set else [],
        "chart": charts.frontiers(
            frontiers,
            target if are_on_the_axis(limits, cohort["traffic"]) else None,
            best_only=not every_stack,
        ),
    }
    return View("frontier", context, await _table(visit, wanted, limits))


async def _table(visit: Visit, wanted: Data, limits: Limits) -> Sheet:
    request = forms.filled_in(FrontierRequest, wanted)
    points = await visit.sheet(sheet.of_points, request)
    if not limits.are_set:
        return points
    best = await visit.sheet(sheet.of_best, request, limits, (RateTier.RETAIL, None))
    return replace(best, rows=[*points.rows, *best.rows])


def _leaders(frontiers: list[Data], *, every_stack: bool) -> list[Data]:
    """Best first."""
    ordered = sorted(
        frontiers,
        key=lambda each: -each["best"]["outputTokensPerSecondPerDevice"]["value"] if each["best"] else 0,
    )
    return ordered if every_stack else sheet.first_of_each(ordered, "accelerators")
