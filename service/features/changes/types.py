"""The log of changes."""

import datetime
from functools import partial
from typing import Annotated, Any

import strawberry
from strawberry.scalars import JSON

from graph.model.changes import KEPT_DAYS, SAVED_PLAN, Change, ChangeKind
from graph.store import change_log
from graph.store.reads import nodes
from service.api.connections import Listing, connection_type, list_by_id
from service.api.enums import publish
from service.api.fields import After, First, Info, argument, described, resolved

publish(ChangeKind)


@strawberry.type(name="FieldChange", description="One figure or fact, before a load and after it.")
class FieldChangeType:
    name: str = described(
        "`result`, a figure's key such as `device_count`, or a property of the graph. Or `doubt`, with the "
        "code and message of one that was gained in `after`, or of one that was lost in `before`. "
        "Of a saved plan, `plan_answer`, and a `plan_reason` for each reason."
    )
    before: JSON | None = described("Null if it had none. A figure is in its key's unit.")
    after: JSON | None = described("Null if it has none now.")
    lines: list[str] = described("For people: each part that differs, by name and with its unit.")


@strawberry.type(name="Change", description="What one load did to one run or record.")
class ChangeType:
    at: datetime.datetime = described("When the load was written.")
    dataset: str = described("The data set that was loaded or unloaded, or `saved plans`.")
    kind: ChangeKind = described("Whether it came, changed or went.")
    subject: strawberry.ID = described("The id of the run, record or saved plan.")
    fields: list[FieldChangeType] = described("What differs. Empty unless the kind is CHANGED.")

    @resolved(str | None, "The subject's name, or the last that it had. Null if the log did not keep that.")
    @staticmethod
    def name(root: Change, info: Info) -> Any:
        return info.context.loader(change_log.names).get(root.subject)

    @resolved(bool, "Whether the subject is in the graph today.")
    @staticmethod
    async def loaded(root: Change, info: Info) -> bool:
        if root.subject.startswith(SAVED_PLAN):
            return True
        return await info.context.loader(nodes.names).load(root.subject) is not None


ChangeConnection = connection_type("Change", ChangeType)


@strawberry.type
class Query:
    @resolved(ChangeConnection, f"What loads changed in the last {KEPT_DAYS} days, the latest load first.")
    @staticmethod
    def changes(
        info: Info,
        since: Annotated[
            datetime.datetime | None, argument("From this time on. Without a zone, UTC.")
        ] = None,
        dataset: Annotated[str | None, argument("Only this data set's.")] = None,
        kind: Annotated[ChangeKind | None, argument("Only this kind.")] = None,
        first: First = 50,
        after: After = None,
    ) -> Listing[Change]:
        wanted, once = change_log.Wanted(since, dataset, kind), info.context.once
        page, total = partial(once, change_log.page, wanted), partial(once, change_log.count, wanted)
        return list_by_id(page, total, "Change", first, after)
