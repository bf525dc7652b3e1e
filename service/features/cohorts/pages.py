"""The list of cohorts, and one cohort's ranking."""

from graph.analysis.shortlists.model import ShortlistRequest
from graph.model.selection import BenchmarkFilter, CohortFilter
from graph.model.vocabulary import PowerScope, RankBy
from service.explorer import charts, forms
from service.explorer.filters import DEVICES, OF_COHORTS, choices, loaded_parts
from service.explorer.paging import COHORT_SORTS, ordering
from service.explorer.visit import View, Visit
from service.sheets import BENCHMARK_COLUMNS, Sheet, benchmark_row


async def cohorts(visit: Visit) -> View:
    wanted = visit.form(*forms.fields(CohortFilter, *OF_COHORTS, "suite", "accelerator", "has_power"))
    visit.offer("suite", {each: each for each in ("datacenter", "edge")})
    order = ordering(visit.text("sort"), COHORT_SORTS)
    data = await visit.ask_paged("cohorts", "cohorts", filter=wanted, **order)
    visit.offer("accelerator", loaded_parts(data["accelerators"]))
    return View("cohorts", data, Sheet(data["cohorts"]["nodes"], ("id", "name")))


async def cohort(visit: Visit) -> View:
    devices = forms.fields(BenchmarkFilter, "accelerator", *DEVICES)
    wanted = visit.form(*forms.fields(ShortlistRequest, "by", "scope"), *devices)
    by, scope = wanted.pop("by", RankBy.RESULT.name), wanted.pop("scope", PowerScope.NODE.name)
    if by != RankBy.RESULT.name:
        wanted["hasPower"] = True
    data = await visit.ask_paged(
        "cohort", "cohort.members", id=visit.own_id(), by=by, scope=scope, filter=wanted
    )
    found = visit.found(data, "cohort")
    if not found["rankable"]:
        visit.fields = devices
    visit.offer("accelerator", choices(found["accelerators"]))
    members = found["members"]["nodes"]
    context = {"cohort": found, "by_energy": by != RankBy.RESULT.name, "scope": scope}
    rows = (
        {"cohort": found["id"], "ranked_by": by, "rank": each["rank"]}
        | benchmark_row(each["benchmark"])
        | {"result_per_device": each["benchmark"]["resultPerDevice"]}
        for each in members
    )
    table = Sheet(rows, ("cohort", "ranked_by", "rank", *BENCHMARK_COLUMNS))
    return View("cohort", context | {"chart": charts.ranking(members)}, table)
