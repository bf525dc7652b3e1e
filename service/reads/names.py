"""The resolver of names, with the user's catalogue and with what the graph holds."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from graph.errors import BadRequestError
from graph.model.ids import Kind, kind_of
from graph.model.selection import CohortFilter
from graph.store.reads import nodes
from loaders.inferencex.names import framework_key, stack_of
from loaders.names.catalogue import Catalogue, load_catalogue
from loaders.names.resolver import KINDS, Resolver, did_you_mean, resolver_of
from service.reads.dataloaders import Dataloaders
from service.reads.loader import MaybeAwaitable, awaited
from service.settings import read_settings

R = TypeVar("R")

# The fields of a filter that take ids or names.
NAMED = {
    "model": Kind.MODEL,
    "accelerator": Kind.ACCELERATOR,
    "engine": Kind.ENGINE,
    "installed_engine": Kind.ENGINE,
    "interconnect": Kind.INTERCONNECT,
}
_NAMED_OR_WORKLOAD = {"workload": Kind.MODEL} | NAMED


def catalogue() -> Catalogue:
    """Ours, with the user's files. They are read once."""
    return _catalogue(os.environ.get("EVIGRAPH_CATALOGUE"))


@lru_cache(maxsize=1)
def _catalogue(_setting: str | None) -> Catalogue:
    return load_catalogue(read_settings().catalogue_files)


async def resolver(loaders: Dataloaders) -> Resolver:
    return await awaited(with_resolver(loaders, lambda found: found))


def with_resolver(loaders: Dataloaders, use: Callable[[Resolver], MaybeAwaitable[R]]) -> MaybeAwaitable[R]:
    loaded = loaders.loader(nodes.loaded_names, KINDS)
    return loaded.then(None, lambda found: use(resolver_of(catalogue(), found, loaders.database.public_only)))


def with_resolver_for(
    loaders: Dataloaders, wanted: object, use: Callable[[Resolver], MaybeAwaitable[R]]
) -> MaybeAwaitable[R]:
    """For a filter. The graph is asked only if it has a name that the catalogue does not settle."""
    ours = resolver_of(catalogue())
    if all(_is_settled(ours, kind, text) for kind, texts in _names_in(wanted) for text in texts):
        return use(ours)
    return with_resolver(loaders, use)


@lru_cache(maxsize=1024)
def _is_settled(ours: Resolver, kind: Kind, text: str) -> bool:
    return (kind is not Kind.MODEL and kind_of(text) is kind) or ours.meant(kind, text).certain


def _names_in(wanted: object) -> Iterator[tuple[Kind, Sequence[str]]]:
    return (
        (kind, texts) for name, kind in _NAMED_OR_WORKLOAD.items() if (texts := getattr(wanted, name, None))
    )


async def suggestions(loaders: Dataloaders, wanted: CohortFilter) -> list[str]:
    """For the names of a filter that mean nothing."""
    known, sentences = await resolver(loaders), []
    for kind, texts in _names_in(wanted):
        if not any(known.meant(kind, each).certain for each in texts):
            typed = texts[0].rpartition("/")[2][:100]
            sentences.append(
                f'No {kind.lower()} is known as "{typed}".{did_you_mean(known.like(kind, typed))}'
            )
    return sentences


def frameworks(texts: Sequence[str] | None) -> tuple[str, ...] | None:
    """A stack of one engine also answers to that engine's names: `trt` to TensorRT-LLM."""
    if texts is None:
        return None
    meant = (resolver_of(catalogue()).meant(Kind.ENGINE, each).one for each in texts)
    engines = (each.id.partition("/")[2] for each in meant if each)
    return (*map(str.lower, texts), *map(framework_key, texts), *map(stack_of, engines))


def label_of(loaders: Dataloaders, value: str | None) -> MaybeAwaitable[str | None]:
    """The name of the part that a value is the id of, or else the value."""
    kind = kind_of(value or "")
    if value is None or kind not in (Kind.ACCELERATOR, Kind.ENGINE, Kind.INTERCONNECT):
        return value
    return loaders.node(kind).then(value, lambda part: part.name if part else value)


def sizes_of(accelerator_ids: Iterable[str]) -> dict[str, tuple[int, int | None]]:
    """Devices in a node and in a rack, where the catalogue knows them."""
    parts = {each: catalogue().find(Kind.ACCELERATOR, each) for each in accelerator_ids}
    return {each: (part.node, part.rack) for each, part in parts.items() if part and part.node}


def label_named(kind: str) -> str:
    labels = [each.value for each in Kind if each is not Kind.POINTER]
    label = next((each for each in labels if each.lower() == kind.lower().replace("_", "")), None)
    if label is None:
        raise BadRequestError(f"`kind` must be one of {', '.join(labels)}.")
    return label
