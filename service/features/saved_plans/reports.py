"""What a person reads of saved plans."""

from graph.analysis.saved_plans import questions
from graph.analysis.saved_plans.model import Failure, Move, Recheck, SavedPlan
from service.cli.terminal import counted
from service.cli.text_output import Outline, section
from service.sheets import Data


def of_recheck(found: Recheck | None) -> Outline:
    """Nothing, if no plan is saved."""
    if found is None:
        return
    if found.worked_out:
        plans = counted(found.worked_out, "saved plan")
        yield f"Worked out {plans} again: {len(found.moves) or 'none'} moved."
    yield [line for each in found.moves for line in of_move(each, f"{each.plan}:")]
    yield from (f"Warning: {of_failure(each)}" for each in found.failures)


def of_move(move: Move, title: str) -> Outline:
    yield title
    yield [f"From {move.before}", f"To {move.after}", *(f"Why: {each.message}" for each in move.reasons)]


def of_failure(failure: Failure) -> str:
    what = "The saved plans" if failure.plan is None else f'The saved plan "{failure.plan}"'
    return f"{what} could not be worked out again. {failure.message}"


def of_all(listed: list[Data]) -> Outline:
    for each in listed:
        count = each["open_moves"]
        yield f"{each['name']}: {each['answer'] or 'unavailable'}"
        yield [f"{counted(count, 'move')} to acknowledge." if count else None, _failed(each["failure"])]
    if not listed:
        yield "No plan is saved. `evigraph plan ... --watch NAME` saves one."


def of_one(plan: SavedPlan, moves: list[Move]) -> Outline:
    yield _failed(plan.failure)
    yield f"{plan.name}, as of {plan.worked_out_on}: {plan.answer or 'unavailable'}"
    yield f"When it was saved, on {plan.saved_at:%Y-%m-%d}: {plan.saved_answer or 'unavailable'}"
    given = [f"{name}: {value}" for name, value in questions.in_words(plan.question or {})]
    yield from section("The question:", plan.asked, *given)
    yield from section("Moves, the latest first:", *(line for each in moves for line in _dated(each, "")))


def of_open(open_moves: list[Move]) -> Outline:
    """Nothing, if there is nothing to see: cron mails whatever is printed."""
    for each in reversed(open_moves):
        yield from _dated(each, f"{each.plan}, ")


def _dated(move: Move, start: str) -> Outline:
    return of_move(
        move, f"{start}{move.at:%Y-%m-%d %H:%M} UTC{', acknowledged' if move.acknowledged else ''}:"
    )


def _failed(failure: str | None) -> str | None:
    return failure and f"Warning: it could not be worked out again. {failure}"
