"""The runs of sweeps: enough of each to place it on a frontier, and those of one configuration."""

from collections.abc import Sequence
from typing import get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from graph.analysis.energy.least_energy import SPEEDS
from graph.analysis.energy.model import EnergySample
from graph.analysis.frontiers import speeds
from graph.analysis.frontiers.model import Sample, SampleFigure
from graph.analysis.plans.model import OtherRun, PublishedRun
from graph.model.quantities import DEVICE_COUNT, OUTPUT_TOKEN_RATE, RESULT, TOTAL_TOKEN_RATE
from graph.model.selection import BenchmarkFilter
from graph.model.vocabulary import SWEEPING, SWEPT_BY_LENGTH
from graph.rules import derivations
from graph.rules.agentic import AGENTIC, usual_percentile
from graph.rules.counting import current
from graph.store.database import Database
from graph.store.reads import filters
from graph.store.reads.counting import VALID, counts, doubted, outdated

# Each doubt's message, and those of a sample's `$figures` that it touches.
_DOUBTS = """[place IN range(0, size(b.doubt_messages) - 1) | [
    b.doubt_messages[place], [name IN $figures WHERE
        CASE name WHEN 'interactivity' THEN speed.key ELSE keys[name] END
        IN split(b.doubt_figures[place], ' ')]
]]"""


class SweepSelection(Struct, frozen=True):
    filter: BenchmarkFilter
    cohorts: tuple[str, ...] | None = None
    frameworks: tuple[str, ...] | None = None
    # Of speeds and waits; else the usual one of each cohort.
    percentile: int | None = None
    # Speeds include the wait for the first token.
    end_to_end: bool = False
    with_history: bool = False
    # The key of a score to read.
    accuracy: str | None = None


async def samples(database: Database, selections: Sequence[SweepSelection]) -> list[list[Sample]]:
    """The valid runs: without history, those that are current, or were on the filter's last day."""
    return [await _samples(database, selection) for selection in selections]


async def cohort_ids(database: Database, wanted: BenchmarkFilter) -> list[str]:
    """Of the sweeps that hold a run which passes the filter."""
    condition, parameters = filters.benchmarks(wanted)
    query = f"""
        MATCH (c:Cohort) WHERE c.origin IN $swept
            AND EXISTS {{ MATCH (c)<-[:IN_COHORT]-(b:Benchmark) WHERE {condition} }}
        RETURN collect(c.id)
    """
    return list((await database.read(query, swept=list(map(str, SWEPT_BY_LENGTH)), **parameters))[0][0])


async def _samples(database: Database, selection: SweepSelection) -> list[Sample]:
    # Whether a run was current on a day can depend on a later one.
    day = None if selection.with_history else selection.filter.until
    condition, parameters = filters.benchmarks(
        replace(selection.filter, until=None) if day else selection.filter
    )
    query = f"""
        MATCH (c:Cohort) WHERE c.origin IN $swept AND ($cohorts IS NULL OR c.id IN $cohorts)
        WITH c, CASE WHEN c.traffic IS NULL THEN $fixed ELSE $replayed END AS keys
        MATCH (c)<-[:IN_COHORT]-(b:Benchmark)
        WHERE {VALID} AND ($frameworks IS NULL OR b.framework IN $frameworks) AND {condition}
        OPTIONAL MATCH (stated:Measurement {{id: b.id + '#' + keys.interactivity}})
        OPTIONAL MATCH (gap:Measurement {{id: b.id + '#' + keys.gap}})
        OPTIONAL MATCH (rate:Measurement {{id: b.id + '#' + keys.total_rate}})
        OPTIONAL MATCH (wait:Measurement {{id: b.id + '#' + keys.ttft_ms}})
        OPTIONAL MATCH (score:Measurement {{id: b.id + '#' + keys.accuracy}})
        WITH *, coalesce(stated, gap) AS speed
        WITH *, CASE WHEN b.doubted THEN [each IN {_DOUBTS} WHERE size(each[1]) > 0] ELSE [] END AS doubts
        RETURN c.id, collect([
            b.id,
            [c.id, b.origin, coalesce(b.accelerator_ids, []), coalesce(b.engine_ids, []), b.framework,
                b.speculative_decoding, c.traffic, c.traces],
            b.configuration, toString(b.date), b.overloaded, b.device_count,
            CASE WHEN stated IS NULL THEN 1000.0 / nullIf(gap.value, 0.0) ELSE stated.value END, rate.value,
            [each IN doubts | each[0]], b.result, wait.value, b.concurrency, b.historic, score.value,
            [each IN doubts | each[1]], b.sweep, b.random_arrivals, b.median_lengths, b.p95_lengths,
            CASE WHEN b.origin IN $swept THEN b.image END
        ])
    """
    rows = await database.read(
        query,
        swept=list(map(str, SWEPT_BY_LENGTH)),
        cohorts=None if selection.cohorts is None else list(selection.cohorts),
        frameworks=None if selection.frameworks is None else list(selection.frameworks),
        fixed=_keys(selection, None),
        replayed=_keys(selection, AGENTIC),
        figures=list(get_args(SampleFigure)),
        **parameters,
    )
    by_cohort = [msgspec.convert(members, list[Sample]) for _, members in rows]
    if selection.with_history:
        return [each for found in by_cohort for each in found]
    return [each for found in by_cohort for each in current(found, day) if each.date or not day]


def _keys(selection: SweepSelection, traffic: str | None) -> dict[str, str | None]:
    percentile = selection.percentile or usual_percentile(traffic)
    speed, gap, wait = speeds.keys(percentile, end_to_end=selection.end_to_end)
    return {
        "interactivity": speed,
        "gap": gap,
        "ttft_ms": wait,
        "total_rate": TOTAL_TOKEN_RATE,
        "output_rate": RESULT,
        "device_count": DEVICE_COUNT,
        "accuracy": selection.accuracy,
    }


async def energy_samples(database: Database, selection: SweepSelection) -> list[EnergySample]:
    """The valid and current runs whose energy was measured."""
    condition, parameters = filters.benchmarks(selection.filter)
    query = f"""
        MATCH (c:Cohort) WHERE c.origin IN $swept AND ($cohorts IS NULL OR c.id IN $cohorts)
        MATCH (c)<-[:IN_COHORT]-(b:Benchmark)
        WHERE b.has_power AND {VALID} AND size(b.accelerator_ids) = 1
            AND b.derived_joules_per_token IS NOT NULL AND {condition}
        WITH c, b, CASE WHEN c.traffic IS NULL THEN $speeds ELSE $replayed END AS speeds
        WITH c, b, {_first_of("speeds")} AS speed, {_first_of("$tails")} AS tail WHERE speed.value > 0
        RETURN collect([
            b.id, [c.id, b.power_scope, b.origin, b.accelerator_ids[0], c.traffic, c.traces],
            b.derived_joules_per_token,
            CASE WHEN speed.key STARTS WITH 'tpot' THEN 1000.0 / speed.value ELSE speed.value END,
            tail.value, {doubted("$energy")}, {doubted("speed.key")}, {doubted("tail.key")}
        ])
    """
    rows = await database.read(
        query,
        swept=list(map(str, SWEEPING)),
        cohorts=None if selection.cohorts is None else list(selection.cohorts),
        speeds=list(SPEEDS),
        replayed=list(speeds.keys(usual_percentile(AGENTIC))[:2]),
        tails=["tpot_p99", "itl_p99"],
        energy=derivations.joules_per_token.key,
        **parameters,
    )
    found = msgspec.convert(rows[0][0], list[EnergySample])
    # The run that replaces one may have measured no power.
    replaced = await outdated(database, [each.id for each in found])
    return [each for each in found if each.id not in replaced]


def _first_of(keys: str) -> str:
    """The first figure of `b` among those that this list names."""
    lookup = "MATCH (m:Measurement {id: b.id + '#' + key}) WHERE m.value IS NOT NULL"
    return f"head(COLLECT {{ UNWIND {keys} AS key {lookup} RETURN m }})"


async def run_ids(database: Database, configurations: Sequence[str]) -> list[list[str]]:
    """Without second accounts."""
    query = """
        MATCH (b:Benchmark) WHERE b.configuration IN $configurations AND b.primary
        WITH b.configuration AS configuration, collect(b.id) AS ids
        RETURN collect([configuration, ids])
    """
    found = dict((await database.read(query, configurations=list(configurations)))[0][0])
    return [found.get(each, []) for each in configurations]


async def published_runs(database: Database, accelerator_ids: Sequence[str]) -> list[PublishedRun]:
    """MLPerf's best for a device under a latency limit, for each part, model, release and scenario."""
    query = f"""
        MATCH (c:Cohort {{origin: 'MLPERF', division: 'CLOSED', result_key: $rate}})
        WHERE c.scenario IN ['SERVER', 'INTERACTIVE']
        MATCH (c)<-[:IN_COHORT]-(b:Benchmark)
        WHERE b.accelerator_ids IN $parts AND {counts("$per_device")}
            AND b.derived_result_per_device IS NOT NULL
        WITH c, b ORDER BY b.derived_result_per_device DESC, b.id
        WITH b.accelerator_ids[0] AS part, c, head(collect(b)) AS b
        OPTIONAL MATCH (b)-[:RAN_MODEL]->(model)
        RETURN collect([
            b.id, part, c.workload, coalesce(c.release, ''), c.scenario, b.derived_result_per_device,
            model.params_b
        ])
    """
    rows = await database.read(
        query,
        parts=[[each] for each in accelerator_ids],
        rate=OUTPUT_TOKEN_RATE,
        per_device=derivations.result_per_device.key,
    )
    return msgspec.convert(rows[0][0], list[PublishedRun])


async def other_runs(database: Database, workloads: Sequence[str], model_id: str) -> list[OtherRun]:
    """A model's sound runs on one kind of accelerator, apart from those that a plan can copy."""
    query = f"""
        CALL () {{
            MATCH (b:Benchmark) WHERE b.workload IN $workloads AND NOT EXISTS {{ (b)-[:RAN_MODEL]->() }}
            RETURN b UNION MATCH (:Model {{id: $model}})<-[:RAN_MODEL]-(b:Benchmark) RETURN b
        }}
        WITH b WHERE {counts("$rate", "$per_device")} AND b.result_key = $rate AND size(b.accelerator_ids) = 1
            AND b.derived_result_per_device IS NOT NULL AND b.historic IS NULL
            AND NOT coalesce(b.overloaded, false)
            AND NOT EXISTS {{ (b)-[:IN_COHORT]->(c:Cohort) WHERE c.origin IN $swept }}
        WITH b, {_first_of("$speeds")} AS speed
        RETURN collect([
            b.id, b.accelerator_ids[0], b.origin, b.scenario, coalesce(b.division = 'CLOSED', false),
            b.derived_result_per_device, speed.value
        ])
    """
    rows = await database.read(
        query,
        workloads=list(workloads),
        model=model_id,
        rate=OUTPUT_TOKEN_RATE,
        per_device=derivations.result_per_device.key,
        swept=list(map(str, SWEPT_BY_LENGTH)),
        speeds=list(SPEEDS),
    )
    return msgspec.convert(rows[0][0], list[OtherRun])
