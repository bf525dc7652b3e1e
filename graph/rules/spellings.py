"""One spelling for a name that sources write in several ways. An unknown name stays as it was written."""

import re
from functools import lru_cache

from graph.model.statements import Properties

# As MLPerf's releases spell them, or most often do.
_SUBMITTERS = """
    AMD AMD_MangoBoost ASUSTeK Atlas_Inference Azure Broadcom_Supermicro Cisco ConnectTechInc CoreWeave Crusoe
    CTuning Dell Dell_AMD Dell_Broadcom Dell_MangoBoost Fujitsu GATEOverflow GigaComputing Google HPE Intel
    Intel_VMware Inventec JuniperNetworks Krai Lambda Lambda_SIT Lenovo MangoBoost MiTAC Nebius
    Netweb_technologies NeuralMagic NVIDIA Oracle Quanta_Cloud_Technology RedHat RedHat_Supermicro ScitiX
    Supermicro Supermicro_MangoBoost Supermicro_RedHat Sustainable_Metal_Cloud The_Stage University-of-Florida
    UntetherAI Vultr
"""
_ARCHITECTURES = (
    *("Pascal", "Volta", "Turing", "Ampere", "Ada Lovelace", "Hopper", "Blackwell", "Blackwell Ultra"),
    *("Vera Rubin", "Battlemage"),
    *(f"{family} {generation}" for family in ("CDNA", "RDNA") for generation in range(1, 6)),
)
# A compiler's target after the name: "CDNA4 (gfx950)".
_TARGET = re.compile(r"\s*\((?:gfx|sm_?)\w+\)$", re.IGNORECASE)
# A remark that speaks of other weights is part of the name, as is a size: DeepSeek-R1 (70B) is distilled.
_REMARK = re.compile(r"(?i)\((?![\d.]+b\)|[^()]*(?:prun|distil|fine.?tun|spars|\bvision\b))[^()]*\)")
# A folder's name cannot hold the slash.
_PUBLISHER = re.compile(r"(?i)^(?:\S*/|(?:neuralmagic|redhatai|nvidia|amd|meta-llama)_)")
_FORMAT = r"(?:nv|mx)?fp[468]|b?f16|fp16|int[48]|w\d+a\d+|awq|gptq|gguf|q\d_(?:[01]|k(?:_[sml])?)"
_METHOD = r"dyn|dynamic|static|pre|block|trtllm|quark|kv|preview|v\d"
_QUANTISATION = re.compile(rf"(?i)[-_ ](?:{_FORMAT})(?:[-_ ](?:{_FORMAT}|{_METHOD})){{0,6}}$")
_TUNING = re.compile(r"(?i)^meta-|(?:[-_ ](?:instruct|chat|it|hf)){1,3}$")


def squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


_BY_SUBMITTER = {squeezed(each): each for each in _SUBMITTERS.split()}
_BY_ARCHITECTURE = {squeezed(each): each for each in _ARCHITECTURES} | {"ada": "Ada Lovelace"}


@lru_cache(maxsize=1024)
def submitter(text: str) -> str:
    return _BY_SUBMITTER.get(squeezed(text), text)


def known_submitter(text: str) -> str | None:
    return _BY_SUBMITTER.get(squeezed(text))


def architecture(text: str) -> str:
    return _BY_ARCHITECTURE.get(squeezed(_TARGET.sub("", text)), text)


def model(text: str) -> str:
    """Without its publisher, remarks and number format, which leave it the same model."""
    name = " ".join(_REMARK.sub(" ", text[:1000]).split()).rstrip("/")
    return _QUANTISATION.sub("", _PUBLISHER.sub("", name))


def model_keys(text: str) -> tuple[str, str]:
    """What to look a checkpoint up by: its own name, and then that of the model that it was tuned from."""
    name = model(text)
    return squeezed(name), squeezed(_TUNING.sub("", name))


def respelt(properties: Properties) -> Properties:
    """What to set so that each name has its one spelling, with the published one beside it."""
    changed: Properties = {}
    for name, spell in (("submitter", submitter), ("architecture", architecture)):
        if isinstance(published := properties.get(name), str):
            changed |= {name: spell(published), f"published_{name}": published}
    return changed
