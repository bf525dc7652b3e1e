"""Amounts for people to read. An estimate is given no more digits than it has."""

from decimal import Decimal

from graph.model.figures import Figure


def rough(value: float) -> str:
    """Two significant digits, or three after a leading 1, so that rounding never moves it by over 2.5%."""
    digits = 3 if f"{abs(value):e}".startswith("1") else 2
    return f"{Decimal(f'{value:.{digits}g}'):,f}"


def money(amount: float, currency: str) -> str:
    """In full: of what is to be paid, and no estimate."""
    return _in(currency, f"{amount:,.0f}" if amount >= 100 or amount == 0 else f"{amount:,.2f}")


def rough_money(amount: float, currency: str) -> str:
    whole, _, cents = rough(amount).partition(".")
    return _in(currency, f"{whole}.{cents:0<2}" if cents or 0 < amount < 9.95 else whole)


def span(value: float | None, low: float | None, high: float | None, unit: str) -> str:
    """A cost, with its range where the buyer's inputs give one."""
    if value is None:
        return "unknown"
    currency = unit.partition("/")[0]
    least, most = (rough_money(each or 0, currency) for each in (low, high))
    ranged = low is not None and high is not None and least != most
    return rough_money(value, currency) + (f" ({least} to {most})" if ranged else "")


def cost(figure: Figure) -> str:
    return span(figure.value, figure.low, figure.high, figure.unit)


def outlay(value: float | None, low: float | None, high: float | None, unit: str) -> str:
    """A sum of stated prices, so in full unless one of them is a range."""
    return money(value, unit) if value is not None and low == high else span(value, low, high, unit)


def kilowatts(watts: float) -> str:
    return f"{rough(watts / 1000)} kW"


def scale_of(millions: float) -> tuple[float, str]:
    """The word to count so many in, after its own size in millions."""
    return next(
        (each for each in ((1e6, "trillion"), (1e3, "billion")) if millions >= each[0]), (1, "million")
    )


def tokens(millions: float) -> str:
    size, word = scale_of(millions)
    return f"{rough(millions / size)} {word}"


def _in(currency: str, digits: str) -> str:
    return f"${digits}" if currency == "USD" else f"{digits} {currency}"
