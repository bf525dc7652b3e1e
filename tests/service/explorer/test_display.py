import pytest

from graph.errors import BadRequestError
from graph.model.selection import BenchmarkFilter, Bound
from service.explorer import display, forms, links
from service.explorer.filters import choices
from service.explorer.rendering import failure


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (25262.1, "25,262"),
        (6152.984435, "6,153"),
        (5806.93, "5,806.9"),
        (0.2435658332, "0.24357"),
        (0.0000123456, "0.000012346"),
        (9999.99, "10,000"),
        (1234567.8, "1,234,568"),
        (-1.5, "-1.5"),
        (8.0, "8"),
        (0, "0"),
    ],
)
def test_a_number_is_rounded_for_reading(value, text):
    assert display.rounded(value) == text


@pytest.mark.parametrize(
    "target",
    ["//a.example", "https://a.example", "/\\a.example", "/\t/a.example", "javascript:x", "", "/a\n"],
)
def test_only_a_local_path_is_followed(target):
    assert links.local_path(target) == "/"


def test_a_local_path_keeps_its_parameters():
    assert links.local_path("/benchmark?id=a/b%20c") == "/benchmark?id=a/b%20c"


def test_only_http_makes_a_link():
    texts = [
        "https://a.example/x",
        "HTTP://a.example",
        "javascript:x//https://a",
        "data:,x",
        "//a.example",
        None,
    ]
    assert [links.is_web_address(each) for each in texts] == [True, True, False, False, False, False]


def test_a_form_leaves_out_what_is_empty_and_keeps_zero():
    fields = forms.fields(BenchmarkFilter, "scenario", "min_devices", "has_power", "since")
    given = {"scenario": " offline ", "minDevices": "0", "hasPower": "false", "since": "", "other": "x"}
    assert forms.values_of(fields, given) == {"scenario": "OFFLINE", "minDevices": 0}


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (*forms.fields(Bound, "min"), "nan"),
        (*forms.fields(Bound, "min"), "1,4,5"),
        (*forms.fields(BenchmarkFilter, "min_devices"), "-1"),
        (*forms.fields(BenchmarkFilter, "min_devices"), "9" * 10),
        (*forms.fields(BenchmarkFilter, "since"), "2026-02-30"),
        (*forms.fields(BenchmarkFilter, "has_power"), "maybe"),
    ],
)
def test_a_bad_value_is_named_with_its_field(field, text):
    with pytest.raises(BadRequestError, match=f"^{field.label}: .{text}. is not "):
        field.read(text)


@pytest.mark.parametrize(("text", "number"), [("1,4", 1.4), ("1,400", 1400), ("3k", 3000)])
def test_a_number_is_read_as_people_type_it(text, number):
    assert forms.number("ratio", "Ratio").read(text) == number


def test_a_picker_shows_a_part_without_a_record_by_its_bare_name():
    part = "accelerators/nvidia-gb200-nvl72"
    assert choices([{"value": part, "label": part}]) == {part: "nvidia-gb200-nvl72"}


def test_an_error_page_says_what_a_cohort_is_and_leaves_ids_alone():
    view = failure(BadRequestError("It is in several cohorts. Name one: cohorts/a, cohorts/b."))
    assert view.context["message"] == "It is in several groups of like runs. Name one: cohorts/a, cohorts/b."
