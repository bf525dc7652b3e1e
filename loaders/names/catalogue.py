"""The catalogue of names: ours, and the user's additions. A name matches exactly or not at all."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from graph.model.ids import RECORD_FOLDERS, Kind, digest, qualify, slug
from loaders.faults import Fault, InputError
from loaders.names.marks import Mark
from loaders.reading.documents import read_entries
from loaders.reading.files import InputFile
from loaders.validation import Label, validated

_BUILT_IN = Path(__file__).with_name("catalogue_data")

_Slug = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9._-]*$", max_length=200)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str | None = None
    aliases: list[Label] = []
    called: list[Label] = []
    priced_as: Label | None = None
    family: bool = False
    variants: dict[str, str] = {}
    vendor: str | None = None
    implies: list[_Slug] = []
    implies_for_llm: _Slug | None = None
    targets: list[Label] = []
    tokens: Literal["generated", "nominal"] | None = None
    llm: bool = False
    node: PositiveInt | None = None
    rack: PositiveInt | None = None


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    accelerators: dict[_Slug, _Entry] = {}
    engines: dict[_Slug, _Entry] = {}
    interconnects: dict[_Slug, _Entry] = {}
    workloads: dict[_Slug, _Entry] = {}
    other_software: list[str] = []
    # A later file replaces the entry of a key, or with null lifts it.
    inferencex_marks: dict[_Slug, Mark | None] = {}


@dataclass(frozen=True)
class Name:
    id: str
    name: str
    vendor: str | None = None
    unresolved: bool = False
    # How the spelling that was looked up differs from the usual part.
    variant: str | None = None
    # For an accelerator, the interconnects that come with it.
    exposes: tuple["Name", ...] = ()
    # For an engine, the one that a language-model run on it implies.
    for_llm: "Name | None" = None
    # For a model, its key as a workload.
    workload: str | None = None
    # For an accelerator, how many come in one node and in one rack.
    node: int | None = None
    rack: int | None = None
    # For an accelerator, the plain name by which suppliers mean this form of it.
    priced_as: str | None = None


@dataclass(frozen=True)
class Workload:
    name: str
    accuracy_target: str | None = None
    # None where the workload is not in the catalogue.
    single_target: bool | None = None
    tokens: Literal["generated", "nominal"] | None = None
    llm: bool = False
    # The model's name for people, where the workload is in the catalogue.
    title: str | None = None

    @property
    def known(self) -> bool:
        return self.single_target is not None


@lru_cache(maxsize=8192)
def normalised(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+\+*", re.sub(r"\((r|tm)\)|[®™]", " ", text.lower())))


class Catalogue:
    def __init__(self, files: Sequence[_File]) -> None:
        self._files = files
        self._entries = {
            Kind.ACCELERATOR: _overlaid(file.accelerators for file in files),
            Kind.ENGINE: _overlaid(file.engines for file in files),
            Kind.INTERCONNECT: _overlaid(file.interconnects for file in files),
        }
        self._workloads = _overlaid(file.workloads for file in files)
        self._names = {
            Kind.ACCELERATOR: self._by_alias(Kind.ACCELERATOR, (file.accelerators for file in files)),
            Kind.ENGINE: self._by_alias(Kind.ENGINE, (file.engines for file in files)),
            Kind.INTERCONNECT: self._by_alias(Kind.INTERCONNECT, (file.interconnects for file in files)),
        }
        self._workload_keys = _keys_by_alias(file.workloads for file in files)
        self._workloads_run_together = {
            alias.replace(" ", ""): key for alias, key in self._workload_keys.items()
        }
        self._families = [key for key, entry in self._workloads.items() if entry.family]
        self.other_software = {normalised(name) for file in files for name in file.other_software}
        marks = {key: mark for file in files for key, mark in file.inferencex_marks.items()}
        self.inferencex_marks = [mark for mark in marks.values() if mark]

    def narrowed_to(self, ids: Container[str]) -> "Catalogue":
        """Less the user's own accelerators that are not among these."""
        kept = {key for file in _built_in() for key in file.accelerators}
        kept |= {key for key in self._entries[Kind.ACCELERATOR] if qualify(Kind.ACCELERATOR, key) in ids}
        if kept.issuperset(self._entries[Kind.ACCELERATOR]):
            return self
        files = []
        for file in self._files:
            parts = {key: entry for key, entry in file.accelerators.items() if key in kept}
            files.append(file.model_copy(update={"accelerators": parts}))
        return Catalogue(files)

    def find(self, kind: Kind, text: str) -> Name | None:
        return self._names[kind].get(normalised(text.removeprefix(f"{RECORD_FOLDERS[kind]}/")))

    def entries(self, kind: Kind) -> Iterator[tuple[Name, list[str]]]:
        """Each with the ways in which people write it, its own name first."""
        if kind is Kind.MODEL:
            models = {name.id: name for name in map(self.model, self._workloads)}
            yield from ((name, [name.name, name.workload or ""]) for name in models.values())
            return
        for key, entry in self._entries[kind].items():
            name = self._name(kind, key)
            aliases = (alias for alias, each in self._names[kind].items() if each.id == name.id)
            yield name, [name.name, *aliases, *entry.called]

    def workload_spelt(self, text: str) -> str | None:
        """Spaces and hyphens may stand anywhere."""
        return self._workloads_run_together.get(normalised(text).replace(" ", ""))

    def family_of(self, checkpoint: str) -> str | None:
        """`mobilenet-v2-precision_float-1.0-224` is a MobileNet V2."""
        if " " in checkpoint:
            return None
        return next((key for key in self._families if checkpoint.lower().startswith(f"{key}-")), None)

    def resolve(self, kind: Kind, text: str) -> Name:
        """The catalogue's entry, or else a node of the name's own."""
        own_id = f"{RECORD_FOLDERS[kind]}/unresolved-{slug(text)}-{digest(text, length=6)}"
        return self.find(kind, text) or Name(own_id, text, unresolved=True)

    def workload(self, text: str) -> Workload:
        """`llama2-70b-99.9` is llama2-70b at the 99.9 target."""
        suffixed = re.fullmatch(r"(.+)-(9\d(?:\.\d+)?)", text.strip())
        name, target = (suffixed[1], suffixed[2]) if suffixed else (text.strip(), None)
        key = self._workload_keys.get(normalised(name))
        if key is None:
            return Workload(name.lower(), target)
        entry = self._workloads[key]
        return Workload(key, target, not entry.targets, entry.tokens, entry.llm, entry.name)

    def model(self, workload: str) -> Name:
        """A way of running a model is the same model. Ids are spelt as the record format spells them."""
        plain = self.workload(re.sub(r"-(edge|interactive|eager)$", "", workload))
        title = plain.title or plain.name
        return Name(
            qualify(Kind.MODEL, slug(title).replace(".", "-") or digest(title)), title, workload=plain.name
        )

    def _by_alias(self, kind: Kind, sections: Iterable[Mapping[str, _Entry]]) -> dict[str, Name]:
        entries = self._entries[kind].values()
        variants = {normalised(alias): text for entry in entries for alias, text in entry.variants.items()}
        return {
            alias: replace(self._name(kind, key), variant=variants.get(alias))
            for alias, key in _keys_by_alias(sections).items()
        }

    def _name(self, kind: Kind, key: str, *, implied: bool = False) -> Name:
        entry = self._entries[kind].get(key, _Entry())
        if implied:
            return Name(qualify(kind, key), entry.name or key, entry.vendor)
        engine = entry.implies_for_llm
        return Name(
            qualify(kind, key),
            entry.name or key,
            entry.vendor,
            exposes=tuple(self._name(Kind.INTERCONNECT, each, implied=True) for each in entry.implies),
            for_llm=self._name(Kind.ENGINE, engine, implied=True) if engine else None,
            node=entry.node,
            rack=entry.rack,
            priced_as=entry.priced_as,
        )


def load_catalogue(additions: Sequence[Path] = ()) -> Catalogue:
    return Catalogue([*_built_in(), *map(_read, additions)])


@lru_cache(maxsize=1)
def _built_in() -> list[_File]:
    return [_read(path) for path in sorted(_BUILT_IN.glob("*.yaml"))]


def _read(path: Path) -> _File:
    file = InputFile(path, shown=str(path))
    entries = read_entries(file)
    if len(entries) != 1:
        raise InputError.at(
            file.shown, None, "a catalogue is one object, with accelerators, engines and so on"
        )
    catalogue = validated(_File, entries[0].value, file, None)
    if faults := list(_contested_aliases(catalogue, file.shown)):
        raise InputError(faults)
    return catalogue


def _contested_aliases(catalogue: _File, shown: str) -> Iterator[Fault]:
    """A later file may take a name over. Within one file, nothing says which entry is meant."""
    for section in ("accelerators", "engines", "interconnects", "workloads"):
        owners: dict[str, str] = {}
        for key, entry in getattr(catalogue, section).items():
            for alias in _aliases(key, entry):
                if (owner := owners.setdefault(normalised(alias), key)) != key:
                    yield Fault(shown, f"{section}.{key}", f'"{alias}" is already a name of {owner}')


def _aliases(key: str, entry: _Entry) -> list[str]:
    return list(dict.fromkeys((key, entry.name or key, *entry.aliases, *entry.variants)))


def _overlaid(sections: Iterable[Mapping[str, _Entry]]) -> dict[str, _Entry]:
    """A later file changes only the fields that it gives."""
    entries: dict[str, _Entry] = {}
    for section in sections:
        for key, entry in section.items():
            entries[key] = entries.get(key, entry).model_copy(update=entry.model_dump(exclude_unset=True))
    return entries


def _keys_by_alias(sections: Iterable[Mapping[str, _Entry]]) -> dict[str, str]:
    return {
        normalised(alias): key
        for section in sections
        for key, entry in section.items()
        for alias in _aliases(key, entry)
    }
