"""The address of the page that answers a tool's whole question."""

import json
from decimal import Decimal
from typing import Any

from graph.errors import BadRequestError
from service.explorer import forms
from service.explorer.links import url
from service.features.costs.form import OWN
from service.features.plans.pages import question_fields
from service.sheets import Data


def search(given: Data) -> str:
    """The page takes one kind, or else shows all."""
    kinds = given.get("kind", [])
    return url("/search", q=given["text"], kind=kinds[0] if len(kinds) == 1 else None)


def page(path: str, given: Data) -> str:
    return url(path, **_typed(given))


def claim(path: str, stated: Data) -> str:
    """On a page, one box takes the ratio or the words."""
    terms = {
        name: each for name, each in stated.items() if name not in ("statedAs", "first", "fairFirst", "skip")
    }
    return page(path, terms | {"statedRatio": stated.get("statedAs") or stated.get("statedRatio")})


def plan(given: Data) -> str | None:
    """None if the form cannot hold the question: it has room for one price, and one number for each cost."""
    own = dict(given.get("inputs", {}))
    prices, rates = own.pop("prices", []), own.pop("exchangeRates", [])
    if len(prices) > 1 or any(isinstance(each, list) and len(each) > 1 for each in own.values()):
        return None
    own |= {OWN + name: each for price in prices for name, each in price.items()}
    own["exchangeRates"] = [f"{each['currency']}={each['rate']}" for each in rates]
    typed = _typed(given["demand"] | {name: given.get(name) for name in ("tier", "asOf")} | own)
    try:
        forms.values_of(question_fields(), typed)
    except BadRequestError:
        return None
    return url("/plan", **typed)


def console(query: str, variables: Data) -> str:
    return url("/console", query=query, variables=json.dumps(variables) if variables else None)


def _typed(given: Data) -> dict[str, str]:
    return {name: _text(each) for name, each in given.items() if each is not None}


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value)
