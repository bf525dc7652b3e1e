"""What tells apart the rows of a table of runs that would else read the same."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from service.explorer.display import shortened
from service.sheets import Data, hardware

# The fields that every row shows, where it has them.
_SHOWN = """
    origin submitter framework speculativeDecoding parallelism workload accuracyTarget scenario task traffic
    inputLength outputLength concurrency batchCap offeredLoad release division
""".split()  # noqa: SIM905
_DETAILS: tuple[Callable[[Data], str | None], ...] = (
    lambda run: run["system"] and f"submitted as {run['system']['id'].rpartition('/')[2]}",
    lambda run: f"image {shortened(run['image'], 80)}" if run["image"] else "no image stated",
    lambda run: f"cache offload {run['offload'] or 'off'}",
    lambda run: f"id …{run['id'][-12:]}",
)


def told_apart(runs: Iterable[Data]) -> dict[str, str]:
    """By id, for each that has a twin: the details in which they differ."""
    twins: dict[str, list[Data]] = defaultdict(list)
    for run in runs:
        if run["origin"] != "RECORD":
            twins[_as_shown(run)].append(run)
    said: dict[str, list[str | None]] = defaultdict(list)
    for alike in twins.values():
        for detail in _DETAILS:
            if (
                len({tuple(said[run["id"]]) for run in alike}) < len(alike)
                and len(set(map(detail, alike))) > 1
            ):
                for run in alike:
                    said[run["id"]].append(detail(run))
    return {key: ", ".join(filter(None, details)) for key, details in said.items() if details}


def _as_shown(run: Data) -> str:
    system = run["system"] and shortened(run["system"]["name"], 60)
    own = (
        run["model"]
        if run["division"] == "OPEN"
        else None
        if run["scenario"]
        else (run["precision"], run["date"])
    )
    return repr((hardware(run), system, own, *map(run.get, _SHOWN)))
