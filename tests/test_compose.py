"""What docker-compose.yml and the Dockerfile promise. None of this needs a Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from graph.server.configuration import FIXED_SETTINGS
from graph.server.jars import NEO4J_VERSION

ROOT = Path(__file__).parents[1]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
NEO4J, API = COMPOSE["services"]["neo4j"], COMPOSE["services"]["api"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def final_instruction(keyword):
    final_stage = DOCKERFILE.rpartition("\nFROM ")[2]
    return final_stage.rpartition(f"\n{keyword} ")[2].splitlines()[0]


def test_neo4j_is_the_local_servers_version():
    assert NEO4J["image"] == f"neo4j:{NEO4J_VERSION}"


def test_browser_bolt_and_api_are_published_on_loopback_only():
    published = {port for service in COMPOSE["services"].values() for port in service["ports"]}
    assert published == {"127.0.0.1:7474:7474", "127.0.0.1:7687:7687", "127.0.0.1:8000:8000"}


def test_the_graph_is_kept_in_a_named_volume():
    assert NEO4J["volumes"] == ["neo4j-data:/data"]
    assert "neo4j-data" in COMPOSE["volumes"]


def test_the_password_has_no_default():
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${EVIGRAPH_NEO4J_PASSWORD:?")
    assert API["environment"]["EVIGRAPH_NEO4J_PASSWORD"].startswith("${EVIGRAPH_NEO4J_PASSWORD:?")


@pytest.mark.parametrize(
    "setting",
    [
        "dbms.usage_report.enabled",
        "client.allow_telemetry",
        "server.bolt.telemetry.enabled",
        "dbms.security.allow_csv_import_from_file_urls",
        "internal.dbms.cypher_ip_blocklist",
    ],
)
def test_neo4j_is_as_private_as_the_local_server(setting):
    variable = "NEO4J_" + setting.replace("_", "__").replace(".", "_")
    assert NEO4J["environment"][variable] == FIXED_SETTINGS[setting]


def test_the_api_waits_for_a_neo4j_that_answers():
    assert "RETURN 1" in NEO4J["healthcheck"]["test"][-1]
    assert API["depends_on"] == {"neo4j": {"condition": "service_healthy"}}


def test_the_api_answers_to_its_service_name_and_takes_the_users_hosts_and_origins():
    assert API["environment"]["EVIGRAPH_ALLOWED_HOSTS"] == "api,${EVIGRAPH_ALLOWED_HOSTS:-}"
    assert API["environment"]["EVIGRAPH_CORS_ORIGINS"] == "${EVIGRAPH_CORS_ORIGINS:-}"


@pytest.mark.parametrize("name", ["EVIGRAPH_TOKENS", "EVIGRAPH_EDITOR_TOKENS"])
def test_the_api_takes_both_kinds_of_token(name):
    assert API["environment"][name] == f"${{{name}:-}}"


def test_the_api_is_healthy_only_when_ready():
    assert "/readyz" in API["healthcheck"]["test"][-1]


def test_the_image_serves_the_starter_set_on_the_published_port():
    command = " ".join(json.loads(final_instruction("CMD")))
    assert command == "evigraph serve --host 0.0.0.0 --port 8000 --starter"


def test_the_image_does_not_run_as_root():
    assert int(final_instruction("USER")) > 0


def test_the_image_installs_only_pinned_requirements():
    installs = [
        line.partition("--no-cache-dir ")[2] for line in DOCKERFILE.splitlines() if "pip install" in line
    ]
    assert installs == ["-r requirements.txt", "--no-deps ."]


@pytest.fixture(scope="module")
def compose_config():
    for program in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(program[0])
            and not subprocess.run([*program, "version"], capture_output=True).returncode
        ):
            break
    else:
        pytest.skip("Docker Compose is not installed")

    def run(password):
        return subprocess.run(
            [*program, "--env-file", os.devnull, "--file", "docker-compose.yml", "config"],
            cwd=ROOT,
            env=os.environ | {"EVIGRAPH_NEO4J_PASSWORD": password},
            capture_output=True,
            text=True,
        )

    return run


def test_compose_gives_both_services_the_same_password(compose_config):
    result = compose_config("correct-horse")
    assert result.returncode == 0, result.stderr
    services = yaml.safe_load(result.stdout)["services"]
    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == "neo4j/correct-horse"
    assert services["api"]["environment"]["EVIGRAPH_NEO4J_PASSWORD"] == "correct-horse"


def test_compose_refuses_to_run_without_a_password(compose_config):
    result = compose_config("")
    assert result.returncode != 0
    assert "EVIGRAPH_NEO4J_PASSWORD" in result.stderr
