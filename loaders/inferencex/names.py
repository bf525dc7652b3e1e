"""InferenceX's labels for chips, engines and models, which have changed over time."""

import re

from graph.model.ids import Kind
from loaders.names.catalogue import Catalogue, Name

# A bare "h100" means the SXM part only here, so the catalogue lists these keys under a prefix.
_ALIAS_PREFIX = "InferenceX"
_RENAMED_CHIPS = {"vrnvl72": "vr200"}
# Unlike a cluster's or an engine's suffix, these name another part.
_FORM_FACTORS = ("pcie", "nvl")

_RENAMED_FRAMEWORKS = {
    "trtllm": "trt",
    "dynamo-trtllm": "dynamo-trt",
    "sglang-disagg": "mori-sglang",
    "atom-disagg": "mooncake-atom",
}
_ENGINE_WORDS = {"trt": "tensorrt-llm", "llmd": "llm-d"}
_STACKS = {engine: word for word, engine in _ENGINE_WORDS.items()} | {"amd-atom": "atom"}
# In a framework's key these name how the KV cache travels, and no engine.
_TRANSPORTS = ("mori", "mooncake", "disagg")


def chip_key(label: str) -> str:
    """`cluster:mi355x-amds` is mi355x. Whole words count, so gb200 is never b200."""
    words = re.split(r"[-_\s]+", label.lower().rpartition(":")[2].strip())
    length = next((count for count, word in enumerate(words, 1) if re.search(r"[a-z]\d|\d{3}", word)), 1)
    key = "-".join([*words[:length], *(word for word in words[length:] if word in _FORM_FACTORS)])
    return _RENAMED_CHIPS.get(key, key) or label


def accelerator(chip: str, catalogue: Catalogue) -> Name:
    known = catalogue.find(Kind.ACCELERATOR, f"{_ALIAS_PREFIX} {chip}")
    return known or catalogue.resolve(Kind.ACCELERATOR, chip)


def framework_key(label: str) -> str:
    return _RENAMED_FRAMEWORKS.get(label.lower(), label.lower())


def stack_of(engine: str) -> str:
    """The key of the stack that is this engine alone."""
    return _STACKS.get(engine, engine)


def engines(framework: str, catalogue: Catalogue) -> list[Name]:
    """`dynamo-trt` is Dynamo and TensorRT-LLM."""
    if whole := catalogue.find(Kind.ENGINE, framework):
        return [whole]
    words = [word for word in framework.split("-") if word and word not in _TRANSPORTS] or [framework]
    return [catalogue.resolve(Kind.ENGINE, _ENGINE_WORDS.get(word, word)) for word in words]
