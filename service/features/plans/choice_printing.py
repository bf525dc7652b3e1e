"""A plan's choices for a terminal, and in brief for JSON."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.plans import amounts, choice_wording
from graph.analysis.plans.choice_model import Choice, PriceKind
from graph.analysis.plans.model import Plan
from graph.model.inputs import as_key, renamed
from service.cli.text_output import GAP, Outline, first_of, section, shown
from service.sheets import Sheet

_SHORT_LIST = 5
_MOST_SET_ASIDE = 3


def as_data(choice: Choice, *, whole: bool) -> dict[str, Any]:
    """Its option is given by its run."""
    option = choice.option
    fleet = option and {
        "accelerator_id": option.accelerator_id,
        "benchmark_id": option.benchmark.id,
        "replicas": option.replicas,
        "billed_devices": option.billed_devices,
    }
    fields = asdict(choice) | {"option": fleet}
    if whole:
        return fields | {"cost_per_million_tokens": choice.cost_per_million_tokens}
    cost = {name: getattr(choice.cost_per_month, name) for name in ("value", "unit", "basis")}
    brief = ("name", "kind", "price_kind", "supplier", "price_id", "missing")
    return {name: fields[name] for name in brief} | {"cost_per_month": cost}


def in_keys(text: str) -> str:
    return renamed(text, as_key, BuyerInputs)


def table(plan: Plan, budget: float | None, *, details: bool) -> Outline:
    """The best that are hosted, and the lowest by the token."""
    totalled = [each for each in plan.choices if each.cost_per_month.value is not None]
    if not totalled:
        return ()
    listed = totalled if details else plan.best_choices(_SHORT_LIST)
    count = f"{len(listed):,} of {len(totalled):,} choices" if len(listed) < len(totalled) else "Choices"
    compared = totalled if details else plan.best_choices()
    months = [each.cost_per_month.value for each in compared]
    millions = [each.cost_per_million_tokens.value for each in listed]
    rows = [
        [
            f"{'*' if each is plan.recommendation else ' '} {each.name}",
            f"{each.price_kind.lower()}, {each.price_date}{', stale' if each.stale else ''}",
            amounts.power(watts, budget)
            if each.footprint and (watts := each.footprint.power.value)
            else None,
            amounts.cost(each.cost_per_month, months),
            amounts.cost(each.cost_per_million_tokens, millions),
        ]
        for each in listed
    ]
    columns = ["choice", "price", "kW", "a month", "a million tokens"]
    return section(f"{count}, cheapest first. Costs and power are estimates.", Sheet.listed(columns, rows))


def what_is_lacking(plan: Plan, *, details: bool) -> Outline:
    """By default, only of the buyer's own quotes and figures."""
    lacking: dict[tuple[str, ...], list[Choice]] = {}
    for each in plan.choices:
        if each.missing:
            lacking.setdefault(each.missing, []).append(each)
    for names, choices in lacking.items():
        keys = choice_wording.listed([in_keys(choice_wording.to_give(each)) for each in names])
        yield GAP
        yield (f"No total to {_named(choices)}. In --inputs FILE, beside its currency, give {keys}.")
    aside = [each for each in plan.set_aside if details or each.price_kind is PriceKind.QUOTE]
    reasons = [f"{price.name}: {price.reason}" for price in aside]
    yield from section("Not compared", *first_of(reasons, None if details else _MOST_SET_ASIDE, "--details"))


def recommendation(plan: Plan, *, details: bool) -> Outline:
    choice = plan.recommendation
    if choice and details:
        yield from in_full(choice, "Recommended: ")
    elif choice and choice.price_kind is not PriceKind.MODELLED:
        yield f"* Recommended. It leaves out {choice_wording.listed(choice.leaves_out)}."


def in_full(choice: Choice, lead: str = "To ") -> Outline:
    texts = [_lines(choice), f"It leaves out {choice_wording.listed(choice.leaves_out)}."]
    if choice.footprint:
        texts.append(choice_wording.footprint(choice))
        if choice.footprint.carbon_per_year.value is None and lead != "To ":
            texts.append("For tonnes of CO2, give grams_co2_per_kwh in the file for --inputs.")
    title = f"{lead}{choice.name}: {choice_wording.price(choice)}"
    return section(title, *map(in_keys, (*texts, *choice.risks, *choice.notes)))


def _lines(choice: Choice) -> str:
    if choice.cost_per_month.value is None:
        return f"Its total is {shown(choice.cost_per_month)}"
    *costs, _ = amounts.adding_up(choice.lines, choice.cost_per_month)
    lines = ", ".join(f"{each.name.lower()} {cost}" for each, cost in zip(choice.lines, costs, strict=True))
    paid = choice.outlay
    outlay = f" Outlay: {amounts.outlay(paid.value, paid.low, paid.high, paid.unit)}." if paid.value else ""
    return f"A month, about: {lines}. Term: {choice.term}.{outlay}"


def _named(choices: Sequence[Choice]) -> str:
    others = f", or for {len(choices) - 1:,} more" if len(choices) > 1 else ""
    return f"{choices[0].name}{others}"
