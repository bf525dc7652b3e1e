"""The names that people type for what a pilot ran on: resolved where certain, and never guessed."""

from collections.abc import Iterator

from graph.errors import BadRequestError
from graph.model.ids import MAX_ID_LENGTH, RECORD_FOLDERS, Kind, qualify
from loaders.cells import squeezed
from loaders.names.catalogue import Catalogue
from loaders.names.resolver import did_you_mean, resolver_of
from loaders.options import LoadOptions
from loaders.reading.messages import quoted
from loaders.serving import workload_of

_PRECISIONS = {
    **{name: name for name in ("fp4", "nvfp4", "mxfp4", "fp8", "fp16", "bf16", "fp32", "int4", "int8")},
    **{"float8": "fp8", "fp8e4m3": "fp8", "float16": "fp16", "half": "fp16", "bfloat16": "bf16"},
}


def reference(flag: str, kind: Kind, text: str | None, catalogue: Catalogue) -> str | None:
    """A name in the catalogue, or else a record's slug or full id, in the spelling of ids."""
    if text is None:
        return None
    typed = "-".join(text.lower().split())
    name = typed.removeprefix(f"{RECORD_FOLDERS[kind]}/")
    if not name or "/" in name or not name.isprintable() or len(name) > MAX_ID_LENGTH // 2:
        raise BadRequestError(f"{flag}: {quoted(text)} is not the name or the id of an {kind.lower()}.")
    if catalogue.find(kind, name):
        return name
    meant = resolver_of(catalogue).meant(kind, typed).one
    return meant.id.partition("/")[2] if meant else typed


def precision(text: str | None) -> str | None:
    return text and _PRECISIONS.get(squeezed(text), text)


def speculation(text: str | None) -> str | None:
    return "none" if text and text.lower() in ("no", "off", "false", "disabled") else text


def workload(text: str | None, catalogue: Catalogue) -> str | None:
    """As a question reads it, so that a pilot is of the model that its plan names in the same words."""
    if not text or workload_of(text, catalogue).known:
        return text
    return resolver_of(catalogue).workload(text) or text


def unclear(options: LoadOptions) -> Iterator[tuple[str, str]]:
    """Each id that may stand for a catalogued part, with the refusal to give unless a record has that id."""
    for kind, name in ((Kind.ACCELERATOR, options.pilot.accelerator), (Kind.ENGINE, options.pilot.engine)):
        if not name or "/" in name or options.catalogue.find(kind, name):
            continue
        if candidates := _candidates(kind, name, options.catalogue):
            own = qualify(kind, name)
            refusal = (
                f"--{kind.lower()}: {quoted(name)} names no one {kind.lower()}."
                f"{did_you_mean(candidates)} For another, load its record, or write its id in full: {own}."
            )
            yield own, refusal


def _candidates(kind: Kind, name: str, catalogue: Catalogue) -> list[str]:
    """Those that the name or a word of it may mean; else those spelt alike."""
    known = resolver_of(catalogue)
    found = known.within(kind, name) or [
        part for each in known.like(kind, name) if (part := catalogue.find(kind, each))
    ]
    return [each.id.partition("/")[2] for each in found]
