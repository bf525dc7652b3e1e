"""Which of several files are a result's power logs, and what a pilot still lacks."""

import shutil

import pytest

from graph.model.statements import Dataset, Statement
from graph.model.vocabulary import Precedence
from service.features.uploads.recognition import power_logs_among, recognised
from tests.support.data import ROOT


@pytest.mark.parametrize(
    ("names", "logs"),
    [
        ("meter.csv result.json nvidia-smi.csv", "meter.csv nvidia-smi.csv"),
        ("result.json rentals.csv", ""),
        ("result.json gauges.json", "gauges.json"),
        ("meter.csv", ""),
        ("rentals.csv meter.csv", ""),
    ],
)
def test_beside_a_result_what_no_loader_takes_is_a_power_log(tmp_path, monkeypatch, names, logs):
    shutil.copytree(ROOT / "examples/pilot", tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "examples/economics/rentals.csv", tmp_path)
    answer = '{"status": "success", "data": {"resultType": "matrix", "result": []}}'
    (tmp_path / "gauges.json").write_text(answer)
    monkeypatch.chdir(tmp_path)
    assert power_logs_among(names.split()) == logs.split()


@pytest.mark.parametrize(
    ("facts", "lacking"),
    [({"input_length": 8}, ["precision", "output_length"]), ({"traffic": "agentic"}, ["precision"])],
)
def test_only_what_a_pilots_cohort_needs_is_asked_for(facts, lacking):
    pilot = Statement(id="pilot/a", precedence=Precedence.RAW_LOG, properties={"workload": "a"} | facts)
    assert recognised(Dataset("a", [pilot]), []).lacking == lacking
