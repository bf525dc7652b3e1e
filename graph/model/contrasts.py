"""Two values side by side, down to the part that differs."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

_LONGEST = 80
# Of what two long texts share, this much stays on either side of what they do not.
_CONTEXT = 20
# The keys that say which item of a list an object is.
_NAMING = ("name", "key", "task", "precision", "accelerator_id", "tier", "id")
_UNITS_OF_KEYS = {"tflops": "TFLOP/s"}


class Contrast(NamedTuple):
    # The way to it, within a value that has parts.
    path: tuple[str, ...]
    # The unit follows the last of the two that is a value.
    before: str
    after: str


def contrasts(before: Any, after: Any, unit: str | None = None) -> list[Contrast]:
    """Values are of JSON's types. The two sides of a contrast never read the same."""
    found = list(_contrasts((), before, after, unit))
    return [each for each in found if "evidence" not in each.path] or found


def worded(value: Any) -> str:
    match value:
        case None | "" | []:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:,.10g}"
        case list():
            return ("; " if isinstance(value[0], dict) else ", ").join(map(worded, value))
        case dict():
            told = ((key, each) for key, each in value.items() if each is not None and key != "evidence")
            return ", ".join(f"{key.replace('_', ' ')} {worded(each)}" for key, each in told) or "none"
    return str(value)


def excerpts(before: str, after: str) -> tuple[str, str]:
    """Long texts are cut around their first difference."""
    if max(len(before), len(after)) <= _LONGEST:
        return before, after
    shared = _shared(before, after)
    start = max(shared - _CONTEXT, 0)
    if start:
        start = before.find(" ", start - 1, shared) + 1 or start
    ending = _shared(before[shared:][::-1], after[shared:][::-1])

    def cut(text: str) -> str:
        end = min(len(text) - max(ending - _CONTEXT, 0), start + _LONGEST)
        return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"

    return cut(before), cut(after)


def _shared(first: str, second: str) -> int:
    """How many characters they begin with alike."""
    unlike = (place for place, (one, other) in enumerate(zip_longest(first, second)) if one != other)
    return next(unlike, len(first))


def _contrasts(path: tuple[str, ...], before: Any, after: Any, unit: str | None) -> Iterator[Contrast]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        own = before.get("unit") if before.get("unit") == after.get("unit") else None
        for key in before | after:
            inner = own if key in ("value", "low", "high") else _UNITS_OF_KEYS.get(key)
            step = () if key == "value" or key in _UNITS_OF_KEYS else (key.replace("_", " "),)
            yield from _contrasts((*path, *step), before.get(key), after.get(key), inner)
    elif _holds_objects(before) or _holds_objects(after):
        old, new = _by_name(before), _by_name(after)
        for name in old | new:
            for pair in zip_longest(old.get(name, []), new.get(name, [])):
                yield from _contrasts((*path, name) if name else path, pair[0], pair[1], unit)
    else:
        texts = excerpts(worded(before), worded(after))
        if texts[0].split() == texts[1].split():
            texts = excerpts(ascii(before), ascii(after))
        first, second = texts
        if unit and after in (None, []):
            first = f"{first} {unit}"
        elif unit:
            second = f"{second} {unit}"
        yield Contrast(path, first, second)


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _by_name(items: Any) -> dict[str, list[Any]]:
    named: dict[str, list[Any]] = {}
    for each in items if isinstance(items, list) else [] if items is None else [items]:
        names = [str(each[key]) for key in _NAMING if each.get(key)] if isinstance(each, dict) else []
        named.setdefault(" ".join(names), []).append(each)
    return named
