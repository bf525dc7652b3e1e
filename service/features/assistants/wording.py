"""Answers that are safe to quote: no figure goes out as a bare number, or as a blank."""

from typing import Any

import graphql
import msgspec

from graph.model.figures import Figure
from service.cli.text_output import shown
from service.sheets import Data

_NUMBERS = ("value", "low", "high")
# Under an alias that no query is likely to have, so that it stays apart from what was asked for.
_PREFIX = "_figure_"
_MEANING = (*_NUMBERS, "unit", "basis", "scope", "caveats", "unavailable { code message }")
_ALIASED = " ".join(f"{_PREFIX}{each.split()[0]}: {each}" for each in _MEANING)
_FRAGMENT = f"fragment {_PREFIX} on Figure {{ {_ALIASED} }}"


def with_meanings(schema: graphql.GraphQLSchema, query: str, most_tokens: int) -> str:
    """The query, asking also what each number of a figure is."""
    try:
        document = graphql.parse(query, max_tokens=most_tokens)
    except graphql.GraphQLError:
        return query  # Running it gives the refusal.
    types, ends = graphql.TypeInfo(schema), []

    class Finder(graphql.Visitor):
        def enter_field(self, node: graphql.FieldNode, *_: object) -> None:
            if node.loc and node.name.value in _NUMBERS and str(types.get_parent_type()) == "Figure":
                ends.append(node.loc.end)

    graphql.visit(document, graphql.TypeInfoVisitor(types, Finder()))
    parts = [query[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]
    return f" ...{_PREFIX} ".join(parts) + f"\n{_FRAGMENT}" if ends else query


def worded(data: Data, *, keep_empty: bool) -> Data:
    """Each figure as one line. A caveat is given once, under the number that its figures cite."""
    numbers: dict[str, int] = {}

    def word(value: Any) -> Any:
        if isinstance(value, list):
            return [word(each) for each in value]
        if not isinstance(value, dict):
            return value
        own = {key.removeprefix(_PREFIX): each for key, each in value.items() if key.startswith(_PREFIX)}
        if len(own) < len(_MEANING):
            fields = {key: word(each) for key, each in value.items()}
            return {key: each for key, each in fields.items() if keep_empty or each not in (None, [], {})}
        figure = msgspec.convert(own | {"key": "", "name": ""}, Figure)
        cited = "".join(f" [{numbers.setdefault(each, len(numbers) + 1)}]" for each in figure.caveats)
        rest = word({key: each for key, each in value.items() if key.removeprefix(_PREFIX) not in own})
        line = (f"{rest.pop('name')}: " if "name" in rest else "") + _line(figure) + cited
        return {"figure": line} | rest if rest else line

    answer: Data = word(data)
    return answer | ({"caveatsOfFigures": {f"[{n}]": text for text, n in numbers.items()}} if numbers else {})


def _line(figure: Figure) -> str:
    if figure.low is None or figure.high is None or figure.low == figure.high:
        return shown(figure)
    return f"{shown(figure)}, between {figure.low:,.6g} and {figure.high:,.6g}"
