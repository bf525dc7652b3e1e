"""Families of systems, with a row for each size."""

from service.features.scaling import use_case
from service.reads.dataloaders import Dataloaders
from service.sheets import Sheet, figure_columns

_FIGURES = [*figure_columns("result"), "efficiency", "efficiency_basis"]
_COLUMNS = ["family", "devices", "nodes", *_FIGURES, "benchmark"]


async def of(loaders: Dataloaders, benchmark_id: str | None = None, cohort_id: str | None = None) -> Sheet:
    """The family of one result, or every family of a cohort."""
    if benchmark_id:
        families = [await use_case.of_family(loaders, benchmark_id)]
    else:
        families = await use_case.of_cohort(loaders, cohort_id or "")
    rows = [
        {"family": each.family, "nodes": step.benchmark.nodes, "benchmark": step.benchmark.id}
        | dict.fromkeys(("devices", "deviceCount"), step.device_count)
        | {"result": step.result, "efficiency": step.efficiency, "note": step.note}
        for each in families
        for step in each.steps
    ]
    notes = [each.caveat for each in families] or ["No family has ranked rates here at more than one size."]
    notes += [f"{row['benchmark']}: {row['note']}" for row in rows if row["note"]]
    return Sheet(rows, _COLUMNS, ["deviceCount"], notes)
