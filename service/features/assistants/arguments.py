"""A tool's inputs are the arguments of a root field: described in JSON Schema, and read from JSON."""

from collections.abc import Mapping
from typing import Any

import graphql

from graph.errors import BadRequestError
from loaders.cells import squeezed
from service.sheets import Data

# A field's arguments, or an input's fields.
Inputs = Mapping[str, Any]

_SCALARS = {
    "JSON": {"type": "object"},
    "Int": {"type": "integer"},
    "Float": {"type": "number"},
    "Boolean": {"type": "boolean"},
    "Date": {"type": "string", "format": "date"},
}


def json_schema(inputs: Inputs) -> Data:
    return {
        "type": "object",
        "properties": {name: _described(each.type, each.description or "") for name, each in inputs.items()},
        "required": [name for name, each in inputs.items() if graphql.is_required_argument(each)],
        "additionalProperties": False,
    }


def _described(kind: Any, about: str) -> Data:
    kind = graphql.get_nullable_type(kind)
    if isinstance(kind, graphql.GraphQLList):
        found: Data = {"type": "array", "items": _described(kind.of_type, "")}
    elif isinstance(kind, graphql.GraphQLInputObjectType):
        found, about = json_schema(kind.fields), f"{about} {kind.description}"
    elif isinstance(kind, graphql.GraphQLEnumType):
        found = {"type": "string", "enum": list(kind.values)}
        about += "".join(f" {name}: {each.description}" for name, each in kind.values.items())
    else:
        found = _SCALARS.get(kind.name, {"type": "string"})
    return found | ({"description": about.strip()} if about else {})


def read(inputs: Inputs, given: Data) -> Data:
    """Null takes the default, and a term may be spelt as in a command."""
    found = _spelt_all(inputs, given)
    fields = {
        name: graphql.GraphQLInputField(each.type, each.default_value, default=each.default)
        for name, each in inputs.items()
    }

    def refuse(error: graphql.GraphQLError, path: list[str | int]) -> None:
        raise BadRequestError(f"{'.'.join(map(str, path)) or 'Inputs'}: {error.message}")

    graphql.validate_input_value(found, graphql.GraphQLInputObjectType("Inputs", fields), refuse)
    return found


def _spelt_all(inputs: Inputs, given: Data) -> Data:
    stated = {name: each for name, each in given.items() if each is not None}
    return {
        name: _spelt(inputs[name].type, each) if name in inputs else each for name, each in stated.items()
    }


def _spelt(kind: Any, value: Any) -> Any:
    kind = graphql.get_nullable_type(kind)
    if isinstance(kind, graphql.GraphQLList):
        return [_spelt(kind.of_type, each) for each in (value if isinstance(value, list) else [value])]
    if isinstance(kind, graphql.GraphQLInputObjectType) and isinstance(value, dict):
        return _spelt_all(kind.fields, value)
    if isinstance(kind, graphql.GraphQLEnumType) and isinstance(value, str):
        return next((name for name in kind.values if squeezed(name) == squeezed(value)), value)
    return value
