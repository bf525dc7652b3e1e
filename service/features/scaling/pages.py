"""How each family of one cohort scales."""

from service.explorer import forms
from service.explorer.visit import View, Visit
from service.features.scaling import sheet


async def scaling(visit: Visit) -> View:
    wanted = visit.form(forms.Field("cohort", "Ranking", blank="the largest", wide=True))
    every = (await visit.ask_all("ranked_cohorts", "cohorts"))["cohorts"]["nodes"]
    ranked = [each for each in every if each["size"] > 1]
    visit.offer("cohort", {each["id"]: each["name"] for each in ranked})
    if not (ranked or wanted):
        return View("scaling", {"cohort": None, "scalingFamilies": []})
    chosen = wanted.get("cohort") or max(ranked, key=lambda each: each["size"])["id"]
    data = {} if visit.wants_csv else await visit.ask("scaling", cohort=chosen)
    return View("scaling", data, await visit.sheet(sheet.of, cohort_id=chosen))
