import pytest

from graph.errors import DatabaseError
from graph.store.public_view import narrowed


@pytest.mark.parametrize(
    ("query", "narrowed_names"),
    [
        ("MATCH (n) RETURN count(n)", ["n"]),
        ("match(q:Quote {id: $id}), (other) RETURN q.price", ["q", "other"]),
        ("MATCH (b:Benchmark) RETURN [(b)<--(x) | x.name], COUNT { (b)--() }", ["b", "x", "b", "unnamed_0"]),
        ("CALL db.index.fulltext.queryNodes('names', $text) YIELD node AS hit, score RETURN hit.id", ["hit"]),
        (
            "WITH $id AS id CALL (id) { MATCH (:Cohort {id: id})<-[:IN_COHORT]-() FINISH } RETURN '(x)'",
            [],
        ),
    ],
)
def test_every_pattern_that_could_be_private_is_narrowed(query, narrowed_names):
    parts = narrowed(query).split("elementId(")[1:]
    assert [each.partition(")")[0] for each in parts] == narrowed_names


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (n WHERE n.price > 1) RETURN n.id",
        "MATCH (n:$($label)) RETURN n.id",
        "MATCH (n:`Quote`) RETURN n.id",
        "MATCH (n IS Quote) RETURN n.id",
        "MATCH (n {terms: {a: 1}}) RETURN n.id",
        "MATCH (d:Dataset) RETURN d {.*}",
        "MATCH path = (a:Benchmark)-[*2]-(b:Benchmark) RETURN nodes(path)",
        "CALL db.index.fulltext.queryNodes('names', $text) YIELD node RETURN node.id",
        "CALL db.propertyKeys()",
    ],
)
def test_a_query_that_is_not_understood_is_refused(query):
    with pytest.raises(DatabaseError, match="cannot be narrowed"):
        narrowed(query)
