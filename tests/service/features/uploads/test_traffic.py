"""POST /plan takes a log of requests, and keeps none."""

import io
import zipfile
from urllib.parse import parse_qsl, urlsplit

import msgspec
import pytest

from graph.analysis.plans.demand_model import Demand, PlanRequest, Traffic
from loaders.traffic.demand import from_log, restated
from service.explorer import forms
from tests.support.crawl import link, text_of
from tests.support.data import ROOT
from tests.support.servers import client_of
from tests.support.traffic_logs import read_log

LOG = ROOT / "examples/traffic.csv"

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.fixture(scope="module")
async def reader(graphs):
    async with client_of(graphs.address, tokens="made-up-token") as client:
        client.headers["authorization"] = "Bearer made-up-token"
        yield client


def zipped(name, content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


async def test_a_reader_gets_the_demand_that_the_command_would(reader):
    question = "workload=fable&minInteractivity=20&concurrentUsers=9&inputLength=1&precision=a&precision=b"
    _, header, *rows = LOG.read_text().splitlines(keepends=True)
    files = [("traffic", (f"{half}.csv", "".join([header, *rows[half::2]]).encode())) for half in (0, 1)]
    response = await reader.post(f"/plan?{question}", files=files, data={"scale": "100", "window": ""})

    assert "From 0.csv, 1.csv" in text_of(response) and "times 100" in text_of(response)
    address = dict(parse_qsl(urlsplit(link(response, "Plan for this traffic")).query))
    fields = forms.fields(Demand, several=("precision", "hourly_load"))
    found = msgspec.structs.asdict(forms.filled_in(Demand, forms.values_of(fields, address)))
    asked = PlanRequest(demand=Demand(workload="fable", min_interactivity=20, precision=("a", "b")))
    expected = msgspec.structs.asdict(from_log(asked, read_log(LOG).summary, 100).demand)
    assert found == {
        name: pytest.approx(value) if isinstance(value, float) else value for name, value in expected.items()
    }


def test_a_plan_for_agents_stays_one():
    _, found = restated(Demand(workload="", concurrent_agents=50), read_log(LOG).summary, None)
    assert (found["traffic_kind"], found["concurrent_agents"]) == (Traffic.AGENTIC, None)
    assert "input_length" not in found


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"when,asked,told\n1,2,3\n", "“Traffic columns”"),
        ("a.zip", zipped("b.zip", zipped("c.csv", "")), "b.zip: an archive must be sent alone"),
    ],
    ids=["unknown columns", "nested"],
)
async def test_a_refusal_keeps_the_form(reader, name, content, cause):
    response = await reader.post("/plan", files={"traffic": (name, content)}, data={"scale": "7"})
    assert response.status_code == 400 and cause in text_of(response)
    assert 'name="scale" value="7"' in response.text


async def test_a_log_is_never_named(reader):
    response = await reader.post("/plan", files={"traffic": (None, str(LOG))})
    assert response.status_code == 400 and "opens no path" in text_of(response)
