"""Format 3: users' own addresses are cut down to host and file name, and doubtful editions are taken back.

A secret in an address's last segment is also in the id of its source and the name of its data set, so those
change too. All is worked out from the data sets and the files' sources, which are changed last and together,
so an interrupted run comes to the same again.

Listed prices and saved plans get their indexes, and `m003_publication` completes release 1's MLPerf runs.
"""

import datetime
import hashlib
import re
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from graph.model.ids import digest, file_source_id, slug
from graph.rules import addresses
from graph.rules.renewals import digests_of
from graph.store.database import Database, Transaction, run
from graph.store.migrations import m003_publication
from graph.store.migrations.m001_constraints_and_indexes import create_schema, names_in
from graph.store.statements import batches

_AT_ONCE = 500
_FILES = "sources/files/"
_PILOTS = "pilot/"
_FILE_ID = re.compile(r"sources/files/[a-z0-9.-]*-[0-9a-f]{16}")
_FILE_NAME_IN_ID = re.compile(r"(?<=sources/files/)[a-z0-9.-]*?(?=-[0-9a-f]{16}\b|\.\.\.)")
_BETWEEN_LOCATIONS = re.compile(r", (?=/|https?://|built in(?:, |$))")
_ARCHIVE_ENDING = re.compile(r"\.(zip|tar(\.\w+)?|tgz|txz|tbz2)$", re.IGNORECASE)
_DEFAULT_NAME = re.compile(r"(.+)-([0-9a-f]{8})")

_SCHEMA = (
    "CREATE CONSTRAINT listed_price_id IF NOT EXISTS FOR (n:ListedPrice) REQUIRE n.id IS UNIQUE",
    "CREATE INDEX listed_price_rents IF NOT EXISTS FOR (n:ListedPrice) ON (n.accelerator_id, n.cheapest)",
    "CREATE INDEX listed_price_workload IF NOT EXISTS FOR (n:ListedPrice) ON (n.workload)",
    "CREATE CONSTRAINT saved_plan_id IF NOT EXISTS FOR (n:SavedPlan) REQUIRE n.id IS UNIQUE",
)
NAMES = names_in(_SCHEMA)

# The subject, the data set, and the fingerprint and body, which a staged removal lacks.
_Stored = tuple[str, str, tuple[str, bytes] | None]
_Chunk = dict[str, dict[str, tuple[str, bytes] | None]]


@dataclass
class _Plan:
    # By the old name or id.
    names: dict[str, str] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    descriptions: dict[str, dict[str, Any]] = field(default_factory=dict)
    undated: set[str] = field(default_factory=set)
    # The data sets that have a source to change, and those whose other statements change too.
    citing: set[str] = field(default_factory=set)
    rewritten: set[str] = field(default_factory=set)

    def text(self, text: str) -> str:
        return _FILE_ID.sub(lambda found: self.ids.get(found[0], found[0]), text)


async def migrate(database: Database) -> None:
    await create_schema(database, _SCHEMA)
    async with _locked(database) as (transaction, _):
        plan, incomplete = await _plan(transaction), await m003_publication.find(transaction)
        await m003_publication.add_summaries(transaction, incomplete, plan.names)
        await run(transaction, "MATCH (d:Dataset) WHERE d.from_release_1 REMOVE d.from_release_1")
    if not (plan.descriptions or plan.citing or plan.names or plan.rewritten or incomplete.datasets):
        return
    for name in sorted(plan.names.keys() | plan.undated | plan.rewritten | incomplete.datasets):
        query = "MATCH (s:Statement {dataset: $name}) WHERE NOT s.subject STARTS WITH $files RETURN s.id"
        for batch in batches(await database.read(query, name=name, files=_FILES), _AT_ONCE):
            async with _locked(database) as (transaction, is_due):
                if is_due:
                    await _rewrite(transaction, [each for (each,) in batch], plan)
    async with _locked(database) as (transaction, is_due):
        if is_due:
            await _finish(transaction, plan)


@asynccontextmanager
async def _locked(database: Database) -> AsyncIterator[tuple[Transaction, bool]]:
    """Under the writers' lock. Nothing is due once another process has done the migration."""
    async with database.transaction() as transaction:
        query = "MATCH (m:Meta {id: 'meta/graph'}) SET m.id = m.id RETURN coalesce(m.format_version, 0) < 3"
        yield transaction, any(each for (each,) in await run(transaction, query))
        await transaction.commit()


async def _plan(transaction: Transaction) -> _Plan:
    plan, loaded = _Plan(), set()
    query = "MATCH (d:Dataset) WHERE d.statement_count IS NOT NULL RETURN d.name, d.location, d.edition"
    for name, location, edition in await run(transaction, query):
        loaded.add(name)
        _plan_dataset(plan, name, location or "", edition and edition.to_native())
    # Of a data set that was unloaded, only its name in the log tells.
    for (name,) in await run(transaction, "MATCH (c:LoadChange) RETURN DISTINCT c.dataset"):
        if (
            name not in loaded
            and (found := _DEFAULT_NAME.fullmatch(name))
            and addresses.looks_random(found[1])
        ):
            plan.names[name] = f"{addresses.NAMELESS}-{found[2]}"

    query = "MATCH (s:Statement) WHERE s.subject STARTS WITH $files RETURN s.subject, s.dataset, s.body"
    sources = [tuple(row) for row in await run(transaction, query, files=_FILES)]
    for _, chunk in await _staged(transaction):
        for subject in (each for each in chunk if each.startswith(_FILES)):
            sources += [(subject, name, edit[1]) for name, edit in chunk[subject].items() if edit]
    taken = {subject for subject, _, _ in sources}
    for subject, name, body in sorted(sources):
        said = msgspec.json.decode(zlib.decompress(body))[0].get("properties", {})
        if (cited := _cited(said)) != said:
            plan.citing.add(name)
        if cited.get("path") != said.get("path") and subject not in plan.ids:
            # As a load would name it, unless that would make one source of two.
            new = file_source_id(cited["name"], cited["path"], cited["sha256"])
            plan.ids[subject] = file_source_id(cited["name"], subject) if new in taken else new
            taken.add(plan.ids[subject])
    plan.rewritten = {name for subject, name, _ in sources if subject in plan.ids}
    query = "MATCH (s:Statement) WHERE s.subject STARTS WITH $pilots RETURN s.dataset, s.body"
    for name, body in await run(transaction, query, pilots=_PILOTS):
        rows = [each.get("raw") for each in msgspec.json.decode(zlib.decompress(body))]
        if _cited_within(rows) != rows:
            plan.rewritten.add(name)
    return plan


def _plan_dataset(plan: _Plan, name: str, location: str, edition: datetime.datetime | None) -> None:
    places = _BETWEEN_LOCATIONS.split(location)
    described: dict[str, Any] = {}
    if any(map(_is_whole_url, places)):
        described["location"] = ", ".join(
            addresses.shown(each) if _is_whole_url(each) else each for each in places
        )
        if len(places) == 1:
            described["address_json"] = msgspec.json.encode(digests_of(location)).decode()
            if (new := _name(name, location)) != name:
                plan.names[name] = new
                described |= {"name": new, "id": f"datasets/{new}"}
    # Who gave an edition was not kept. A whole day is the user's; a time may be a commit's or a server's.
    if edition and edition.time() != datetime.time() and not all(map(addresses.is_public, places)):
        plan.undated.add(name)
        described |= {"edition": None, "doubtful_edition": edition}
    if described:
        plan.descriptions[name] = described


def _is_whole_url(place: str) -> bool:
    return place.startswith(("http://", "https://")) and addresses.LEFT_OUT not in place


def _name(name: str, address: str) -> str:
    """A default name begins with the stem of the last segment."""
    segment, file = addresses.last_segment(address), addresses.file_name(address)
    if segment != file and _DEFAULT_NAME.fullmatch(name):
        for stem in (slug(_ARCHIVE_ENDING.sub("", segment)), slug(segment.partition(".")[0])):
            if name.startswith(f"{stem}-"):
                return slug(file.partition(".")[0]) + name.removeprefix(stem)
    return name


def _cited(said: dict[str, Any]) -> dict[str, Any]:
    """The properties of a file's source, as a load gives them."""
    url = said.get("url", "")
    if not _is_whole_url(url) or addresses.is_public(url):
        return said
    if "commit" in said and f"/blob/{said['commit']}/" in url:
        return {key: value for key, value in said.items() if key != "url"}
    is_download = said.get("path") == addresses.last_segment(url)
    names = dict.fromkeys(("name", "path"), addresses.file_name(url)) if is_download else {}
    return said | names | {"url": addresses.cited(url)}


def _cited_within(value: Any) -> Any:
    """A pilot's own row may hold its server's settings."""
    if isinstance(value, dict):
        return {key: _cited_within(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_cited_within, value))
    return addresses.cited_in(value) if isinstance(value, str) else value


def _rewritten(stored: _Stored, plan: _Plan) -> _Stored:
    subject, name, edit = stored
    if edit:
        text = plan.text(zlib.decompress(edit[1]).decode())
        statements = msgspec.json.decode(text, type=list[dict[str, msgspec.Raw]])
        for each in statements:
            if subject.startswith(_FILES) and "properties" in each:
                cited = _cited(msgspec.json.decode(each["properties"]))
                each["properties"] = msgspec.Raw(msgspec.json.encode(cited))
            if subject.startswith(_PILOTS) and "raw" in each:
                each["raw"] = msgspec.Raw(
                    msgspec.json.encode(_cited_within(msgspec.json.decode(each["raw"])))
                )
            if subject.startswith(m003_publication.RUNS):
                m003_publication.complete(each)
            if name in plan.undated:
                each.pop("edition", None)
        undated = [{key: value for key, value in each.items() if key != "edition"} for each in statements]
        fingerprint = hashlib.blake2b(msgspec.json.encode(undated), digest_size=12).hexdigest()
        edit = fingerprint, zlib.compress(msgspec.json.encode(statements), 1)
    return plan.ids.get(subject, subject), plan.names.get(name, name), edit


async def _rewrite(transaction: Transaction, ids: list[str], plan: _Plan) -> None:
    query = "UNWIND $ids AS id MATCH (s:Statement {id: id}) RETURN id, s.subject, s.dataset, s.body"
    rows = []
    for old, *place, body in await run(transaction, query, ids=ids):
        subject, name, edit = _rewritten((place[0], place[1], ("", body)), plan)
        assert edit
        new = {"id": f"statements/{digest(name, subject, length=24)}", "subject": subject, "dataset": name}
        rows.append([old, new | {"fingerprint": edit[0], "body": edit[1]}])
    await run(transaction, "UNWIND $rows AS row MATCH (s:Statement {id: row[0]}) SET s += row[1]", rows=rows)


async def _staged(transaction: Transaction) -> list[tuple[int, _Chunk]]:
    """What a load that was interrupted has still to apply."""
    rows = await run(transaction, "MATCH (c:StagedChunk) RETURN c.number, c.body")
    return [(number, msgspec.msgpack.decode(body, type=_Chunk)) for number, body in rows]


async def _finish(transaction: Transaction, plan: _Plan) -> None:
    query = "MATCH (s:Statement) WHERE s.subject STARTS WITH $files AND s.dataset IN $names RETURN s.id"
    names = [*plan.names, *plan.undated, *plan.citing, *plan.rewritten]
    for batch in batches(await run(transaction, query, files=_FILES, names=names), _AT_ONCE):
        await _rewrite(transaction, [each for (each,) in batch], plan)
    for number, chunk in await _staged(transaction):
        new: _Chunk = {plan.ids.get(subject, subject): {} for subject in chunk}
        for stored in ((subject, *each) for subject in chunk for each in chunk[subject].items()):
            subject, name, edit = _rewritten(stored, plan)
            new[subject][name] = edit
        query = "MATCH (c:StagedChunk {number: $number}) SET c.body = $body"
        await run(transaction, query, number=number, body=msgspec.msgpack.encode(new))

    await _rewrite_log(transaction, [*plan.names, *plan.rewritten])
    # A source's node is kept, with any analyst's work on it.
    for query, changes in (
        ("MATCH (n:Source {id: row[0]}) SET n.id = row[1]", plan.ids),
        ("MATCH (n:Dependency {subject: row[0]}) DETACH DELETE n", plan.ids),
        ("MATCH (n:LoadChange {dataset: row[0]}) SET n.dataset = row[1]", plan.names),
        ("MATCH (n:Dataset {id: 'datasets/' + row[0]}) SET n += row[1]", plan.descriptions),
    ):
        await run(transaction, f"UNWIND $rows AS row {query}", rows=list(map(list, changes.items())))
    await _rewrite_set_aside(transaction, plan)
    # So that all is projected again.
    await run(transaction, "MATCH (m:Meta {id: 'meta/graph'}) SET m.projection_version = 1")


async def _rewrite_log(transaction: Transaction, names: list[str]) -> None:
    """It gave a quote's file as a changed field, also for editions that are long gone, and cut ids short."""
    query = """
        MATCH (c:LoadChange) WHERE c.dataset IN $names AND c.fields_json CONTAINS $files
        RETURN c.id, c.fields_json, c.summaries
    """
    for node, *texts in await run(transaction, query, names=names, files=_FILES):
        cleaned = _FILE_NAME_IN_ID.sub(addresses.NAMELESS, msgspec.json.encode(texts).decode())
        query = "MATCH (c:LoadChange {id: $id}) SET c.fields_json = $texts[0], c.summaries = $texts[1]"
        await run(transaction, query, id=node, texts=msgspec.json.decode(cleaned))


async def _rewrite_set_aside(transaction: Transaction, plan: _Plan) -> None:
    """What is kept only for an analyst's work is not projected again, and may name a file or a data set."""
    words = {old.removeprefix(_FILES).rpartition("-")[0]: addresses.NAMELESS for old in plan.ids}
    words = plan.names | plan.ids | {old: new for old, new in words.items() if addresses.looks_random(old)}

    def clean(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(clean, value))
        for old, new in words.items() if isinstance(value, str) else ():
            value = value.replace(old, new)
        return value

    query = """
        MATCH (n:Measurement|Discrepancy) WHERE n.gone
        RETURN elementId(n), n {.inputs_json, .sides_json, .message, .tied_datasets}
    """
    rows = [
        [element, {key: clean(value) for key, value in properties.items()}]
        for element, properties in (await run(transaction, query) if words else [])
    ]
    await run(
        transaction, "UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0] SET n += row[1]", rows=rows
    )
