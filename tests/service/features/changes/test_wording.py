"""What a change says: the part that differs, by name and with its unit."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model.changes import FieldChange
from graph.model.contrasts import contrasts

SOFTWARE = (
    "TensorRT 10.8, CUDA 12.8, cuDNN 8.9.7, Driver 570.124, DALI 1.36.0, Triton 24.06, vLLM {}, Ubuntu 22.04"
)


def peaks(fp8, place):
    entries = (("fp4", 9000.0), ("fp8", fp8))
    return json.dumps([{"precision": name, "tflops": rate, "evidence": [[place]]} for name, rate in entries])


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (FieldChange("result", 20000.0, 21000.5, "tokens/s"), "Result: 20,000 → 21,000.5 tokens/s"),
        (FieldChange("power", 4000.0, None), "Mean power: 4,000 W → none"),
        (FieldChange("release_year", 2024, 2025), "Release year: 2024 → 2025"),
        (FieldChange("valid", True, False), "Valid: yes → no"),
        (FieldChange("engines", [], ["engines/vllm"]), "Engines: none → engines/vllm"),
        (FieldChange("usd_per_output_token", 4e-7, 3.5e-7), "Price of output tokens: 0.4 → 0.35 USD/Mtok"),
        (
            FieldChange("software", SOFTWARE.format("0.9.1"), SOFTWARE.format("0.10.2")),
            "Software: …24.06, vLLM 0.9.1, Ubuntu 22.04 → …24.06, vLLM 0.10.2, Ubuntu 22.04",
        ),
        (
            FieldChange("flops_json", peaks(4600.0, "old file"), peaks(5033.0, "new file")),
            "Peak compute, fp8: 4,600 → 5,033 TFLOP/s",
        ),
    ],
)
def test_a_field_is_told_in_one_line(change, line):
    assert change.lines == [line]


def test_a_command_is_told_the_key_and_the_unit():
    assert str(FieldChange("tdp", 300.0, 350.0)) == "tdp 300 -> 350 W"


_LEAVES = st.none() | st.floats(allow_nan=False) | st.text("ab ", max_size=4).map(lambda end: SOFTWARE + end)
_VALUES = st.recursive(
    _LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner)
)


@given(_VALUES, _VALUES)
def test_the_two_sides_never_read_the_same(before, after):
    assert all(each.before != each.after for each in contrasts(before, after))
