"""A model's page has all its runs and its prices, and the home page counts as the list of models does."""

from tests.support.crawl import said, sheet
from tests.support.lookups import listed
from tests.support.records import record, written


async def test_a_model_has_its_open_runs_and_keeps_the_workload_apart(named, pages):
    text = await said(pages, "/model", id="meta-llama/Llama-3.1-70B-Instruct")
    assert "2 from MLPerf" in text and "files 2 runs of this model under the workload llama2-70b" in text
    assert "Long prompts" in text and "Its trends" not in text
    assert "2 benchmarks" in await said(pages, "/benchmarks", model="Llama 3.1 70B", division="open")
    assert "also has 3 runs of other models" in await said(pages, "/model", id="Llama 2 70B")


async def test_a_model_has_its_prices(named, pages):
    assert "0.88 USD/Mtok" in await said(pages, "/model", id="Llama 3.1 70B")
    (row,) = await sheet(pages, "/model", id="Llama 3.1 70B", table="prices")
    assert (row["supplier"], row["output"], row["output_unit"]) == ("Together AI", "0.88", "USD/Mtok")


async def test_home_counts_as_the_list_of_models_does(named, pages):
    home, models = [
        {row["id"]: row["benchmarks"] for row in await sheet(pages, path)} for path in ("/", "/models")
    ]
    assert home == {key: count for key, count in models.items() if count != "0"}
    assert f"Llama 2 70B {home['models/llama-2-70b']} runs" in await said(pages, "/")


async def test_a_run_follows_its_model_s_record_in_and_out(graph, tmp_path):
    run = record("benchmark", "run", model="The Heron", metric="tps_aggregate", value=1, unit="tokens/s")
    await graph.load(written(tmp_path / "runs.json", run))
    before = await graph.dump()
    await graph.load(
        written(tmp_path / "m.json", record("model", "heron", name="The Heron")), dataset="models"
    )
    assert (await listed(graph, {"model": "the heron"}))["totalCount"] == 1
    await graph.unload("models")
    assert await graph.dump() == before
