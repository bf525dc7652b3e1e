import json

import pytest
import yaml

from graph.model.ids import RECORD_FOLDERS, Kind
from graph.model.statements import Relation
from loaders.faults import InputError
from loaders.records.schema import TYPES
from tests.support.data import DATA, H200_RECORD, H200_RUN, ROOT, needs_real_data
from tests.support.records import PATH, RUN_URL, Projected, benchmark, projected, read, record, written


def faults_of(*locations):
    with pytest.raises(InputError) as refusal:
        read(*locations)
    return [str(fault) for fault in refusal.value.faults]


def test_all_fifteen_types_load(tmp_path):
    graph = projected(tmp_path, [record(name, "thing") for name in TYPES])
    labels = {graph.of(f"{RECORD_FOLDERS[kind]}/thing").node.label for kind, _ in TYPES.values()}
    assert len(labels) == 15
    assert Kind.OTHER_RECORD not in labels
    assert not graph.reading.warnings


@pytest.mark.parametrize(
    ("name", "dump"),
    [
        ("a.json", json.dumps),
        ("a.jsonl", lambda records: "\n".join(map(json.dumps, records))),
        ("a.yaml", yaml.safe_dump),
        ("a.yaml", yaml.safe_dump_all),
        ("no-suffix", json.dumps),
    ],
)
def test_each_syntax_gives_the_same_records(tmp_path, name, dump):
    run = benchmark(power_w=5000, power_scope="node", updated="2026-01-31")
    (tmp_path / name).write_text(dump([run, record("engine", "fast")]))
    graph = Projected(tmp_path / name)
    assert graph.properties()["derived_joules_per_token"] == 0.25
    assert graph.properties()["updated"].isoformat() == "2026-01-31"
    assert graph.properties("engines/fast")["name"] == "fast"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"value": "fast"}, "value: must be a valid number, not 'fast'"),
        ({"value": True}, "value: must be a valid number"),
        ({"value": 10**400}, "a number is too large"),
        ({"value": float("nan")}, "value: must be a finite number, not NaN"),
        ({"mine": {"deep": [float("inf")]}}, "mine.deep[0]: must be a finite number, not infinity"),
        ({"value": -1}, "value: tps_aggregate cannot be negative"),
        ({"power_w": -5}, "power_w: must be greater than or equal to 0, not -5"),
        ({"power_scope": "wall"}, 'power_scope: "wall" is none of package, device, node, rack, facility'),
        ({"device_count": 2.5}, "device_count: must be a valid integer"),
        ({"accelerator_ids": "h200"}, "accelerator_ids: must be a valid list"),
        ({"engine_id": "sources/x"}, 'engine_id: "sources/x" is not the id of a record of type engine'),
        ({"id": "Not A Slug"}, 'id: "Not A Slug" is not a slug'),
        ({"id": "engines/run"}, "id: a record of type benchmark cannot have the id"),
        ({"updated": "2026-13-45"}, "updated: "),
        ({"power_w": 5, "power_covers": "one_device"}, "power_covers: one_device needs"),
        ({"result_path": "somewhere"}, 'result_path: "somewhere" is not a path like'),
        ({"result_path": PATH}, "result_path: needs `release` too"),
        ({"result_path": RUN_URL, "release": "v4.1"}, "result_path: lies in v5.1, and `release` says v4.1"),
        ({"result_path": RUN_URL, "scenario": "server"}, "scenario: is SERVER, and result_path says OFFLINE"),
        ({"result_path": RUN_URL, "independent": True}, "independent: cannot be true"),
    ],
)
def test_a_fault_names_file_place_and_cause(tmp_path, fields, message):
    file = written(tmp_path / "bad.json", benchmark("good"), benchmark() | fields)
    [fault] = faults_of(file)
    assert fault.startswith(f"{file}: ")
    assert "2" in fault.removeprefix(f"{file}: ").partition(message)[0]
    assert message in fault


def test_a_duplicate_id_names_both_files(tmp_path):
    written(tmp_path / "a.json", benchmark())
    written(tmp_path / "b.json", benchmark("benchmarks/run"))
    [fault] = faults_of(tmp_path)
    assert all(part in fault for part in ("a.json", "b.json", 'duplicate id "benchmarks/run"'))


def test_skipping_keeps_the_valid_records_and_lists_the_others(tmp_path):
    file = written(tmp_path / "a.json", benchmark("good"), benchmark("bad", power_w=-1), 7)
    reading = read(file, skip_invalid=True)
    assert [said.id for said in reading.datasets[0].statements if said.result] == ["benchmarks/good"]
    assert len(reading.skipped) == 2


def test_skipping_never_leaves_an_empty_data_set(tmp_path):
    with pytest.raises(InputError):
        read(written(tmp_path / "a.json", benchmark(power_w=-1)), skip_invalid=True)


def test_null_blank_and_missing_are_one(tmp_path):
    graph = projected(tmp_path, record("gotcha", "g", severity=None, symptom="", affects=None))
    assert graph.properties("gotchas/g").keys() == {"name", "datasets"}


def test_gbps_is_gigabytes_and_a_zero_rating_is_unknown(tmp_path):
    graph = projected(tmp_path, record("accelerator", "x", memory_bandwidth_gbps=4800, tdp_w=0))
    assert [str(each) for each in graph.figures("accelerators/x").values()] == ["4,800 GB/s"]


def test_a_field_cites_its_own_source_and_its_place(tmp_path):
    graph = projected(tmp_path, record("accelerator", "x", tdp_w=700, field_sources={"tdp_w": "sheet"}))
    credited, file = graph.figures("accelerators/x")["tdp"].evidence
    assert credited.source_id == "sources/sheet"
    assert file.locator.endswith("tdp_w")


def test_two_disputes_of_one_field_are_both_kept(tmp_path):
    disputes = [
        {"field": "power_cap", "message": "Disputed.", "counterclaim": each} for each in ("5 W", "6 W")
    ]
    found = projected(tmp_path, benchmark(disputes=disputes)).discrepancies()
    assert [each["values"] for each in found] == [["power_cap: not stated", each] for each in ("5 W", "6 W")]


def test_a_model_cites_only_what_can_be_a_source(tmp_path):
    scores = [{"source": each} for each in ("card", "sources/paper", "https://lab.example/x", None)]
    cited = projected(tmp_path, record("model", "m", benchmarks=scores)).targets(Relation.CITES, "models/m")
    assert cited[1:] == ["sources/card", "sources/paper"]


def test_a_condition_is_spelt_as_benchmarks_meet_it(tmp_path):
    gotcha = record("gotcha", "g", applies_when=["Scenario: SingleStream"])
    graph = projected(tmp_path, [gotcha, benchmark(scenario="single stream")])
    assert set(graph.properties("gotchas/g")["applies_when"]) < set(graph.properties()["conditions"])


@pytest.mark.parametrize("condition", ["is_fast", "scenario:batch", "release:"])
def test_a_condition_that_could_never_match_is_refused(tmp_path, condition):
    [fault] = faults_of(written(tmp_path / "a.json", record("gotcha", "g", applies_when=[condition])))
    assert "applies_when[0]" in fault


def test_speculative_decoding_that_is_off_meets_no_condition(tmp_path):
    node = projected(tmp_path, benchmark(speculative_decoding="Off")).properties()
    assert "speculative_decoding" not in node["conditions"]


def test_typed_cohort_fields_make_a_cohort_of_records(tmp_path):
    fields = {"release": "5.1", "suite": "Datacenter", "division": "closed", "availability": "available"}
    given = benchmark(**fields, workload="Llama 2 70B", accuracy_target="99.9%", scenario="Offline")
    [cohort] = projected(tmp_path, given).of("benchmarks/run").cohorts
    assert (
        cohort.properties["name"] == "llama2-70b-99.9 Offline (record, v5.1, datacenter, closed, available)"
    )


def test_the_example_loads_without_a_warning():
    graph = Projected(ROOT / "examples/records/lab.yaml")
    assert graph.properties("benchmarks/example-x1-4x")["derived_joules_per_token"] == 0.3
    assert not graph.reading.warnings


@needs_real_data
class TestSamples:
    @pytest.fixture
    def graph(self):
        return Projected(DATA / "records")

    def test_all_47_load_and_every_field_is_known(self, graph):
        records = [
            key for key, accounts in graph.accounts.items() if any(each.statement.raw for each in accounts)
        ]
        assert len(records) == 47
        assert len({graph.of(each).node.label for each in records}) == 15
        assert not graph.reading.warnings

    def test_the_unfilled_draft_has_no_result(self, graph):
        node = graph.properties("benchmarks/mi300x-vllm-llama31-70b-fp8-tp8-ttlt-batch1")
        assert (node["status"], node.get("result")) == ("DRAFT", None)

    def test_the_per_gpu_value_is_no_system_rate(self, graph):
        figures = graph.figures("benchmarks/perplexity-llama2-70b-h100-fp8-tp2-bs128-tps-per-gpu")
        assert [(str(each), each.derived) for each in figures.values()] == [("767 tokens/s/device", True)]

    def test_a_power_cap_is_no_power(self, graph):
        node = graph.properties("benchmarks/bench-mlperf-v6-0-dell-mangoboost-mi355x-powercap-1000w-offline")
        assert (node["power_cap_w"], node["has_power"]) == (1000, False)
        assert "derived_joules_per_token" not in node

    def test_the_h200_record_names_its_run_in_prose_and_no_count_is_mined(self, graph):
        assert graph.targets(Relation.SAME_RUN_AS, H200_RECORD) == [H200_RUN]
        assert graph.properties(H200_RECORD)["workload"] == "llama2-70b"
        assert "device_count" not in graph.properties(H200_RECORD)
