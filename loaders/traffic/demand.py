"""Fills in a demand from a log's summary. What the buyer gave comes first, except for a second peak."""

import math
from typing import Any

from msgspec.structs import replace

from graph.analysis.plans.demand_model import Demand, PlanRequest, Traffic
from graph.analysis.traffic import rates
from graph.analysis.traffic.model import LogSummary
from graph.errors import BadRequestError
from loaders.traffic.layouts import SESSIONS

_PEAKS = ("output_tokens_per_second", "requests_per_second", "concurrent_users", "concurrent_agents")
_ON_TRACES = "Agentic runs have the lengths of their traces, so the log's prompts do not size this plan."


def from_log(request: PlanRequest, log: LogSummary | None, scale: float | None) -> PlanRequest:
    """A saved request's own log gives way to another, or is scaled anew."""
    demand, saved = request.demand, request.log
    if saved:
        own = {name: None for name, value in _found(saved, demand).items() if getattr(demand, name) == value}
        demand = replace(demand, **own)
    if not (log := log or saved):
        raise BadRequestError("--scale multiplies a log's traffic, so it needs --traffic FILE.")
    if log.answers.peak_rate:
        _refuse_peaks(log, [name for name in _rates(demand) if getattr(demand, name) is not None])
        log = rates.scaled(log, scale or (saved.scale if saved else 1))
    _require_the_rest(demand, log, scale)
    found = {name: value for name, value in _found(log, demand).items() if getattr(demand, name) is None}
    log = rates.noted(log, _ON_TRACES) if demand.is_agentic else log
    return replace(request, demand=replace(demand, **found), log=log)


def restated(demand: Demand, log: LogSummary, scale: float | None) -> tuple[LogSummary, dict[str, Any]]:
    """For a form, which may hold an earlier log's figures: the scaled log, and the inputs to set or clear."""
    _check_scale(log, scale)
    cleared: dict[str, Any] = {}
    if log.answers.peak_rate:
        log = rates.scaled(log, scale or 1)
        cleared = dict.fromkeys((*_PEAKS, "input_tokens_per_second", "average_load", "hourly_load"))
    found = cleared | {name: value for name, value in _found(log, demand).items() if value is not None}
    if demand.is_agentic:
        return rates.noted(log, _ON_TRACES), found | {"traffic_kind": Traffic.AGENTIC}
    return log, found


def check(request: PlanRequest) -> None:
    """A saved log must not be shown as the source of a peak that is another's."""
    demand, log = request.demand, request.log
    if log and log.answers.peak_rate:
        found = _found(log, demand)
        _refuse_peaks(log, [name for name in _rates(demand) if getattr(demand, name) != found.get(name)])


def _rates(demand: Demand) -> tuple[str, ...]:
    # An agentic demand has no prompt rate, and its own check says so.
    return _PEAKS if demand.is_agentic else (*_PEAKS, "input_tokens_per_second")


def _found(log: LogSummary, demand: Demand) -> dict[str, Any]:
    prompts, answers = log.prompts, log.answers
    found: dict[str, Any] = {"output_tokens_per_second": answers.peak_rate, "hourly_load": log.hourly_load}
    if answers.peak_rate and answers.mean_rate:
        found["average_load"] = answers.mean_rate / answers.peak_rate
    if demand.is_agentic:
        return found
    found |= {"input_tokens_per_second": prompts.peak_rate, "cached_share": log.reusable_share}
    for name, side in (("input_length", prompts), ("output_length", answers)):
        found[f"mean_{name}"] = side.mean_length
        if side.p95_length is not None:
            # A few very long requests can lift the mean above the 95th percentile.
            found[name] = max(side.p95_length, math.ceil(side.mean_length))
    return found


def _refuse_peaks(log: LogSummary, given: list[str]) -> None:
    if given:
        raise BadRequestError(
            f"The peak comes from {log.name}, so leave out {_flags(given)}. --scale N plans for N times "
            'the log. To give a saved demand another peak, remove its "log".'
        )


def _require_the_rest(demand: Demand, log: LogSummary, scale: float | None) -> None:
    """Asks for all that the log cannot tell at once. A mean never stands in."""
    wanted = []
    if not log.answers.peak_rate and all(getattr(demand, name) is None for name in _PEAKS):
        flag = "--concurrent-agents" if log.layout == SESSIONS else "--output-tokens-per-second"
        wanted.append(f"the peak with {flag}")
    lacking = [name for name in ("input_length", "output_length") if getattr(demand, name) is None]
    if lacking and log.prompts.p95_length is None and not demand.is_agentic:
        means = f"{log.prompts.mean_length:,.0f} and {log.answers.mean_length:,.0f}"
        wanted.append(f"the lengths to cover with {_flags(lacking)} (the means are {means})")
    if wanted:
        raise BadRequestError(f"{log.name}: {' '.join(log.caveats)} Give {', and '.join(wanted)}.")
    _check_scale(log, scale)


def _check_scale(log: LogSummary, scale: float | None) -> None:
    if scale and not log.answers.peak_rate:
        raise BadRequestError(
            f"{log.name} gives no peak for --scale to multiply. Scale the one that you give."
        )


def _flags(fields: list[str]) -> str:
    return " and ".join(f"--{each.replace('_', '-')}" for each in fields)
