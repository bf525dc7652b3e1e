"""A row for each field that changed, and one for each run or record that came or went."""

from msgspec.structs import replace

from graph.model.selection import Paging
from graph.store import change_log
from service.reads.dataloaders import Dataloaders
from service.sheets import Sheet

_COLUMNS = ("at", "dataset", "kind", "subject", "field", "before", "after", "name", "fields", "difference")


async def of(loaders: Dataloaders, wanted: change_log.Wanted) -> Sheet:
    found = (await change_log.page(loaders.database, wanted, Paging(first=2**31))).items
    names = await loaders.loader(change_log.names).load_many([each.subject for each in found])
    found = [replace(each, name=name) for each, name in zip(found, names, strict=True)]
    rows = (
        {"at": each.at.isoformat(), "dataset": each.dataset, "kind": each.kind, "subject": each.subject}
        | ({"field": field.name, "before": field.before, "after": field.after} if field else {})
        | {"name": each.name, "fields": field and [field], "difference": field and field.lines}
        for each in found
        for field in each.fields or (None,)
    )
    return Sheet(rows, _COLUMNS, answer=found)
