"""Saved plans and their moves."""

import datetime
from functools import partial
from typing import Annotated, Any

import strawberry
from strawberry.scalars import JSON

from graph.analysis.plans.choice_model import ChoiceKind, PriceKind
from graph.analysis.saved_plans.model import Move, ReasonKind, SavedPlan
from graph.model.changes import KEPT_DAYS
from graph.store import saved_plans
from service.api.connections import Listing, connection_type, list_by_id
from service.api.enums import publish
from service.api.fields import After, First, Info, argument, computed_from, described, resolved

publish(ReasonKind)


@strawberry.type(name="SavedAnswer", description="What a saved plan recommended at one time.")
class SavedAnswerType:
    in_words: str = computed_from(str, str, "The recommendation, its cost and the caveats of that.")
    recommendation: str = described("Such as `rent 16 NVIDIA B200 from Nebius`, or `no fleet`.")
    summary: str = described("The plan's own summary.")
    kind: ChoiceKind | None = computed_from(
        lambda answer: answer.kind and ChoiceKind(answer.kind), ChoiceKind | None, "Null without a cost."
    )
    price_kind: PriceKind | None = computed_from(
        lambda answer: answer.price_kind and PriceKind(answer.price_kind), PriceKind | None, "Likewise."
    )
    supplier: str | None = described("Null at a modelled rate.")
    accelerator_id: strawberry.ID | None = described("Null without a fleet.")
    devices: int | None = described("In whole machines, at the peak.")
    run_id: strawberry.ID | None = described("The run that each replica copies. It may have gone since.")
    price_id: strawberry.ID | None = described("The quote or the listed price. It may have gone since.")
    cost_per_month: float | None = described("An estimate, in `currency`. Null is unknown, and not zero.")
    currency: str | None = described("Its three-letter code.")
    caveats: list[str] = described("What the cost must not be read without.")


@strawberry.type(name="MoveReason", description="One thing that moved a saved plan.")
class ReasonType:
    kind: ReasonKind = described("A run, a doubt, a price, or evigraph itself.")
    message: str = described("What happened, and to what.")
    subject: strawberry.ID | None = described("The run or the price, if it is one.")


@strawberry.type(name="PlanMove", description="A change of a saved plan's recommendation, or of its cost.")
class MoveType:
    id: strawberry.ID = described("Unique.")
    plan: str = described("The plan's name.")
    at: datetime.datetime = described("When it was found.")
    before: SavedAnswerType = described("The answer until then.")
    after: SavedAnswerType = described("The answer from then on.")
    reasons: list[ReasonType] = described("At least one.")
    acknowledged: bool = described("Whether an editor has marked it as seen.")


MoveConnection = connection_type("PlanMove", MoveType)


@strawberry.type(name="SavedPlan", description="A plan that is worked out again after each load.")
class SavedPlanType:
    name: str = described("Unique.")
    saved_at: datetime.datetime = described("When it was saved, or last replaced.")
    asked: str = described("The demand, in a sentence.")
    question: JSON | None = described("All of it, by the names that files of demands and inputs use.")
    saved_answer: SavedAnswerType | None = described("When it was saved. Null if it cannot be read.")
    answer: SavedAnswerType | None = described("As of `workedOutOn`. Null if it cannot be read.")
    worked_out_on: datetime.date = described("The last day on which it was worked out.")
    failure: str | None = described("Why it could not be worked out, the last time.")

    @resolved(int, "How many of its moves are not acknowledged.")
    @staticmethod
    def open_moves(root: SavedPlan, info: Info) -> Any:
        return info.context.loader(saved_plans.unacknowledged).get(root.name)


@strawberry.type
class Query:
    @resolved(list[SavedPlanType], "The saved plans, by name. A reader sees none.")
    @staticmethod
    async def saved_plans(
        info: Info, name: Annotated[str | None, argument("Only the one of this name.")] = None
    ) -> list[SavedPlan]:
        return await info.context.once(saved_plans.every, name)

    @resolved(MoveConnection, f"How saved plans moved in the last {KEPT_DAYS} days, the latest first.")
    @staticmethod
    def plan_moves(
        info: Info,
        plan: Annotated[str | None, argument("Only those of the plan of this name.")] = None,
        acknowledged: Annotated[bool | None, argument("Only those that are, or are not.")] = None,
        first: First = 50,
        after: After = None,
    ) -> Listing[Move]:
        wanted, once = saved_plans.Wanted(plan, acknowledged), info.context.once
        page, total = partial(once, saved_plans.moves, wanted), partial(once, saved_plans.count_moves, wanted)
        return list_by_id(page, total, "PlanMove", first, after)
