"""Saves a plan under a name. `saved_plans`, above this feature, does all the rest."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib.metadata import version
from typing import TypeVar

from graph.analysis.plans.demand_model import PlanRequest
from graph.analysis.saved_plans import grounds, questions
from graph.analysis.saved_plans.model import Answer
from graph.errors import BadRequestError
from graph.store import saved_plans
from graph.store.commits import LockedWrite, under_lock
from graph.store.database import Database
from service.api.threads import read_in_thread
from service.features.plans import use_case
from service.reads import quotes
from service.reads.dataloaders import Dataloaders

T = TypeVar("T")

LONGEST_NAME = 80
_MOST_SECONDS = 300


class NameTakenError(BadRequestError):
    """Replacing a saved plan must be asked for."""


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not (name and name.isprintable() and len(name) <= LONGEST_NAME):
        raise BadRequestError(f"A saved plan needs a name, of at most {LONGEST_NAME} printable characters.")
    return name


async def save(database: Database, name: str, request: PlanRequest, *, replace: bool = False) -> Answer:
    """Under the writers' lock, so that no load lands between its answer and its being watched."""
    name, question = checked_name(name), questions.as_data(request)

    async def work(locked: LockedWrite) -> Answer:
        if not replace and await saved_plans.is_taken(locked.transaction, name):
            raise NameTakenError(f'A plan is already saved as "{name}".')
        found = await reading(database, lambda loaders: work_out(loaders, questions.as_request(question)))
        await saved_plans.delete(locked.transaction, name)
        await saved_plans.create(locked.transaction, name, question, found, quotes.today())
        await locked.commit()
        return found.answer

    return await under_lock(database, work)


async def work_out(loaders: Dataloaders, request: PlanRequest) -> grounds.WorkedOut:
    return grounds.of(*await use_case.with_evidence(loaders, request), _release())


async def reading(database: Database, work: Callable[[Dataloaders], Awaitable[T]]) -> T:
    """In a thread, so that a server goes on answering."""
    return await read_in_thread(lambda relay: work(Dataloaders(relay)), database, _MOST_SECONDS)


@cache
def _release() -> str:
    return version("evigraph")
