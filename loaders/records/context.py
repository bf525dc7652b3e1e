"""Where a record was read, and the links and figures that every type makes in the same way."""

from dataclasses import dataclass

from graph.model.figures import Citation
from graph.model.ids import Kind, any_kind, kind_of, qualify
from graph.model.statements import Link, Relation, cites
from graph.model.vocabulary import LinkBasis, ProvenanceKind
from loaders.batch import Batch
from loaders.faults import InputError
from loaders.reading.files import InputFile
from loaders.records.common_fields import Record

# By field: the edge that it draws, and the kind that it must point at.
REFERENCES: dict[str, tuple[Relation, Kind | None]] = {
    "sources": (Relation.CITES, Kind.SOURCE),
    "engine_id": (Relation.USED_ENGINE, Kind.ENGINE),
    "accelerator_ids": (Relation.RAN_ON, Kind.ACCELERATOR),
    "interconnect_ids": (Relation.USED_INTERCONNECT, Kind.INTERCONNECT),
    "format_id": (Relation.USED_FORMAT, Kind.QUANTIZATION),
    "interconnect": (Relation.EXPOSES, Kind.INTERCONNECT),
    "affects": (Relation.AFFECTS, None),
    "affected_by_hardware": (Relation.RELEVANT_TO, Kind.ACCELERATOR),
    "hardware_relevance": (Relation.RELEVANT_TO, Kind.ACCELERATOR),
    "native_support": (Relation.NATIVE_ON, Kind.ACCELERATOR),
    "emulated_support": (Relation.EMULATED_ON, Kind.ACCELERATOR),
    "models_served": (Relation.SERVES, Kind.MODEL),
}
_RELATIONS_OF_KIND = {
    (Kind.SUPPLY, "accelerator_ids"): Relation.OFFERS,
    (Kind.METRIC_EXPOSURE, "engine_id"): Relation.EXPOSED_BY,
}
_COMPONENTS = (Relation.RAN_ON, Relation.USED_ENGINE, Relation.USED_INTERCONNECT, Relation.EXPOSES)


@dataclass(frozen=True)
class Context:
    record: Record
    kind: Kind
    file: InputFile
    place: str
    # The source that stands for the file.
    source: str
    batch: Batch

    def fault(self, field: str, cause: str) -> InputError:
        return InputError.at(self.file.shown, self.locator(field), cause)

    def warn(self, field: str, message: str) -> None:
        self.batch.warn(self.file, self.locator(field), message)

    def locator(self, field: str) -> str:
        return ", ".join(filter(None, (self.place, field)))

    def evidence(self, field: str, source: str | None = None) -> tuple[Citation, ...]:
        """The field in this file, and the source that the record credits it to."""
        here = Citation(self.source, self.locator(field))
        credited = source or self.record.field_sources.get(field)
        return (Citation(self.target(field, Kind.SOURCE, credited)), here) if credited else (here,)

    def target(self, field: str, kind: Kind | None, reference: str) -> str:
        if kind is None:
            return any_kind(reference)
        target = qualify(kind, reference)
        if kind_of(target) is not kind:
            raise self.fault(field, f'"{reference}" is not the id of a record of type {kind.lower()}')
        return target

    def links(self) -> list[Link]:
        links = [cites(Citation(self.source, self.place or None), ProvenanceKind.RECORD)]
        for field, (usual, kind) in REFERENCES.items():
            if field in type(self.record).model_fields and (given := getattr(self.record, field)):
                relation = _RELATIONS_OF_KIND.get((self.kind, field), usual)
                basis = LinkBasis.STATED if relation in _COMPONENTS else None
                references = [given] if isinstance(given, str) else given
                links += [Link(relation, self.target(field, kind, each), basis) for each in references]
        return links
