"""Light rows of an accelerator's results, to search through."""

from collections.abc import Sequence

import msgspec

from graph.analysis.claims.model import ClaimMeasure, Row
from graph.store.database import Database
from graph.store.reads.counting import counts

_ENERGY = "CASE WHEN b.derived_joules_per_token IS NULL THEN 'joules_per_sample' ELSE 'joules_per_token' END"
# In each measure: the key and the value of a row, and the figure that the value is.
_MEASURES = {
    ClaimMeasure.RESULT: ("b.result_key", "b.result", "'result'"),
    ClaimMeasure.RESULT_PER_DEVICE: ("b.result_key", "b.derived_result_per_device", "'result_per_device'"),
    ClaimMeasure.ENERGY: (
        _ENERGY,
        "coalesce(b.derived_joules_per_token, b.derived_joules_per_sample)",
        _ENERGY,
    ),
}


async def rows(
    database: Database, measure: ClaimMeasure, workload: str | None, accelerators: Sequence[str]
) -> list[list[Row]]:
    """Without mixed systems."""
    query = f"""
        UNWIND $ids AS id
        RETURN COLLECT {{
            MATCH (:Accelerator {{id: id}})<-[:RAN_ON]-(b:Benchmark)
            WHERE b.accelerator_ids = [id]
                AND ($workload IS NULL OR $workload IN [b.workload, b.workload + '-' + b.accuracy_target])
                AND {_as_row(measure)}
        }}
    """
    found = await database.read(query, ids=list(accelerators), workload=workload)
    return [msgspec.convert(each, list[Row]) for (each,) in found]


async def on_like_hardware(
    database: Database, workloads: Sequence[str], ids: Sequence[str]
) -> list[list[Row]]:
    """For each run: the results on its accelerators or, where it has none, on its kind of processor."""
    query = f"""
        UNWIND $ids AS id MATCH (own:Benchmark {{id: id}})
        OPTIONAL MATCH (own)-[:ON_SYSTEM]->(host:System)
        RETURN COLLECT {{
            MATCH (b:Benchmark) WHERE b.workload IN $workloads AND b.id IS NOT NULL
                AND CASE WHEN size(own.accelerator_ids) > 0 THEN b.accelerator_ids = own.accelerator_ids
                ELSE b.system_id = own.system_id OR (own.device_count = 0 AND b.device_count = 0 AND EXISTS {{
                    (b)-[:ON_SYSTEM]->(other:System) WHERE other.processor = host.processor
                }}) END
                AND {_as_row(ClaimMeasure.RESULT)}
        }}
    """
    found = await database.read(query, ids=list(ids), workloads=list(workloads))
    return [msgspec.convert(each, list[Row]) for (each,) in found]


def _as_row(measure: ClaimMeasure) -> str:
    """Ends a WHERE on `b`. It leaves out second accounts, withdrawn records, and units not understood."""
    key, value, figure = _MEASURES[measure]
    return f"""b.primary AND b.workload IS NOT NULL AND {value} > 0
                AND b.result_key <> 'result' AND coalesce(b.status, '') <> 'DEPRECATED'
            RETURN [
                b.id, b.workload, {key}, {value}, b.release, b.availability, coalesce(b.cohort_ids, []),
                {counts(figure)} AND EXISTS {{ (b)-[:IN_COHORT]->(c) WHERE c.rankable }},
                b.device_count, b.nodes, b.concurrency, coalesce(b.maxq, false), b.power_cap_w,
                {"b.power_scope" if measure is ClaimMeasure.ENERGY else "null"},
                EXISTS {{ (b)-[:REPEATS|INFERRED_FROM]->() }}, b.variant, b.scenario, b.system_id,
                b.submitter, b.accuracy_target, b.precision, b.framework, b.input_length,
                b.output_length, b.task
            ]"""
