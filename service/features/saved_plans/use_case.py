"""Works the saved plans out again, and logs each move once."""

import asyncio
import datetime
import logging
from collections.abc import Sequence

from graph.analysis.saved_plans import questions, reasons
from graph.analysis.saved_plans.grounds import Grounds, WorkedOut
from graph.analysis.saved_plans.model import Failure, Move, Recheck, SavedPlan
from graph.errors import EvigraphError, NotFoundError
from graph.model.selection import EVERY_ROW
from graph.store import saved_plans
from graph.store.commits import LockedWrite, under_lock
from graph.store.database import Database
from service.features.plans import watching
from service.reads import quotes
from service.reads.dataloaders import Dataloaders

_log = logging.getLogger("evigraph")

_Outcome = tuple[WorkedOut, Move | None] | str


async def recheck(database: Database) -> Recheck:
    """It never raises, since it follows a write that has landed. What it misses, the next one finds."""
    try:
        return await under_lock(database, _recheck) if await saved_plans.exist(database) else Recheck()
    except Exception as error:
        return Recheck(failures=[Failure(None, _said(error))])


async def _recheck(locked: LockedWrite) -> Recheck:
    """The lock keeps the graph still, and a second process then finds these answers already stored."""
    stored = await saved_plans.with_grounds(locked.database)
    readable = [(plan, grounds) for plan, grounds in stored if grounds]
    day, now = quotes.today(), datetime.datetime.now(datetime.UTC)

    async def all_of_them(loaders: Dataloaders) -> list[_Outcome]:
        return await asyncio.gather(*(_again(loaders, *each, now) for each in readable))

    failures = [Failure(plan.name, plan.failure or "") for plan, grounds in stored if not grounds]
    changed: dict[str, WorkedOut] = {}
    newly_failed: dict[str, str] = {}
    moves: list[Move] = []
    outcomes = await watching.reading(locked.database, all_of_them)
    for (plan, grounds), outcome in zip(readable, outcomes, strict=True):
        if isinstance(outcome, str):
            failures.append(Failure(plan.name, outcome))
            newly_failed |= {plan.name: outcome} if outcome != plan.failure else {}
            continue
        found, move = outcome
        moves += [move] if move else []
        if plan.failure or (plan.worked_out_on, plan.answer, grounds) != (day, found.answer, found.grounds):
            changed[plan.name] = found
    # Any commit empties a server's caches, so a check that finds nothing makes none.
    if changed or newly_failed:
        await saved_plans.update(locked.transaction, changed, day)
        await saved_plans.note_failures(locked.transaction, newly_failed)
        moves = await saved_plans.log(locked.transaction, moves)
        await locked.commit()
    return Recheck(len(stored) - len(failures), moves, failures)


async def _again(loaders: Dataloaders, plan: SavedPlan, grounds: Grounds, now: datetime.datetime) -> _Outcome:
    """Or why it fails, which must not keep the others from being worked out."""
    assert plan.question
    assert plan.answer
    try:
        found = await watching.work_out(loaders, questions.as_request(plan.question))
        if not found.answer.differs_from(plan.answer):
            return found, None
        why = reasons.between(grounds, found.grounds)
    except Exception as error:
        return _said(error)
    return found, Move(plan=plan.name, at=now, before=plan.answer, after=found.answer, reasons=why)


def _said(error: Exception) -> str:
    if isinstance(error, EvigraphError):
        return str(error)
    _log.error("Unexpected error in a saved plan", exc_info=error)
    return f"Internal error ({type(error).__name__})."


async def find(loaders: Dataloaders, name: str) -> SavedPlan:
    if not (found := await loaders.once(saved_plans.every, name)):
        raise _unknown(name)
    return found[0]


async def moves(
    loaders: Dataloaders, name: str | None = None, *, acknowledged: bool | None = None
) -> list[Move]:
    """The latest first."""
    return (await loaders.once(saved_plans.moves, saved_plans.Wanted(name, acknowledged), EVERY_ROW)).items


async def acknowledge(database: Database, ids: Sequence[str]) -> None:
    """By id, so that a move which nobody was shown stays open."""

    async def work(locked: LockedWrite) -> None:
        await saved_plans.acknowledge(locked.transaction, ids)
        await locked.commit()

    if ids:
        await under_lock(database, work)


async def remove(database: Database, name: str) -> None:
    async def work(locked: LockedWrite) -> None:
        if not await saved_plans.is_taken(locked.transaction, name):
            raise _unknown(name)
        await saved_plans.delete(locked.transaction, name)
        await locked.commit()

    await under_lock(database, work)


def _unknown(name: str) -> NotFoundError:
    return NotFoundError(f'No plan is saved as "{name[:100]}". `evigraph saved-plans list` lists them.')
