"""prices."""

import datetime
from typing import Annotated, Any

import typer

from graph.model.prices import PriceTerms, Rent, TokenPrice
from service.cli.console import read
from service.cli.options import day_option
from service.cli.output import Format, FormatOption, show
from service.features.prices.use_case import all_prices, price_filter
from service.reads import names
from service.reads.dataloaders import Dataloaders
from service.reads.quotes import today
from service.sheets import Sheet

_COLUMNS = ("supplier", "listed as", "of", "terms", "date", "stale")
_RENT_COLUMNS = ("devices", "USD/hour", "USD/device/hour", "host included")
_TOKEN_COLUMNS = ("prompt, USD/Mtok", "cached, USD/Mtok", "output, USD/Mtok", "precision", "deprecated")
_NONE = "No loaded price matches. `evigraph sync prices` fetches the public lists."


def prices(
    accelerator: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only its rents.")] = None,
    model: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only its tokens.")] = None,
    supplier: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A part of its name.")] = None,
    terms: Annotated[PriceTerms | None, typer.Option(case_sensitive=False, help="Only these.")] = None,
    as_of: Annotated[datetime.date | None, day_option("Judge their age on this day, not today.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the loaded rents and prices by the token, the cheapest of each accelerator or model first.

    Example: evigraph prices --accelerator H200
    """

    async def listed(loaders: Dataloaders) -> list[Rent | TokenPrice]:
        known = await names.resolver(loaders)
        return await all_prices(
            loaders, price_filter(known, accelerator or None, model or None, supplier or None, terms)
        )

    found, day = sorted(read(listed), key=_order), as_of or today()
    columns, rows = [*_COLUMNS, *_RENT_COLUMNS, *_TOKEN_COLUMNS, "id"], [_row(each, day) for each in found]
    # A table is for the eye. CSV and JSON always have the same columns.
    brief = Sheet(rows, columns[:-1]).without_empty_columns()
    show(Sheet(rows, columns, notes=() if found else [_NONE]), form, lambda _: [brief])


def _order(price: Rent | TokenPrice) -> tuple[str, str, float]:
    if isinstance(price, Rent):
        return price.accelerator_id, price.terms, price.usd_per_device_hour
    return price.model_id, price.terms, price.usd_per_output_token


def _row(price: Rent | TokenPrice, day: datetime.date) -> dict[str, Any]:
    if isinstance(price, Rent):
        of, hourly = price.accelerator_id.partition("/")[2], (price.usd_per_hour, price.usd_per_device_hour)
        own: dict[str, Any] = dict(
            zip(_RENT_COLUMNS, (price.devices, *hourly, price.host_included), strict=True)
        )
    else:
        rates = price.usd_per_prompt_token, price.usd_per_cached_token, price.usd_per_output_token
        millions = (each and round(each * 1e6, 9) for each in rates)
        of = price.workload
        own = dict(zip(_TOKEN_COLUMNS, (*millions, price.precision, price.deprecated), strict=True))
    common = price.supplier, price.listed_as, of, price.terms, price.date, price.stale_on(day)
    return dict(zip(_COLUMNS, common, strict=True)) | own | {"id": price.id}
