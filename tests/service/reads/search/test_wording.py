"""What the words of a search are taken for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loaders.names.catalogue import load_catalogue
from loaders.names.resolver import Resolver
from service.reads.search.wording import readings

KNOWN = Resolver(load_catalogue())


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("llama 2 70b on mi300x", "model: Llama 2 70B; accelerator: AMD Instinct MI300X"),
        ("https://huggingface.co/google/gemma-3-27b-it", "model: Gemma 3 27B"),
        ("nvidia/Llama-3.3-70B-Instruct-FP8", "model: Llama 3.3 70B; precision: fp8"),
        ("how fast is Mixtral?", "model: Mixtral 8x7B or Mixtral 8x22B"),
        ("Mixtral 8x7B 8xB200", "model: Mixtral 8x7B; accelerator: NVIDIA B200; devices: 8"),
        ("8x H100 SXM5 server", "accelerator: NVIDIA H100 SXM; scenario: server; devices: 8"),
        ("B200s vs GB200 NVL72", "accelerator: NVIDIA GB200 or NVIDIA B200"),
        ("dynamo with sglang", "engine: NVIDIA Dynamo and SGLang"),
        ("vllm vs sglang", "engine: vLLM or SGLang"),
        (
            "InferenceMAX 8k/1k concurrency 64",
            "lengths: 8192 in, 1024 out; origin: InferenceX; concurrency: 64",
        ),
        ("open division single stream", "scenario: single stream; division: open"),
        ("DGX B200 power", "accelerator: NVIDIA B200; with measured power; in its name or its system's: dgx"),
        ("RTX 4090 tokens/s", "accelerator: NVIDIA GeForce RTX 4090"),
        ("Llama 3 8B", "model: Llama 3 8B"),
        ("DeepSeek R1 671B", "model: DeepSeek-R1"),
        ("llama 2 70b 5.1", "model: Llama 2 70B; in its name or its system's: 5.1"),
    ],
)
def test_names_and_terms(text, understood):
    assert "; ".join(readings(text, KNOWN)[0].understood) == understood


@pytest.mark.parametrize(
    "name",
    [
        "Llama 3.2 90B Vision",
        "Llama 2 13B",
        "DeepSeek R1 Distill Llama 70B",
        "deepseek-ai/DeepSeek-R1-Distill-Qwen-32B",
        "nvidia/Llama-3.1-Nemotron-70B-Instruct-HF",
        "DeepSeek V3",
        "GLM 4.5",
        "Kimi K2 Thinking",
    ],
)
def test_an_unknown_model_is_sought_by_its_whole_name_and_taken_for_no_other(name):
    whole = name.lower().rpartition("/")[2].replace("-", " ")
    for reading in readings(f"{name} on B200", KNOWN):
        assert reading.understood == ("accelerator: NVIDIA B200", f"in its name or its system's: {whole}")
        assert [each.spellings for each in reading.sought.other_terms] == [(whole,)]
        assert [each.spellings for each in reading.sought.terms] == [(whole,), ("b200",)]


@pytest.mark.parametrize(("word", "is_a_start"), [("H20", 0), ("L40", 0), ("A10", 0), ("XE96", 1)])
def test_an_unknown_part_is_not_taken_for_the_start_of_a_known_one(word, is_a_start):
    sought = readings(word, KNOWN)[-1].sought
    assert {each.start for each in (*sought.terms, *sought.other_terms)} == {is_a_start}


def test_a_part_that_is_not_wanted_is_no_form_of_it():
    assert "not" in readings("not h100", KNOWN)[0].unknown


@pytest.mark.parametrize(
    ("text", "never"),
    [
        ("6153 tokens", "power"),
        ("0.23 s", "joules_per_token"),
        ("$3.50", "joules_per_token"),
        ("55.5%", "power"),
        ("3,158 output tokens/s/GPU", "total_tokens_per_second_per_device"),
    ],
)
def test_a_figure_is_never_sought_in_another_unit(text, never):
    for reading in readings(f"H200 {text}", KNOWN):
        assert all(each.keys and never not in each.keys for each in reading.sought.figures)


@pytest.mark.parametrize(
    ("text", "value", "key"),
    [
        ("does 0.23 J/token", 0.2299, "joules_per_token"),
        ("0,23 joules per output token", 0.2299, "joules_per_token"),
        ("230 mJ/tok", 0.2299, "joules_per_token"),
        ("4.35 tokens/s/W", 0.2299, "joules_per_token"),
        ("6153W", 6152.98, "power"),
        ("6.15 kW.", 6152.98, "power"),
        ("769 watts per GPU", 769.1, "watts_per_device"),
        ("3,158 tokens/s/GPU", 3157.76, "output_tokens_per_second_per_device"),
        ("3158 tok/sec per chip", 3157.76, "total_tokens_per_second_per_device"),
        ("25.3k tps", 25262.1, "output_tokens_per_second"),
        ("25.262,1 tokens a second", 25262.1, "output_tokens_per_second"),
        ("1.1 million t/s", 1_100_948, "output_tokens_per_second"),
        ("50 tok/s/user", 50.2, "interactivity_median"),
        ("70,348 images/s", 70348.2, "samples_per_second"),
        ("450ms", 450.3, "ttft_p99"),
        ("0.45 s", 450.3, "ttft_p99"),
        ("3158 tokens per GPU", 3157.76, "output_tokens_per_second_per_device"),
    ],
)
def test_a_figure_is_sought_in_its_unit(text, value, key):
    (figure,) = readings(f"H200 {text}", KNOWN)[0].sought.figures
    assert figure.low <= value <= figure.high < 1.1 * figure.low and key in figure.keys


def test_a_whole_number_is_first_a_word_then_a_figure_then_a_round_one():
    word, exact, rough = (each.sought.figures for each in readings("H200 25000", KNOWN))
    assert (word, exact[0].high, rough[0].high) == ((), 25_000.5, 25_500)


@given(st.lists(st.sampled_from([*'x0 .,/"\\(@', "8", "1k", "h200", "llama", " tokens/J", " W", "\u0663"])))
def test_any_text_can_be_read(pieces):
    for reading in readings("".join(pieces), KNOWN):
        assert all(0 < each.low < each.high for each in reading.sought.figures)
