"""A record's own word against that of a source which it names."""

from collections.abc import Iterator

from graph.model.contrasts import worded
from graph.model.figures import Citation
from graph.model.ids import Kind
from graph.model.statements import Finding, Side, Statement
from graph.model.vocabulary import DiscrepancyKind
from loaders.records.context import Context
from loaders.records.schema import AcceleratorRecord, PeakCompute


def findings(statement: Statement, context: Context) -> Iterator[Finding]:
    """`statement` has its figures."""
    kind = DiscrepancyKind.CONFIGURATION if context.kind is Kind.BENCHMARK else DiscrepancyKind.SPECIFICATION
    for dispute in context.record.disputes:
        source = dispute.source and context.target("disputes", Kind.SOURCE, dispute.source)
        other = Side(dispute.counterclaim, evidence=(Citation(source, dispute.locator),) if source else ())
        topic = f"disputed {dispute.field}: {dispute.counterclaim}"
        yield Finding(kind, topic, dispute.message, (_own_side(dispute.field, statement, context), other))


def _own_side(field: str, statement: Statement, context: Context) -> Side:
    record, evidence = context.record, context.evidence(field)
    for figure in filter(None, (statement.result, *statement.figures)):
        if figure.value is not None and figure.evidence == evidence:
            return Side.of(figure)
    if field == "flops" and isinstance(record, AcceleratorRecord) and record.flops:
        credited = [place for each in record.flops for place in context.evidence(field, each.source_id)]
        return Side("; ".join(map(_peak, record.flops)), evidence=tuple(dict.fromkeys(credited)))
    stated = record.model_dump(mode="json", by_alias=True, exclude_none=True)
    return Side(f"{field}: {worded(stated.get(field, 'not stated'))}", evidence=evidence)


def _peak(entry: PeakCompute) -> str:
    rate = "no stated rate" if entry.tflops is None else f"{worded(entry.tflops)} {entry.unit or 'TFLOP/s'}"
    density = {True: "dense", False: "sparse", None: None}[entry.dense]
    kind = " ".join(filter(None, (density, entry.precision and entry.precision.upper())))
    return f"{rate} of {kind}" if kind else rate
