"""A row for each saved plan, or for each move of one."""

from msgspec.structs import asdict

from graph.analysis.saved_plans.model import Answer
from graph.store import saved_plans
from service.features.saved_plans import use_case
from service.reads.dataloaders import Dataloaders
from service.sheets import Data, Sheet

_OF_ANSWERS = ("recommendation", "estimated_cost_per_month", "currency", "caveats")
_OF_PLANS = ("name", *_OF_ANSWERS, "open_moves", "worked_out_on", "failure", "asked", "saved_at")
_OF_MOVES = (
    "plan",
    "at",
    *(f"{side}_{name}" for side in ("before", "after") for name in _OF_ANSWERS),
    "reasons",
    "acknowledged",
)


async def of_all(loaders: Dataloaders) -> Sheet:
    found = await loaders.once(saved_plans.every, None)
    counts = await loaders.loader(saved_plans.unacknowledged).load_many(each.name for each in found)
    listed: list[Data] = [
        asdict(each) | {"open_moves": count} for each, count in zip(found, counts, strict=True)
    ]
    rows = [each | _cells(each["answer"]) | {"saved_at": each["saved_at"].isoformat()} for each in listed]
    return Sheet([{name: row.get(name) for name in _OF_PLANS} for row in rows], _OF_PLANS, answer=listed)


async def of_one(loaders: Dataloaders, name: str) -> Sheet:
    plan, moves = await use_case.find(loaders, name), await use_case.moves(loaders, name)
    rows = [
        {"plan": name, "at": each.at.isoformat(), "acknowledged": each.acknowledged}
        | _cells(each.before, "before_")
        | _cells(each.after, "after_")
        | {"reasons": [reason.message for reason in each.reasons]}
        for each in moves
    ]
    return Sheet(rows, _OF_MOVES, answer={"plan": plan, "moves": moves})


def _cells(answer: Answer | None, prefix: str = "") -> Data:
    if answer is None:
        return {}
    values = answer.recommendation, answer.cost_per_month, answer.currency, answer.caveats
    return {prefix + name: value for name, value in zip(_OF_ANSWERS, values, strict=True)}
