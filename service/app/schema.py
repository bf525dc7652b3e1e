"""The GraphQL schema: every feature's root fields, and the fields that they add to another's types."""

from functools import cache
from importlib import import_module
from itertools import product

import strawberry
from strawberry.types import get_object_definition

from service.api import enums  # noqa: F401  It publishes the enums that the features' types use.
from service.api.strawberry_internals import core_schema
from service.features.benchmarks.types import BenchmarkType
from service.features.models.types import ModelType
from service.features.parts.types import AcceleratorType

# Each module may have a `Query`, and the fields that it adds to these types.
_EXTENDED = {"BenchmarkFields": BenchmarkType, "AcceleratorFields": AcceleratorType, "ModelFields": ModelType}
_MODULES = """
    benchmarks.types cohorts.types comparisons.types parts.types gotchas.types records.types
    records.source_types audit.types datasets.types estimates.types frontiers.types quotes.types costs.types
    claims.types shortlists.types scaling.types acceptance.types packs.types doubts.types
    changes.types models.types energy.types plans.types aggregates.types trends.types search.types
    prices.types saved_plans.types
""".split()  # noqa: SIM905


@cache
def build_schema() -> strawberry.Schema:
    modules = [import_module(f"service.features.{name}") for name in _MODULES]
    for module, (name, extended) in product(modules, _EXTENDED.items()):
        if added := getattr(module, name, None):
            own = get_object_definition(extended, strict=True).fields
            own += get_object_definition(added, strict=True).fields
    roots = tuple(each.Query for each in modules if hasattr(each, "Query"))
    about = "`first` is at most 1000. There are no mutations: data enters through the loaders."
    schema = strawberry.Schema(strawberry.type(type("Query", roots, {}), description=about))
    # Strawberry drops the description of a directive's argument.
    if marker := core_schema(schema).get_directive("derived"):
        marker.args["formula"].description = "How the value is computed."
    return schema


def schema_text() -> str:
    return f"{build_schema()}\n"
