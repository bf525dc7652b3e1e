"""A dry run reports the doubts that the load would."""

import pytest

from graph.store import staging
from tests.support.serving_files import pilot_options, vllm_result, write_json, write_nvidia_smi


@pytest.mark.parametrize("most", [staging.MOST_IN_ONE_TRANSACTION, 1], ids=["plain", "staged"])
async def test_a_doubt_that_rests_on_a_stored_rating_is_foreseen(graph, tmp_path, monkeypatch, most):
    rating = {"type": "accelerator", "id": "nvidia-h200-sxm", "name": "H200", "tdp_w": 700}
    await graph.load(write_json(tmp_path / "rating.json", rating))
    monkeypatch.setattr(staging, "MOST_IN_ONE_TRANSACTION", most)
    result = write_json(tmp_path / "result.json", vllm_result())
    log = write_nvidia_smi(tmp_path / "power.csv", watts=1100.0)
    options = pilot_options(log, accelerator="nvidia-h200-sxm", devices=2)

    foreseen = await graph.load(result, options=options, dry_run=True)

    assert [each.code for each in foreseen.doubts] == ["POWER_TOO_HIGH"]
    assert foreseen.doubts == (await graph.load(result, options=options)).doubts
    assert foreseen.doubts == (await graph.load(result, options=options, dry_run=True)).doubts
