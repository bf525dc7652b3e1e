import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from graph.analysis.shortlists import gates, service_fit, shortlisting
from graph.analysis.shortlists.model import (
    Cooling,
    Gate,
    Gates,
    Outcome,
    Service,
    ServiceNeed,
    ShortlistRequest,
)
from graph.errors import BadRequestError
from graph.model.entities import ProvenanceStep
from graph.model.figures import declared, reported
from graph.model.vocabulary import (
    Availability,
    Basis,
    Division,
    Origin,
    PowerScope,
    ProvenanceKind,
    RankBy,
    Scenario,
    Status,
    Verification,
)
from tests.support.detailed_runs import DAY, cohort_of, detailed, quote

PASSED, FAILED, UNKNOWN = Outcome
LONG_AGO = datetime.date(2025, 1, 1)


def walk(*absent):
    steps = tuple(ProvenanceStep(kind, kind not in absent, ()) for kind in ProvenanceKind)
    return {"around": {"provenance": steps}}


def offers(*terms):
    return {"around": {"quotes": tuple(quote(id=f"quotes/{n}", **each) for n, each in enumerate(terms))}}


def measured(key, value):
    return {"figures": [reported(key, value)]}


def shortlist(members, by=RankBy.RESULT, scope=PowerScope.NODE, **wanted):
    request = ShortlistRequest(gates=Gates(**wanted), by=by, scope=scope, as_of=DAY)
    return shortlisting.shortlist(cohort_of(members[0]), members, request)


def names(entries):
    return [entry.benchmark.name for entry in entries]


ARTIFACTS, BUDGET, TTFT = {"complete_artifacts": True}, {"max_power_watts": 6000}, {"max_ttft_ms": 1000}
RECORDED = {"around": {"other_accounts": (detailed("record", reproducible=True).benchmark,)}}
GATE_CASES = [
    (Gate.AVAILABILITY, {}, {}, PASSED),
    (Gate.AVAILABILITY, {}, {"availability": Availability.RDI}, FAILED),
    (Gate.AVAILABILITY, {}, {"availability": None}, UNKNOWN),
    (Gate.VALIDITY, {}, {}, PASSED),
    (Gate.VALIDITY, {}, {"valid": False}, FAILED),
    (Gate.VALIDITY, {}, {"status": Status.DEPRECATED}, FAILED),
    (Gate.VALIDITY, {}, {"valid": True, "compliance": ("TEST06: FAIL",)}, FAILED),
    (Gate.VALIDITY, {}, {"verification": Verification.NONE}, UNKNOWN),
    (Gate.ARTIFACTS, ARTIFACTS, walk(ProvenanceKind.POWER_TRACE, ProvenanceKind.SUMMARY_ROW), PASSED),
    (Gate.ARTIFACTS, ARTIFACTS, walk(ProvenanceKind.POWER_TRACE) | {"watts": 1}, FAILED),
    (Gate.ARTIFACTS, ARTIFACTS, walk(ProvenanceKind.ACCURACY), FAILED),
    (Gate.ARTIFACTS, ARTIFACTS, walk(ProvenanceKind.PERFORMANCE_LOG, ProvenanceKind.ACCURACY), UNKNOWN),
    (Gate.ARTIFACTS, ARTIFACTS, walk(ProvenanceKind.COMPLIANCE), UNKNOWN),
    (Gate.REPRODUCIBILITY, {"reproducible": True}, RECORDED, PASSED),
    (Gate.REPRODUCIBILITY, {"reproducible": True}, {"reproducible": False}, FAILED),
    (Gate.REPRODUCIBILITY, {"reproducible": True}, RECORDED | {"reproducible": False}, UNKNOWN),
    (Gate.REPRODUCIBILITY, {"reproducible": True}, {}, UNKNOWN),
    (Gate.DEVICES, {"min_devices": 8, "max_devices": 8}, {}, PASSED),
    (Gate.DEVICES, {"max_devices": 0}, {}, FAILED),
    (Gate.DEVICES, {"max_devices": 8}, {"devices": None}, UNKNOWN),
    (Gate.NODES, {"max_nodes": 1}, {}, PASSED),
    (Gate.NODES, {"min_nodes": 2}, {}, FAILED),
    (Gate.NODES, {"max_nodes": 1}, {"nodes": None}, UNKNOWN),
    (Gate.COOLING, {"cooling": Cooling.AIR}, {"cooling": "Air-cooled"}, PASSED),
    (Gate.COOLING, {"cooling": Cooling.AIR}, {"cooling": "Water-cooled"}, FAILED),
    (Gate.COOLING, {"cooling": Cooling.AIR}, {"cooling": "Passive"}, UNKNOWN),
    (Gate.COOLING, {"cooling": Cooling.AIR}, {}, UNKNOWN),
    (Gate.POWER, BUDGET, {"watts": 6000}, PASSED),
    (Gate.POWER, BUDGET, {"watts": 6001, "scope": PowerScope.RACK}, FAILED),
    (Gate.POWER, BUDGET, {"watts": 100, "scope": PowerScope.DEVICE}, UNKNOWN),
    (Gate.POWER, BUDGET, {"watts": 100, "scope": None}, UNKNOWN),
    (Gate.POWER, BUDGET, {"figures": [declared("power_cap", 100)]}, UNKNOWN),
    (Gate.TTFT, TTFT, measured("ttft_p99", 900), PASSED),
    (Gate.TTFT, TTFT, measured("ttft_p99", 1100), FAILED),
    (Gate.TTFT, TTFT, measured("ttft_median", 1100), FAILED),
    (Gate.TTFT, TTFT, measured("ttft_median", 900), UNKNOWN),
    (Gate.TTFT, TTFT, measured("ttft_p99", 900) | {"scenario": Scenario.OFFLINE}, UNKNOWN),
    (Gate.TPOT, {"max_tpot_ms": 200}, {}, PASSED),
    (Gate.TPOT, {"max_tpot_ms": 199}, {}, UNKNOWN),
    (Gate.TPOT, {"max_tpot_ms": 200}, {"division": Division.OPEN}, UNKNOWN),
    (Gate.LATENCY, {"max_latency_ms": 15}, {"workload": "resnet"}, PASSED),
    (Gate.QUOTE, {"live_quote": True}, offers({"date": LONG_AGO}, {}), PASSED),
    (Gate.QUOTE, {"live_quote": True}, offers({"date": LONG_AGO}), FAILED),
    (Gate.QUOTE, {"support": True}, {}, UNKNOWN),
    (Gate.LEAD_TIME, {"max_lead_time_weeks": 8}, offers({"lead_time_weeks": 8}), PASSED),
    (Gate.LEAD_TIME, {"max_lead_time_weeks": 8}, offers({"lead_time_weeks": 9}), FAILED),
    (Gate.LEAD_TIME, {"max_lead_time_weeks": 8}, offers({}), UNKNOWN),
    (Gate.SUPPORT, {"support": True}, offers({"support": "On site"}), PASSED),
    (Gate.SUPPORT, {"support": True}, offers({"support": "None"}), FAILED),
    (Gate.SUPPORT, {"support": True}, offers({"excludes": ("support",)}), FAILED),
    (Gate.SUPPORT, {"min_support_years": 3}, offers({"support_years": 1}), FAILED),
    (Gate.SUPPORT, {"min_support_years": 3}, offers({"support": "On site"}), UNKNOWN),
]


@pytest.mark.parametrize(("gate", "wanted", "facts", "outcome"), GATE_CASES)
def test_a_gate_is_passed_failed_or_unknown(gate, wanted, facts, outcome):
    checks, _ = gates.check(Gates(**wanted), detailed(**facts), DAY)
    assert [check.outcome for check in checks if check.gate is gate] == [outcome]


def test_the_terms_of_two_quotes_are_not_combined():
    system = detailed(
        **offers({"lead_time_weeks": 2, "support_years": 1}, {"lead_time_weeks": 30, "support_years": 5})
    )
    checks, _ = gates.check(Gates(max_lead_time_weeks=8, min_support_years=3), system, DAY)
    assert gates.overall(checks) is FAILED


@pytest.mark.parametrize(
    ("text", "cooling"),
    [
        ("air", Cooling.AIR),
        ("Direct liquid cooling", Cooling.LIQUID),
        ("Liquid-cooled GPUs, and air-cooled otherwise", Cooling.LIQUID),
        *(
            (text, None)
            for text in ("Air/liquid cooling", "air or water", "closed-loop liquid", "pair of sinks")
        ),
    ],
)
def test_cooling_is_read_only_where_the_text_settles_it(text, cooling):
    assert gates.cooling_of(text) is cooling


@pytest.mark.parametrize(
    "wanted",
    [
        {"min_devices": 9, "max_devices": 8},
        {"min_nodes": 2, "max_nodes": 1},
        {"max_nodes": 0},
        {"max_ttft_ms": -1},
    ],
)
def test_contradictory_gates_are_refused(wanted):
    with pytest.raises(BadRequestError, match=r"gates conflict|must be 0 or more"):
        shortlist([detailed()], **wanted)


def test_gates_come_first_and_each_system_is_in_one_list():
    members = [
        detailed("slow", 100, watts=5000),
        detailed("fast", 200, watts=5000),
        detailed("hungry", 900, watts=9000, devices=None),
        detailed("unmetered", 800),
        detailed("coming", 999, watts=9000, availability=Availability.PREVIEW),
    ]
    found = shortlist(members, **BUDGET, max_devices=8)
    assert {group: names(entries) for group, entries in found.groups.items()} == {
        "ranked": ["fast", "slow"],
        "unranked": [],
        "unknown": ["unmetered"],
        "failed": ["hungry"],
        "watch list": ["coming"],
    }
    assert [each.reason for each in found.failed[0].reasons] == [
        "No source gives the number of devices.",
        "Mean NODE power is 9,000 W, above 6,000 W.",
    ]
    assert [(each.gate, each.outcome) for each in found.watch_list[0].reasons] == [(Gate.POWER, FAILED)]


@pytest.mark.parametrize(
    "facts",
    [
        {"division": Division.OPEN},
        {"origin": Origin.INFERENCEX, "input_length": 1, "output_length": 1, "precision": "fp8"},
    ],
)
def test_open_cohorts_and_sweeps_are_listed_without_ranks(facts):
    found = shortlist([detailed("a", 1, **facts), detailed("b", 2, **facts)])
    assert (found.ranked, names(found.unranked), len(found.notes)) == ([], ["a", "b"], 1)


members = st.fixed_dictionaries(
    {
        "value": st.floats(1, 1e6),
        "watts": st.floats(1, 1e5),
        "scope": st.sampled_from([PowerScope.NODE, PowerScope.DEVICE, None]),
        "estimated": st.sampled_from([None, None, "power", "output_tokens_per_second"]),
        "release": st.sampled_from(["v5.1", "v5.1", "v6.0"]),
        "valid": st.sampled_from([True, None, False]),
        "primary": st.sampled_from([True, True, False]),
    }
)


@given(
    st.lists(members, max_size=12),
    st.sampled_from(RankBy),
    st.sampled_from([PowerScope.NODE, PowerScope.DEVICE]),
)
def test_no_ranking_holds_two_cohorts_two_scopes_or_an_estimate(drawn, by, scope):
    detailed_runs = [detailed("sound", watts=10, scope=scope)]
    for number, facts in enumerate(drawn):
        member = detailed(str(number), **{name: each for name, each in facts.items() if name != "estimated"})
        if key := facts["estimated"]:
            member.run.figures[key] = replace(member.run.figures[key], basis=Basis.ESTIMATED)
        detailed_runs.append(member)
    found = shortlist(detailed_runs, by, scope)
    assert {entry.benchmark.cohort_ids for entry in found.ranked} == {(found.cohort.id,)}
    assert {entry.figure.scope for entry in found.ranked} == {None if by is RankBy.RESULT else scope}
    assert all(entry.figure.basis is not Basis.ESTIMATED for entry in found.ranked)
    assert all(entry.benchmark.primary and entry.benchmark.valid is not False for entry in found.ranked)
    values = [entry.figure.value for entry in found.ranked]
    assert values == sorted(values, reverse=by is RankBy.RESULT)
    assert sum(map(len, found.groups.values())) == len(detailed_runs)


LOADED = [
    *(
        cohort_of(detailed(scenario=each))
        for each in (Scenario.OFFLINE, Scenario.SERVER, Scenario.INTERACTIVE)
    ),
    cohort_of(detailed(scenario=Scenario.OFFLINE, workload="e2e-rag-qna")),
]


@pytest.mark.parametrize(
    ("need", "scenarios", "workloads"),
    [
        ({"service": Service.BATCH}, [Scenario.OFFLINE], ["llama2-70b"]),
        ({"service": Service.REQUEST_SERVING, "release": "5.1"}, [Scenario.SERVER], ["llama2-70b"]),
        ({"service": Service.REQUEST_SERVING, "max_tpot_ms": 50}, [Scenario.INTERACTIVE], ["llama2-70b"]),
        ({"service": Service.INTERACTIVE}, [Scenario.INTERACTIVE], ["llama2-70b"]),
        ({"service": Service.RAG}, [Scenario.OFFLINE], ["e2e-rag-qna"]),
    ],
)
def test_a_service_maps_to_scenarios_and_workloads(need, scenarios, workloads):
    found = service_fit.fit(ServiceNeed(**need), LOADED)
    assert (found.fits, found.scenarios, found.workloads) == (True, scenarios, workloads)


@pytest.mark.parametrize(
    ("need", "why"),
    [
        ({"service": Service.INTERACTIVE, "max_ttft_ms": 100}, "TTFT p99 <= 450 ms"),
        ({"service": Service.RAG, "max_ttft_ms": 5000}, "no latency limit"),
        ({"service": Service.BATCH, "workload": "fable-8b"}, "There are results for llama2-70b"),
    ],
)
def test_a_service_that_no_result_stands_for_is_told_why(need, why):
    found = service_fit.fit(ServiceNeed(**need), LOADED)
    assert (found.fits, found.cohorts) == (False, [])
    assert found.advice.startswith("None fits") and why in found.advice


def test_limits_on_batch_work_call_for_runs_that_served_requests():
    found = service_fit.fit(ServiceNeed(service=Service.BATCH, max_tpot_ms=200), LOADED)
    assert (found.fits, found.scenarios) == (True, [Scenario.SERVER, Scenario.INTERACTIVE])
    assert found.advice.startswith("Batch runs have no latency") and "Offline" not in found.advice


def test_a_cohort_of_looser_limits_fits_by_its_logs_or_is_said_to_be_left_out():
    need = ServiceNeed(service=Service.REQUEST_SERVING, max_tpot_ms=150)
    (server,) = service_fit.held_to_less(need, LOADED)
    without, with_log = (service_fit.fit(need, LOADED, passed=each) for each in ((), {server.id}))
    assert server not in without.cohorts and "loaded log meets yours: 1." in without.advice
    assert server in with_log.cohorts and "left out" not in with_log.advice
