"""What a program can count on, as facts. None of it needs a database."""

import inspect
import re
import runpy
from enum import Enum
from unittest.mock import Mock

import platformdirs
import pytest
import typer.main

from graph.model.address import Address
from service.app.application import create_app
from service.app.main import app
from service.settings import Settings
from tests.support.data import ROOT

REQUIRED = " is required"


def commands(command=None, name="evigraph"):
    command = command or typer.main.get_command(app)
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        # An argument's name is not typed, so only its position counts.
        spellings = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts
        for spelling in spellings:
            yield from (f"{name}: {spelling}{fact}" for fact in _parameter(each))
        yield from (f"{name}: {spelling} undoes {each.opts[0]}" for spelling in each.secondary_opts)
    if hasattr(command, "list_commands"):
        context = typer.Context(command)
        for each in command.list_commands(context):
            yield from commands(command.resolve_command(context, [each])[1], f"{name} {each}")


def _parameter(parameter):
    described = parameter.type_descriptor
    if described.is_choice:
        kind = "choice"
        yield from (f" takes {_plain(each)}" for each in described.choices)
        if not described.case_sensitive:
            yield " takes any case"
    else:
        kind = re.sub(r"^list\[(.*)]$", r"\1", parameter.bare_type())
    yield f" is {kind}, default {_plain(parameter.default)}"
    if described.is_list:
        yield " may be repeated"
    if parameter.required:
        yield REQUIRED


def _plain(value):
    return value.value if isinstance(value, Enum) else value


def settings():
    prefix = Settings.model_config["env_prefix"]
    for name, value in Settings.model_construct():
        default = value.get_secret_value() if hasattr(value, "get_secret_value") else value
        shown = str(default).replace(str(platformdirs.user_data_path()), "USER_DATA")
        yield f"{prefix}{name.upper()} defaults to {shown!r}"
    # This one is read where it is used, so its name and default are looked for in the source.
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "loaders").rglob("*.py"))
    if '"EVIGRAPH_MLPERF_URL"' in source:
        for default in re.findall(r'"(https://[^"]*/mlcommons)"', source):
            yield f"EVIGRAPH_MLPERF_URL defaults to {default!r}"


def plugin():
    module = runpy.run_path(str(ROOT / "integrations/pytest-evigraph/pytest_evigraph.py"))
    module["pytest_addoption"](parser := Mock())
    for call in parser.addini.call_args_list:
        kind, default = call.kwargs.get("type", "string"), call.kwargs.get("default")
        yield f"option {call.args[0]} is {kind}, default {default}"
    fixture = type(pytest.fixture(lambda: None))
    yield from (f"fixture {name}" for name, value in module.items() if isinstance(value, fixture))
    yield from (f"class {name}" for name in ("Evigraph", "EvigraphError") if name in module)
    for name, member in inspect.getmembers(module["Evigraph"]("evigraph", {})):
        if not name.startswith("_"):
            yield f"evigraph.{name}"
            parameters = inspect.signature(member).parameters.values() if callable(member) else ()
            for each in parameters:
                yield f"evigraph.{name} takes {each.replace(annotation=each.empty)}"


def routes():
    for route in create_app(Address("bolt://127.0.0.1:1", "", ""), Settings()).routes:
        yield from (f"{method} {route.path}" for method in sorted(getattr(route, "methods", ["GET"])))


def graph_reference():
    """Labels, properties and edges as docs/graph.md gives them, which `make docs` generates."""
    for section in (ROOT / "docs/graph.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        title = section.partition("\n")[0]
        rows = [line.replace("`", "")[2:-2].split(" | ") for line in re.findall(r"^\| .*", section, re.M)]
        for first, second, third, *rest in rows[1:]:
            if title == "Edges":
                for start in second.split(", "):
                    yield from (f"({start})-[{first}]->({end})" for end in third.split(", "))
                yield from (f"[{first}].{name}" for name in rest[0].split(", ") if name)
            elif title == "Other record types":
                yield f"{first} has ids {second}"
                yield from (f"{first}.{name}" for name in third.split(", "))
            else:
                for name in first.split(", "):
                    yield f"{title.removeprefix('Properties of ')}.{name} is {second}"
                    # Release 1 listed these among the other record types, without types.
                    if title == "Model":
                        yield f"Model.{name}"
        if title == "Model":
            yield f"Model has ids {re.search(r'Ids: `(.*?)`', section)[1]}"


INTERFACE = {each.__name__: each for each in (commands, settings, plugin, routes, graph_reference)}
