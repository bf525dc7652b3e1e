"""A run is linked to the model that it ran, whatever it is filed under."""

import pytest

from graph.model.statements import Relation
from graph.projection.background import WITHOUT_A_MODEL, background
from tests.support.records import Projected, benchmark, projected, read, record, summary_row, written


def open_run(model):
    row = summary_row(f"open/Acme/results/Box/{model}/Offline", Model="llama2-70b-99", UsedModel=model)
    return row, f"mlperf/v5.1/open/Acme/Box/{model}/Offline"


@pytest.mark.parametrize(
    ("model", "slug"),
    [
        ("llama2-70b-99", "llama-2-70b"),
        ("llama2-70b-fp8_quark", "llama-2-70b"),
        ("llama3_1-70b-fp8_dyn", "llama-3-1-70b"),
        ("neuralmagic_Llama-2-7b-chat-hf-FP8", "llama-2-7b"),
        ("mobilenet-v2-precision_float-1.0-224", "mobilenet-v2"),
        ("llama3_1-405b_pruned", "llama3-1-405b-pruned"),
    ],
)
def test_an_open_result(tmp_path, model, slug):
    row, run = open_run(model)
    said = projected(tmp_path, row).properties(run)
    assert (said["model_id"], said["workload"]) == (f"models/{slug}", "llama2-70b")


@pytest.mark.parametrize(
    ("fields", "slug"),
    [
        ({"model": "Llama-2-70B"}, "llama-2-70b"),
        ({"model": "Llama 3.1 8B (FP8 weights)", "workload": "chat"}, "llama-3-1-8b"),
        ({"model": "Meta-Llama-3-8B"}, "llama-3-8b"),
        ({"model": "Llama 3.1 (70B)"}, "llama-3-1-70b"),
        ({"model": "DeepSeek-R1 (70B)"}, None),
        ({"model": "Qwen3-32B (vision)"}, None),
        ({"model": "Heron 40B"}, None),
        ({"model": "Llama 70B"}, None),
        ({"model": "Llama 3.1 8B / Llama 3.1 70B"}, None),
        ({"model": "various"}, None),
    ],
)
def test_a_record(tmp_path, fields, slug):
    targets = projected(tmp_path, benchmark(**fields)).targets(Relation.RAN_MODEL)
    assert targets == ([f"models/{slug}"] if slug else [])


def test_a_second_account_ran_the_model_of_the_first(tmp_path):
    row, _ = open_run("llama3_1-70b-fp8_dyn")
    graph = projected(tmp_path, row, benchmark(release="v5.1", result_path=row["Location"]))
    assert graph.properties()["model_id"] == "models/llama-3-1-70b"


def test_the_projection_links_a_stored_run_to_a_loaded_model(tmp_path):
    row, run = open_run("llama3_1-70b-fp8_dyn")
    stored = read(written(tmp_path / "rows.json", row))
    for each in stored.datasets[0].statements:
        each.links[:] = [link for link in each.links if link.relation is not Relation.RAN_MODEL]
    graph = Projected(written(tmp_path / "other.json", benchmark(model="The heron")))
    graph.add(stored)
    assert graph.targets(Relation.RAN_MODEL, run) == ["models/llama-3-1-70b"]

    before = background(graph.accounts)
    graph.add(read(written(tmp_path / "model.json", record("model", "heron", name="The Heron"))))
    assert graph.targets(Relation.RAN_MODEL) == ["models/heron"]
    assert WITHOUT_A_MODEL in before.changed_traits(background(graph.accounts))
