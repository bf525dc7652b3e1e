"""The buyer's inputs to a total cost, from a file and from options. They are used once, and never stored."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from graph.analysis.costs.buyer_inputs import AMOUNTS, checked
from graph.analysis.costs.model import AssumedPower, BuyerInputs, ExchangeRate, StatedPrice
from graph.analysis.quotes.model import PricedUnit
from graph.errors import BadRequestError
from graph.model.inputs import as_flag, as_key, declared_in, naming
from loaders.cells import squeezed, term
from loaders.economics.fields import typed
from loaders.faults import Fault, InputError
from loaders.reading.documents import read_entries
from loaders.reading.files import InputFile
from loaders.reading.values import parse_number, parse_typed_number

_FIELDS = {squeezed(field): field for field in BuyerInputs.__struct_fields__} | {"utilization": "utilisation"}
_OF_A_PRICE = {squeezed(each.name): each for each in declared_in(StatedPrice)}
_SCALES = {each.name: each.input.scale for each in declared_in(BuyerInputs)}


def read(path: Path | None, options: Mapping[str, str | None], exchange_rates: Iterable[str]) -> BuyerInputs:
    """`options` are by field, and each exchange rate is `EUR=1.08`. Both override the file."""
    values = _from_file(InputFile(path)) if path else {}
    rates = values.pop("exchange_rates", {})
    for field, text in options.items():
        if text is not None:
            try:
                values[field] = _parsed(field, text)
            except ValueError as error:
                raise BadRequestError(f"--{field.replace('_', '-')}: {error}.") from None
    for text in exchange_rates:
        try:
            rates.update([parse_exchange_rate(text)])
        except ValueError as error:
            raise BadRequestError(f'--exchange-rate: "{text[:60]}" is not {error}.') from None
    if "currency" not in values:
        way = "--currency USD" if options else f"`currency: USD` in {path}"
        raise BadRequestError(f"Say which currency your amounts and the answer are in, as with {way}.")
    stated = tuple(ExchangeRate(*pair) for pair in rates.items())
    with naming(as_flag if options else as_key, BuyerInputs):
        return checked(BuyerInputs(exchange_rates=stated, **values))


def within(given: Mapping[str, Any], file: str) -> BuyerInputs:
    """Written out in another file."""
    values = _from_object(given, file)
    if "currency" not in values:
        raise ValueError("must say which currency its amounts are in, as with `currency: USD`")
    stated = tuple(ExchangeRate(*pair) for pair in values.pop("exchange_rates", {}).items())
    with naming(as_key, BuyerInputs):
        return checked(BuyerInputs(exchange_rates=stated, **values))


def parse_exchange_rate(text: str) -> tuple[str, float]:
    """Raises ValueError, which names what was expected."""
    currency, _, rate = text.partition("=")
    try:
        return currency.strip().upper(), parse_number(rate)
    except ValueError:
        raise ValueError("of the form EUR=1.08") from None


def _from_file(file: InputFile) -> dict[str, Any]:
    entries = read_entries(file)
    if len(entries) != 1 or not isinstance(entries[0].value, dict):
        raise InputError.at(file.shown, None, "the buyer's inputs are one object")
    return _from_object(entries[0].value, file.shown)


def _from_object(stated: Mapping[str, Any], file: str) -> dict[str, Any]:
    values, faults = {}, []
    for key, given in stated.items():
        field = _FIELDS.get(squeezed(key))
        try:
            if field is None:
                raise ValueError(f"is none of {', '.join(BuyerInputs.__struct_fields__)}")
            if given not in (None, ""):
                values[field] = _parsed(field, given)
        except ValueError as error:
            faults.append(Fault(file, key, str(error)))
    if faults:
        raise InputError(faults)
    return values


def _parsed(field: str, given: object) -> Any:
    if field in AMOUNTS:
        return tuple(parse_typed_number(str(each), _SCALES[field]) for each in _parts(given))
    if field == "exchange_rates":
        if not isinstance(given, dict):
            raise ValueError("must map each currency to its rate, as in {EUR: 1.08}")
        return {str(currency).upper(): parse_number(str(rate)) for currency, rate in given.items()}
    if field == "prices":
        return tuple(map(_price, given if isinstance(given, list) else [given]))
    if field == "assumed_power":
        return term(AssumedPower, str(given))
    return term(PricedUnit, str(given)) if field == "amounts_per" else str(given)


def _price(given: object) -> StatedPrice:
    if not isinstance(given, dict):
        raise ValueError("must be a list such as [{accelerator: B200, price: 4.37}]")
    values: dict[str, Any] = {}
    for key, value in given.items():
        if (field := _OF_A_PRICE.get(squeezed(str(key)))) is None:
            raise ValueError(f"{str(key)[:60]} is none of {', '.join(StatedPrice.__struct_fields__)}")
        if value not in (None, ""):
            values[field.name] = typed(field, value)
    if not {"accelerator", "price"} <= values.keys():
        raise ValueError("each needs its accelerator and its price")
    return StatedPrice(**values)


def _parts(given: object) -> list[Any]:
    if isinstance(given, list):
        return given
    if "..." in str(given):
        raise ValueError("a range has two dots, as in 0.5..0.8")
    return str(given).split("..")
