"""The model behind a supplier's name for an endpoint."""

import re
from dataclasses import dataclass

from loaders.names.catalogue import Catalogue, Name, normalised

# What a supplier puts around a model's name, and that changes nothing of what is served.
_WRAPPING = re.compile(
    r"^([a-z-]{2,6}\.)?(meta|openai|moonshotai|qwen|zai|minimax|mistral|google)\.(?=[a-z])"
    r"|^[a-z-]{2,6}\.(?=deepseek\.)|^(databricks|snowflake|fw)-|-v?\d:\d$|-maas$"
)
_SPELLINGS = (
    (r"(?<=\d)p(?=\d)", "."),
    (r"^(meta-)?llama-?v?(?=\d)", "llama-"),
    (r"(maverick|scout)-17b(?!-\d)", r"\1"),
)
_PRECISION = re.compile(r"-((?:nv|mx)?fp[468]|bf16|fp16|int[48])(-dynamic)?(?=-|$)")
# A supplier's other way to serve the same weights. GLM's Turbo is a model of its own.
_VARIANT = re.compile(r"[-:](turbo|fast|ultrafast|ultra|basic|long|us|nitro|variant\d)$")
_OWN_MODEL = re.compile(r"glm.*-turbo")
_TUNED = re.compile(r"-(instruct|chat|it|versatile|instant)$")
_NOT_ON_DEMAND = re.compile(r"[-:/](free|batch|flex|spot|community)(?=[-:/]|$)")


@dataclass(frozen=True)
class Hosted:
    model: Name
    # False for a name that the catalogue lacks. It is spelt as a run of that checkpoint would be.
    known: bool
    # Tells one supplier's endpoints of the model apart.
    endpoint: str
    variant: str | None = None
    precision: str | None = None
    # A name such as llama70b, which is one publisher's short key, and leaves the version or the size open.
    vague: bool = False


def is_on_demand(name: str) -> bool:
    """False for what is free, waits in a batch, or may be turned away."""
    return not _NOT_ON_DEMAND.search(name.lower())


def hosted(name: str, catalogue: Catalogue) -> Hosted:
    """Only a whole name counts: a distilled or dated checkpoint is not the model that it is named for."""
    text = _WRAPPING.sub("", name.lower().rpartition("/")[2])
    stated = _PRECISION.search(text)
    precision = stated[1] if stated else None
    checkpoint = text = _PRECISION.sub("", text)
    variants: list[str] = []
    while (
        not (key := _key(text, catalogue))
        and not _OWN_MODEL.fullmatch(text)
        and (end := _VARIANT.search(text))
    ):
        text, variants = text[: end.start()], [end[1], *variants]
    if key is None or is_vague(text, key):
        endpoint = _joined(checkpoint, precision)
        return Hosted(catalogue.model(checkpoint), False, endpoint, None, precision, vague=key is not None)
    endpoint = _joined(_TUNED.sub("", _respelt(text)), *variants, precision)
    return Hosted(catalogue.model(key), True, endpoint, " ".join(variants) or None, precision)


def is_vague(name: str, key: str) -> bool:
    """Whether it leaves out a version or a size that the key has, as `Llama 70B` does."""
    return _digits(key) not in _digits(name)


def _key(text: str, catalogue: Catalogue) -> str | None:
    spellings = (text, _respelt(text), _TUNED.sub("", _respelt(text)))
    return next(filter(None, map(catalogue.workload_spelt, spellings)), None)


def _respelt(text: str) -> str:
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _joined(*words: str | None) -> str:
    return "-".join(normalised(each).replace(" ", "") for each in words if each)
