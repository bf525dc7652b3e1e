"""A plan's question, from a file and from options. It is used once, and never stored."""

import datetime
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from graph.analysis.estimates.model import RateTier
from graph.analysis.plans.demand_model import Demand, PlanRequest
from graph.analysis.traffic.model import LogSummary
from graph.errors import BadRequestError
from graph.model.inputs import declared_in
from loaders.cells import squeezed, term
from loaders.economics import buyer_inputs
from loaders.economics.fields import typed
from loaders.faults import Fault, InputError
from loaders.reading.documents import read_entries
from loaders.reading.files import InputFile
from loaders.traffic import demand as logged

_DECLARED = {each.name: each for each in declared_in(Demand)}
_TERMS = ("tier", "as_of", "inputs", "log")
_FIELDS = {squeezed(name): name for name in (*_DECLARED, *_TERMS)} | {"model": "workload"}


def read(path: Path | None, options: Mapping[str, Any]) -> PlanRequest:
    """`options` are by field, as typed, and override the file. `inputs` is the path of the buyer's inputs."""
    values = _from_file(InputFile(path), path.parent) if path else {}
    for field, given in options.items():
        if given not in (None, False, []):
            try:
                values[field] = _parsed(field, given, Path())
            except ValueError as error:
                raise BadRequestError(f"--{field.replace('_', '-')}: {error}.") from None
    if "workload" not in values:
        raise BadRequestError(
            "Name the model, as in: evigraph plan DeepSeek-R1 --output-tokens-per-second 20000"
        )
    terms = {name: values.pop(name, None) for name in _TERMS}
    request = PlanRequest(demand=Demand(**values), **terms)
    logged.check(request)
    return request


def as_file(request: PlanRequest, inputs: Path | None) -> bytes:
    """JSON, which is YAML too."""
    terms: dict[str, Any] = {
        "tier": request.tier,
        "as_of": request.as_of,
        "inputs": inputs and str(inputs.resolve()),
    }
    terms["log"] = request.log
    said = msgspec.to_builtins(request.demand) | {name: value for name, value in terms.items() if value}
    return msgspec.json.format(msgspec.json.encode(said)) + b"\n"


def _from_file(file: InputFile, folder: Path) -> dict[str, Any]:
    entries = read_entries(file)
    if len(entries) != 1 or not isinstance(entries[0].value, dict):
        raise InputError.at(file.shown, None, "a demand is one object")
    values, faults = {}, []
    for key, given in entries[0].value.items():
        try:
            if (field := _FIELDS.get(squeezed(key))) is None:
                raise ValueError(f"is none of {', '.join((*_DECLARED, *_TERMS))}")
            if field == "inputs" and isinstance(given, dict):
                values[field] = buyer_inputs.within(given, file.shown)
            elif given not in (None, ""):
                values[field] = _parsed(field, given, folder)
        except ValueError as error:
            faults.append(Fault(file.shown, key, str(error)))
    if faults:
        raise InputError(faults)
    return values


def _log(given: Any) -> LogSummary:
    try:
        return msgspec.convert(given, LogSummary)
    except msgspec.ValidationError as error:
        raise ValueError(f"is not as --save wrote it ({error}); a log is read with --traffic") from None


def _parsed(field: str, given: Any, folder: Path) -> Any:
    text = str(given).strip()
    if field == "tier":
        return term(RateTier, text)
    if field == "as_of":
        return datetime.date.fromisoformat(text)
    if field == "log":
        return _log(given)
    if field == "inputs":
        return buyer_inputs.read(folder / text, {}, ())
    declared = _DECLARED[field]
    if declared.many:
        listed = map(str, given if isinstance(given, list) else [given])
        return tuple(typed(declared, part) for each in listed for part in each.split(","))
    return typed(declared, given)
