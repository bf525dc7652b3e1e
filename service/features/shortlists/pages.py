"""From a service to a cohort, and from a cohort through the buyer's gates to a ranking."""

from graph.analysis.shortlists.model import ServiceNeed, ShortlistRequest
from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.shortlists import sheet


async def shortlist(visit: Visit) -> View:
    if not visit.text("id"):
        return await _choose_cohort(visit)
    gates = visit.form(*forms.fields(ShortlistRequest, "by", "scope", "gates", "as_of"))
    request = forms.filled_in(ShortlistRequest, gates)
    ranking = {name: gates.pop(name) for name in ("by", "scope", "asOf") if name in gates}
    data = (
        {} if visit.wants_csv else await visit.ask("shortlist", cohort=visit.own_id(), gates=gates, **ranking)
    )
    return View("shortlist", data, await visit.sheet(sheet.of_shortlist, visit.own_id(), request))


async def _choose_cohort(visit: Visit) -> View:
    wanted = visit.form(*forms.fields(ServiceNeed))
    need = forms.filled_in(ServiceNeed, {"service": "BATCH"} | wanted)
    fit = None if visit.wants_csv else (await visit.ask("service", **wanted))["serviceFit"]
    return View("service", {"fit": fit}, await visit.sheet(sheet.of_fit, need))
