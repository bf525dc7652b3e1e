import datetime

import pytest
from msgspec.structs import replace

from graph.analysis.costs.model import ExchangeRate, StatedPrice
from graph.analysis.estimates.model import RateTier
from graph.analysis.plans.demand_model import Demand, PlanRequest
from graph.analysis.saved_plans import questions
from graph.errors import FormatVersionError
from tests.support.priced import inputs

REQUEST = PlanRequest(
    demand=Demand(workload="m", concurrent_users=50, precision=("fp8",), hourly_load=(0.5,) * 24),
    tier=RateTier.HYPERSCALER,
    as_of=datetime.date(2026, 10, 1),
    inputs=inputs(
        pue=(1.2, 1.5),
        exchange_rates=[ExchangeRate("EUR", 1.1)],
        prices=[StatedPrice(accelerator="B200", price=4.37)],
    ),
)


def test_a_question_is_kept_whole_and_names_no_file():
    data = questions.as_data(replace(REQUEST, saved_as="/home/me/demand.json"))
    assert "demand.json" not in str(data)
    assert questions.as_data(questions.as_request(data)) == data
    assert questions.as_request(data).demand == REQUEST.demand
    assert dict(questions.in_words(data))["Pue"] == "1.2, 1.5"


def test_what_this_release_does_not_know_is_not_passed_over():
    data = questions.as_data(REQUEST)
    data["demand"]["max_queue"], data["inputs"]["prices"][0]["rebate"] = 5, 0.1
    with pytest.raises(FormatVersionError, match="does not know: max_queue, rebate"):
        questions.as_request(data)
