"""Amounts for people to read. An estimate is given no more digits than it has."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal

from graph.model.figures import Figure

# Amounts that agree in so many digits are the same for any purpose.
_MOST_DIGITS = 6

Beside = Iterable[float | None]


def rough(value: float, beside: Beside = ()) -> str:
    """Two significant digits, or three after a leading 1, so that rounding never moves it by over 2.5%.

    It has more where it would read the same as an unequal amount `beside` it.
    """
    return f"{_rounded(value, _digits(value, beside)):,f}"


def money(amount: float, currency: str) -> str:
    """In full: of what is to be paid, and no estimate."""
    return _in(currency, f"{amount:,.0f}" if amount >= 100 or amount == 0 else f"{amount:,.2f}")


def rough_money(amount: float, currency: str, beside: Beside = ()) -> str:
    return _with_cents(rough(amount, beside), currency)


def span(value: float | None, low: float | None, high: float | None, unit: str, beside: Beside = ()) -> str:
    """A cost, with its range where the buyer's inputs give one."""
    if value is None:
        return "unknown"
    currency = unit.partition("/")[0]
    return rough_money(value, currency, beside) + _range(low, high, currency)


def cost(figure: Figure, beside: Beside = ()) -> str:
    return span(figure.value, figure.low, figure.high, figure.unit, beside)


def adding_up(lines: Sequence[Figure], total: Figure, beside: Beside = ()) -> list[str]:
    """Each line and then their total, to one decimal place at which they add up and no line vanishes."""
    values, whole = [each.value or 0 for each in lines], total.value or 0
    if sum(map(bool, values)) < 2:
        return [cost(each, beside) for each in (*lines, total)]
    step = Decimal(10) ** min(_place(whole, _digits(whole, beside)), *(_place(v, 2) for v in values if v))
    exact = [Decimal(each) / step for each in values]
    steps = list(map(math.floor, exact))
    # What flooring lost goes back to the lines that lost most.
    for at in sorted(range(len(steps)), key=lambda at: steps[at] - exact[at])[
        : round(sum(exact)) - sum(steps)
    ]:
        steps[at] += 1
    currency = total.unit.partition("/")[0]
    return [
        _with_cents(f"{count * step:,f}", currency) + _range(each.low, each.high, currency)
        for count, each in zip((*steps, sum(steps)), (*lines, total), strict=True)
    ]


def grid(rows: Sequence[Sequence[float | None]], currency: str) -> list[list[str | None]]:
    """Each cost is told from those of its row and its column, and reads alike wherever its row repeats it."""

    def cell(row: Sequence[float | None], amount: float) -> str:
        columns = (other[at] for at, each in enumerate(row) if each == amount for other in rows)
        return rough_money(amount, currency, [*row, *columns])

    return [[None if each is None else cell(row, each) for each in row] for row in rows]


def outlay(value: float | None, low: float | None, high: float | None, unit: str) -> str:
    """A sum of stated prices, so in full unless one of them is a range."""
    return money(value, unit) if value is not None and low == high else span(value, low, high, unit)


def kilowatts(watts: float, budget: float | None = None) -> str:
    return f"{power(watts, budget)} kW"


def power(watts: float, budget: float | None) -> str:
    """In kW, and never rounded to the other side of a budget."""
    value = watts / 1000
    digits = _digits(value)
    while budget and digits < _MOST_DIGITS and (float(_rounded(value, digits)) > budget) != (value > budget):
        digits += 1
    return f"{_rounded(value, digits):,f}"


def scale_of(millions: float) -> tuple[float, str]:
    """The word to count so many in, after its own size in millions."""
    return next(
        (each for each in ((1e6, "trillion"), (1e3, "billion")) if millions >= each[0]), (1, "million")
    )


def tokens(millions: float) -> str:
    size, word = scale_of(millions)
    return f"{rough(millions / size)} {word}"


def _digits(value: float, beside: Beside = ()) -> int:
    others = {
        each for each in beside if each and _rounded(each, _MOST_DIGITS) != _rounded(value, _MOST_DIGITS)
    }
    digits = 3 if f"{abs(value):e}".startswith("1") else 2
    while any(_rounded(each, digits) == _rounded(value, digits) for each in others):
        digits += 1
    return digits


def _rounded(value: float, digits: int) -> Decimal:
    return Decimal(f"{value:.{digits}g}")


def _place(value: float, digits: int) -> int:
    """The power of ten of its last digit."""
    return Decimal(value).adjusted() + 1 - digits


def _range(low: float | None, high: float | None, currency: str) -> str:
    least, most = (rough_money(each or 0, currency) for each in (low, high))
    return f" ({least} to {most})" if low is not None and high is not None and least != most else ""


def _with_cents(digits: str, currency: str) -> str:
    whole, _, cents = digits.partition(".")
    return _in(currency, f"{whole}.{cents:0<2}" if cents or (len(whole) == 1 and whole != "0") else whole)


def _in(currency: str, digits: str) -> str:
    return f"${digits}" if currency == "USD" else f"{digits} {currency}"
