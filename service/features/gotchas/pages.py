"""The list of gotchas, and one with the benchmarks that it reaches."""

import math

from graph.model.vocabulary import GotchaPath, Severity
from service.explorer import forms
from service.explorer.paging import PAGE_SIZE
from service.explorer.visit import View, Visit
from service.sheets import BENCHMARK_COLUMNS, Sheet, benchmark_row

_CLOSE = [GotchaPath.DIRECT.name, GotchaPath.CONDITION.name]
_BROAD = [each.name for each in GotchaPath if each.name not in _CLOSE]
_SEVERITIES = [*(each.name for each in Severity), None]


async def gotchas(visit: Visit) -> View:
    """The gravest first, over all pages."""
    every = (await visit.ask_all("gotchas", "gotchas"))["gotchas"]["nodes"]
    every.sort(key=lambda each: _SEVERITIES.index(each["severity"]))
    visit.page = min(visit.page or 1, math.ceil(len(every) / PAGE_SIZE) or 1)
    rest = every[(visit.page - 1) * PAGE_SIZE :]
    context = {"gotchas": rest[:PAGE_SIZE], "total": len(every), "has_next": len(rest) > PAGE_SIZE}
    return View("gotchas", context, Sheet(every))


async def gotcha(visit: Visit) -> View:
    """The runs that it bears on are listed apart from those that only share a part with them."""
    visit.carried, broad = ("sort", "broad"), bool(visit.text("broad"))
    way = forms.choice("via", "Reached by", GotchaPath, "any way")
    via = visit.form(way).get("via")
    for paths in [via] if via else [_BROAD] if broad else [_CLOSE, _BROAD]:
        data = await visit.ask_sorted("gotcha", "gotcha.benchmarks", id=visit.own_id(), via=paths)
        found = visit.found(data, "gotcha")
        if runs := found["benchmarks"]["nodes"]:
            break
    way.blank = "any part that it names" if broad or paths == _BROAD else "name or condition"
    for run in runs:
        run["why"] = next(
            (each["why"] for each in run["gotchas"] if each["gotcha"]["id"] == found["id"]), None
        )
    rows = (benchmark_row(run) | {"why": run["why"]} for run in runs)
    return View("gotcha", data | {"close": paths == _CLOSE, "broad": broad}, Sheet(rows, BENCHMARK_COLUMNS))
