"""A plan as rows, for its command, its page and its pack."""

from graph.analysis.plans.choice_model import Choice, PriceKind
from graph.analysis.plans.demand_model import PlanRequest
from graph.analysis.plans.model import Option, Plan, PlanFit
from graph.model.figures import Figure
from service.features.plans import use_case
from service.reads.dataloaders import Dataloaders
from service.sheets import Data, Sheet

_FIRST = ["input_length", "output_length", "accelerator", "outcome", "replicas", "device_count", "stack"]


# Programs read columns by their place, so those that were added follow the others.
_LAST = ("fit", "binds", "billed_devices", "prompt_capacity", "likely_devices")


def rows(plan: Plan) -> list[Data]:
    """Then those of the plans that stand beside it."""
    found: list[Data] = [
        {"accelerator": each.accelerator_id}
        | {"outcome": "lower bound" if each.fit is PlanFit.LOWER_BOUND else "option"}
        | _cells(each, plan)
        for each in plan.options
    ]
    found += [
        {"accelerator": each.accelerator_id, "outcome": "excluded", "reason": each.reason}
        | {"benchmark": each.nearest_miss and each.nearest_miss.id}
        for each in plan.excluded
    ]
    for run in plan.passed_over:
        row = next(each for each in found if each["accelerator"] == run.accelerator_id)
        row["reason"] = " ".join(filter(None, (row.get("reason"), run.reason)))
        row |= {"passed_over": run.benchmark_id, "passed_over_device_count": run.device_count}
    found = found or [{"outcome": "no plan", "reason": plan.summary}]
    found += [
        {"accelerator": each.accelerator_id, "outcome": "lead", "benchmark": each.benchmark.id}
        | {"reason": f"{each.measured} {each.lacks}"}
        for each in plan.leads
    ]
    lengths = {"input_length": plan.input_length, "output_length": plan.output_length}
    kind = {"traffic": plan.traffic, "traces": plan.traces, "percentile": plan.percentile}
    return [lengths | row | kind for row in found] + [row for each in plan.nearby for row in rows(each)]


async def of(loaders: Dataloaders, request: PlanRequest) -> Sheet:
    """A real price has a row of its own. A modelled one is in its option's, which come first."""
    plan = await use_case.plan(loaders, request)
    found = rows(plan)
    modelled = {
        each.option.benchmark.id: each
        for each in plan.choices
        if each.option and each.price_kind is PriceKind.MODELLED
    }
    for row in found[: len(plan.options)]:
        if choice := modelled.get(row["benchmark"]):
            row |= _of_choice(choice, plan)
    return Sheet([*found, *choice_rows(plan)], _FIRST, answer=plan)


def choice_rows(plan: Plan) -> list[Data]:
    """Of real prices, and of what is not compared."""
    lengths = {"input_length": plan.input_length, "output_length": plan.output_length}
    found: list[Data] = []
    for each in plan.choices:
        if each.price_kind is PriceKind.MODELLED:
            continue
        row: Data = lengths | {"outcome": "choice"}
        if option := each.option:
            row |= {"accelerator": option.accelerator_id, "benchmark": option.benchmark.id}
            row |= {name: getattr(option, name) for name in ("replicas", "device_count", "stack")}
        row |= {name: getattr(each, name) for name in ("cost_per_month", "cost_per_million_tokens")}
        row |= {"power": each.footprint.power} if each.footprint else {}
        found.append(row | {"caveats": [*each.risks, *each.notes]} | _of_choice(each, plan))
    return found + [
        lengths
        | {"accelerator": each.accelerator_id, "outcome": "not compared", "reason": each.reason}
        | {"choice": each.name, "price_id": each.price_id}
        for each in plan.set_aside
    ]


def _of_choice(choice: Choice, plan: Plan) -> Data:
    plain = ("kind", "price_kind", "supplier", "price_id", "price", "price_date", "stale", "term", "outlay")
    cells = {"choice": choice.name, "recommended": choice is plan.recommendation}
    cells |= {name: getattr(choice, name) for name in (*plain, "leaves_out", "missing")}
    cells |= {"paid_devices": choice.devices, "total_per_month": choice.cost_per_month}
    yearly = ("energy_per_year", "carbon_per_year", "board_energy_per_year")
    return cells | {name: getattr(choice.footprint, name) for name in yearly if choice.footprint}


def _cells(option: Option, plan: Plan) -> Data:
    fields = {name: getattr(option, name) for name in option.__struct_fields__ if name != "billed"}
    last = {name: fields.pop(name) for name in _LAST}
    plain = ("replicas", "device_count", "stack", "own_pilot")
    if not option.hourly_rate.value and isinstance(costed := plan.costed(option), Choice):
        fields |= {name: getattr(costed, name) for name in ("cost_per_month", "cost_per_million_tokens")}
        fields["hourly_rate"] = costed.price
    shown = {name: value for name, value in fields.items() if name in plain or isinstance(value, Figure)}
    return (
        shown
        | {"caveats": [*option.caveats, *plan.caveats], "benchmark": option.benchmark.id}
        | last
        | {"billed_devices_at_median": option.at_median and option.at_median.billed_devices}
    )
