"""Full-text search, in which the user's text is only ever words."""

import re
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from graph.model.entities import SearchHit
from graph.model.ids import Kind
from graph.model.quantities import POWER, RESULT, TOTAL_TOKEN_RATE, per_device_key
from graph.model.selection import BenchmarkFilter, Page, Paging
from graph.rules.derivations import result_per_device
from graph.rules.stored_values import DERIVED_PROPERTIES
from graph.store.database import Database
from graph.store.reads import filters
from graph.store.reads.nodes import of_any_label

# Splits as the index's analyser does, which keeps `4.1` and `vendor's` whole.
WORD = re.compile(r"\w+(?:[.'\u2019]\w+)*")

# Each figure on a run's node: the key that tells its unit, the key that it is read by, and its value.
_ON_THE_NODE = [
    ("b.result_key", RESULT, "b.result"),
    ("b.result_key + '_per_device'", result_per_device.key, f"b.derived_{result_per_device.key}"),
    (f"'{POWER}'", POWER, "b.power_w"),
    *((f"'{each.key}'", each.key, f"b.{name}") for name, each in DERIVED_PROPERTIES.items() if each.quantity),
]
TOTAL_PER_DEVICE = per_device_key(TOTAL_TOKEN_RATE)
# For each quoted figure, the key of the one of `b` that matches, or null.
_MATCHED = f"""[quoted IN $figures | coalesce(
    head([own IN [{", ".join(f"[{unit}, '{key}', {value}]" for unit, key, value in _ON_THE_NODE)}]
        WHERE (quoted.keys = [] OR own[0] IN quoted.keys) AND quoted.low <= own[2] <= quoted.high | own[1]]),
    head(COLLECT {{
        UNWIND quoted.keys AS key
        WITH key, key = '{TOTAL_PER_DEVICE}' AND size(b.accelerator_ids) = 1 AND b.device_count > 0 AS divided
        MATCH (m:Measurement {{id: b.id + '#' + CASE WHEN divided THEN '{TOTAL_TOKEN_RATE}' ELSE key END}})
        WHERE quoted.low <= m.value / CASE WHEN divided THEN b.device_count ELSE 1.0 END <= quoted.high
        RETURN key
    }})
)]"""
_BY_NAME = "CALL db.index.fulltext.queryNodes('names', {}) YIELD node AS {}, score"
_ITS_RUNS = "[(named)<-[:ON_SYSTEM]-(run:Benchmark) WHERE run.primary | run]"
# Above any score of the index.
_EXACT = 1000.0
_LONGEST_PHRASE = 500


class Term(Struct, frozen=True):
    """A name must hold one of its spellings."""

    spellings: tuple[str, ...]
    # Whether a lone word may be the start of one.
    start: bool = False


class Quoted(Struct, frozen=True):
    """The values that round to a quoted figure, and the keys of the figures that are in its unit."""

    low: float
    high: float
    # Without a unit, any of a run's main figures.
    keys: tuple[str, ...] = ()


class Sought(Struct, frozen=True, kw_only=True):
    """A node matches by its id, by the phrase, or by all the terms."""

    ids: tuple[str, ...] = ()
    configuration: str | None = None
    phrase: str = ""
    # Whether a system whose name holds the phrase brings its runs.
    with_their_runs: bool = False
    terms: tuple[Term, ...] = ()
    # Runs also match by what they are: with every one of these engines and figures, and with only
    # `other_terms` in their own name or their system's.
    runs: BenchmarkFilter | None = None
    engines: tuple[str, ...] = ()
    figures: tuple[Quoted, ...] = ()
    other_terms: tuple[Term, ...] = ()


class Found(Struct, frozen=True):
    page: Page[SearchHit]
    # Of every kind, whichever the page is of.
    counts: dict[str, int]


async def search(database: Database, sought: Sought, kinds: Sequence[str] | None, paging: Paging) -> Found:
    branches, parameters = _branches(sought)
    if not branches:
        return Found(Page([], has_more=False), {})
    query = f"""
        CALL () {{ {" UNION ALL ".join(branches)} }}
        WITH b, max(score) AS score, max(matched) AS matched
        WHERE b.id IS :: STRING NOT NULL AND b.gone IS NULL
        WITH b, score, matched, head([label IN labels(b) WHERE label IN $labels]) AS kind
        ORDER BY score DESC, b.id
        WITH kind, count(*) AS total, collect(CASE
            WHEN ($kinds IS NULL OR kind IN $kinds)
                AND ($score IS NULL OR score < $score OR (score = $score AND b.id > $after))
            THEN [b, score, matched] END
        )[..$limit] AS best
        RETURN kind, total, [each IN best | [each[0].id, kind, coalesce(each[0].name, ''), each[1], each[2]]]
    """
    rows = await database.read(
        query,
        labels=[each.value for each in Kind],
        kinds=None if kinds is None else list(kinds),
        score=paging.after and paging.after.value,
        after=paging.after and paging.after.id,
        limit=paging.first + 1,
        **parameters,
    )
    hits = msgspec.convert([hit for *_, best in rows for hit in best], list[SearchHit])
    hits.sort(key=lambda hit: (-hit.score, hit.id))
    return Found(
        Page(hits[: paging.first], len(hits) > paging.first), {kind: total for kind, total, _ in rows}
    )


def _branches(sought: Sought) -> tuple[list[str], dict[str, object]]:
    """Each returns `b`, its `score`, and the keys of the figures that `matched`."""
    branches: list[str] = []
    parameters: dict[str, object] = {}
    if sought.ids:
        match, ids = of_any_label(sought.ids)
        branches.append(f"{match} RETURN n AS b, {_EXACT} AS score, [] AS matched")
        parameters |= ids
    if sought.configuration:
        match = "MATCH (b:Benchmark {configuration: $configuration})"
        branches.append(f"{match} RETURN b, {_EXACT} AS score, [] AS matched")
        parameters["configuration"] = sought.configuration
    if WORD.search(sought.phrase):
        runs = f" + {_ITS_RUNS}" if sought.with_their_runs else ""
        branches.append(
            f"{_BY_NAME.format('$phrase', 'named')} UNWIND [named]{runs} AS b RETURN b, score, [] AS matched"
        )
        # Between quotes, the index splits it just as it split the name.
        parameters["phrase"] = '"{}"^4'.format(re.sub(r'["\\]', " ", sought.phrase[:_LONGEST_PHRASE]))
    if sought.terms:
        branches.append(f"{_BY_NAME.format('$all', 'b')} RETURN b, score, [] AS matched")
        parameters["all"] = " AND ".join(map(_lucene, sought.terms))
    if sought.runs:
        branch, more = _by_what_they_are(sought, sought.runs)
        branches.append(branch)
        parameters |= more
    return branches, parameters


def _by_what_they_are(sought: Sought, runs: BenchmarkFilter) -> filters.Clause:
    condition, parameters = filters.benchmarks(runs)
    source = "MATCH (b:Benchmark) WHERE"
    if sought.other_terms:
        source = f"""
            UNWIND $others AS term {_BY_NAME.format("term", "named")}
            UNWIND CASE WHEN named:System THEN {_ITS_RUNS} ELSE [named] END AS b
            WITH b, count(DISTINCT term) AS held WHERE held = size($others) AND b:Benchmark AND"""
    query = f"""
        {source} {condition} AND all(engine IN $engines WHERE engine IN b.engine_ids)
        WITH b, {_MATCHED if sought.figures else "[]"} AS matched
        WHERE all(key IN matched WHERE key IS NOT NULL)
        RETURN b, 0.01 AS score, matched
    """
    return query, parameters | {
        "others": sorted(set(map(_lucene, sought.other_terms))),
        "engines": list(sought.engines),
        "figures": [asdict(each) | {"keys": list(each.keys)} for each in sought.figures],
    }


def _lucene(term: Term) -> str:
    """Lucene parses even a parameter. Lower-case word characters hold none of its syntax."""
    spellings = []
    for text in term.spellings:
        words = [word[:200] for word in WORD.findall(text.lower())]
        spellings.append(f'"{" ".join(words)}"^2')
        if len(words) == 1:
            # The index keeps `xe9680_h100_x8` as one word.
            spellings.append(f"{words[0]}{'' if term.start else '_'}*")
    return f"({' OR '.join(spellings)})"
