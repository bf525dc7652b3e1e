"""Typed fields of one row, whether of a table or of a JSON object. It gathers every fault of the row."""

import datetime
import math
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, TypeVar

from loaders.faults import BadRow, Fault, InputError, RowError
from loaders.reading.files import InputFile
from loaders.reading.grids import StoredNumber
from loaders.reading.rows import Row
from loaders.reading.values import parse_date, parse_number

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

_LARGEST_COUNT = 2**31 - 1
_BLANKS = ("", "none", "null", "n/a")
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


@lru_cache(maxsize=4096)
def squeezed(text: str) -> str:
    """For matching headings and terms: `Single Stream` is `singlestream`."""
    return "".join(character for character in text.lower() if character not in " _-\t\xa0")


@lru_cache(maxsize=64)
def _by_squeezed(keys: tuple[str, ...]) -> dict[str, str]:
    return {squeezed(key): key for key in keys}


@lru_cache(maxsize=256)
def _members(vocabulary: type[Enum]) -> dict[str, Any]:
    return {squeezed(member.name): member for member in vocabulary}


def term(vocabulary: type[E], text: str) -> E:
    found: E | None = _members(vocabulary).get(squeezed(text))
    if found is not None:
        return found
    raise ValueError(f'"{text[:60]}" is none of {", ".join(member.name.lower() for member in vocabulary)}')


class Cells:
    """Each getter returns None for a blank or faulty field. Call `check` before using the values."""

    def __init__(self, file: InputFile, place: str, row: Row | Mapping[str, Any]) -> None:
        self.file = file
        self.place = place
        # Statements keep this, and cannot encode the kind of text that marks a worksheet's number.
        self.raw: Mapping[str, Any] = (
            {key: str(text) for key, text in row.cells.items()} if isinstance(row, Row) else row
        )
        self._row = row if isinstance(row, Row) else None
        self._keys = _by_squeezed(tuple(self.raw))
        self._faults: list[Fault] = []
        self._faulty: list[str] = []

    def has(self, field: str) -> bool:
        return squeezed(field) in self._keys

    def is_stored_number(self, field: str) -> bool:
        key = self._keys.get(squeezed(field), field)
        return self._row is not None and isinstance(self._row.cells.get(key), StoredNumber)

    def text(self, field: str, *, required: bool = False) -> str | None:
        return self._get(field, required, Row.text, _text)

    def number(self, field: str, *, required: bool = False, positive: bool = False) -> float | None:
        """Never negative: no rate, latency, power or count is."""
        value = self._get(field, required, Row.number, _number)
        if value is not None and (value < 0 or (positive and value == 0)):
            self.fault(field, f"must be {'above zero' if positive else 'zero or more'}, not {value:g}")
            return None
        return value

    def count(self, field: str, *, required: bool = False, positive: bool = False) -> int | None:
        value = self.number(field, required=required, positive=positive)
        if value is not None and (value != int(value) or value > _LARGEST_COUNT):
            self.fault(field, f"must be a whole number up to {_LARGEST_COUNT:,}, not {value:g}")
            return None
        return None if value is None else int(value)

    def boolean(self, field: str) -> bool | None:
        return self._get(field, False, Row.boolean, _boolean)

    def date(self, field: str, *, required: bool = False) -> datetime.date | None:
        return self._get(field, required, Row.date, lambda value: parse_date(str(value)))

    def parsed(self, field: str, parse: Callable[[str], T], *, required: bool = False) -> T | None:
        """`parse` raises ValueError with the cause."""
        text = self.text(field, required=required)
        try:
            return None if text is None else parse(text)
        except ValueError as error:
            self.fault(field, str(error))
            return None

    def term(self, field: str, vocabulary: type[E], *, required: bool = False) -> E | None:
        return self.parsed(field, lambda text: term(vocabulary, text), required=required)

    def fault(self, field: str, cause: str) -> None:
        self._faulty.append(squeezed(field))
        self._faults.append(Fault(self.file.shown, ", ".join(filter(None, (self.place, field))), cause))

    def check(self) -> None:
        if self._faults:
            sound = {key: value for key, value in self.raw.items() if squeezed(key) not in self._faulty}
            raise RowError(BadRow(self.place, sound, self._faults))

    def _get(
        self,
        field: str,
        required: bool,
        from_row: Callable[[Row, str], T | None],
        from_json: Callable[[Any], T | None],
    ) -> T | None:
        try:
            if self._row is not None:
                value = from_row(self._row, field)
            else:
                given = self.raw.get(self._keys.get(squeezed(field), field))
                value = None if given is None else from_json(given)
        except InputError as error:
            self._faults += error.faults
            self._faulty.append(squeezed(field))
            return None
        except (ValueError, OverflowError) as error:
            self.fault(field, str(error))
            return None
        if value is None and required:
            self.fault(field, "is missing")
        return value


def _text(value: Any) -> str | None:
    if isinstance(value, list | dict):
        raise ValueError(f"must be text, not {'a list' if isinstance(value, list) else 'an object'}")
    # pandas writes a blank cell as NaN.
    return None if isinstance(value, float) and math.isnan(value) else str(value).strip() or None


def _number(value: Any) -> float | None:
    if isinstance(value, str):
        return None if value.strip().lower() in _BLANKS else parse_number(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"must be a number, not {str(value)[:60]}")
    if not math.isfinite(value):
        raise ValueError(f"must be a finite number, not {'NaN' if math.isnan(value) else 'infinity'}")
    return float(value)


def _boolean(value: Any) -> bool | None:
    text = str(value).strip().lower().removesuffix(".0")
    if text not in _BOOLEANS and text not in _BLANKS:
        raise ValueError(f"must be true or false, not {str(value)[:60]}")
    return _BOOLEANS.get(text)
