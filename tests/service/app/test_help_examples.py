"""The example in each command's help, through the command's own parser and then run."""

import shlex

import pytest

from tests.support.commands import every_command
from tests.support.data import ROOT
from tests.support.serving_files import api_row, write_json

COMMANDS = every_command()
# These name a file or a run of the user's own, whose absence is all that may be wrong with them.
PLACEHOLDERS = {
    "load": "summary_results.json",
    "restore": "graph.jsonl.gz",
    "history": "inferencex/ID",
    "accept-pilot": "demand.json",
}
# The manual's own blocks start the servers, and an MCP client starts `mcp`.
# The tests of saved plans run their examples, having saved one.
WITH_A_GRAPH = [name for name in COMMANDS if name.split()[0] not in ("serve", "db", "saved-plans", "mcp")]


def example(name):
    """Its words as a shell splits them, up to a redirection."""
    words = shlex.split(COMMANDS[name].help.partition("Example:")[2].replace("\\\n", " "))
    return words[: words.index(">")] if ">" in words else words


@pytest.mark.parametrize("name", COMMANDS)
def test_the_example_parses(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    called, words = ["evigraph", *name.split()], example(name)
    assert words[: len(called)] == called
    if hasattr(COMMANDS[name], "commands"):
        name = f"{name} {words[len(called)]}"
        called = ["evigraph", *name.split()]
    # Raises on an unknown option, a missing argument, one too many, or a value of the wrong type.
    assert COMMANDS[name].make_context(name, words[len(called) :]).args == []


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    rows = [api_row(200.0, 20.0, conc=64), api_row(40.0, 90.0, conc=4)]
    sweep = write_json(tmp_path_factory.mktemp("sweep") / "sweep.json", rows)
    return (
        "starter",
        sweep,
        ROOT / "examples/mlenergy.json",
        *(ROOT / "examples/economics" / each for each in ("systems.yaml", "quotes.yaml")),
    )


@pytest.mark.parametrize("name", WITH_A_GRAPH)
async def test_the_example_runs(graphs, evidence, name, tmp_path, monkeypatch):
    graph = await graphs.holding(*evidence)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    done = graph.command(*example(name)[1:])
    if name in PLACEHOLDERS:
        assert (done.returncode, PLACEHOLDERS[name] in done.stderr) == (1, True), done.stderr
    else:
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
