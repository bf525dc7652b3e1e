from collections import Counter

import pytest

from loaders.faults import InputError
from tests.support.data import DATA, SUMMARIES, needs_real_data
from tests.support.mlperf_views import View

LONG_HEADER = (
    "Public ID\tOrganization\tAvailability\tSystem Name (click + for details)\tModel MLC\tScenario\tUnits\t"
    "Division/Power\t# of Nodes\tAccelerator (click + for details)\t"
    "Total Accelerators \tAvg. Result at System Name"
)
WIDE = """\
,,,,,,,,Benchmark  /  Model MLC  /  Scenario  /  Units,,
,,,,,,,,Inference,,
,,,,,,,,llama2-70b-99,,deepseek-r1
,,,,,,,,Offline,Server,Offline
Public ID,Organization,System Name (click + for details),# of Nodes,Accelerator,# of Accelerators,\
Division/Power,,Tokens/s,Tokens/s,Samples/s
5.1-0001,ExampleCo,Kestrel H200x8,1,NVIDIA H200-SXM-141GB,8,Closed ,# of Accelerators,8,8,8
,,,,,,,Avg. Result at System Name,"10,000.00","9,000.50","2,500.00"
,,,,,,,# of Nodes,1,1,1
5.1-0002,ExampleCo,Plover,2,NVIDIA H200-SXM-141GB,8,Closed ,Avg. Result at System Name,,"18,000.00",
,,,,,,,# of Nodes,,2,
"""


def page_id(number, model="llama2-70b-99", scenario="Offline"):
    return f"mlperf/v5.1/results-page/5.1-{number:04}/{model}/{scenario}"


@pytest.fixture
def page(tmp_path):
    """The long download, from pairs of entry number and value: UTF-16, with a stray byte at its end."""

    def save(*rows, name="Kestrel H200x8", unit="Tokens/s"):
        lines = [
            f"v5.1-{number:04}\tExampleCo\tavailable\t{name}\tllama2-70b-99\tOffline\t{unit}\tClosed \t1\t"
            f"NVIDIA H200-SXM-141GB\t8\t{value}"
            for number, value in rows
        ]
        path = tmp_path / "page.csv"
        path.write_bytes("\r\n".join([LONG_HEADER, *lines, ""]).encode("utf-16") + b"\n")
        return path

    return save


@pytest.fixture
def namesakes(tree):
    runs = [
        tree.add(result=value, system=f"K{value:.0f}", system_name="Kestrel, H200x8")
        for value in (9000.0, 11000.0)
    ]
    tree.write_summary()
    return runs


def test_the_wide_download_gives_a_row_for_each_result(tree, tmp_path):
    runs = [tree.add(), tree.add(scenario="Server", result=9000.5), tree.add("deepseek-r1", result=2500.0)]
    (path := tmp_path / "wide.csv").write_text(WIDE, newline="\r\n")
    view = View(path, tree.write_summary())
    rows = [view[each] for each in (page_id(1), page_id(1, scenario="Server"), page_id(1, "deepseek-r1"))]
    assert [(row["first_account"], row.kinds) for row in rows] == [
        (runs[0].id, []),
        (runs[1].id, []),
        (runs[2].id, ["UNIT"]),
    ]
    other = view[page_id(2, scenario="Server")]
    assert (other["result"], other["device_count"], other["first_account"]) == (18000, 16, None)


def test_a_bad_cell_of_the_wide_download_is_named(tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE.replace("9,000.50", "soon"))
    with pytest.raises(InputError, match="line 7, column 10: 'soon' is not a number"):
        View(path)
    assert len(View(path, skip_invalid=True).ids) == 3


def test_a_download_without_results_is_refused(page):
    with pytest.raises(InputError, match="holds no record or row"):
        View(page())


def test_a_row_alone_is_never_ranked_and_is_no_measurement(page):
    view = View(page((1, 10000)))
    row = view[page_id(1)]
    assert (row["primary"], row["may_be_ranked"], row["result_basis"]) == (False, False, "DECLARED")
    assert not row.targets("IN_COHORT") + row.targets("SAME_RUN_AS")
    assert "never ranked" in view.warnings[0]


def test_a_row_finds_its_run_in_the_logs_alone(tree, page):
    run = tree.add()
    assert View(page((1, 10000)), tree.root)[page_id(1)].targets("SAME_RUN_AS") == [run.id]


def test_a_row_with_another_value_is_a_discrepancy_and_changes_nothing(tree, page):
    run = tree.add()
    view = View(page((1, 10500)), tree.write_summary())
    assert (view[page_id(1)]["first_account"], view[page_id(1)].kinds, view[run.id]["result"]) == (
        run.id,
        ["RESULT"],
        10000,
    )


def test_an_average_joins_neither_run(tree, page, namesakes):
    view = View(page((1, 10000), (2, 10000)), tree.root)
    for row in (view[page_id(1)], view[page_id(2)]):
        assert (row["first_account"], row["may_be_ranked"]) == (None, False)
        [discrepancy] = row.discrepancies
        assert "the mean of 2 submissions" in discrepancy["message"]
        assert set(discrepancy["subjects"][1:]) == {run.id for run in namesakes}
    assert any("2 rows share their value" in each for each in view.warnings)


def test_an_average_does_not_join_the_one_run_that_is_loaded(tree, page):
    tree.add(result=9000.0)
    assert View(page((1, 10000), (2, 10000)), tree.write_summary())[page_id(1)]["first_account"] is None


@pytest.mark.parametrize(("number", "value", "joined"), [(2, 11000, 1), (7, 9000, 0), (1, 9500, None)])
def test_among_namesakes_only_the_value_decides(tree, page, namesakes, number, value, joined):
    row = View(page((number, value)), tree.root)[page_id(number)]
    assert row["first_account"] == (None if joined is None else namesakes[joined].id)


def test_an_id_alone_joins_nothing(tree, page):
    tree.add()
    assert View(page((1, 10000), name="Plover"), tree.write_summary())[page_id(1)]["first_account"] is None


@pytest.mark.parametrize(("with_logs", "key"), [(True, "samples_per_second"), (False, "result")])
def test_samples_labelled_as_tokens_stop_being_tokens(tree, page, with_logs, key):
    tree.add()
    summary = tree.write_summary()
    row = View(page((1, 40)), tree.root if with_logs else summary)[page_id(1)]
    assert (row["result"], row["result_key"], row.kinds) == (40, key, ["UNIT"])


def test_watts_do_not_pass_for_a_result(tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE.replace("Samples/s", "System Power (W)"))
    view = View(path)
    assert len(view.ids) == 3
    assert "is not the unit of a result" in view.warnings[0]


@needs_real_data
def test_the_real_downloads():
    pages = [DATA / f"mlperf/downloads/mlperf-{each}.csv" for each in ("5.1", "6.0")]
    view = View(*pages, SUMMARIES["v5.1"], SUMMARIES["v6.0"])
    rows = [view[each] for each in view.ids if "/results-page/" in each]
    assert Counter(row["release"] for row in rows) == {"v5.1": 554, "v6.0": 493}
    assert not any(row["primary"] or row["result_basis"] == "MEASURED" for row in rows)
    assert sum(bool(row["first_account"]) for row in rows) == 549 + 477

    def flagged(words):
        return [row for row in rows if any(words in each["message"] for each in row.discrepancies)]

    assert Counter(row["submitter"] for row in flagged("the mean of 2 submissions")) == {"HPE": 16}
    assert Counter(row["workload"] for row in flagged("times too low")) == {"llama3.1-8b": 20}
    assert {row["workload"] for row in flagged("Published as")} == {"deepseek-r1", "llama3.1-8b", "whisper"}
