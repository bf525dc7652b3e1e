import csv
import datetime
import json

import msgspec
import openpyxl
import pytest
import yaml

from graph.analysis.estimates.model import AssumptionSet, RateTier
from graph.analysis.quotes.model import CostItem, Quote
from graph.model.ids import Kind
from graph.store import statements
from loaders.faults import InputError
from loaders.options import LoadOptions
from service.features.datasets import use_case as loading

QUOTE = {
    "supplier": "Example Systems",
    "date": "2026-10-05",
    "expires": "2026-11-30",
    "currency": "eur",
    "price": 250000.5,
    "price_basis": "Purchase",
    "price_per": "system",
    "accelerator": "NVIDIA H200-SXM-141GB",
    "devices": 8,
    "includes": "Networking; rack rails",
    "excludes": "shipping",
    "lead_time_weeks": 0,
    "support": "On site",
}
SET = {"type": "assumption_set", "name": "Ours", "date": "2026-10-01", "source": "Our model"}


def write(path, rows):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.active.append([key.replace("_", " ").title() for key in rows[0]])
        for row in rows:
            book.active.append(list((row | {"date": datetime.date.fromisoformat(row["date"])}).values()))
        book.save(path)
    elif path.suffix == ".csv":
        with path.open("w", newline="") as stream:
            writer = csv.DictWriter(stream, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    else:
        path.write_text(json.dumps(rows) if path.suffix == ".json" else yaml.safe_dump(rows))
    return path


def read(path):
    return loading.read([str(path)], LoadOptions())


def loaded(path, kind=Kind.QUOTE, shape=Quote):
    statements = [each for each in read(path).datasets[0].statements if each.kind is kind]
    return [msgspec.convert(each.properties | {"id": each.id}, shape) for each in statements]


def without(row, field):
    return {key: value for key, value in row.items() if key != field}


@pytest.mark.parametrize("suffix", [".json", ".yaml", ".csv", ".xlsx"])
def test_every_format_gives_the_same_quote(tmp_path, suffix):
    (quote,) = loaded(write(tmp_path / f"quotes{suffix}", [QUOTE]))
    assert quote.id == loaded(write(tmp_path / "other.json", {"quotes": [QUOTE]}))[0].id
    assert str(quote.quoted_price) == "250,000.5 EUR/system"
    assert (quote.date, quote.expires) == (datetime.date(2026, 10, 5), datetime.date(2026, 11, 30))
    assert (quote.accelerator_id, quote.device_count) == ("accelerators/nvidia-h200-sxm", 8)
    assert (quote.includes, quote.covered) == (("Networking", "rack rails"), (CostItem.NETWORK,))
    assert (quote.lead_time_weeks, quote.support_years) == (0, None)


def test_a_worksheets_numbers_can_be_stored(tmp_path):
    path = write(tmp_path / "quotes.xlsx", [QUOTE | {"price": 312.125, "discount": 5}])
    stored = statements.decode(statements.encode(read(path).datasets[0].statements))
    (quote,) = [each for each in stored if each.kind is Kind.QUOTE]
    assert (quote.properties["price"], quote.extra) == (312.125, {"Discount": "5"})


@pytest.mark.parametrize("suffix", [".json", ".csv"])
@pytest.mark.parametrize("field", ["date", "price_basis", "price_per", "currency", "supplier"])
def test_a_required_field_is_named(tmp_path, suffix, field):
    with pytest.raises(InputError, match=rf"quotes{suffix}: (item 1|line 2), {field}: is missing"):
        read(write(tmp_path / f"quotes{suffix}", [without(QUOTE, field)]))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"price": 0}, "price: must be above zero"),
        ({"price": "$250,000"}, "with no unit or symbol"),
        ({"currency": "$"}, "three-letter currency code"),
        ({"price_basis": "rental"}, "period: is missing"),
        ({"period": "hour"}, "a purchase has no period"),
        ({"expires": "2026-01-01"}, "before the quote's date"),
        ({"excludes": ["network"]}, "also among the inclusions"),
        ({"includes": [{"network": True}]}, "must be a list of text"),
        ({"id": "a#b"}, "cannot be an id"),
        ({"benchmark": "engines/vllm"}, "not the id of a benchmark"),
        ({"vendor": "Another"}, "another name for supplier"),
        ({"devices": 2.5}, "whole number"),
    ],
)
def test_a_bad_quote_is_refused(tmp_path, fields, message):
    with pytest.raises(InputError, match=message):
        read(write(tmp_path / "quotes.json", [QUOTE | fields]))


def test_a_misspelt_field_is_kept_and_reported(tmp_path):
    reading = read(write(tmp_path / "quotes.json", [QUOTE | {"expiers": "2026-10-06"}]))
    assert [each.cause for each in reading.warnings] == ["kept, but not understood: expiers"]


def test_a_record_among_quotes_is_not_dropped(tmp_path):
    with pytest.raises(InputError, match="item 2: is neither a quote"):
        read(write(tmp_path / "quotes.json", [QUOTE, {"id": "x", "type": "engine", "name": "X"}]))


def test_a_set_from_an_object_or_from_rows(tmp_path):
    values = {"all_in_kw": 1.207, "neocloud": "withdrawn", "retail": 2.5}
    files = [
        write(tmp_path / "set.yaml", SET | {"accelerators": {"NVIDIA B200": values}}),
        write(tmp_path / "set.csv", [without(SET, "type") | {"accelerator": "nvidia-b200"} | values]),
    ]
    for path in files:
        (found,) = loaded(path, Kind.ASSUMPTION_SET, AssumptionSet)
        assert found.id == "assumptions/ours-2026-10-01"
        assert {each.accelerator_id for each in found.values} == {"accelerators/nvidia-b200"}
        given = {each.tier: each.value for each in found.values}
        assert given == {None: 1207, RateTier.NEOCLOUD: None, RateTier.RETAIL: 2.5}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"date": None}, "date: is missing"),
        ({"source": None}, "source: is missing"),
        ({"currency": "EUR"}, "must be in USD"),
        ({"accelerators": []}, "an object for each chip"),
        ({"accelerators": {"x": {"all_in_kw": 1370}}}, "is in kW"),
        ({"accelerators": {"x": {"retail": 0}}}, "above zero"),
        ({"accelerators": {"x": {"retial": 2}}}, "gives none of"),
        ({"accelerators": {"nvidia-b200": {"retail": 2}, "NVIDIA B200": {"retail": 3}}}, "given twice"),
    ],
)
def test_a_bad_set_is_refused(tmp_path, fields, message):
    with pytest.raises(InputError, match=message):
        read(write(tmp_path / "set.json", SET | {"accelerators": {"x": {"retail": 2}}} | fields))
