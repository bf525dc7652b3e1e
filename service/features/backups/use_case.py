"""A backup file, which is gzipped JSON Lines.

A header with the versions and analysts' indexes and constraints comes first. Then `["node", labels,
properties]` lines, then `["edge", start, end, type, properties]` lines whose ends count nodes from 0, and
last `["end", nodes, edges]`. A value that JSON lacks is an object, such as `{"date": "2026-01-02"}`.
"""

import gzip
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from graph.drafts import saving
from graph.errors import DatabaseError, DatabaseUnavailableError, FormatVersionError
from graph.store import backups, rebuilds
from graph.store.analysts_schema import SchemaRule
from graph.store.backups import Head, SavedEdge, SavedNode
from graph.store.database import Database
from graph.store.migrations import refuse_newer
from graph.store.state import read_state, refuse_newer_projection
from loaders.faults import InputError

FORMAT = "evigraph-backup"
VERSION = 1

_LONGEST_LINE = 256 * 2**20


class _Header(msgspec.Struct):
    format: str
    version: int
    graph_format: int = 0
    projection_version: int = 0
    projected_names: tuple[str, ...] = ()
    schema: tuple[SchemaRule, ...] = ()


class Totals(msgspec.Struct, tag="end", array_like=True):
    nodes: int = 0
    edges: int = 0

    def count(self, item: SavedNode | SavedEdge) -> None:
        self.nodes += isinstance(item, SavedNode)
        self.edges += isinstance(item, SavedEdge)


_decode = msgspec.json.Decoder(SavedNode | SavedEdge | Totals).decode


async def back_up(database: Database, path: Path, *, unfinished: bool = False) -> Totals:
    """The file appears whole, or not at all."""
    totals = Totals()
    with saving(path) as file, gzip.GzipFile(fileobj=file, mode="wb", compresslevel=3) as packed:
        async for item in backups.export(database, unfinished=unfinished):
            if isinstance(item, Head):
                packed.write(_line(_Header(FORMAT, VERSION, *msgspec.structs.astuple(item))))
            else:
                totals.count(item)
                packed.write(_line(item))
        packed.write(_line(totals))
    return totals


def check(path: Path) -> tuple[Head, Totals]:
    """Reads all of it, so that a damaged backup is refused before the graph is touched."""
    lines, seen = _lines(path), Totals()
    head = _head(path, next(lines, b""))
    for number, line in enumerate(lines, start=2):
        try:
            item = _decode(line)
        except msgspec.MsgspecError as error:
            raise InputError.at(str(path), f"line {number}", f"the backup is damaged: {error}") from None
        if isinstance(item, Totals):
            if item != seen or next(lines, None) is not None:
                raise InputError.at(
                    str(path), f"line {number}", "the backup's closing count does not match it"
                )
            return head, seen
        if (
            isinstance(item, SavedEdge)
            and not 0 <= min(item.start, item.end) <= max(item.start, item.end) < seen.nodes
        ):
            raise InputError.at(str(path), f"line {number}", "an edge ends at a node that the backup lacks")
        seen.count(item)
    raise InputError.at(str(path), None, "the backup is cut short")


async def restore(
    database: Database,
    path: Path,
    head: Head,
    *,
    replace: bool,
    rebuild: rebuilds.Rebuilder = rebuilds.rebuild,
    tell: Callable[[str], None] = lambda text: None,
) -> None:
    """The present graph is saved first, and put back if Neo4j refuses the backup part way."""
    state = await read_state(database)
    refuse_newer(head.graph_format)
    refuse_newer_projection(head.projection_version)
    spare = None
    # A graph that is half restored or half loaded is nothing to go back to.
    if not (state.restoring or state.loading) and (replace or await backups.is_empty(database)):
        spare = Path(tempfile.mkdtemp(prefix="evigraph-")) / "before-restore.jsonl.gz"
        if (await back_up(database, spare, unfinished=True)).nodes:
            tell(f"Until the restore is done, the present graph is kept in {spare}.")
    try:
        refused = await _fill(database, path, head, replace=replace)
    except DatabaseError as error:
        if spare is None or isinstance(error, DatabaseUnavailableError):
            raise
        await _fill(database, spare, check(spare)[0], replace=True)
        shutil.rmtree(spare.parent)
        raise DatabaseError(f"{path} cannot be restored, so the graph is as it was. {error}") from error
    if spare:
        shutil.rmtree(spare.parent)
    for each in refused:
        tell(each)
    await rebuild(database)


async def _fill(database: Database, path: Path, head: Head, *, replace: bool) -> list[str]:
    lines = _lines(path)
    next(lines)
    items = (item for item in map(_decode, lines) if not isinstance(item, Totals))
    return await backups.restore(database, head, items, replace=replace)


def _line(item: object) -> bytes:
    return msgspec.json.encode(item) + b"\n"


def _head(path: Path, line: bytes) -> Head:
    try:
        header = msgspec.json.decode(line, type=_Header)
    except msgspec.MsgspecError:
        header = None
    if header is None or header.format != FORMAT:
        raise InputError.at(str(path), "line 1", "this is not an evigraph backup")
    if header.version > VERSION:
        raise FormatVersionError(
            f"{path} is a backup of version {header.version}; this evigraph reads up to {VERSION}. "
            "Upgrade evigraph."
        )
    return Head(header.graph_format, header.projection_version, header.projected_names, header.schema)


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with gzip.open(path) as packed:
            while line := packed.readline(_LONGEST_LINE):
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError.at(
            str(path), None, "this is not an evigraph backup, or it is damaged or cut short"
        ) from None
    except OSError as error:
        raise InputError.at(str(path), None, f"the file cannot be read: {error.strerror}") from None
