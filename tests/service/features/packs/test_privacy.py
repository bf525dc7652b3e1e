"""A pack holds only what its answer needs."""

import json
import zipfile

import pytest

from tests.support.serving_files import api_row, pilot_options, vllm_result, write_json

ROWS = [api_row(110, 55), api_row(300, 60, conc=40, hardware="b200"), api_row(250, 40, hardware="mi355x")]
DEMAND = {"workload": "DeepSeek R1", "output_tokens_per_second": 20000, "min_interactivity": 50}
TERMS = {"type": "quote", "date": "2026-09-20", "currency": "USD", "price_basis": "rental", "period": "hour"}
QUOTES = [
    {"id": "a", "supplier": "Offered", "accelerator": "nvidia-b200", "notes": "would go 10% lower"},
    {"id": "b", "supplier": "TooSlow", "accelerator": "amd-instinct-mi355x"},
]
RATES = {
    "type": "assumption_set",
    "id": "ours",
    "name": "Ours",
    "date": "2026-09-25",
    "source": "Planning",
    "accelerators": {
        "nvidia-b200": {"retail": 3.21, "hyperscaler": 1.23456},
        "amd-instinct-mi355x": {"retail": 2.34567},
    },
}


@pytest.fixture
async def priced(graph, tmp_path):
    quotes = [TERMS | {"price": 4.37, "price_per": "device"} | each for each in QUOTES]
    for name, content in (("rows", ROWS), ("quotes", quotes), ("rates", RATES)):
        await graph.load(write_json(tmp_path / f"{name}.json", content))
    result = write_json(tmp_path / "pilot.json", vllm_result(model_id="deepseek-ai/DeepSeek-R1"))
    flags = {"accelerator": "nvidia-b200", "precision": "fp8", "input_length": 1024, "output_length": 256}
    await graph.load(result, options=pilot_options(**flags))
    return graph


async def test_a_plans_pack_holds_no_note_and_no_price_that_it_does_not_use(priced, tmp_path):
    inputs = write_json(tmp_path / "buyer.json", {"currency": "USD", "colocation_per_year": 98765})
    terms = {"tier": "retail", "as_of": "2026-10-01", "inputs": str(inputs)}

    def packed(**more):
        asked, pack = write_json(tmp_path / "demand.json", DEMAND | terms | more), tmp_path / "memo.zip"
        said = priced.command("pack", "--plan", asked, "-o", pack, "--force").stdout
        assert json.loads(priced.command("pack", "--verify", pack, "--json").stdout)["changed"] == []
        with zipfile.ZipFile(pack) as archive:
            text = "".join(archive.read(name).decode() for name in archive.namelist())
        headline = json.loads(priced.command("plan", "--file", asked, "--format", "json").stdout)["headline"]
        assert headline in text
        return said, text

    said, text = packed()
    assert 'Private prices in it: Offered; your rates "Ours"; your own cost figures' in said
    assert [each for each in ("Offered", "3.21", "98765") if each not in text] == []
    assert [each for each in ("10% lower", "TooSlow", "1.23456", "2.34567") if each in text] == []

    said, text = packed(accelerator=["H200"])
    assert "Private prices in it: none" in said
    assert [each for each in ("Offered", '"Ours"', "98765", "pilot/") if each in text] == []
