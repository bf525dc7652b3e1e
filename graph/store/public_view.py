"""The graph as a reader may see it. Neo4j Community has no roles, so each query is narrowed on its way there.

Every node pattern gets a condition, so that counts, filters and pages come out as if nothing private were
stored. A query that cannot be narrowed is refused: a new read may fail for readers, and cannot leak to them.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import count
from typing import Any, cast

from graph.errors import DatabaseError
from graph.rules.addresses import LEFT_OUT
from graph.store.database import Database, Rows, record, unrecorded
from graph.store.private import PRIVATE, Traces, traces

# No private node has one of these labels or edges, so the commonest patterns need no condition.
_PUBLIC_LABELS = (":Benchmark", ":Cohort", ":Measurement", ":Meta")
_PUBLIC_EDGE = r"\[\w*:(?:IN_COHORT|HAS_MEASUREMENT)\]"
_AFTER_PUBLIC_EDGE = re.compile(rf"{_PUBLIC_EDGE}->?$")
_BEFORE_PUBLIC_EDGE = re.compile(rf"<?-{_PUBLIC_EDGE}")
# Of a data set: where its files are.
_LOCATIONS = ("location", "stamps_json", "address_json")

_TEXT = r"""(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
# Anything that starts as a node pattern does. Without `end`, it is of a form that is not understood.
_NODE = re.compile(
    rf"""{_TEXT} | (?P<call>\bCALL\s*\() |
    (?:(?<!\w)|(?<=MATCH))\(\s*(?P<name>[a-z_]\w*+)?\s*+(?=[:{{)`]|WHERE\b|IS\s+(?!NULL|NOT\b|::))
    (?P<labels>:[\w|&:]+)?\s*(?P<map>\{{[^{{}}]*\}})?\s*(?P<end>\))?""",
    re.VERBOSE | re.IGNORECASE,
)
_SEARCH = re.compile(r"CALL db\.index\.fulltext\.queryNodes\([^()]*\) YIELD node AS (\w+), \w+")
# Ways to a node that pass through no pattern.
_UNSEEN = re.compile(r"\bCALL\s+\w|\b(?:nodes|relationships)\(", re.IGNORECASE)


def public_view(database: Database) -> Database:
    """It can only read."""
    return cast(Database, _PublicView(database))


class _PublicView:
    public_only = True

    def __init__(self, database: Database) -> None:
        self._database = database
        self._traces: Traces | None = None
        self._found_at: int | None = None
        self._finding = asyncio.Lock()

    @property
    def commits_seen(self) -> int:
        return self._database.commits_seen

    async def read(self, query: str, /, **parameters: Any) -> Rows:
        return await self._ask(self._database.read, query, parameters)

    async def read_at_leader(self, query: str, /, **parameters: Any) -> Rows:
        return await self._ask(self._database.read_at_leader, query, parameters)

    async def _ask(self, send: Callable[..., Awaitable[Rows]], query: str, given: dict[str, Any]) -> Rows:
        if (text := narrowed(query)) == query:
            return await send(query, **given)
        # A page shows the Cypher behind it, and what is hidden must not be among its parameters.
        record([(query, given)])
        with unrecorded():
            hidden = await self._present_traces()
            while True:
                rows = await send(
                    text,
                    **given,
                    hidden_nodes=hidden.nodes,
                    hidden_datasets=hidden.datasets,
                    hidden_statements=hidden.statements,
                )
                # Only a read reveals a commit, and that may have brought more to hide.
                before, hidden = hidden, await self._present_traces()
                if hidden == before:
                    return rows

    async def _present_traces(self) -> Traces:
        async with self._finding:
            if self._traces is None or self._found_at != self.commits_seen:
                commits = self.commits_seen
                self._traces, self._found_at = await traces(self._database), commits
            return self._traces


@lru_cache(maxsize=1024)
def narrowed(query: str) -> str:
    if _UNSEEN.search(_SEARCH.sub("", query)):
        raise _refusal(query)
    labels: dict[str, set[str]] = {}
    unnamed = (f"unnamed_{number}" for number in count())

    def with_condition(node: re.Match[str]) -> str:
        if node["text"] or node["call"]:
            return node[0]
        if not node["end"]:
            raise _refusal(query)
        if node["name"] and node["labels"]:
            labels.setdefault(node["name"], set()).add(node["labels"])
        if node["labels"] in _PUBLIC_LABELS or _has_public_edge(node):
            return node[0]
        name = node["name"] or next(unnamed)
        seen = f"NOT {name}:{PRIVATE} AND NOT elementId({name}) IN $hidden_nodes"
        return f"({name}{node['labels'] or ''} {node['map'] or ''} WHERE {seen})"

    text = _NODE.sub(with_condition, _SEARCH.sub(r"\g<0> MATCH (\1)", query))
    public = {name for name, own in labels.items() if own.issubset(_PUBLIC_LABELS)}
    if not public.issuperset(re.findall(r"(\w+)\s*\{[^{}]*\.\*", text)):
        raise _refusal(query)
    text = re.sub(rf"\b\w+\.(?:{'|'.join(_LOCATIONS)})\b", "null", text)
    text = re.sub(r"\b(\w+)\.datasets\b", lambda at: at[0] if at[1] in public else _datasets(at[1]), text)
    return re.sub(r"\bproperties\((\w+)\)", lambda at: at[0] if at[1] in public else _properties(at[1]), text)


def _has_public_edge(node: re.Match[str]) -> bool:
    return bool(
        _AFTER_PUBLIC_EDGE.search(node.string, 0, node.start())
        or _BEFORE_PUBLIC_EDGE.match(node.string, node.end())
    )


def _datasets(name: str) -> str:
    """A quote mentions its accelerator, which then lists the quote's data set among its own."""
    return f"[dataset_name IN {name}.datasets WHERE NOT dataset_name IN $hidden_datasets]"


def _properties(name: str) -> str:
    """Less the locations of data sets, and the address of a file that came from the team's own host."""
    blanks = ", ".join(f"{each}: null" for each in (*_LOCATIONS, "former_files_json"))
    statements = f"{name}.statement_count - coalesce($hidden_statements[{name}.name], 0)"
    return f"""CASE
        WHEN {name}:Dataset THEN {name} {{.*, {blanks}, statement_count: {statements}}}
        WHEN {name}:Source AND {name}.datasets IS NOT NULL AND {name}.url CONTAINS '{LEFT_OUT}'
            THEN {name} {{.*, url: null, datasets: {_datasets(name)}}}
        WHEN {name}.datasets IS NOT NULL THEN {name} {{.*, datasets: {_datasets(name)}}}
        ELSE properties({name}) END"""


def _refusal(query: str) -> DatabaseError:
    return DatabaseError(f"This query cannot be narrowed to what a reader may see: {query}")
