"""An answer as rows, for commands and pages alike. No figure appears without its unit and basis."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import asdict

from graph.model.figures import Figure
from graph.model.inputs import api_name
from service.tabular import as_csv, flattened

# An object as GraphQL gives it, or a row by column.
Data = dict[str, Any]

FIGURE_PARTS = ("value", "low", "high", "unit", "basis", "scope")


@dataclass(frozen=True)
class Sheet:
    """Its CSV has every cell of every row. A table in a terminal has only `columns`, which lead the CSV."""

    rows: Iterable[Data]
    columns: Sequence[str] = ()
    # Those that come next in the CSV, even if no row has them.
    more_columns: Sequence[str] = ()
    notes: Iterable[str] = ()
    # What the rows were made of, if a command has more to say of it than they do.
    answer: Any = None
    # Whether cells stay as they are: no figure spread over columns, no list joined, no number rounded.
    verbatim: bool = False

    @classmethod
    def listed(cls, columns: Sequence[str], rows: Iterable[Sequence[Any]], **rest: Any) -> Self:
        return cls((dict(zip(columns, row, strict=True)) for row in rows), columns, **rest)

    def without_empty_columns(self) -> Self:
        rows = list(self.rows)
        filled = [name for name in self.columns if any(row.get(name) is not None for row in rows)]
        return replace(self, rows=rows, columns=filled)

    def flat_rows(self) -> list[Data]:
        return [row if self.verbatim else dict(_cells(row)) for row in self.rows]

    def as_csv(self) -> str:
        rows = self.flat_rows()
        names = [*self.columns, *self.more_columns, *(name for row in rows for name in row)]
        columns = list(dict.fromkeys(names))
        return as_csv(columns, (map(row.get, columns) for row in rows))


def of_query(data: Data) -> Sheet:
    """Of any answer of GraphQL."""
    return Sheet.listed(*flattened(data), verbatim=True)


def of_runs(runs: Iterable[Data]) -> Sheet:
    rows = (benchmark_row(run) | {name: run[api_name(name)] for name in _OF_THE_LOAD} for run in runs)
    return Sheet(rows, [*BENCHMARK_COLUMNS, *_OF_THE_LOAD])


def of_figures(owner: Data, figures: Iterable[Data]) -> Sheet:
    return Sheet({"id": owner["id"]} | figure_row(each) for each in figures)


def as_data(value: Struct) -> Data:
    """Under the names that GraphQL gives its fields."""
    return {
        api_name(name): as_data(each) if isinstance(each, Struct) else each
        for name, each in asdict(value).items()
    }


def figure_columns(*names: str) -> list[str]:
    return [f"{name}{part}" for name in names for part in ("", "_unit", "_basis")]


def figure_row(figure: Data) -> Data:
    """For a sheet with one figure in each row."""
    return {
        "key": figure["key"],
        "name": figure["name"],
        **figure_cells(figure),
        "formula": figure["formula"],
        "caveats": figure["caveats"],
        "evidence": cited(figure["evidence"]),
    }


BENCHMARK_COLUMNS = [
    *("id", "name", "submitter", "accelerators", "valid"),
    *(
        f"{name}{part}"
        for name in ("result", "joules_per_token")
        for part in ("", "_low", "_high", "_unit", "_basis", "_scope", "_unavailable")
    ),
    *("doubts", "workload", "scenario", "release", "devices"),
]
_OF_THE_LOAD = ("model", "division", "task", "concurrency", "batch_cap", "parallelism")


def benchmark_row(benchmark: Data) -> Data:
    return {
        "id": benchmark["id"],
        "name": benchmark["name"],
        "submitter": benchmark["submitter"],
        "accelerators": hardware(benchmark),
        "valid": benchmark["valid"],
        "result": benchmark["result"],
        "joules_per_token": benchmark["joulesPerToken"],
        "doubts": [f"{each['code']}: {each['message']}" for each in benchmark["doubts"]],
        **{name: benchmark[name] for name in ("workload", "scenario", "release")},
        "devices": benchmark["deviceCount"],
    }


def cited(evidence: Iterable[Data]) -> list[str]:
    places = []
    for citation in evidence:
        source = citation["source"]
        digest = source["sha256"] and f"sha256 {source['sha256']}"
        parts = (source["path"] or source["url"] or source["name"], citation["locator"], digest)
        places.append(", ".join(filter(None, parts)))
    return places


def figure_cells(figure: Data) -> Data:
    cells = {name: figure[name] for name in FIGURE_PARTS}
    return cells | {"unavailable": figure["unavailable"] and figure["unavailable"]["message"]}


def _cells(row: Data) -> Iterator[tuple[str, Any]]:
    for name, given in row.items():
        value = as_data(given) if isinstance(given, Figure) else given
        if isinstance(value, dict) and "basis" in value:
            for part, cell in figure_cells(value).items():
                yield (name if part == "value" else f"{name}_{part}"), cell
        elif isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
            yield name, "; ".join(value)
        else:
            yield name, value


def hardware(benchmark: Data) -> str:
    parts = [each for each in benchmark["components"] if each["kind"] == "ACCELERATOR"]
    return " + ".join(f"{each['count']}x {each['name']}" if each["count"] else each["name"] for each in parts)


def frontier_name(frontier: Data) -> str:
    chips = " + ".join(each["name"] for each in frontier["accelerators"])
    speculation = frontier["speculativeDecoding"]
    parts = (
        chips,
        frontier["framework"],
        speculation if speculation != "none" else None,
        "pilot" if frontier["origin"] == "PILOT" else None,
    )
    return ", ".join(filter(None, parts))


def reason(*figures: Figure) -> str | None:
    return next((each.unavailable.message for each in figures if each.unavailable), None)
