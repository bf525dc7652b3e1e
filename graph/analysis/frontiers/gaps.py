"""Why an accelerator that was asked for has no line."""

from collections.abc import Sequence

from graph.analysis.frontiers import speeds
from graph.analysis.frontiers.model import Frontier, FrontierRequest
from graph.rules.agentic import usual_percentile


def reason(
    name: str | None,
    request: FrontierRequest,
    matching: Sequence[Frontier],
    of_the_work: Sequence[Frontier],
    frameworks: Sequence[str] | None,
) -> str:
    """Of one accelerator, or of all where there is no name.

    `matching` are its frontiers that the request finds, and `of_the_work` those of any stack, origin or day.
    `frameworks` are the keys that the request's stacks stand for.
    """
    run = f"{name} run" if name else "run"
    if matching:
        statistic = speeds.statistic(usual_percentile(matching[0].curve.traffic))
        return f"No {run} here has a {statistic} speed for one user, a throughput and a count of devices."
    if not of_the_work:
        return f"No current {run} of this model, traffic and precision is loaded."
    stacks = sorted({each.curve.framework for each in of_the_work if each.curve.framework})
    if request.framework and not set(frameworks or ()) & set(stacks):
        others = f" {'Its' if name else 'The'} runs used {', '.join(stacks)}." if stacks else ""
        return f"No {run} here used the serving stack {' or '.join(request.framework)}.{others}"
    if request.as_of:
        return f"No {run} that matches is dated {request.as_of} or earlier. Undated runs do not count then."
    return f"No {run} here is of the engine, serving stack and origin that were asked for."
