"""Collects what loaders make of one data set's files: statements, faults and warnings."""

import datetime
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from graph.errors import LimitError
from graph.model.ids import MAX_ID_LENGTH, Kind, file_source_id, kind_of
from graph.model.statements import Link, Properties, Relation, Statement
from graph.model.vocabulary import LinkBasis, Precedence
from loaders.faults import BadRow, Fault, InputError, RowError
from loaders.names.catalogue import Name
from loaders.names.ran_models import model_of_run, said_of_its_model
from loaders.options import LoadOptions
from loaders.reading import limits
from loaders.reading.files import InputFile


class Batch:
    def __init__(self, options: LoadOptions) -> None:
        self.options = options
        self.statements: list[Statement] = []
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        # Files and rows that are in order and hold no result. They are faults only where nothing else loads.
        self.without_results: list[Fault] = []
        # Files read, by the name of their format.
        self.formats: Counter[str] = Counter()
        self.unresolved: dict[str, str] = {}
        # What tells this input from another that was saved under the same name: its releases, say.
        self.identity: set[str] = set()
        # Summaries that lie at the top of a lab's own results tree.
        self.own_summaries: set[InputFile] = set()
        # The day of the input that is being read, for lists of prices, which state none.
        self.day = datetime.date.today()
        # Ids of prices that a list fails to give, or their start up to a slash. The earlier versions stay.
        self.unpriced: set[str] = set()
        self._places: dict[tuple[str, Precedence, str], str] = {}
        self._files_with_rows: set[str] = set()
        self._bad_rows: list[BadRow] = []
        self._models: dict[object, list[Link]] = {}
        # Most are alike from row to row, and a load holds every row.
        self._links: dict[Link, Link] = {}
        self._shared: set[tuple[str, Precedence]] = set()

    def add(self, statement: Statement, file: InputFile, place: str | None) -> None:
        """A second statement of one id is a fault among records and prices, and within any one file."""
        if len(statement.id) > MAX_ID_LENGTH:
            raise InputError.at(file.shown, place, f"the id is longer than {MAX_ID_LENGTH} characters")
        if self.accepted >= limits.DATASET_RECORDS:
            raise LimitError(
                f"{file.shown}: {place or 'this record'} is past the limit of {limits.DATASET_RECORDS:,} "
                "records in one data set, so nothing was changed. Load the input as several data sets."
            )
        is_single = statement.precedence is Precedence.RECORD or statement.kind is Kind.PRICE
        scope = "" if is_single else file.shown
        key = (statement.id, statement.precedence, scope)
        if key in self._places:
            cause = f'duplicate id "{statement.id}", first given in {self._places[key]}'
            raise InputError.at(file.shown, place, cause)
        self._places[key] = f"{file.shown}, {place}" if place else file.shown
        self._files_with_rows.add(file.shown)
        self._link_model(statement)
        links = statement.links
        links[:] = [each if each.locator else self._links.setdefault(each, each) for each in links]
        self.statements.append(statement)

    def _link_model(self, run: Statement) -> None:
        if kind_of(run.id) is not Kind.BENCHMARK:
            return
        if (said := said_of_its_model(run.properties)) not in self._models:
            model = model_of_run(*said, self.options.catalogue)
            self._models[said] = [Link(Relation.RAN_MODEL, self.mention(model))] if model else []
        run.links += self._models[said]

    @property
    def accepted(self) -> int:
        """How many records or rows were valid."""
        return len(self._places)

    def bad_rows(self) -> list[BadRow] | None:
        """The faults by row. None if one is of a whole file, or of a file that has no good row."""
        if not all(each.place and each.file in self._files_with_rows for each in self.faults):
            return None
        told = {fault for row in self._bad_rows for fault in row.faults}
        others = (BadRow(each.place or "", {}, [each]) for each in self.faults if each not in told)
        return [*self._bad_rows, *others]

    def add_shared(self, statement: Statement) -> str:
        """For what many rows mention, such as a system. The first mention stands."""
        key = (statement.id, statement.precedence)
        if key not in self._shared:
            self._shared.add(key)
            self.statements.append(statement)
        return statement.id

    def source(self, file: InputFile, **known: str | None) -> str:
        """The id of the source that stands for a file. `known` adds its publisher, url or commit."""
        name = file.name.rpartition("/")[2]
        source_id = file_source_id(name, file.name, file.sha256)
        if (source_id, Precedence.CATALOGUE) in self._shared:
            return source_id
        given = {"name": name, "kind": "file", "path": file.name, "sha256": file.sha256, "url": file.url}
        properties = _without_nulls(given | {"commit": file.commit}) | _without_nulls(known)
        return self.add_shared(
            Statement(id=source_id, precedence=Precedence.CATALOGUE, properties=properties)
        )

    def mention(self, name: Name) -> str:
        """The id of a resolved name. It gets a bare node, which any record of that id fills in."""
        if (name.id, Precedence.CATALOGUE) in self._shared:
            return name.id
        properties = _without_nulls({"name": name.name, "vendor": name.vendor, "workload": name.workload})
        if name.unresolved:
            properties["unresolved"] = True
            self.unresolved[name.id] = name.name
        links = [Link(Relation.EXPOSES, self.mention(each), LinkBasis.INFERRED) for each in name.exposes]
        return self.add_shared(
            Statement(id=name.id, precedence=Precedence.CATALOGUE, properties=properties, links=links)
        )

    def warn(self, file: InputFile, place: str | None, message: str) -> None:
        self.warnings.append(Fault(file.shown, place, message))

    def pass_over(self, file: InputFile, place: str | None, cause: str) -> None:
        self.without_results.append(Fault(file.shown, place, cause))
        self.warn(file, place, f"passed over: {cause}")

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Notes the faults of one row or file and goes on, so that all of them are listed together."""
        try:
            yield
        except InputError as error:
            self.faults += error.faults
            if isinstance(error, RowError):
                self._bad_rows.append(error.row)


def _without_nulls(values: dict[str, str | None]) -> Properties:
    return {key: value for key, value in values.items() if value is not None}
