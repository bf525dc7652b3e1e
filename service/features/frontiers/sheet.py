"""Frontiers as rows: their points or, with limits, each one's best run and its value at the target."""

import asyncio
import datetime
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from graph.analysis.estimates import estimates
from graph.analysis.estimates.model import RateTier
from graph.analysis.frontiers import limits, pareto
from graph.analysis.frontiers.model import Frontier, FrontierRequest, Limits
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.rules import agentic, derivations
from service.features.estimates.use_case import assumptions
from service.features.frontiers import use_case
from service.reads.dataloaders import Dataloaders
from service.reads.loader import awaited
from service.sheets import Data, Sheet, as_data, frontier_name, reason

_CURVE = ("cohort", "origin", "accelerator", "framework", "speculative")
_RATES = ("tokens/s/user", "total tokens/s/device", "output tokens/s/device")
_FIGURES = ("interactivity", "total_tokens_per_second_per_device", "output_tokens_per_second_per_device")
_COST = "estimated USD/Mtok output"
BEST_RATE = "best output tokens/s/device"
BEST_DATE = "best date"
_BEST = (BEST_RATE, "best tokens/s/user", "best TTFT ms", "best estimated J/token", f"best {_COST}")
_LIMITS = ("statistic", "least tokens/s/user", "most TTFT ms", "most TPOT ms")
_OFF_THE_AXIS = "A frontier is drawn on {axis}, so it has no value at a {asked}. See the best run."
_TOTALS = "Total tokens count the prompt. A rate per device is a division, not a measurement."

# Rows, and the notes on them.
Part = tuple[list[Data], list[str]]
# Whose modelled hourly rate, or else one's own.
Price = tuple[RateTier | None, float | None]


async def of_points(loaders: Dataloaders, request: FrontierRequest) -> Sheet:
    rows, notes = await _of_each(loaders, request, partial(_points, loaders))
    return Sheet(rows, [*_CURVE, *_RATES, "devices", "concurrency", "date", "benchmark"], notes=notes)


async def of_best(
    loaders: Dataloaders, request: FrontierRequest, wanted: Limits, price: Price | None
) -> Sheet:
    """Best first within each cohort."""
    at_target = [*_RATES, "basis", "interpolated", *([_COST] if price else []), "unavailable"]
    best = [*(_BEST if price else _BEST[:-1]), "best benchmark"]
    columns = [*([] if wanted.min_interactivity is None else at_target), *best]

    async def part(found: Frontier) -> Part:
        row, notes = await _at_target(loaders, found, wanted, price, request.as_of)
        row |= await _best(loaders, found, wanted, price, request.as_of)
        statistic = limits.statistic(wanted, found.curve.traffic)
        asked = (statistic, wanted.min_interactivity, wanted.max_ttft_ms, wanted.max_tpot_ms)
        return [dict.fromkeys(columns) | row | dict(zip(_LIMITS, asked, strict=True))], notes

    rows, notes = await _of_each(loaders, request, part)
    rows.sort(key=lambda row: (row["cohort"], -(row[BEST_RATE] or 0)))
    answer = [{name: row[name] for name in (*_CURVE, *columns, *_LIMITS, BEST_DATE)} for row in rows]
    return Sheet(rows, [*_CURVE, *columns], notes=notes, answer=answer)


def first_of_each(ranked: Iterable[Data], parts: str) -> list[Data]:
    """The best stack of each accelerator. A buyer's pilot stands beside the public one."""
    leaders: dict[tuple[str, str], Data] = {}
    for each in ranked:
        leaders.setdefault((str(each[parts]), each["origin"]), each)
    return list(leaders.values())


async def _of_each(
    loaders: Dataloaders, request: FrontierRequest, part: Callable[[Frontier], Awaitable[Part]]
) -> Part:
    async def labelled(found: Frontier) -> Part:
        label, (rows, notes) = await _label(loaders, found), await part(found)
        notes = [each for each in notes if each not in found.caveats]
        # Said once for all frontiers, since it holds of every one of their kind.
        common = (*pareto.traffic_caveats(found.curve), agentic.CACHED_INPUT)
        name = ", ".join(filter(None, map(label.get, _CURVE)))
        notes += [each if each in common else f"{name}: {each}" for each in found.caveats]
        return [label | row | {"traffic": found.curve.traffic} for row in rows], notes

    parts = await asyncio.gather(*map(labelled, await use_case.frontiers(loaders, request)))
    notes = [note for _, notes in parts for note in notes]
    return [row for rows, _ in parts for row in rows], [_TOTALS, *notes] if parts else []


async def _points(loaders: Dataloaders, found: Frontier) -> Part:
    runs = await use_case.runs_of(loaders, [point.id for point in found.points])
    rows = [
        _rates(pareto.interactivity(run), pareto.total_per_device(run), pareto.output_per_device(run))
        | {"devices": run.benchmark.device_count, "concurrency": run.benchmark.concurrency}
        | {"date": run.benchmark.date, "benchmark": run.benchmark.id, "point": run.benchmark.id}
        for run in runs
    ]
    caveats = [(run, text) for run in runs for text in derivations.output_tokens_per_second(run).caveats]
    return rows, [f"{run.benchmark.id}: {text}" for run, text in caveats if text not in found.caveats]


async def _at_target(
    loaders: Dataloaders, found: Frontier, wanted: Limits, price: Price | None, day: datetime.date | None
) -> tuple[Data, list[str]]:
    target, traffic = wanted.min_interactivity, found.curve.traffic
    if target is None or not limits.are_on_the_axis(wanted, traffic):
        why = _OFF_THE_AXIS.format(
            axis="p90" if traffic else "medians", asked=limits.statistic(wanted, traffic)
        )
        return {"point": "within the limits"} | ({"unavailable": why} if target else {}), []
    point = await use_case.at(loaders, found, target)
    figures = [point.total_per_device, point.output_per_device]
    row = _rates(point.interactivity, *figures) | {"point": "at the target"}
    if price:
        dated = (await assumptions(loaders), day)
        figures.append(estimates.cost_per_million_tokens(pareto.one_device(point), *price, *dated))
        row[_COST] = figures[-1].value
    row |= {"basis": figures[0].basis, "interpolated": point.interpolated, "unavailable": reason(*figures)}
    return row, [text for each in figures for text in each.caveats]


async def _best(
    loaders: Dataloaders, found: Frontier, wanted: Limits, price: Price | None, day: datetime.date | None
) -> Data:
    point = await use_case.best(loaders, found, wanted)
    if point is None or point.run is None:
        return {"best caveats": (), BEST_DATE: None}
    device, dated = pareto.one_device(point), (await assumptions(loaders), day)
    figures = [point.output_per_device, point.interactivity, point.ttft]
    figures.append(estimates.all_in_joules_per_token(device, *dated))
    if price:
        figures.append(estimates.cost_per_million_tokens(device, *price, *dated))
    values = {name: each.value for name, each in zip(_BEST, figures, strict=False)}
    return values | {
        "best benchmark": point.run.benchmark.id,
        "best caveats": point.output_per_device.caveats,
        BEST_DATE: point.run.benchmark.date,
    }


def _rates(*figures: Figure) -> Data:
    values = [each.value for each in figures]
    doubts = list(dict.fromkeys(text for each in figures for text in each.doubts))
    return dict(zip((*_RATES, *_FIGURES), (*values, *figures), strict=True)) | {"doubts": doubts}


async def _label(loaders: Dataloaders, found: Frontier) -> Data:
    curve = found.curve
    cohort = await loaders.cohort.load(curve.cohort_id)
    chips = await awaited(loaders.parts(Kind.ACCELERATOR, curve.accelerator_ids))
    assert cohort is not None
    load = (cohort.traffic or f"{cohort.input_length}/{cohort.output_length}", cohort.traces)
    return {
        "cohort": " ".join(filter(None, (cohort.workload, *load, cohort.precision))),
        "origin": curve.origin.value,
        "accelerator": _slugs(curve.accelerator_ids),
        "framework": curve.framework or _slugs(curve.engine_ids),
        "speculative": curve.speculative_decoding,
        "cohort_id": cohort.id,
        "frontier": frontier_name(as_data(curve) | {"accelerators": [as_data(each) for each in chips]}),
    }


def _slugs(ids: tuple[str, ...]) -> str:
    return " + ".join(each.partition("/")[2] for each in ids)
