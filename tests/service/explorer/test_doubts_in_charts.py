"""A chart shows no doubted figure as a sound one."""

from service.explorer import charts


def figure(value, doubted=False):
    return {"value": value, "unit": "tokens/s", "basis": "MEASURED", "scope": None, "doubted": doubted}


def point(speed, rate, doubted=False):
    return {
        "benchmark": {"id": f"inferencex/{speed}", "date": "2026-03-02"},
        "interactivity": figure(speed),
        "totalTokensPerSecondPerDevice": figure(rate, doubted),
    }


FRONTIER = {
    "origin": "INFERENCEX",
    "framework": "vllm",
    "speculativeDecoding": "none",
    "accelerators": [{"id": "accelerators/a", "name": "A"}],
    "points": [point(20, 900, doubted=True), point(50, 100)],
}


def test_a_frontier_marks_a_doubted_point():
    (line,) = charts.frontiers([FRONTIER], best_only=True)["lines"]
    assert (line["name"], ["doubted" in each for each in line["hover"]]) == ("A (1 doubted)", [True, False])


def test_a_ranking_marks_a_doubted_bar():
    run = {"id": "mlperf/a", "name": "A", "submitter": "Acme", "maxq": False, "components": []}
    members = [{"rank": rank, "benchmark": run, "figure": figure(9 - rank, rank == 1)} for rank in (1, 2)]
    assert [each["text"] for each in charts.ranking(members)["bars"]] == ["8 measured, doubted", "7 measured"]
