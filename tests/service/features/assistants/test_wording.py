"""Inputs, figures and links, without a graph."""

from urllib.parse import parse_qsl, urlsplit

import graphql
import pytest

from graph.analysis.plans.demand_model import Demand
from graph.errors import BadRequestError
from graph.model.inputs import api_name, declared_in
from service.api.strawberry_internals import core_schema
from service.app.schema import build_schema
from service.explorer import forms
from service.features.assistants import arguments, links, wording
from service.features.plans.pages import question, question_fields

SCHEMA = core_schema(build_schema())
PLAN = SCHEMA.query_type.fields["plan"].args


def test_a_tools_inputs_are_the_declared_ones():
    described = arguments.json_schema(PLAN)
    demand = described["properties"]["demand"]
    assert list(demand["properties"]) == [api_name(each.name) for each in declared_in(Demand)]
    assert (described["required"], demand["required"]) == (["demand"], ["workload"])
    assert demand["properties"]["maxTtftMs"]["type"] == "number"
    assert demand["properties"]["trafficKind"]["enum"] == ["FIXED_LENGTHS", "AGENTIC"]


def test_terms_are_read_as_a_command_reads_them():
    demand = {"workload": "x", "trafficKind": "fixed-lengths", "precision": "fp8", "p99": None}
    assert arguments.read(PLAN, {"demand": demand, "tier": "retail"}) == {
        "demand": {"workload": "x", "trafficKind": "FIXED_LENGTHS", "precision": ["fp8"]},
        "tier": "RETAIL",
    }


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({}, "demand"),
        ({"demand": {"workload": "x"}, "teir": "retail"}, "Did you mean 'tier'"),
        ({"demand": {"workload": "x", "maxTtft": 5}}, "Did you mean 'maxTtftMs'"),
        ({"demand": {"workload": "x", "headroom": "much"}}, "demand.headroom"),
        ({"demand": {"workload": "x"}, "asOf": "May"}, "asOf"),
    ],
)
def test_an_input_is_never_dropped_or_guessed(given, named):
    with pytest.raises(BadRequestError, match=named):
        arguments.read(PLAN, given)


def test_only_a_figures_numbers_ask_for_their_meaning():
    plain = "{ facet(field: ORIGIN) { value } }"
    assert wording.with_meanings(SCHEMA, plain, 100) == plain
    assert wording.with_meanings(SCHEMA, "{ unclosed", 100) == "{ unclosed"
    aliased = '{ benchmark(id: "é😀") { power { ...F } } } fragment F on Figure { unit: value } # end'
    whole = wording.with_meanings(SCHEMA, aliased, 100)
    assert "unavailable" in whole and graphql.validate(SCHEMA, graphql.parse(whole)) == []


def figure(**fields):
    blank = dict.fromkeys(("value", "low", "high", "scope", "unavailable"))
    meaning = blank | {"unit": "W", "basis": "MEASURED", "caveats": []} | fields
    return {"value": meaning["value"]} | {f"_figure_{key}": each for key, each in meaning.items()}


def test_a_figure_is_a_line_that_says_what_it_is():
    data = {
        "zero": figure(value=0.0),
        "doubted": figure(value=5.0, scope="NODE", caveats=["Doubted: too low.", "A mean."]),
        "range": figure(value=2.0, low=1.0, high=3.0, basis="ESTIMATED", caveats=["A mean."]),
        "absent": figure(unavailable={"code": "NO_MEASURED_POWER", "message": "Nobody measured it."}),
        "valid": False,
        "doubts": [],
    }
    assert wording.worded(data, keep_empty=False) == {
        "zero": "0 W (measured)",
        "doubted": "5 W (measured, node scope, DOUBTED) [1] [2]",
        "range": "2 W (estimated), between 1 and 3 [2]",
        "absent": "unavailable. Nobody measured it.",
        "valid": False,
        "caveatsOfFigures": {"[1]": "Doubted: too low.", "[2]": "A mean."},
    }


def test_a_plans_link_reads_back_as_the_same_question():
    demand = {"workload": "a&b", "requestsPerSecond": 0.00001, "p99": True, "precision": ["fp8", "fp4"]}
    own = {
        "currency": "EUR",
        "exchangeRates": [{"currency": "USD", "rate": 0.9}],
        "pue": [1.25],
        "prices": [{"accelerator": "B200", "price": 4.375}],
    }
    given = {"demand": demand, "tier": "NEOCLOUD", "asOf": "2026-10-20", "inputs": own}
    typed = dict(parse_qsl(urlsplit(links.plan(given)).query))
    assert question(forms.values_of(question_fields(), typed))[0] == given | {"inputs": own | {"pue": 1.25}}


@pytest.mark.parametrize(
    "own",
    [{"network": [1, 200]}, {"prices": [{"accelerator": each, "price": 4} for each in ("B200", "H200")]}],
)
def test_no_link_leads_to_a_form_that_would_ask_something_else(own):
    assert links.plan({"demand": {"workload": "x"}, "inputs": {"currency": "USD"} | own}) is None
