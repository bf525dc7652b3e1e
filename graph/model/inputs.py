"""What a user fills in, declared once: a GraphQL input, a command's options and a form follow from it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from graph.errors import BadRequestError

S = TypeVar("S", bound=msgspec.Struct)

# A name of one word, such as pue, is told from prose by being what a refusal speaks of.
_AN_INPUT = re.compile(
    r"(?<![\w/.-])[a-z]+[A-Z]\w*|(?:^|(?<=\. )|(?<=range of ))[a-z]+(?= (?:must|takes|is not given))"
)


class Scale(Enum):
    """What a number is, which settles the signs that may follow it where it is typed."""

    # In the field's own unit: 20,000 or 20k.
    AMOUNT = auto()
    # One that never runs into thousands, such as a price for a kWh.
    SMALL_AMOUNT = auto()
    # 1.3 or 1.3x.
    FACTOR = auto()
    # 0.6 or 60%.
    SHARE = auto()
    # A share that is usually small, so that a bare 1 or 5 may well mean per cent.
    MARGIN = auto()
    # 0.9, 90 or 90%. Above 1 it stays in per cent, so that 100% is not taken for a bare 1.
    SCORE = auto()


@dataclass(frozen=True)
class Input:
    """Annotates a field of a Struct."""

    # In the schema and in the command's help.
    about: str
    # On a form: a label other than the field's name, and what its empty box shows.
    label: str | None = None
    hint: str = "any"
    # GraphQL's ID, in place of String.
    is_id: bool = False
    # On the command line: a flag other than the field's name, or no flag at all.
    flag: str | None = None
    positional: bool = False
    positive: bool = False
    scale: Scale = Scale.AMOUNT


@dataclass(frozen=True)
class Declared:
    name: str
    input: Input
    # Of the value or, where it takes `many`, of each.
    type: Any
    many: bool
    required: bool
    # None also where the Struct has a default that cannot be typed, such as today.
    default: Any

    @property
    def label(self) -> str:
        return self.input.label or self.name.replace("_", " ").capitalize()

    @property
    def is_group(self) -> bool:
        return issubclass(self.type, msgspec.Struct) and not self.many


@cache
def declared_in(shape: type[msgspec.Struct]) -> list[Declared]:
    hints = get_type_hints(shape, include_extras=True)
    found = []
    for field in msgspec.structs.fields(shape):
        kind, declared = get_args(hints[field.name])
        kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
        many = get_origin(kind) is tuple
        default = field.default if isinstance(field.default, str | int | float) else None
        found.append(
            Declared(field.name, declared, get_args(kind)[0] if many else kind, many, field.required, default)
        )
    return found


def filled(shape: type[S], given: Mapping[str, Any]) -> S:
    """What is null takes its default."""
    stated = {name: value for name, value in given.items() if value is not None}
    return shape(
        **{name: tuple(value) if isinstance(value, list) else value for name, value in stated.items()}
    )


def renamed(text: str, name_of: Callable[[Declared], str], *shapes: type[msgspec.Struct]) -> str:
    """A message that names inputs as the schema does, with the names that a page or a command has."""
    known = {api_name(each.name): each for shape in shapes for each in declared_in(shape)}
    return _AN_INPUT.sub(lambda found: name_of(known[found[0]]) if found[0] in known else found[0], text)


@contextmanager
def naming(name_of: Callable[[Declared], str], *shapes: type[msgspec.Struct]) -> Iterator[None]:
    """The same for a refusal."""
    try:
        yield
    except BadRequestError as error:
        raise BadRequestError(renamed(str(error), name_of, *shapes)) from None


def as_flag(declared: Declared) -> str:
    return f"--{declared.name.replace('_', '-')}"


def as_key(declared: Declared) -> str:
    return declared.name


def as_label(declared: Declared) -> str:
    return f"“{declared.label}”"


def api_name(field: str) -> str:
    first, *rest = field.split("_")
    return first + "".join(map(str.capitalize, rest))
