import json

import pytest

from graph.model.ids import Kind, candidates, kind_of
from graph.model.statements import Relation
from tests.support.data import DATA, H200_RECORD, H200_RUN, SUMMARIES, needs_real_data
from tests.support.records import Projected

H200 = "accelerators/nvidia-h200-sxm"
COMPONENTS = (Kind.ACCELERATOR, Kind.ENGINE, Kind.INTERCONNECT)


@pytest.fixture(scope="module")
def starter():
    return Projected("starter")


def ids(graph, *kinds):
    return [each for each in graph.accounts if kind_of(each) in kinds]


def test_it_loads_cleanly_and_every_reference_resolves(starter):
    assert (starter.reading.warnings, starter.reading.unresolved) == ([], {})
    found = [starter.of(each) for each in list(starter.accounts)]
    nodes = {node.id for each in found for node in (each.node, *each.parts, *each.cohorts)}
    assert [edge for each in found for edge in each.edges if nodes.isdisjoint(candidates(edge.end))] == []


def test_everything_cites_a_source_with_an_address(starter):
    for node_id in ids(starter, Kind.BENCHMARK, Kind.GOTCHA, *COMPONENTS):
        assert any("url" in starter.properties(each) for each in starter.targets(Relation.CITES, node_id)), (
            node_id
        )


def test_the_gotchas_that_a_reader_needs_are_there(starter):
    topics = "boundary per-device tdp maxq idle offline open-is preview speculative unit-labels v6 gptj"
    gotchas = ids(starter, Kind.GOTCHA)
    assert [topic for topic in topics.split() if not any(topic in each for each in gotchas)] == []


def test_every_gotcha_reaches_a_benchmark(starter):
    met = {name for each in ids(starter, Kind.BENCHMARK) for name in starter.properties(each)["conditions"]}
    for gotcha in ids(starter, Kind.GOTCHA):
        named = {kind_of(each) for each in starter.targets(Relation.AFFECTS, gotcha)}
        assert Kind.BENCHMARK in named or met & set(starter.properties(gotcha)["applies_when"]), gotcha


def test_the_benchmarks(starter):
    runs = {each: starter.properties(each) for each in ids(starter, Kind.BENCHMARK)}
    assert 24 <= len(runs) <= 45
    assert runs[H200_RUN.replace("_MaxQ", "")]["result"] == 31302.7
    lenovo = [run for run in runs.values() if run.get("submitter") == "Lenovo"]
    assert {(run["accelerator_ids"], run["has_power"]) for run in lenovo} == {
        (("accelerators/nvidia-b200",), True)
    }
    qwen = [
        run
        for run in runs.values()
        if (run["workload"], run.get("scenario")) == ("qwen3-vl-235b-a22b", "OFFLINE")
    ]
    assert sorted((run["release"], run["device_count"]) for run in qwen) == [("v6.1", 4), ("v6.1", 16)]


def test_the_record_of_the_h200_run(starter):
    expected = {
        "measured_by": "VENDOR",
        "reproducible": False,
        "thermal_state": "steady",
        "engine_ids": ("engines/tensorrt-llm",),
        "interconnect_ids": ("interconnect/nvlink-4",),
        "first_account": H200_RUN,
    }
    assert expected.items() <= starter.properties(H200_RECORD).items()
    [disputed] = [each for each in starter.discrepancies(H200_RECORD) if each["kind"] == "CONFIGURATION"]
    assert disputed["values"][0] == "1,000 MHz"


def test_a_disputed_list_of_peaks_reads_as_figures(starter):
    [disputed] = starter.discrepancies("accelerators/amd-instinct-mi355x")
    assert disputed["values"][0].startswith("10,066 TFLOP/s of dense FP4; 5,033 TFLOP/s of dense FP8; ")


def test_the_h200(starter):
    node = starter.properties(H200)
    expected = {
        "architecture": "Hopper",
        "memory_gb": 141,
        "memory_type": "HBM3e",
        "memory_bandwidth_gb_per_s": 4800,
        "unsupported_precisions": ["fp4"],
        "scale_up_bandwidth_gb_per_s": 450,
        "scale_up_topology": "switched",
        "scale_up_domain": 8,
        "scale_out_nic": "ConnectX-7 400G",
        "tdp_w": 700,
    }
    assert {key: node[key] for key in expected} == expected
    peaks = {each["precision"]: each["tflops"] for each in json.loads(node["flops_json"]) if each["dense"]}
    assert peaks == {"fp8": 1979, "bf16": 989}
    assert starter.targets(Relation.EXPOSES, H200) == ["interconnect/nvlink-4", "interconnect/infiniband-ndr"]


@needs_real_data
def test_it_agrees_with_the_published_tables_and_describes_their_parts(starter):
    published = Projected(*SUMMARIES.values(), DATA / "inferencex", DATA / "inferencex-agentic")
    assert set(ids(published, *COMPONENTS)) <= set(ids(starter, *COMPONENTS))
    fields = ("result", "result_key", "result_basis", "device_count", "cohort_ids", "accelerator_ids")
    fields += ("configuration",)
    for run in set(ids(starter, Kind.BENCHMARK)) - {H200_RECORD}:
        ours, theirs = starter.properties(run), published.properties(run)
        assert [ours.get(each) for each in fields] == [theirs.get(each) for each in fields], run
        assert ours.get("power_w") == pytest.approx(theirs.get("power_w")), run
