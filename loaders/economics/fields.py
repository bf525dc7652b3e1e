"""Fields that quotes, assumption sets and questions read alike."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import Any

from graph.model.ids import Kind, kind_of, qualify
from graph.model.inputs import Declared
from loaders.batch import Batch
from loaders.cells import Cells, squeezed, term
from loaders.names.resolver import resolver_of
from loaders.reading.values import parse_boolean, parse_typed_number

_SLUG = r"[a-z0-9][a-z0-9._-]*"


def own_id(kind: Kind, text: str) -> str:
    """Raises ValueError. Case is kept, since a supplier's reference serves as an id."""
    node_id = qualify(kind, text)
    if kind_of(node_id) is not kind or not re.fullmatch(r"[^#/]+", node_id.partition("/")[2]):
        raise ValueError(f'"{text[:60]}" cannot be an id, which holds no "/" and no "#"')
    return node_id


def accelerator_id(text: str, batch: Batch) -> str:
    """A slug, whose record may come later; a name of one part; or else a node of the name's own."""
    catalogue = batch.options.catalogue
    if re.fullmatch(f"(accelerators/)?{_SLUG}", text) and not catalogue.find(Kind.ACCELERATOR, text):
        return qualify(Kind.ACCELERATOR, text)
    meant = resolver_of(catalogue).meant(Kind.ACCELERATOR, text).one
    return batch.mention(meant or catalogue.resolve(Kind.ACCELERATOR, text))


def unknown_fields(cells: Cells, known: Iterable[str], batch: Batch) -> dict[str, Any]:
    """Warns of them, since a misspelt field would otherwise read as a blank one."""
    keys = set(map(squeezed, known))
    extra = {key: value for key, value in cells.raw.items() if squeezed(key) not in keys and value != ""}
    if extra:
        batch.warn(cells.file, cells.place or None, f"kept, but not understood: {', '.join(sorted(extra))}")
    return extra


def raw_field(cells: Cells, field: str) -> Any:
    """For a field that may hold a list or an object."""
    return next((value for key, value in cells.raw.items() if squeezed(key) == squeezed(field)), None)


def typed(declared: Declared, given: Any) -> Any:
    """One value of a declared input. Raises ValueError."""
    text = str(given).strip()
    if declared.type is bool:
        return parse_boolean(text)
    if issubclass(declared.type, Enum):
        return term(declared.type, text)
    if declared.type is str:
        return text
    if declared.type is float and isinstance(given, float):
        # As a saved question has it, so it is on the field's own scale.
        return given
    number = parse_typed_number(text, declared.input.scale)
    if declared.type is int and not number.is_integer():
        raise ValueError(f'"{text[:40]}" is not a whole number')
    return declared.type(number)
