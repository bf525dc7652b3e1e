"""Search: a few hits of each kind, or all of one kind."""

from graph.model.ids import Kind
from service.explorer.visit import View, Visit
from service.sheets import Data, Sheet

_KINDS_FIRST = (
    Kind.ACCELERATOR,
    Kind.MODEL,
    Kind.ENGINE,
    Kind.INTERCONNECT,
    Kind.BENCHMARK,
    Kind.GOTCHA,
    Kind.SYSTEM,
)
_HITS_OF_EACH_KIND = 15


async def search(visit: Visit) -> View:
    text, kind = visit.text("q"), visit.text("kind")
    found: dict[str, Data] = {}
    overview = await visit.ask("search_counts", text=text)
    if kind or visit.wants_csv:
        found[kind] = await visit.ask_paged("search", "searchResults", text=text, kind=kind or None)
    else:
        kinds = [each["value"] for each in overview["searchCounts"]]
        for name in dict.fromkeys((*(each.value for each in _KINDS_FIRST if each in kinds), *kinds)) or [""]:
            found[name] = await visit.ask("search", text=text, kind=name or None, first=_HITS_OF_EACH_KIND)
    groups = {name: each["searchResults"] for name, each in found.items()}
    rows = (_row(hit) for group in groups.values() for hit in group["nodes"])
    context = {"text": text, "kind": kind, "groups": groups, "reading": overview["searchReading"]}
    return View("search", context, Sheet(rows, ("id", "kind", "name")))


def _row(hit: Data) -> Data:
    run, figures = hit["benchmark"], hit["figures"]
    row = {name: hit[name] for name in ("id", "kind", "name")} | ({"result": run["result"]} if run else {})
    return row | {f"matched{number or ''}": each for number, each in enumerate(figures)}
