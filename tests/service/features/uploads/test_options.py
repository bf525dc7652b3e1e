"""The options of `load`, as parameters."""

import inspect
from pathlib import Path
from typing import Annotated

import pytest
import typer

from graph.errors import BadRequestError
from service.features.datasets.options import load_options
from service.features.uploads.boxes import in_words
from service.features.uploads.options import OF_LOAD, Options
from service.features.uploads.receiving import Upload


def test_every_option_of_load_is_a_parameter():
    own = {"dry_run", "skip_invalid", "replace"}
    assert OF_LOAD.parsed([]).keys() == {*inspect.signature(load_options).parameters, *own}


@pytest.mark.parametrize(
    ("given", "name", "value"),
    [
        ([("input-length", "8")], "input_length", 8),
        ([("input_length", "8")], "input_length", 8),
        ([("accuracy", "a=1"), ("accuracy", "b=2")], "accuracy", ["a=1", "b=2"]),
        ([("power-window", "2026-03-02 10:00, 11:00")], "power_window", ("2026-03-02 10:00", "11:00")),
        ([("published", "false")], "published", False),
        ([("unofficial", "true")], "published", False),
        ([("replace", "false")], "replace", False),
        ([("workload", "--power=notes.txt")], "workload", "--power=notes.txt"),
    ],
)
def test_a_parameter_is_read_as_its_flag(given, name, value):
    assert OF_LOAD.parsed(given) == OF_LOAD.parsed([]) | {name: value}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([("power", "notes.txt")], "opens no path or address"),
        ([("dataset", "other")], "no parameter 'dataset'"),
        ([("help", "true")], "no parameter 'help'"),
        ([("replace", "")], "--replace is true or false"),
        ([("devices", "0")], "--devices: .* 1"),
        ([("devices", "1"), ("devices", "2")], "--devices is given twice"),
        ([("power-window", "10:00")], "takes 2 values"),
    ],
)
def test_a_bad_parameter_is_refused(given, cause):
    with pytest.raises(BadRequestError, match=cause):
        OF_LOAD.parsed(given)


@pytest.mark.parametrize("name", ["notes", "mirror"])
def test_a_later_option_that_names_a_place_is_refused_too(name):
    def command(notes: Path | None = None, mirror: Annotated[str, typer.Option(metavar="URL")] = ""): ...

    with pytest.raises(BadRequestError, match="opens no path or address"):
        Options(command).parsed([(name, "anything")])


def test_a_page_names_its_boxes_in_place_of_flags():
    said = "give --devices N, --power-window START END or --power; --powerful stays"
    assert in_words(OF_LOAD, said) == "give “Devices”, “Power window” or “Power”; --powerful stays"


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../a", "/a", "a\\b", "~", "http://a.example/a.json", "a\0", "a\n", "é" * 128]
)
def test_a_file_name_leads_nowhere_else(tmp_path, name):
    with pytest.raises(BadRequestError, match="not a plain file name"):
        Upload(tmp_path).new_file("file", name)
