"""Doubts, and where sources disagree."""

from dataclasses import replace

from graph.model.selection import MAX_PAGE_SIZE, AuditScope, DiscrepancyFilter
from graph.model.vocabulary import DiscrepancyKind
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.audit import sheet
from service.sheets import Data, Sheet


async def audit(visit: Visit) -> View:
    wanted = visit.form(*forms.fields(DiscrepancyFilter, "release", "dataset", "kind"))
    within = {name: wanted[name] for name in ("release", "dataset") if name in wanted}
    if visit.wants_csv:
        kinds = [each for each in DiscrepancyKind if wanted.get("kind", each) == each]
        whole = await visit.sheet(sheet.of, kinds, AuditScope(**within))
        listed = (row for row in whole.rows if row["finding"] in ("DOUBT", *kinds))
        return View("audit", {}, replace(whole, rows=listed))
    after = visit.text("after") or None
    data = await visit.ask(
        "audit", **wanted, doubted=within | {"doubted": True}, first=MAX_PAGE_SIZE, after=after
    )
    findings: dict[tuple[str, str], list[Data]] = {}
    for each in data["discrepancies"]["nodes"]:
        findings.setdefault((each["kind"], each["message"]), []).append(each)
    doubts: dict[str, list[Data]] = {}
    for run in data["doubted"]["nodes"]:
        for doubt in run["doubts"]:
            doubts.setdefault(doubt["code"], []).append(run | doubt)
    context = data | {"findings": findings.values(), "doubts": doubts, "within": within}
    return View("audit", context, Sheet(()))
