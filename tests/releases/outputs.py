"""What commands, pages and Cypher show of a graph that holds the examples. Run where `examples/` lies."""

import csv
import json
import shlex
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.releases.examples import JSON_REPORTS, PAGES, REPORTS, SOURCES
from tests.support.graphs import BOOKKEEPING
from tests.support.servers import serving


def printed(graph, *arguments):
    outcome = graph.command(*arguments)
    assert outcome.returncode == 0, outcome.stderr
    return outcome.stdout


def answer(graph, command, query):
    return json.loads(printed(graph, command, query, "--format", "json"))


def command_output(graph, known=None):
    """`known` are a past release's facts. What they do not mention may need examples that it lacked."""
    Path("sources.yaml").write_text(SOURCES)
    runs = [
        (name, form, f"{line} --format {form}") for name, line in REPORTS.items() for form in ("csv", "json")
    ]
    for name, form, line in runs + [(name, "json", f"{line} --json") for name, line in JSON_REPORTS.items()]:
        if not _mentions(known, f"{name}, as "):
            continue
        outcome = graph.command(*shlex.split(line))
        assert outcome.stdout, f"{line}: {outcome.stderr}"
        if form == "csv":
            facts = [f"column {place} is {each}" for place, each in enumerate(_columns(outcome.stdout), 1)]
        else:
            facts = _key_paths(json.loads(outcome.stdout))
        for fact in (f"exit status {outcome.returncode}", *facts):
            yield f"{name}, as {form.upper()}: {fact}"


def _mentions(known, start):
    return known is None or any(fact.startswith(start) for fact in known)


def _columns(text):
    return next(csv.reader(text.splitlines()))


def _key_paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _key_paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from _key_paths(item, f"{path}.{key}")


def pages(graph, known=None):
    visited = [page for page in PAGES if _mentions(known, f"{page} as CSV")]
    token = "only-for-this-test-0123456789"
    with (
        serving(graph.environment | {"EVIGRAPH_EDITOR_TOKENS": token}, "--no-starter") as served,
        httpx.Client(base_url=served.url, headers={"Authorization": f"Bearer {token}"}, timeout=60) as client,
    ):
        for page in [*visited, "/sign-in"]:
            yield from _Parameters(client.get(page).raise_for_status().text, urlsplit(page).path).facts
        for page in visited:
            sheet = client.get(httpx.URL(page).copy_add_param("format", "csv")).raise_for_status()
            assert sheet.headers["content-type"].startswith("text/csv"), page
            yield from (f"{page} as CSV has {name}" for name in _columns(sheet.text))


class _Parameters(HTMLParser):
    """The parameters that a page's forms and links send, by the page that they go to."""

    def __init__(self, html, path):
        super().__init__()
        self.facts = []
        self._path = self._action = path
        self._field = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._action = urlsplit(given.get("action", "")).path or self._path
        # A field that names its form lies outside it, and goes to another page.
        elif tag in ("input", "select", "textarea", "button") and "name" in given and "form" not in given:
            self._field = f"{self._action} takes {given['name']}"
            self.facts.append(self._field)
        elif tag == "option" and given.get("value", "").isupper() and given["value"].isidentifier():
            # A value of a vocabulary, unless the choices are names from the data.
            if not self._field.endswith(" submitter"):
                self.facts.append(f"{self._field}={given['value']}")
        elif tag == "a" and not (link := urlsplit(given.get("href", ""))).netloc:
            self.facts += [f"{link.path or self._path} takes {name}" for name in parse_qs(link.query)]


_VISIBLE = f"none(label IN labels(n) WHERE label IN {list(BOOKKEEPING)})"


def graph_shape(graph, known=None):
    return _facts(
        graph,
        f"""MATCH (n) WHERE {_VISIBLE} UNWIND labels(n) AS label UNWIND keys(n) AS key
        WITH label, key, n[key] AS value WHERE value <> []
        RETURN label + '.' + key + ' is ' + replace(valueType(value), ' NOT NULL', '') AS fact
        UNION MATCH (a)-[e]->(b) UNWIND labels(a) AS start UNWIND labels(b) AS end
        RETURN '(' + start + ')-[' + type(e) + ']->(' + end + ')' AS fact
        UNION MATCH ()-[e]->() UNWIND keys(e) AS key
        RETURN '[' + type(e) + '].' + key + ' is ' + replace(valueType(e[key]), ' NOT NULL', '') AS fact""",
    )


def contents(graph):
    """Every node, label, property and edge, without the values, which a later release may correct."""
    return _facts(
        graph,
        f"""MATCH (n) WHERE {_VISIBLE} UNWIND labels(n) + keys(n) AS name
        RETURN coalesce(n.id, n.name) + ' has ' + name AS fact
        UNION MATCH (a)-[e]->(b)
        RETURN coalesce(a.id, a.name) + ' ' + type(e) + ' ' + coalesce(b.id, b.name) AS fact""",
    )


def _facts(graph, query):
    return [row["fact"] for row in answer(graph, "cypher", query)]


OUTPUTS = {each.__name__: each for each in (graph_shape, command_output, pages)}
