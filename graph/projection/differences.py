"""What a write changes for a reader: the merged accounts of each id, before and after."""

import datetime
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from graph.model.changes import Change, ChangeKind, FieldChange
from graph.model.ids import Kind, kind_of
from graph.model.quantities import RESULT
from graph.model.statements import Account, Relation
from graph.model.vocabulary import Precedence
from graph.projection import cited_files, corrected_rows
from graph.projection.merging import Merged, best_first, merge

Accounts = Callable[[str], Sequence[Account]]

_PARTS = {
    Relation.RAN_ON: "accelerators",
    Relation.USED_ENGINE: "engines",
    Relation.USED_INTERCONNECT: "interconnects",
    Relation.AFFECTS: "affects",
}
# A list is dated anew whenever it is read, and which price is its cheapest follows from the others.
_NO_CHANGE_OF_PRICE = ("date", "cheapest", "source_id", "locator")


def changes(
    touched: Mapping[str, str],
    unstated: Container[str],
    before: Accounts,
    after: Accounts,
    at: datetime.datetime,
) -> Iterator[Change]:
    """Of runs and records. `touched` gives the data set that changes each id; `unstated` had no statement."""
    corrections = dict(_corrections(touched, before, after))
    replaced = set(corrections.values())
    for subject, dataset in sorted(touched.items()):
        if kind_of(subject) in (Kind.POINTER, Kind.SYSTEM) or subject in replaced:
            continue
        if subject in unstated and subject not in corrections and kind_of(subject) is Kind.BENCHMARK:
            yield Change(at=at, dataset=dataset, kind=ChangeKind.ADDED, subject=subject)
            continue
        old = _logged(before(corrections.get(subject, subject)))
        if bool(old) != bool(new := _logged(after(subject))):
            kind = ChangeKind.ADDED if new else ChangeKind.REMOVED
            yield Change(at=at, dataset=dataset, kind=kind, subject=subject, name=_name(old))
        elif old and (fields := _fields(merge(old), merge(new))):
            name = _name(old) if subject in corrections else None
            yield Change(
                at=at, dataset=dataset, kind=ChangeKind.CHANGED, subject=subject, fields=fields, name=name
            )


def _corrections(touched: Mapping[str, str], before: Accounts, after: Accounts) -> Iterator[tuple[str, str]]:
    """A corrected InferenceX row has a new id, and is logged as a change of the old one."""
    for pointer in (each for each in touched if each.startswith(corrected_rows.PREFIX)):
        if former := before(pointer):
            pairs = corrected_rows.corrections(former, after(pointer)).items()
            yield from ((new, old) for new, old in pairs if new in touched)


def _logged(accounts: Sequence[Account]) -> Sequence[Account]:
    counts = any(each.statement.precedence is not Precedence.CATALOGUE for each in accounts)
    return accounts if counts else ()


def _name(accounts: Sequence[Account]) -> str | None:
    return next(filter(None, (each.statement.properties.get("name") for each in best_first(accounts))), None)


def _fields(old: Merged, new: Merged) -> tuple[FieldChange, ...]:
    first, second = _values(old), _values(new)
    names = (name for name in first | second if first.get(name) != second.get(name))
    return tuple(
        FieldChange(name, first.get(name), second.get(name), _unit(name, old, new)) for name in names
    )


def _unit(name: str, *sides: Merged) -> str | None:
    """That of all the sides that have one."""
    if name == "price" and kind_of(sides[0].id) is Kind.QUOTE:
        units = {each.properties["currency"] for each in sides}
    else:
        figures = (each.result if name == RESULT else each.figures.get(name) for each in sides)
        units = {each.unit for each in figures if each}
    return units.pop() if len(units) == 1 else None


def _values(merged: Merged) -> dict[str, Any]:
    unlogged = _NO_CHANGE_OF_PRICE if kind_of(merged.id) is Kind.PRICE else ()
    for name in (corrected_rows.POINTER, corrected_rows.RECIPE, *unlogged):
        merged.properties.pop(name, None)
    values = {
        "result": merged.result and merged.result.value,
        "result_unit": merged.result and merged.result.unit,
        **{key: figure.value for key, figure in merged.figures.items()},
        **cited_files.without_places(merged.properties),
        **{name: sorted(merged.targets(relation)) for relation, name in _PARTS.items()},
        "id": merged.id,
    }
    return dict(msgspec.to_builtins(values))
