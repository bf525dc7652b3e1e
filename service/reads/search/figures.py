"""Figures as people quote them: `3,158 tokens/s/GPU`, `6.15 kW`, `25k tps`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from graph.model import quantities
from graph.model.quantities import per_device_key
from graph.store.reads.search import Quoted


@dataclass(frozen=True)
class _Unit:
    name: str
    pattern: str
    keys: tuple[str, ...]
    # What a number in it is multiplied by, to be in the unit of those keys.
    scale: float = 1
    inverse: bool = False
    # False where it may as well follow a length: `1024 tokens`.
    telling: bool = True


def _per(top: str, bottom: str) -> str:
    return rf"(?:{top})(?:\s*/\s*|\s+(?:per|a|an|each|for each)\s+)(?:{bottom})"


_TOKEN = r"(?:(?:output|generated|total)\s+)?tok(?:en)?s?|t"
_SECOND, _JOULE, _WATT = r"s|secs?|seconds?", r"j|joules?", r"w|watts?"
_DEVICE = r"gpu|device|chip|accelerator|card"
_TOKEN_RATE = rf"{_per(_TOKEN, _SECOND)}|tps"
_SAMPLE_RATE = rf"{_per('samples?|images?|quer(?:y|ies)|req(?:uest)?s?', _SECOND)}|qps|rps"
_TOKEN_RATES = (
    quantities.OUTPUT_TOKEN_RATE,
    quantities.TOTAL_TOKEN_RATE,
    quantities.NOMINAL_TOKEN_RATE,
    "tokens_per_second",
    "decode_tokens_per_second",
)
_TOKEN_RATES_OF_A_DEVICE = tuple(map(per_device_key, _TOKEN_RATES))
_SAMPLE_RATES = (quantities.SAMPLE_RATE, quantities.QUERY_RATE)
_SPEEDS = ("interactivity_median", "interactivity_p90", "interactivity_mean", "tokens_per_second_per_user")
_ENERGY = ("joules_per_token", "stated_joules_per_token")
_POWER = (quantities.POWER, "watts_per_device", quantities.POWER_CAP)
_TIMES = (
    "latency",
    *(f"{each}_{of}" for each in ("ttft", "tpot", "latency") for of in ("median", "mean", "p90", "p99")),
)
# The first that fits is meant, so the longer of two comes first.
_UNITS = (
    _Unit("tokens/s/device", _per(_TOKEN_RATE, _DEVICE), _TOKEN_RATES_OF_A_DEVICE),
    _Unit("tokens/s/user", _per(_TOKEN_RATE, "user"), _SPEEDS),
    _Unit("tokens/J", f"{_per(_TOKEN_RATE, _WATT)}|{_per(_TOKEN, _JOULE)}", _ENERGY, inverse=True),
    _Unit("tokens/s", _TOKEN_RATE, _TOKEN_RATES),
    _Unit("samples/s/device", _per(_SAMPLE_RATE, _DEVICE), tuple(map(per_device_key, _SAMPLE_RATES))),
    _Unit("samples/s or queries/s", _SAMPLE_RATE, _SAMPLE_RATES),
    _Unit("J/token", _per(_JOULE, _TOKEN), _ENERGY),
    _Unit("mJ/token", _per("mj|millijoules?", _TOKEN), _ENERGY, 1e-3),
    _Unit("J/sample", _per(_JOULE, "sample|query|image"), ("joules_per_sample",)),
    _Unit("J", _JOULE, (*_ENERGY, "joules_per_sample", "energy_per_request")),
    _Unit("W/device", _per(_WATT, _DEVICE), ("watts_per_device", "device_power")),
    _Unit("W", _WATT, _POWER),
    _Unit("kW", "kw|kilowatts?", _POWER, 1e3),
    _Unit("ms", "ms|milliseconds?", _TIMES),
    # Without a space, `4090s` are cards.
    _Unit("s", r"(?<=\s)s|secs?|seconds?", _TIMES, 1e3),
    _Unit("tokens/s/device", _per("tok(?:en)?s?", _DEVICE), _TOKEN_RATES_OF_A_DEVICE),
    _Unit("tokens/s", "tok(?:en)?s?", _TOKEN_RATES, telling=False),
)
_NUMBER = (
    r"(?<![\w.,$€£-])(?:(?P<grouped>[1-9]\d{0,2}(?:[,'\u00a0\u2009\u202f]\d{3}){1,4})(?:\.(?P<after>\d{1,9}))?"
    r"|(?P<dotted>[1-9]\d{0,2}(?:\.\d{3}){1,4}),(?P<comma>\d{1,9})"
    r"|(?P<whole>\d{1,12})(?:[.,](?P<part>\d{1,17}))?)"
)
_TIMES_OVER = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}
_ANY_UNIT = "|".join(f"(?P<unit{number}>{each.pattern})" for number, each in enumerate(_UNITS))
_FIGURE = re.compile(
    rf"{_NUMBER}(?:\s*(?P<times>{'|'.join(_TIMES_OVER)})\b)?(?:\s*(?:{_ANY_UNIT}))?(?![\w/%-]|[.,]\d)"
)
_ACCURACY_TARGET = "99.9"
_FEWEST_DIGITS = 3


@dataclass(frozen=True)
class QuotedFigure:
    span: tuple[int, int]
    number: str
    # As it is said back.
    words: str
    exactly: Quoted
    # With its last zeros taken for rounding.
    roughly: Quoted
    # False for a whole number without a unit, which is first taken for part of a name.
    is_plainly_one: bool


def figures_in(text: str) -> Iterator[QuotedFigure]:
    """`text` is in lower case."""
    for found in _FIGURE.finditer(text):
        unit = next((each for number, each in enumerate(_UNITS) if found[f"unit{number}"]), None)
        if unit and re.search("output|generated", found[0]):
            keys = (each for each in unit.keys if not each.startswith(quantities.TOTAL_TOKEN_RATE))
            unit = replace(unit, keys=tuple(keys))
        told = bool(unit and unit.telling)
        whole = re.sub(r"\D", "", found["grouped"] or found["dotted"] or found["whole"])
        fraction = found["after"] or found["comma"] or found["part"] or ""
        number = f"{whole}.{fraction}".rstrip(".")
        if not float(number) or (
            not told and (len(whole + fraction) < _FEWEST_DIGITS or number == _ACCURACY_TARGET)
        ):
            continue
        times = _TIMES_OVER.get(found["times"], 1)
        value, step = float(number) * times, 10.0 ** -len(fraction) * times
        zeros = 0 if fraction else max(0, len(whole) - max(2, len(whole.rstrip("0"))))
        yield QuotedFigure(
            found.span(),
            number,
            f"{value:,.12g} {unit.name if unit else 'in any unit'}",
            _rounding_to(value, step, unit),
            _rounding_to(value, step * 10**zeros, unit),
            bool(told or fraction or not found["whole"]),
        )


def _rounding_to(value: float, step: float, unit: _Unit | None) -> Quoted:
    low, high = value - step / 2, value + step / 2
    if unit is None:
        return Quoted(low, high)
    return Quoted(
        *((1 / high, 1 / low) if unit.inverse else (low * unit.scale, high * unit.scale)), unit.keys
    )
