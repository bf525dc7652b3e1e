"""A plan's question as plain data, by the names of the files that `plan --file` and `--inputs` read."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from graph.analysis.plans.demand_model import PlanRequest
from graph.errors import FormatVersionError
from graph.model.contrasts import worded


def as_data(request: PlanRequest) -> dict[str, Any]:
    """It names no file: the buyer's inputs and a log's counts are in it."""
    found: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(replace(request, saved_as=None)))
    return found


def as_request(question: dict[str, Any]) -> PlanRequest:
    """A limit that was passed over would give the answer to another question, so that is refused."""
    try:
        request = msgspec.convert(question, PlanRequest)
    except msgspec.ValidationError as error:
        raise FormatVersionError(f"Its question cannot be read: {error}.") from None
    if unknown := list(_unknown(question, request)):
        raise FormatVersionError(f"Its question has what this evigraph does not know: {', '.join(unknown)}.")
    return request


def in_words(question: dict[str, Any]) -> list[tuple[str, str]]:
    """Each thing that it gives, by name. A log's counts only explain the demand."""
    terms = {name: each for name, each in question.items() if name not in ("demand", "inputs", "log")}
    given = question.get("demand", {}) | terms | (question.get("inputs") or {})
    given["traffic_log"] = (question.get("log") or {}).get("name")
    return [
        (name.replace("_", " ").capitalize(), worded(each))
        for name, each in given.items()
        if each not in (None, [])
    ]


def _unknown(given: Any, read: Any) -> Iterator[str]:
    if isinstance(given, dict):
        for name, value in given.items():
            yield from _unknown(value, getattr(read, name)) if name in read.__struct_fields__ else [name]
    elif isinstance(given, list):
        for pair in zip(given, read, strict=True):
            yield from _unknown(*pair)
