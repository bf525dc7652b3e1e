"""The least energy of each accelerator, as rows."""

import asyncio
from math import inf

from graph.analysis.energy import least_energy
from graph.analysis.energy.model import EnergyFrontier, EnergyRequest
from graph.model.entities import Accelerator
from graph.model.ids import Kind
from graph.rules import agentic, derivations
from service.features.energy import use_case
from service.reads.dataloaders import Dataloaders
from service.reads.loader import awaited
from service.sheets import Data, Sheet, figure_columns

_COLUMNS = ["cohort", "scope", "accelerator", *figure_columns("joules_per_token", "interactivity")]


async def of(loaders: Dataloaders, request: EnergyRequest, max_ms: float | None, p99: bool) -> Sheet:
    """By cohort and scope, and within those the least energy first."""
    frontiers = await use_case.frontiers(loaders, request)
    rows = await asyncio.gather(*(_row(loaders, each, max_ms, p99) for each in frontiers))
    rows.sort(key=lambda row: row["joules_per_token"].value if "benchmark" in row else inf)
    rows.sort(key=lambda row: (row["cohort"], row["scope"]))
    return Sheet(rows, _COLUMNS, notes=[each for row in rows for each in row["caveats"]], answer=rows)


async def _row(loaders: Dataloaders, frontier: EnergyFrontier, max_ms: float | None, p99: bool) -> Data:
    curve, run = frontier.curve, await use_case.least(loaders, frontier, max_ms, p99)
    cohort = await loaders.cohort.load(curve.cohort_id)
    chip: Accelerator = await awaited(loaders.part(Kind.ACCELERATOR, curve.accelerator_id))
    row = {"cohort": cohort and cohort.name, "scope": curve.scope, "accelerator": chip.name}
    if run is None:
        why = least_energy.why_none(frontier, max_ms, p99=p99)
        return row | {"unavailable": why, "caveats": frontier.caveats}
    speed = least_energy.speed(run)
    return row | {
        "joules_per_token": derivations.joules_per_token(run),
        "interactivity": speed,
        "devices": run.benchmark.device_count,
        "benchmark": run.benchmark.id,
        "caveats": (*frontier.caveats, *{agentic.FORCED_ACCEPTANCE}.intersection(speed.caveats)),
        "date": run.benchmark.date,
    }
