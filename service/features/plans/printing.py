"""A plan for a terminal: the answer, what could change it and a table, and the rest on request."""

import math
from typing import Any

import msgspec

from graph.analysis.plans import amounts
from graph.analysis.plans.choice_model import CostByVolume, PriceKind
from graph.analysis.plans.demand_model import PlanRequest
from graph.analysis.plans.model import Offer, Option, Plan, PlanFit
from graph.analysis.quotes.model import PriceBasis
from graph.analysis.traffic import wording as log_wording
from graph.model.figures import Figure
from graph.rules import derivations
from service.cli.text_output import GAP, Outline, Unbroken, section, shown
from service.features.plans import charts, choice_printing
from service.sheets import Sheet

_COLUMNS = ("accelerator", "replicas", "devices", "likely", "kW")
_IN_DETAIL = 10
_MEASURED = ("tokens/s/user", "TTFT ms", "spare")


def as_data(plan: Plan, *, details: bool) -> Any:
    data = _as_data(plan, details=details)
    return data if details else _without_inputs(msgspec.to_builtins(data))


def _as_data(plan: Plan, *, details: bool) -> dict[str, Any]:
    best = plan.recommendation
    return msgspec.structs.asdict(plan) | {
        "choices": [choice_printing.as_data(each, whole=details) for each in plan.choices],
        "recommendation": best and choice_printing.as_data(best, whole=True),
        "nearby": [_as_data(each, details=details) for each in plan.nearby],
    }


def _without_inputs(value: Any) -> Any:
    """Each figure repeats those that it was worked out from, and they theirs."""
    if isinstance(value, dict):
        return {key: _without_inputs(each) for key, each in value.items() if key != "inputs"}
    return [_without_inputs(each) for each in value] if isinstance(value, list | tuple) else value


def outline(plan: Plan, request: PlanRequest, *, details: bool) -> Outline:
    yield from (
        plan.headline,
        plan.basis,
        plan.asked,
        *(log_wording.lines(request.log) if request.log else ()),
    )
    yield from section("What could change this:" if plan.options else "Without a fleet:", *plan.cautions)
    yield from _options(plan, request.demand.max_power_kw, details=details)
    yield from section("Leads, none of which can carry a plan", *_leads(plan, details=details))
    if details:
        yield from _the_rest(plan)
    for each in plan.nearby:
        load, whole = (
            f"{'on' if each.input_length is None else 'at'} {each.load}",
            details or not plan.options,
        )
        yield from (GAP, f"Apart from that, {load}. {each.summary if whole else each.headline}")
        if whole:
            yield from _options(each, request.demand.max_power_kw, details=details, beside=True)
    # A question is saved for its pilot, and without a fleet the pilot is the answer.
    with_pilot = details or request.saved_as or not plan.options
    if with_pilot and plan.pilot and (commands := plan.pilot_commands):
        yield from (GAP, plan.pilot, Unbroken("\n".join(commands.lines)), commands.notes if details else ())
    if not details and (plan.options or plan.nearby):
        pilot = "" if with_pilot else "Run a pilot before you sign: --save FILE prints its commands. "
        yield from (GAP, f"{pilot}--details gives {_held_back(plan)}.")


def _held_back(plan: Plan) -> str:
    parts = (
        "every choice",
        plan.options and f"{len(plan.other_risks) + len(_assumed(plan)):,} more risks and assumptions",
        plan.options and plan.excluded and "what was left out",
    )
    return f"{', '.join(str(each) for each in parts if each)} and each fleet's run"


def _assumed(plan: Plan) -> list[str]:
    notes = [each for each in plan.caveats if each not in plan.summary]
    return list(dict.fromkeys((*notes, *(plan.by_token.notes if plan.by_token else ()))))


def _leads(plan: Plan, *, details: bool) -> Outline:
    for lacks in dict.fromkeys(each.lacks for each in plan.leads):
        for lead in (each for each in plan.leads if each.lacks == lacks):
            yield f"{lead.measured}{f' Run: {lead.benchmark.id}' if details else ''}"
        yield [lacks]


def _options(plan: Plan, budget: float | None, *, details: bool, beside: bool = False) -> Outline:
    real = _has_real_price(plan)
    if real or (plan.by_token and (details or not plan.options)):
        yield from choice_printing.table(plan, budget, details=details)
    yield from choice_printing.recommendation(plan, details=details)
    if plan.options and (details or not real):
        about = "Speeds and waits are measured. The rest are estimates."
        yield from section(about, _table(plan, budget))
    yield from choice_printing.what_is_lacking(plan, details=details)
    if plan.options and not (details or beside):
        return
    if chosen := plan.chosen:
        risks = (each for each in plan.risks if each not in plan.cautions)
        yield from section(f"Risks of {chosen.accelerator_name}, with {chosen.stack}:", *risks)
    yield from section("Assumed:", *_assumed(plan))
    yield from section("Left out", *(f"{each.accelerator_name}: {each.reason}" for each in plan.excluded))
    yield from section("Passed over", *(f"{run.reason} Run: {run.benchmark_id}" for run in plan.passed_over))


def _has_real_price(plan: Plan) -> bool:
    return bool(plan.recommendation and plan.recommendation.price_kind is not PriceKind.MODELLED)


def _table(plan: Plan, budget: float | None) -> Sheet:
    months = [plan.costed(each).cost_per_month.value for each in plan.options]
    millions = [plan.costed(each).cost_per_million_tokens.value for each in plan.options]
    mixed = len({each.fit for each in plan.options}) > 1
    rows = [
        [
            each.accelerator_name
            + (" (your pilot)" if each.own_pilot else "")
            + (" (covered)" if mixed and each.fit is PlanFit.COVERED else ""),
            f"{each.replicas:,} x {each.benchmark.device_count}",
            f"{each.billed_devices:,}",
            _range(each.likely_devices),
            each.power.value and amounts.power(each.power.value, budget),
            _cost(plan.costed(each).cost_per_month, months),
            _cost(plan.costed(each).cost_per_million_tokens, millions),
            _text(each.interactivity, ",.1f"),
            _text(each.ttft, ",.0f"),
            _text(each.spare_capacity, ".0%"),
            each.at_median and f"{each.at_median.billed_devices:,}",
        ]
        for each in sorted(plan.options, key=lambda each: plan.costed(each).cost_per_month.value or math.inf)
    ]
    costs = f"a month{', modelled' if _has_real_price(plan) else ''}", "a million tokens"
    columns = (*_COLUMNS, *costs, *_MEASURED, "at median")
    return Sheet.listed(columns, rows).without_empty_columns()


def _by_volume(found: CostByVolume) -> Outline:
    costs = charts.marked_costs(found)
    rows = [[curve.name, *row] for curve, row in zip(found.curves, costs, strict=True)]
    table = Sheet.listed(("choice", "half", "your demand", "double"), rows)
    return section("A month at other volumes, estimated:", table, *found.notes)


def _the_rest(plan: Plan) -> Outline:
    if plan.by_token and plan.options:
        yield from (GAP, plan.by_token.summary)
    if plan.cost_by_volume:
        yield from _by_volume(plan.cost_by_volume)
    for choice in plan.best_choices(_IN_DETAIL):
        if choice is not plan.recommendation and choice.price_kind is not PriceKind.MODELLED:
            yield from choice_printing.in_full(choice)
    for option in plan.options:
        risks = () if option is plan.chosen else option.caveats
        yield from section(f"{option.accelerator_name}: {option.stack}", *_details(option), *risks)
    if plan.crossover.value is not None and not _has_real_price(plan):
        price = f"an estimated ${plan.crossover.value:,.2f}"
        yield from (GAP, f"The first two change places at {price}. {plan.crossover.caveats[0]}")
    beside = (f"{run.benchmark.name}: {shown(derivations.result_per_device(run))}" for run in plan.mlperf)
    yield from section(f"Beside the plan. {plan.mlperf_note}", *beside)


def _details(option: Option) -> Outline:
    yield f"Run: {option.benchmark.id}"
    energies = (option.estimated_joules_per_token, option.measured_joules_per_token)
    if any(each.value for each in energies):
        yield f"Energy: {'; '.join(shown(each) for each in energies if each.value)}"
    if option.fit is PlanFit.COVERED or option.likely_devices.low:
        likely = option.likely_devices
        yield f"Likely: {shown(likely).rstrip('.')}. {' '.join(likely.caveats[:1])}".strip()
    if option.variation.value is not None:
        yield f"Its rate has varied by {option.variation.value:.1%} between days."
    if second := option.runner_up:
        yield f"Runner-up: {second.replicas:,} x {second.benchmark.device_count}, {second.benchmark.id}"
    if (between := option.between).low is not None:
        yield (
            f"Tuned to just the least speed, a device might give {between.value:,.0f} tokens/s: "
            f"an estimate between runs of {between.low:,.0f} and {between.high:,.0f}."
        )
    yield from map(_quoted, option.offers)


def _quoted(offer: Offer) -> str:
    quote, nodes = offer.economics.quote, f" in {offer.nodes:,} nodes" if offer.nodes else ""
    total = choice_printing.in_keys(shown(offer.cost_per_month)).rstrip(".")
    even, share = "", offer.break_even
    if share.value is not None:
        even = f" Buying beats renting above {share.value:.0%} of hours in use. {share.caveats[0]}"
    elif share.unavailable and offer.cost_per_month.value and quote.price_basis is PriceBasis.PURCHASE:
        even = f" {share.unavailable.message}"
    return (
        f"{quote.price_basis.capitalize()} by {quote.id} "
        f"({offer.economics.quote_state.lower().replace('_', ' ')}), "
        f"{offer.device_count:,} devices{nodes}: {total}.{even}"
    )


def _cost(figure: Figure, beside: amounts.Beside) -> str | None:
    return None if figure.value is None else amounts.cost(figure, beside)


def _text(figure: Figure, form: str) -> str | None:
    return None if figure.value is None else format(figure.value, form)


def _range(figure: Figure) -> str | None:
    if figure.low is None or figure.high is None:
        return None
    return " to ".join(dict.fromkeys(f"{each:,.0f}" for each in (figure.low, figure.high)))
