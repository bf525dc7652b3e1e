"""Queries that between them ask for every field of the schema, with whatever arguments it declares."""

import random
from collections import Counter, deque

import graphql

_FALLBACKS = {"Int": "2", "Float": "50", "Boolean": "true", "Date": '"2026-06-01"', "String": '"h200"'}
# A type is asked for whole below this many root fields, and always where it is near the root.
_TIMES, _NEAR = 2, 1


def every_field(schema, values, seed):
    """`values` has literals to try, by "field.argument", by argument, or by the argument's type."""
    roots = list(schema.query_type.fields)
    random.Random(seed).shuffle(roots)
    times = Counter()
    for name in roots:
        field = schema.query_type.fields[name]
        below = _selection(graphql.get_named_type(field.type), values, times)
        options = _options(name, field.args, values)
        for turn in range(max(map(len, options.values()), default=1)):
            yield f"{{ {name}{_arguments(options, turn)}{below} }}"


def _selection(root, values, times):
    top, whole = {}, set()
    waiting = deque([(root, top, 0)])
    while waiting:
        kind, chosen, depth = waiting.popleft()
        if graphql.is_leaf_type(kind):
            continue
        chosen["__typename"] = {}
        if kind in whole or (depth > _NEAR and times[kind] >= _TIMES):
            chosen.update({name: {} for name in ("id", "name", "totalCount") if name in kind.fields})
            continue
        whole.add(kind)
        times[kind] += 1
        for name, field in kind.fields.items():
            own = chosen[name + _arguments(_options(name, field.args, values), 0)] = {}
            waiting.append((graphql.get_named_type(field.type), own, depth + (name != "nodes")))
    return _printed(top)


def _printed(chosen):
    return f" {{ {' '.join(name + _printed(below) for name, below in chosen.items())} }}" if chosen else ""


def _options(field, declared, values):
    found = {}
    for name, each in declared.items():
        required = graphql.is_required_argument(each)
        if given := values.get(f"{field}.{name}") or values.get(name):
            found[name] = given
        elif required:
            found[name] = _of_type(graphql.get_named_type(each.type), values)
    return found


def _of_type(kind, values):
    if kind.name in values:
        return values[kind.name]
    if graphql.is_enum_type(kind):
        return list(kind.values)[:1]
    if graphql.is_input_object_type(kind):
        return [f"{{{_arguments(_options(kind.name, kind.fields, values), 0)[1:-1]}}}"]
    return [_FALLBACKS[kind.name]]


def _arguments(options, turn):
    given = ", ".join(f"{name}: {each[turn % len(each)]}" for name, each in options.items())
    return f"({given})" if given else ""
