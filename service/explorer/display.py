"""How values are written for reading."""

import json
import re
from decimal import Decimal
from typing import Any

from graph.model.vocabulary import Origin

_SIGNIFICANT_DIGITS = 5
_SPELLINGS = {
    **{origin.value: origin.traits.label for origin in Origin},
    "MLCOMMONS": "MLCommons",
    "RDI": "research or internal",
    "JOULES_PER_TOKEN": "J/token",
    "TDP_AS_ENERGY": "TDP as energy",
    "BENCHMARK_AS_SLA": "benchmark as a service level",
    "SCALE_OMITTED": "sizes differ",
    "COHORT_MISMATCH": "unlike work",
    "SAME_RUN_AS": "another account of",
    "IN_COHORT": "may be compared with",
    "AFFECTS": "warns about",
    "EXPOSES": "comes with",
    "RAG": "RAG",
    "TTFT": "TTFT",
    "TPOT": "TPOT",
}


def rounded(value: float) -> str:
    """To five significant digits, but never short of the whole part."""
    if abs(value) >= 10 ** (_SIGNIFICANT_DIGITS - 1):
        return f"{value:,.0f}"
    return f"{Decimal(f'{value:.{_SIGNIFICANT_DIGITS}g}'):,f}"


def exact(value: float) -> str:
    return repr(value).removesuffix(".0")


def words(term: str | None) -> str:
    """An enum value or a field's name, as prose."""
    if term is None:
        return ""
    return _SPELLINGS.get(term) or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", term).lower()


def heading(term: str) -> str:
    text = words(term)
    return text[:1].upper() + text[1:]


def plain(value: Any) -> str:
    """A property of any shape, on one line."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return exact(value)
        case list():
            return ", ".join(map(plain, value))
        case dict():
            return json.dumps(value, ensure_ascii=False)
    return str(value)


def pretty_json(value: Any, indent: int | None = 2) -> str:
    return json.dumps(value, indent=indent, ensure_ascii=False, default=str)


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or f'{noun}s'}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
