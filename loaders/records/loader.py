"""Reads records, one or many to a file, from JSON, JSON Lines or YAML."""

from collections.abc import Sequence
from typing import Any

from graph.model.ids import RECORD_FOLDERS, Kind
from graph.model.statements import Statement
from graph.model.vocabulary import Precedence
from loaders.batch import Batch
from loaders.faults import InputError
from loaders.readers import Format
from loaders.reading.documents import Entry
from loaders.reading.files import InputFile
from loaders.records import benchmarks, disputes, others
from loaders.records.benchmark_fields import BenchmarkRecord
from loaders.records.common_fields import Record
from loaders.records.context import Context
from loaders.records.schema import TYPES
from loaders.validation import validated

_COMMON = {"name", "status", "confidence", "updated", "notes"}


def read_document(
    file: InputFile, entries: Sequence[Entry], batch: Batch, precedence: Precedence = Precedence.RECORD
) -> bool:
    if not any(_looks_like_a_record(entry.value) for entry in entries):
        return False
    source = batch.source(file)
    for entry in entries:
        with batch.collecting():
            batch.add(_statement(file, entry, source, precedence, batch), file, entry.place)
    return True


def _looks_like_a_record(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    return _type_of(value) in TYPES or ("id" in value and ("type" in value or "metric" in value))


def _type_of(value: dict[str, Any]) -> str:
    return str(value.get("type")).strip().lower().replace("-", "_")


def _statement(file: InputFile, entry: Entry, source: str, precedence: Precedence, batch: Batch) -> Statement:
    if not isinstance(entry.value, dict):
        raise InputError.at(file.shown, entry.place, "a record must be an object")
    kind, schema = TYPES.get(_type_of(entry.value), (Kind.OTHER_RECORD, Record))
    record = validated(schema, entry.value, file, entry.place)
    context = Context(record, kind, file, entry.place, source, batch)
    folder, _, slug = record.id.rpartition("/")
    if folder and folder != RECORD_FOLDERS[kind]:
        raise context.fault("id", f'a record of type {record.type} cannot have the id "{record.id}"')

    statement = Statement(
        id=f"{RECORD_FOLDERS[kind]}/{slug}",
        precedence=precedence,
        updated=record.updated,
        properties=record.model_dump(mode="json", include=_COMMON, exclude_none=True),
        links=context.links(),
        extra=dict(record.model_extra or {}),
        raw=entry.value,
    )
    if isinstance(record, BenchmarkRecord):
        benchmarks.fill(statement, record, context)
    else:
        others.fill(statement, record, context)
    statement.findings[:0] = disputes.findings(statement, context)
    if kind is Kind.OTHER_RECORD:
        statement.properties["type"] = record.type
        context.warn("type", f'"{record.type[:60]}" is no known type; the record is kept as {statement.id}')
    elif statement.extra:
        context.warn("", f"kept, but not understood: {', '.join(sorted(statement.extra))}")
    return statement


FORMATS = (Format("records", read_document, order=70),)
