"""What people's names mean, and that loads read them as questions do."""

import pytest

from graph.errors import BadRequestError
from graph.model.entities import LoadedName
from graph.model.ids import Kind
from loaders.names.catalogue import load_catalogue
from loaders.names.resolver import KINDS, Resolver
from service.reads import names
from tests.support.records import read, written

OURS = Resolver(load_catalogue())
WITH_LOADED = Resolver(
    load_catalogue(),
    (
        LoadedName("accelerators/nvidia-h200-sxm", "NVIDIA H200 SXM"),
        LoadedName("accelerators/x", "Xylophone 9.5 (air cooled)"),
        LoadedName("accelerators/unresolved-h200", "H200", unresolved=True),
        LoadedName("accelerators/unresolved-b200", "B200", unresolved=True),
        LoadedName("models/heron", "Heron Large", "heron-2-40b"),
    ),
)


def slugs(meaning):
    return {each.partition("/")[2] for each in meaning.ids}


@pytest.mark.parametrize(
    ("kind", "text", "slug"),
    [
        (Kind.ACCELERATOR, "B200", "nvidia-b200"),
        (Kind.ACCELERATOR, "B200 180 GB", "nvidia-b200"),
        (Kind.ACCELERATOR, "H100 SXM5", "nvidia-h100-sxm"),
        (Kind.ACCELERATOR, "h200sxm", "nvidia-h200-sxm"),
        (Kind.ACCELERATOR, "MI 300X GPUs", "amd-instinct-mi300x"),
        (Kind.ACCELERATOR, "L4s", "nvidia-l4"),
        (Kind.ACCELERATOR, "L40S", "nvidia-l40s"),
        (Kind.ACCELERATOR, "GB200 NVL72", "nvidia-gb200"),
        (Kind.ACCELERATOR, "Arc Pro B60", "intel-arc-pro-b60"),
        (Kind.ACCELERATOR, "xylophone 9.5 (air cooled)", "x"),
        (Kind.ENGINE, "TensorRTLLM", "tensorrt-llm"),
        (Kind.ENGINE, "trt", "tensorrt-llm"),
        (Kind.MODEL, "meta-llama/Llama-3.1-70B-Instruct", "llama-3-1-70b"),
        (Kind.MODEL, "accounts/fireworks/models/llama-v3p1-70b-instruct", "llama-3-1-70b"),
        (Kind.MODEL, "llama3_1-70b-fp8_dyn", "llama-3-1-70b"),
        (Kind.MODEL, "Llama 3 8B", "llama-3-8b"),
        (Kind.MODEL, "llama3.1-8b-edge", "llama-3-1-8b"),
        (Kind.MODEL, "Heron Large", "heron"),
        (Kind.MODEL, "acme/Heron-2-40B", "heron"),
    ],
)
def test_a_name_of_one_thing(kind, text, slug):
    meant = WITH_LOADED.meant(kind, text)
    assert (slugs(meant), meant.certain) == ({slug}, True)


@pytest.mark.parametrize(
    ("kind", "text", "choices"),
    [
        (Kind.ACCELERATOR, "H200 141GB", {"nvidia-h200-sxm", "nvidia-h200-nvl"}),
        (Kind.ACCELERATOR, "A100 80GB", {"nvidia-a100-80gb-sxm4"}),
        (Kind.ACCELERATOR, "AMD B200", set()),
        (Kind.ACCELERATOR, "L40", set()),
        (Kind.ACCELERATOR, "80GB", set()),
        (Kind.ACCELERATOR, "H200 PCIe", set()),
        (Kind.MODEL, "Llama 70B", {"llama-2-70b", "llama-3-70b", "llama-3-1-70b", "llama-3-3-70b"}),
        (Kind.MODEL, "GPT OSS", {"gpt-oss-120b", "gpt-oss-20b"}),
        (Kind.MODEL, "DeepSeek-R1-Distill-Llama-70B", set()),
        (Kind.MODEL, "Llama 3.1 405B (pruned)", set()),
    ],
)
def test_any_other_has_its_choices(kind, text, choices):
    meant = OURS.meant(kind, text)
    assert (slugs(meant), meant.certain) == (choices, False)


def test_a_vague_quote_does_not_take_a_name_over():
    assert "accelerators/nvidia-h200-sxm" in WITH_LOADED.ids(Kind.ACCELERATOR, ["H200"])
    with pytest.raises(
        BadRequestError, match=r"names no one accelerator.*nvidia-h200-sxm or nvidia-h200-nvl"
    ):
        WITH_LOADED.one(Kind.ACCELERATOR, "H200", BadRequestError)


def test_in_a_price_only_the_h200_has_a_usual_form():
    h200, h100 = (OURS.meant(Kind.ACCELERATOR, each) for each in ("NVIDIA H200", "H100"))
    assert h200.in_a_price().id == "accelerators/nvidia-h200-sxm"
    assert h200.in_a_price({"accelerators/nvidia-h200-nvl"}) is None
    assert h100.in_a_price({"accelerators/nvidia-h100-sxm"}) is None


def test_every_name_in_the_catalogue_means_its_own_entry():
    for kind in KINDS:
        for name, texts in OURS.catalogue.entries(kind):
            assert {text: OURS.meant(kind, text).one.id for text in texts} == dict.fromkeys(texts, name.id)


def test_a_load_takes_the_names_that_the_starter_set_prints():
    parts = [each for each in read("starter").datasets[0].statements if each.kind in KINDS[:3]]
    listed = [each for each in parts if OURS.meant(each.kind, each.id).certain]
    assert len(listed) > 30
    assert [
        each.id for each in listed if OURS.meant(each.kind, each.properties["name"]).ids != (each.id,)
    ] == []


def test_a_quote_for_one_part_is_resolved_as_it_is_loaded(tmp_path):
    terms = {"type": "quote", "date": "2026-09-20", "currency": "USD", "price": 30_000}
    terms |= {"price_basis": "purchase", "price_per": "device"}
    quotes = (terms | {"supplier": each, "accelerator": each} for each in ("B200", "MI355X", "H100"))
    assert list(read(written(tmp_path / "quotes.json", *quotes)).unresolved.values()) == ["H100"]


def test_questions_read_the_user_s_catalogue(tmp_path, monkeypatch):
    (tmp_path / "names.yaml").write_text("accelerators:\n  nvidia-b200: {called: [Our Big One]}")
    monkeypatch.setenv("EVIGRAPH_CATALOGUE", str(tmp_path / "names.yaml"))
    assert Resolver(names.catalogue()).meant(Kind.ACCELERATOR, "our big one").one.name == "NVIDIA B200"
