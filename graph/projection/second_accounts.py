"""A record that describes a run which is also loaded from its publisher."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from graph.model import quantities
from graph.model.benchmarks import Facts
from graph.model.doubts import DoubtCode
from graph.model.figures import Figure
from graph.model.ids import Kind, kind_of
from graph.model.statements import Finding, Link, Properties, Relation, Side
from graph.model.vocabulary import DiscrepancyKind
from graph.projection import page_rows
from graph.projection.merging import Known, Merged, merge
from graph.rules import traces
from graph.rules.agreement import agree

# The run that a pointer stands for, or that a source's address lies inside.
POINTS_TO = "run_id"
# By this, a record says that a run among its sources is not its own.
INDEPENDENT = "independent"

# These settle the cohort, so the first account's word holds even against the record's own.
_COHORT_FIELDS = (
    "release",
    "suites",
    "division",
    "availability",
    "workload",
    "accuracy_target",
    "single_target",
    "scenario",
    "valid",
)
_FILLED_IN = (
    "submitter",
    "result_path",
    "nodes",
    "maxq",
    "variant",
    "speculative_decoding",
    "precision",
    "input_length",
    "output_length",
)


def first_account(merged: Merged, known: Known) -> tuple[str | None, set[str]]:
    """The run that this one describes again, and the ids read to find it."""
    runs = set(merged.targets(Relation.SAME_RUN_AS))
    signposts = {each for each in runs if kind_of(each) is Kind.POINTER}
    if not runs and not merged.properties.get(INDEPENDENT):
        signposts = {
            each.target for each in merged.links if each.relation is Relation.CITES and not each.role
        }
    if page_rows.is_page_row(merged):
        listed = page_rows.run_of(merged, page_rows.namesakes(merged, signposts, known))
        runs = {listed.run_id} if listed else set()
    elif signposts:
        said = [merge(known[each]).properties for each in signposts if known.get(each)]
        runs = {properties[POINTS_TO] for properties in said if POINTS_TO in properties}
    return (next(iter(runs)), signposts | runs) if len(runs) == 1 else (None, signposts)


def join(merged: Merged, known: Known) -> set[str]:
    """Links `merged` to its first account, borrows from it if it is loaded, and returns the ids read."""
    first, reads = first_account(merged, known)
    if page_rows.is_page_row(merged):
        runs = page_rows.namesakes(merged, set(merged.targets(Relation.SAME_RUN_AS)), known)
        page_rows.flag(merged, runs, merge(known[first]) if first else None)
    merged.links = [each for each in merged.links if each.relation is not Relation.SAME_RUN_AS]
    if first:
        merged.links.append(Link(Relation.SAME_RUN_AS, first))
        if known[first]:
            _borrow(merged, merge(known[first]))
    return reads


def _borrow(second: Merged, first: Merged) -> None:
    """Gives `second` the device count and cohort of `first`, never its power, and notes where they differ."""
    second.findings += _disagreements(second, first)
    second.doubts += [each for each in first.doubts if each.code is DoubtCode.MARKED_BY_PUBLISHER]
    own = {key: value for key, value in second.properties.items() if key not in _COHORT_FIELDS}
    second.properties = _pick(first, _FILLED_IN) | own | _pick(first, _COHORT_FIELDS)
    second.properties |= {"primary": False, "first_account": first.id}
    if "origin" in first.properties:
        second.properties["first_account_origin"] = first.properties["origin"]
    if not second.targets(Relation.RAN_MODEL):
        second.links += [each for each in first.links if each.relation is Relation.RAN_MODEL]
    count = first.figures.get(quantities.DEVICE_COUNT)
    if count and count.value is not None:
        second.figures[count.key] = replace(count, name=f"{count.name}, from the run's first account")


def _pick(merged: Merged, fields: tuple[str, ...]) -> Properties:
    return {key: merged.properties[key] for key in fields if key in merged.properties}


def _disagreements(second: Merged, first: Merged) -> Iterator[Finding]:
    pairs = [
        (DiscrepancyKind.RESULT, second.result, _counterpart(second.result, first)),
        *(
            (kind, second.figures.get(key), first.figures.get(key))
            for kind, key in (
                (DiscrepancyKind.POWER, quantities.POWER),
                (DiscrepancyKind.DEVICE_COUNT, quantities.DEVICE_COUNT),
                (DiscrepancyKind.CONFIGURATION, quantities.POWER_CAP),
            )
        ),
    ]
    for kind, own, published in pairs:
        if not (own and published and own.value is not None and published.value):
            continue
        # Power at another boundary is another quantity, not a rival value.
        if agree(own.value, published.value) or (
            own.scope and published.scope and own.scope != published.scope
        ):
            continue
        gap = own.value / published.value - 1
        message = (
            f"{own.name} differs between two accounts of one run: {own} in {second.id}, "
            f"{published} in {first.id} ({gap:+.1%})."
        )
        if kind is DiscrepancyKind.POWER:
            message += f" The record's window: {_window(second)}. The run's: {_window(first)}."
            if first.trace:
                shown = traces.explanation(first.trace, msgspec.convert(second.properties, Facts), own)
                message = f"{message} {shown}".strip()
        yield Finding(
            kind, f"{own.key} against {first.id}", message, (Side.of(own), Side.of(published)), (first.id,)
        )


def _counterpart(own: Figure | None, first: Merged) -> Figure | None:
    """The first account's figure for the quantity that the record reports."""
    if own is None or own.key == quantities.RESULT:
        return None
    if first.result and own.key in (first.result.key, "tokens_per_second") and first.result.unit == own.unit:
        return first.result
    return first.figures.get(own.key)


def _window(merged: Merged) -> str:
    described = str(merged.properties.get("power_window", "")).rstrip(".")
    samples = merged.properties.get("power_window_samples")
    return "; ".join(filter(None, (described, samples and f"{samples:,} samples"))) or "not stated"
