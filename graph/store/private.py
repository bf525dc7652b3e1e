"""What only editors may see: quotes, the buyer's own rates, what is labelled `Private`, and their traces."""

from msgspec import Struct

from graph.model.ids import Kind, file_name, qualify
from graph.store.database import Database
from graph.store.labels import OUR_EDGE

_KINDS = (Kind.QUOTE, Kind.ASSUMPTION_SET)
_PREFIXES = [qualify(kind, "") for kind in _KINDS]
# A label expression.
PRIVATE = "|".join((*_KINDS, "Private"))

_THEIR_STATEMENTS = "UNWIND $prefixes AS prefix MATCH (s:Statement) WHERE s.subject STARTS WITH prefix"
# An unloaded data set stays for an analyst's work, and its file of quotes may be all that is left.
_HOLDERS = f"""
    {_THEIR_STATEMENTS} RETURN s.dataset AS name
    UNION MATCH (d:Dataset {{unloaded: true}}) RETURN d.name AS name
"""
# A file or a bare name, and whether anything public refers to it. A record cites a source, and is its own.
_MENTIONED = f"""
    MATCH (n:Source|Accelerator|Interconnect) WHERE any(name IN n.datasets WHERE name IN $datasets)
    RETURN n.id, n.datasets, EXISTS {{ (n)-[:CITES {{managed: true}}]->() }} OR EXISTS {{
        (n)<-[edge]-(other) WHERE {OUR_EDGE} AND NOT other:{PRIVATE}|Discrepancy
    }}
"""
# A load that held something private is left out of the log whole: its other entries name what came with that.
_TRACES = f"""
    CALL () {{
        {_THEIR_STATEMENTS} RETURN s AS n
        UNION UNWIND $ids AS id MATCH (n:Statement {{subject: id}}) RETURN n
        UNION UNWIND $datasets AS name MATCH (n:Statement {{dataset: name}}) RETURN n
        UNION UNWIND $datasets AS name MATCH (n:Dataset {{id: 'datasets/' + name}}) RETURN n
        UNION UNWIND $ids AS id MATCH (n:Source|Accelerator|Interconnect {{id: id}}) RETURN n
        UNION UNWIND $prefixes AS prefix MATCH (n:Dependency) WHERE n.subject STARTS WITH prefix RETURN n
        UNION MATCH (n:Discrepancy)
            WHERE any(id IN n.subjects WHERE id IN $ids OR split(id, '/')[0] + '/' IN $prefixes) RETURN n
        UNION MATCH (c:LoadChange) WHERE c.dataset IN $datasets
                OR any(prefix IN $prefixes WHERE any(id IN c.subjects WHERE id STARTS WITH prefix))
            WITH collect([c.at, c.dataset]) AS loads
            MATCH (n:LoadChange) WHERE [n.at, n.dataset] IN loads RETURN n
    }}
    RETURN collect(elementId(n)), collect(CASE WHEN n:Statement THEN n.dataset END)
"""


class Traces(Struct, frozen=True):
    """What gives a private node away, though it has no private label."""

    # Element ids: of its statements, its file, its entries in the log, and what nothing public names.
    nodes: list[str]
    # The data sets that hold nothing else.
    datasets: list[str]
    # For each data set, how many of its statements are among `nodes`.
    statements: dict[str, int]


async def traces(database: Database) -> Traces:
    holders = {name for (name,) in await database.read(_HOLDERS, prefixes=_PREFIXES)}
    mentioned = await database.read(_MENTIONED, datasets=list(holders)) if holders else []
    ids = {each for each, names, in_use in mentioned if not in_use and holders.issuperset(names)}
    mixed = {name for each, names, _ in mentioned if file_name(each) and each not in ids for name in names}
    datasets = holders - mixed
    ids |= {each for each, names, _ in mentioned if datasets.issuperset(names)}
    ((nodes, owners),) = await database.read(
        _TRACES, prefixes=_PREFIXES, ids=list(ids), datasets=list(datasets)
    )
    return Traces(sorted(nodes), sorted(datasets), {name: owners.count(name) for name in holders})
