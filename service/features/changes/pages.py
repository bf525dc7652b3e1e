"""What loads changed."""

from graph.model.changes import KEPT_DAYS, ChangeKind
from graph.model.ids import kind_of
from graph.store.change_log import Wanted
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.changes import sheet, use_case


async def changes(visit: Visit) -> View:
    wanted = visit.form(
        forms.Field("dataset", "Data set"),
        forms.choice("kind", "What happened", ChangeKind, "anything"),
        forms.day("since", "Since"),
    )
    kind = ChangeKind(wanted["kind"]) if "kind" in wanted else None
    question = Wanted(use_case.parse_since(wanted.get("since")), wanted.get("dataset"), kind)
    data = {} if visit.wants_csv else await visit.ask_paged("changes", "changes", **wanted)
    return View(
        "changes", data | {"kept_days": KEPT_DAYS, "kind_of": kind_of}, await visit.sheet(sheet.of, question)
    )
