"""A plan's memo to download: the report alone, or the whole pack."""

from graph.analysis.shortlists.model import ShortlistRequest
from graph.errors import BadRequestError
from service.explorer.visit import Download, Visit
from service.features.packs import use_case
from service.features.packs.evidence import REPORT
from service.features.plans.pages import read_form


async def memo(visit: Visit) -> Download:
    _, request = read_form(visit)
    if request is None:
        raise BadRequestError("A memo is of a plan. Choose a model and a demand.")
    subject = use_case.Subject(plan=request)
    pack = await visit.request.state.api.read(
        lambda loaders: use_case.make(loaders, subject, ShortlistRequest())
    )
    if visit.text("zip"):
        return Download("evigraph-plan.zip", "application/zip", pack.zipped)
    return Download(
        "evigraph-memo.html",
        "text/html",
        next(each for each in pack.files if each.name == REPORT).text.encode(),
    )
