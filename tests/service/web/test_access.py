import json
import logging

import pytest
from starlette.requests import HTTPConnection

from graph.errors import BadRequestError
from service.app.server import bind
from service.logs import JsonFormatter
from service.settings import Settings
from service.web.access import Access
from tests.support.servers import client_of

TYPENAME = {"query": "{ __typename }"}


@pytest.fixture(scope="module")
async def guarded(graphs):
    async with client_of(
        graphs.address, tokens="first-token, second-token", cors_origins="https://board.example"
    ) as client:
        yield client


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Bearer first-token", 200),
        ("bearer second-token", 200),
        ("Bearer first", 401),
        ("Bearer ", 401),
        ("Basic first-token", 401),
        ("", 401),
    ],
)
async def test_only_a_listed_token_is_let_in(guarded, header, status):
    assert (
        await guarded.post("/graphql", json=TYPENAME, headers={"authorization": header})
    ).status_code == status


async def test_probes_need_no_token_and_metrics_do(guarded):
    statuses = [(await guarded.get(path)).status_code for path in ("/healthz", "/readyz", "/metrics")]
    assert statuses == [200, 200, 401]


@pytest.mark.parametrize(
    ("origin", "allowed"), [("https://board.example", True), ("https://other.example", False)]
)
async def test_a_preflight_passes_only_for_a_listed_origin(guarded, origin, allowed):
    asked = {
        "origin": origin,
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization",
    }
    response = await guarded.options("/graphql", headers=asked)
    assert (response.headers.get("access-control-allow-origin") == origin) is allowed


async def test_without_tokens_a_foreign_host_name_is_refused(graphs):
    expected = {
        "localhost:8000": 200,
        "127.0.0.1": 200,
        "[::1]:80": 200,
        "graph.example": 200,
        "localhost.other.example": 403,
        "[": 403,
    }
    async with client_of(graphs.address, allowed_hosts="graph.example") as client:
        statuses = {
            host: (await client.post("/graphql", json=TYPENAME, headers={"host": host})).status_code
            for host in expected
        }
    assert statuses == expected


def test_listening_beyond_loopback_needs_tokens_or_consent():
    with pytest.raises(BadRequestError, match="EVIGRAPH_TOKENS"):
        bind("0.0.0.0", 0, Settings())


def test_a_taken_port_is_named():
    with bind("127.0.0.1", 0, Settings()) as taken:
        taken.listen()
        port = taken.getsockname()[1]
        with pytest.raises(BadRequestError, match=f"127.0.0.1:{port}: Address already in use"):
            bind("127.0.0.1", port, Settings())


def test_a_log_line_is_json_without_secrets():
    record = logging.LogRecord("evigraph", logging.ERROR, "", 0, "refused hunter2-token\nagain", (), None)
    assert json.loads(JsonFormatter(["hunter2-token"]).format(record))["message"] == "refused ***\nagain"


def test_a_wrong_password_is_explained_and_not_shown(graphs):
    outcome = graphs.command("datasets", EVIGRAPH_NEO4J_PASSWORD="not-the-password")
    assert outcome.returncode == 1
    assert 'refused the password of user "neo4j"' in outcome.stderr
    assert "not-the-password" not in outcome.stderr


def asked(client="127.0.0.1", method="GET", path="/", version="1.1", **headers):
    named = {"host": "localhost:8000"} | {name.replace("_", "-"): value for name, value in headers.items()}
    raw = [(name.encode(), value.encode()) for name, value in named.items()]
    scope = {"type": "http", "method": method, "path": path, "http_version": version, "headers": raw}
    return HTTPConnection(scope | {"client": (client, 50000)})


@pytest.mark.parametrize(
    ("request_", "is_editor"),
    [
        (asked(), True),
        (asked("::1", host="[::1]:8000"), True),
        (asked("::ffff:127.0.0.1"), True),
        (asked("192.0.2.7"), False),
        (asked(x_forwarded_for="127.0.0.1"), False),
        (asked(forwarded="for=192.0.2.7"), False),
        (asked(via="1.1 proxy"), False),
        (asked(host="graph.example"), False),
        (asked(version="1.0"), False),
        (asked(path="/mcp"), False),
    ],
)
def test_without_tokens_an_editor_is_on_loopback_and_behind_no_proxy(request_, is_editor):
    assert Access(Settings()).is_editor(request_) is is_editor


def test_with_tokens_only_an_editors_token_makes_an_editor():
    access = Access(Settings(tokens="reads", editor_tokens="edits"))
    requests = asked(), asked(authorization="Bearer reads"), asked("192.0.2.7", cookie="evigraph_token=edits")
    assert [access.is_editor(each) for each in requests] == [False, False, True]
    assert Access(Settings(editor_tokens="edits")).refusal_of(asked()).status_code == 401


@pytest.mark.parametrize(
    ("request_", "refused"),
    [
        (asked(method="PUT"), False),
        (asked(method="POST", origin="http://localhost:8000"), False),
        (asked(method="POST", sec_fetch_site="same-origin"), False),
        (asked(method="POST", sec_fetch_site="same-site", origin="http://localhost:3000"), True),
        (asked(method="POST", origin="https://other.example"), True),
        (asked(method="POST", origin="null"), True),
        (asked("192.0.2.7", method="DELETE"), True),
        (asked("192.0.2.7", method="POST", path="/graphql", origin="https://other.example"), False),
    ],
)
def test_only_an_editor_writes_and_never_from_another_site(request_, refused):
    assert (Access(Settings()).refusal_of(request_) is not None) is refused
