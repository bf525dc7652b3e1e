"""The smaller fleets that a plan's pilot tries, and what the answer promises of them."""

import re

import pytest
from msgspec.structs import replace

from graph.analysis.plans import pilots, planning
from tests.support.plans import FAST, RUNS, measured, plan_evidence, planned

# Covered by 20 replicas of 4 devices. No shorter prompts were measured, so nothing is fitted.
COVERED = {
    "runs": [measured(FAST, 4, 1000.0)],
    "input_length": 2000,
    "output_length": 500,
    "requests_per_second": 40,
}


def stages(plan):
    return [float(each) for each in re.match(r"for \w+ in (.*); do", plan.pilot_commands.run)[1].split()]


def with_likely(low, value, high, **demand):
    found = plan_evidence(**COVERED | demand)
    plan = planning.work_out(found)
    likely = replace(plan.chosen.likely_devices, low=low, value=value, high=high, unavailable=None)
    options = [replace(plan.chosen, likely_devices=likely)]
    return pilots.with_pilot(replace(plan, options=options, recommendation=None), found)


def assert_tries(plan, serving):
    """Each stage offers a little over the share of one of so many replicas."""
    for rate, count in zip(stages(plan), serving, strict=True):
        assert 40 / count < rate < 1.15 * 40 / count


def test_the_stages_try_the_likely_fleet_and_its_ends():
    plan = with_likely(32, 40, 64)
    assert_tries(plan, (20, 16, 10, 8))
    assert "fleets of 64, 40 and 32 devices" in plan.pilot and "smaller replicas" not in plan.pilot


def test_spares_serve_no_share_in_any_stage():
    plan = with_likely(48, 88, 88, spare_replicas=2)
    assert_tries(plan, (20, 10))
    assert "A later stage tries a fleet of 48," in plan.pilot


def test_without_a_likely_fleet_the_pilot_still_tells_whether_fewer_do():
    plan = planned(**COVERED)
    assert "You may need fewer, and the pilot will tell" in plan.summary
    assert_tries(plan, (20, 15, 10))


def test_at_measured_lengths_there_is_one_stage():
    assert len(stages(planned(**COVERED | {"input_length": 8192, "output_length": 1024}))) == 1


@pytest.mark.parametrize("spares", [0, 1])
def test_a_pilot_of_the_only_replica_promises_no_smaller_fleet(spares):
    small = {"requests_per_second": 1, "spare_replicas": spares}
    plan, least = planned(**COVERED | small), 4 + 4 * spares
    assert len(stages(plan)) == 1 and "fewer" not in plan.summary
    assert f"under {least} devices needs smaller replicas" in with_likely(2, 2, least, **small).pilot


def test_of_several_leads_none_is_taken_for_the_pilots_accelerator():
    runs = [run for _, run in RUNS]
    for count in (1, 2):
        found = replace(
            plan_evidence(runs=()), runs=runs, lead_ids=[each.benchmark.id for each in runs[:count]]
        )
        assert (FAST in planning.work_out(found).pilot_commands.load) == (count == 1)


@pytest.mark.parametrize(("users", "last"), [(20, 256), (2253, 2304)])
def test_a_search_goes_on_until_the_replica_is_as_full_as_the_nearest_runs(users, last):
    sample, run = measured(FAST, 4, 1000.0)
    runs = [
        (
            replace(sample, concurrency=users),
            replace(run, benchmark=replace(run.benchmark, concurrency=users)),
        )
    ]
    assert stages(planned(**COVERED | {"runs": runs, "output_length": 2000}))[-1] == last


def test_a_percentile_that_no_run_gives_is_no_dead_end():
    sample, run = measured(FAST, 4, 1000.0)
    for speed in (None, 10):
        runs = [(replace(sample, interactivity=speed), run)]
        [refusal] = planned(runs=runs, percentile=90, min_interactivity=30).excluded
        assert ("try p99" in refusal.reason) == (speed is None)
