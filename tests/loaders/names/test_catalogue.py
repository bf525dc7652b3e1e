import pytest

from graph.model.ids import Kind
from loaders.faults import InputError
from loaders.names.catalogue import load_catalogue
from loaders.options import LoadOptions
from service.features.datasets import use_case as loading
from tests.support.data import ROOT

EXAMPLES = ROOT / "examples/records"


def extended(tmp_path, text):
    (tmp_path / "names.yaml").write_text(text)
    return load_catalogue([tmp_path / "names.yaml"])


@pytest.mark.parametrize(
    ("text", "name", "target", "known"),
    [
        ("llama2-70b-99.9", "llama2-70b", "99.9", True),
        ("llama3_1-8b", "llama3.1-8b", None, True),
        ("llama3.1-8b-edge", "llama3.1-8b-edge", None, True),
        ("VLM", "qwen3-vl-235b-a22b", None, True),
        ("text_to_video", "wan-2.2-t2v-a14b", None, True),
        ("resnet50", "resnet", None, True),
        ("Llama2-13b", "llama2-13b", None, False),
    ],
)
def test_workloads(text, name, target, known):
    workload = load_catalogue().workload(text)
    assert (workload.name, workload.accuracy_target, workload.known) == (name, target, known)


def test_unknown_names_are_reported_until_a_catalogue_teaches_them():
    summary = [str(EXAMPLES / "summary.csv")]
    assert set(loading.read(summary, LoadOptions()).unresolved.values()) == {
        "Example X1-96GB",
        "ExampleServe",
    }
    taught = loading.read(summary, LoadOptions(catalogue=load_catalogue([EXAMPLES / "catalogue.yaml"])))
    assert not taught.unresolved
    assert "accelerators/example-x1" in {said.id for said in taught.datasets[0].statements}


def test_an_addition_keeps_what_it_does_not_change(tmp_path):
    catalogue = extended(tmp_path, "accelerators:\n  nvidia-h200-sxm: {aliases: [Our H200]}")
    ours = catalogue.find(Kind.ACCELERATOR, "our h200")
    assert ours == catalogue.find(Kind.ACCELERATOR, "NVIDIA H200-SXM-141GB")
    assert (ours.name, ours.exposes[0].id) == ("NVIDIA H200 SXM", "interconnect/nvlink-4")


def test_an_addition_may_take_an_alias_over(tmp_path):
    catalogue = extended(tmp_path, "accelerators:\n  h200-cts: {aliases: [NVIDIA H200-SXM-141GB-CTS]}")
    assert catalogue.find(Kind.ACCELERATOR, "NVIDIA H200-SXM-141GB-CTS").id == "accelerators/h200-cts"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chips: {}", "chips: is not a known field"),
        ("engines:\n  a: {alias: [x]}", "engines.a.alias: is not a known field"),
        ("engines:\n  a: {aliases: [x]}\n  b: {aliases: [X]}", 'engines.b: "X" is already a name of a'),
        ("- a: 1\n- b: 2", "a catalogue is one object"),
        ("", "empty"),
    ],
)
def test_a_bad_catalogue_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=f"names.yaml.*{message}"):
        extended(tmp_path, text)


def test_a_missing_catalogue_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml"):
        load_catalogue([tmp_path / "absent.yaml"])
