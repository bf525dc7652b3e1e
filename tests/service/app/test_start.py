"""How the command starts: with little imported, and with its own packages."""

import os
import subprocess
import sys

import pytest

from service.app.commands import JOBS, MODULES
from tests.support.graphs import EVIGRAPH


def run(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", EVIGRAPH, *arguments]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    return done, imported


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_no_command_is_loaded_until_one_is_called(flag):
    done, imported = run(flag)
    assert done.returncode == 0 and "service.app.main" in imported
    assert imported & {"service.features", "graph.store", "neo4j", "pydantic", "strawberry", "httpx"} == set()


def test_the_help_lists_every_command_under_its_job():
    sections = [each.splitlines() for each in run("--help")[0].stdout.split("\n\n")]
    listed = {title: [line.split()[0] for line in lines] for title, *lines in sections if title[:-1] in JOBS}
    assert listed["Load evidence:"][:2] == ["sync", "load"]
    assert [name for names in listed.values() for name in names] == list(MODULES)


def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean 'shortlist'?" in run("shortlsit")[0].stderr


def test_a_users_own_packages_do_not_stand_in_for_ours(tmp_path):
    (tmp_path / "loaders.py").write_text("raise SystemExit('theirs')")
    for name in ("graph", "service"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('theirs')")
    done, _ = run("schema", PYTHONPATH=str(tmp_path))
    assert done.returncode == 0 and "type Benchmark {" in done.stdout


def test_a_server_does_not_start_on_a_faulty_catalogue(tmp_path):
    (path := tmp_path / "names.yaml").write_text("acelerators: {}")
    settings = {"CATALOGUE": path, "HOME": tmp_path, "NEO4J_URI": "no address", "NEO4J_PASSWORD": "none"}
    done, _ = run("serve", "--port", "0", **{f"EVIGRAPH_{key}": str(each) for key, each in settings.items()})
    assert done.returncode == 1 and f"{path}: acelerators" in done.stderr
