"""The explorer's addresses. An id may hold any character, so it travels as a parameter."""

import re
from typing import Any
from urllib.parse import quote, urlencode

from graph.model.changes import SAVED_PLAN
from graph.model.ids import Kind, kind_of
from graph.rules.addresses import LEFT_OUT

SAVED_PLANS = "/saved-plans"
_OWN_PAGES: dict[Kind | None, str] = {
    Kind.BENCHMARK: "/benchmark",
    Kind.ACCELERATOR: "/accelerator",
    Kind.GOTCHA: "/gotcha",
    Kind.MODEL: "/model",
}
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)
# Browsers read a backslash as a slash, and drop tabs and line breaks.
_LOCAL_PATH = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]*")


def url(path: str, /, **parameters: Any) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, safe='/', errors='replace', quote_via=quote)}" if given else path


def page_of(node_id: str) -> str:
    if node_id.startswith(SAVED_PLAN):
        return url(SAVED_PLANS, name=node_id.removeprefix(SAVED_PLAN))
    path = "/cohort" if node_id.startswith("cohorts/") else _OWN_PAGES.get(kind_of(node_id), "/record")
    return url(path, id=node_id)


def is_web_address(text: str | None) -> bool:
    return bool(text and _WEB_ADDRESS.match(text) and LEFT_OUT not in text)


def local_path(text: str) -> str:
    """The text if it cannot lead off this server, and else the home page."""
    return text if _LOCAL_PATH.fullmatch(text) else "/"
