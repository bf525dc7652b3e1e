"""What a name that a person wrote may mean. Questions, searches, quotes, pilots and lists of rents ask here.

A source's own rows are held to the catalogue's exact spellings instead.
"""

import difflib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from graph.errors import EvigraphError
from graph.model.entities import LoadedName
from graph.model.ids import Kind, kind_of, qualify
from graph.rules import spellings
from loaders.names.catalogue import Catalogue, Name, normalised
from loaders.names.hosted_models import hosted, is_vague

KINDS = (Kind.MODEL, Kind.ACCELERATOR, Kind.ENGINE, Kind.INTERCONNECT)

_MAKERS = frozenset({"nvidia", "amd", "intel", "google"})
# Leaving these out names the same part. Leaving out a form or a size, such as SXM or 80GB, may not.
_BRANDS = _MAKERS | {"instinct", "geforce", "tesla", "gpu", "gpus"}
_MEMORY = re.compile(r"\b(\d+) ?gb?\b")
_SOCKET = re.compile(r"sxm\d\b")
_CHIP = re.compile(r"(?!\d+gb$|hbm|x\d).*\d")
_COUNT = re.compile(r"^\d+x")
# "llama3.1-70b" and "Llama 3.1 70B" have the same words.
_MODEL_WORD = re.compile(r"[a-z]{3,}|[a-z]{0,2}\d+(?:\.\d+)?[a-z0-9]*|[a-z]+")
_MOST_CHOICES = 8

Words = tuple[str, ...]


@dataclass(frozen=True)
class Meaning:
    """All that a name may mean. It is `certain` only if it says all that tells one of them from others."""

    names: tuple[Name, ...] = ()
    certain: bool = False
    # What suppliers mean by it, where the trade has a custom.
    usual: Name | None = None

    @property
    def one(self) -> Name | None:
        return self.names[0] if self.certain else None

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.names)

    def in_a_price(self, at_hand: Collection[str] = ()) -> Name | None:
        """The custom holds unless another of its meanings is among the parts at hand."""
        rivals = [each for each in self.names if each != self.usual and each.id in at_hand]
        return self.one or (None if rivals else self.usual)


@dataclass(frozen=True)
class _Spelt:
    name: Name
    # Its own name first.
    spellings: tuple[Words, ...]
    words: frozenset[str]


class Resolver:
    """The catalogue's names come first, and then those that only the graph holds."""

    def __init__(self, catalogue: Catalogue, loaded: Sequence[LoadedName] = ()) -> None:
        self.catalogue = catalogue
        listed = {name.id: (name, texts) for kind in KINDS for name, texts in catalogue.entries(kind)}
        self._listed = {key: name for key, (name, _) in listed.items()}
        self.loaded = {
            each.id: self._listed.get(each.id)
            or Name(each.id, each.name, unresolved=each.unresolved, workload=each.workload)
            for each in loaded
        }
        self._printed: dict[tuple[Kind | None, str], list[Name]] = {}
        for each in loaded:
            name = self.loaded[each.id]
            for key in {spellings.squeezed(text) for text in (each.name, each.workload) if text} - {""}:
                self._printed.setdefault((kind_of(each.id), key), []).append(name)
            if not each.unresolved:
                listed.setdefault(each.id, (name, [each.name]))
        self._spelt: dict[Kind | None, list[_Spelt]] = {}
        for name, texts in listed.values():
            split = _model_words if kind_of(name.id) is Kind.MODEL else _part_words
            own = tuple(map(split, texts))
            self._spelt.setdefault(kind_of(name.id), []).append(_Spelt(name, own, frozenset().union(*own)))

    def meant(self, kind: Kind, text: str) -> Meaning:
        text = text.strip()[:1000]
        if kind_of(text) is kind:
            name = self._listed.get(text) or self.loaded.get(text)
            return _certainly(name) if name else Meaning()
        return self._model(text) if kind is Kind.MODEL else self._part(kind, text)

    def ids(self, kind: Kind, texts: Sequence[str] | None) -> tuple[str, ...] | None:
        """For a filter, where `H200` is both of its forms. Two models are never one thing's forms."""
        if texts is None:
            return None
        meanings = (self.meant(kind, text) for text in texts)
        named = (each for meant in meanings if meant.certain or kind is not Kind.MODEL for each in meant.ids)
        return tuple(dict.fromkeys((*(qualify(kind, text) for text in texts), *named)))

    def one(self, kind: Kind, text: str, refusal: type[EvigraphError]) -> Name:
        """The one loaded node of this id or name, or else a refusal that gives the choices."""
        meant = self.meant(kind, text)
        if name := self.loaded.get(qualify(kind, text.strip())) or (
            meant.one and self.loaded.get(meant.one.id)
        ):
            return name
        if any(each in self.loaded for each in meant.ids):
            cause = f'"{text[:100]}" names no one {kind.lower()}.{did_you_mean(map(_slug, meant.names))}'
        else:
            cause = f'No loaded {kind.lower()} is called "{text[:100]}".{did_you_mean(self.like(kind, text))}'
        raise refusal(cause)

    def workload(self, text: str) -> str | None:
        """The key of the model that a name certainly means, or of a way to run it: `llama3.1-8b-edge`."""
        bare = spellings.model(text)
        for each in dict.fromkeys((text, bare)):
            if (named := self.catalogue.workload(each)).known:
                return named.name
            if (key := self.catalogue.workload_spelt(each)) and not is_vague(each, key):
                return key
            if len(printed := self._printed_as(Kind.MODEL, each)) == 1:
                return printed[0].workload
        if kind_of(text) is Kind.MODEL:
            return next((each.workload for each in self.meant(Kind.MODEL, text).names), None)
        if "/" in bare:
            return None
        served = hosted("-".join(bare.split()), self.catalogue)
        return served.model.workload if served.known else self.catalogue.family_of(bare)

    def workloads(self, text: str | None) -> tuple[str, ...] | None:
        """As runs may be filed: under the very name, or last under its key."""
        if text is None:
            return None
        plain = self.catalogue.workload(spellings.model(text) or text).name
        return text.lower(), plain, self.workload(text) or plain

    def within(self, kind: Kind, text: str) -> list[Name]:
        """What the whole name may mean, or else a word of it: the B200 of `8x B200 with NVLink`."""
        if whole := self.meant(kind, text).names:
            return [each for each in whole if not each.unresolved] or self._by_a_word(kind, text)
        return self._by_a_word(kind, text)

    def like(self, kind: Kind, text: str) -> list[str]:
        """The names that a vague or mistyped one may mean."""
        if not (meant := self.meant(kind, text)).certain and meant.names:
            return [each.name for each in meant.names[:_MOST_CHOICES]]
        spelt = sorted(self._spelt.get(kind, ()), key=lambda each: each.name.name)
        known = {" ".join(words): each.name.name for each in spelt for words in each.spellings}
        if kind is not Kind.MODEL:
            known |= {
                word: each.name.name for each in spelt for word in each.spellings[0] if _CHIP.match(word)
            }
        split = _model_words if kind is Kind.MODEL else _part_words
        typed = split(text[:100])
        close = [known[each] for each in difflib.get_close_matches(" ".join(typed), known, 6, 0.7)]
        as_written = (
            each.name for each in self.loaded.values() if each.unresolved and kind_of(each.id) is kind
        )
        holding = sorted(each for each in as_written if typed and set(typed) <= set(split(each)))
        return list(dict.fromkeys((*holding, *close)))[:3]

    def _by_a_word(self, kind: Kind, text: str) -> list[Name]:
        words = (_COUNT.sub("", each) for each in _part_words(text))
        found = (name for word in words if not word.isdigit() for name in self.meant(kind, word).names)
        return list(dict.fromkeys(each for each in found if not each.unresolved))

    def _printed_as(self, kind: Kind, text: str) -> list[Name]:
        return self._printed.get((kind, spellings.squeezed(text)), [])

    def _model(self, text: str) -> Meaning:
        printed = self._printed_as(Kind.MODEL, text) or self._printed_as(Kind.MODEL, spellings.model(text))
        key = self.workload(text) or text
        # As a load makes the id of a workload's model.
        own = self.catalogue.model(key).id
        if name := self._listed.get(own) or (printed[0] if len(printed) == 1 else self.loaded.get(own)):
            return _certainly(name)
        words = set(_model_words(text))
        fitting = (each for each in self._spelt.get(Kind.MODEL, ()) if words <= each.words)
        return Meaning(tuple(each.name for each in fitting if words & set(each.spellings[0][:1])))

    def _part(self, kind: Kind, text: str) -> Meaning:
        if exact := self.catalogue.find(kind, text):
            return _certainly(exact)
        makers, typed = _MAKERS.intersection(normalised(text).split()), _part_words(text)
        parts = [each for each in self._spelt.get(kind, ()) if makers <= _makers_of(each.name)]
        known = frozenset().union(*(each.words for each in parts))
        joined = "".join(typed)
        words = {joined} if joined in known else {_singular(each, known) for each in typed}
        fitting = [each for each in parts if words <= each.words] if any(map(_CHIP.match, words)) else []
        same = [each for each in parts if joined and joined in map("".join, each.spellings)]
        said_in_full = [each for each in fitting if any(words.issuperset(own) for own in each.spellings)]
        printed = self._printed_as(kind, text)
        for found in (
            [each.name for each in same if each.name.id in self._listed],
            [each for each in printed if not (each.unresolved and fitting)],
            [each.name for each in same or said_in_full],
        ):
            if len(found) == 1:
                return _certainly(found[0])
        names = tuple(dict.fromkeys((*(each.name for each in (*same, *fitting)), *printed)))
        usual = (each for each in names if each.priced_as and set(_part_words(each.priced_as)) == words)
        return Meaning(names, usual=next(usual, None))


@lru_cache(maxsize=8)
def resolver_of(
    catalogue: Catalogue, loaded: tuple[LoadedName, ...] = (), public_only: bool = False
) -> Resolver:
    """A team may have taught a part's name for the sake of a quote, and it is then not to be suggested."""
    return Resolver(catalogue.narrowed_to({each.id for each in loaded}) if public_only else catalogue, loaded)


def did_you_mean(choices: Iterable[str]) -> str:
    """A sentence to add to a refusal, or nothing."""
    listed = list(choices)
    more = f", or one of {len(listed) - _MOST_CHOICES} more" if len(listed) > _MOST_CHOICES else ""
    return f" Did you mean {' or '.join(listed[:_MOST_CHOICES])}{more}?" if listed else ""


def _certainly(name: Name) -> Meaning:
    return Meaning((name,), certain=True)


def _slug(name: Name) -> str:
    return name.id.partition("/")[2]


def _makers_of(name: Name) -> frozenset[str]:
    """An engine has no vendor, and may be called by any maker's name."""
    return _MAKERS & {name.vendor} if name.vendor else _MAKERS


def _part_words(text: str) -> Words:
    plain = _SOCKET.sub("sxm", _MEMORY.sub(r"\1gb", normalised(text)))
    return tuple(each for each in plain.split() if each not in _BRANDS)


def _singular(word: str, known: Collection[str]) -> str:
    """H200s are H200, and the L40S is a part of its own."""
    return word if word in known else word.removesuffix("s")


def _model_words(text: str) -> Words:
    return tuple(each for each in _MODEL_WORD.findall(text.lower()) if each not in (*_MAKERS, "meta"))
