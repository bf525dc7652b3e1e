"""A pack is handed to others, so it holds only what its answer needs."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.model import AssumptionSet, RateTier
from graph.analysis.frontiers.model import Sample
from graph.analysis.plans import orders
from graph.analysis.plans.choice_model import PriceKind
from graph.analysis.plans.model import Plan, PlanEvidence
from graph.analysis.quotes.model import PriceBasis, Quote
from graph.model.vocabulary import Origin
from service.features.packs.evidence import Evidence

# What people wrote beside a record, and columns that we do not know. No rule reads them.
_REMARKS = ("notes", "extra_json")
_OF_EVERY_CHOICE = (
    "currency",
    "exchange_rates",
    "amounts_per",
    "staffing_per_year",
    "grams_co2_per_kwh",
    "prices",
)
_NONE_GIVEN = BuyerInputs(currency="USD")


def without_remarks(evidence: Evidence) -> Evidence:
    def stripped(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: stripped(each) for key, each in value.items() if key not in _REMARKS}
        return [stripped(each) for each in value] if isinstance(value, list | tuple) else value

    return msgspec.convert(stripped(msgspec.to_builtins(evidence)), Evidence)


def needed_by(plan: Plan, plan_evidence: PlanEvidence) -> PlanEvidence:
    """Less the quotes, listed prices, own rates and own costs that no choice of the plan reads.

    Less, too, the buyer's pilots on accelerators that the plan does not name.
    """
    plans = (plan, *plan.nearby)
    options = [option for each in plans for option in each.options]
    with_options = {option.accelerator_id for option in options}
    named = with_options | {part.accelerator_id for each in plans for part in each.excluded}
    offers = [(option.accelerator_id, offer.economics.quote) for option in options for offer in option.offers]
    priced = {quote.id for _, quote in offers}
    priced |= {choice.price_id or "" for each in plans for choice in each.choices}
    # A price for a part without a fleet decides nothing, so neither it nor the part is named.
    asides = (aside for each in plans for aside in each.set_aside)
    priced |= {aside.price_id or "" for aside in asides if aside.accelerator_id in (None, *with_options)}
    shown = named | {each.accelerator_id for each in plan.leads}
    rates = {(option.accelerator_id, plan_evidence.request.tier) for option in options}
    # The retail rate stands in for a real price, and a purchase may break even against it.
    retail = [chip for chip, quote in offers if quote.price_basis is PriceBasis.PURCHASE]
    retail += [] if plan_evidence.request.tier else [chip for each in plans for chip in _modelled(each)]
    rates |= {(chip, RateTier.RETAIL) for chip in retail}
    used = {
        (each.set.id, each.accelerator_id, each.tier)
        for each in Assumptions(plan_evidence.assumption_sets).in_force(plan_evidence.day)
        if each.tier is None or (each.accelerator_id, each.tier) in rates
    }

    def trimmed(own: AssumptionSet) -> AssumptionSet:
        kept = [
            replace(each, note=None)
            for each in own.values
            if (own.id, each.accelerator_id, each.tier) in used
        ]
        return replace(own, values_json=msgspec.json.encode(kept).decode())

    def of_named_parts(samples: list[Sample]) -> list[Sample]:
        return [
            each
            for each in samples
            if each.curve.origin is not Origin.PILOT or not named.isdisjoint(each.curve.accelerator_ids)
        ]

    sets = (each if each.built_in else trimmed(each) for each in plan_evidence.assumption_sets)
    return replace(
        plan_evidence,
        request=replace(
            plan_evidence.request, inputs=_inputs_read(plan_evidence, priced, [each for _, each in offers])
        ),
        samples=of_named_parts(plan_evidence.samples),
        median_samples=of_named_parts(plan_evidence.median_samples),
        accelerator_names={
            chip: name for chip, name in plan_evidence.accelerator_names.items() if chip in shown
        },
        packaging={chip: each for chip, each in plan_evidence.packaging.items() if chip in named},
        quotes=[each for each in plan_evidence.quotes if each.id in priced],
        unclear_quotes=[each for each in plan_evidence.unclear_quotes if each.accelerator_id in with_options],
        rents=[each for each in plan_evidence.rents if each.id in priced],
        token_prices=[each for each in plan_evidence.token_prices if each.id in priced],
        assumption_sets=[each for each in sets if each.values],
    )


def _modelled(plan: Plan) -> Iterator[str]:
    """The accelerators that are costed at a modelled rate."""
    for choice in plan.choices:
        if choice.option and choice.price_kind is PriceKind.MODELLED:
            yield choice.option.accelerator_id
    for aside in plan.set_aside:
        if aside.accelerator_id and aside.price_kind is PriceKind.MODELLED:
            yield aside.accelerator_id


def _inputs_read(
    plan_evidence: PlanEvidence, priced: set[str], quotes: Sequence[Quote]
) -> BuyerInputs | None:
    """Only a quote reads the costs of a site."""
    if not (inputs := plan_evidence.request.inputs):
        return None
    stated = zip(inputs.prices, orders.stated_quotes(inputs, plan_evidence.day), strict=True)
    currencies = {"USD", *(each.currency for each in quotes)}
    kept = replace(
        inputs,
        utilisation=None,
        prices=tuple(price for price, quote in stated if quote.id in priced),
        exchange_rates=tuple(each for each in inputs.exchange_rates if each.currency in currencies),
    )
    if not quotes:
        kept = BuyerInputs(**{name: getattr(kept, name) for name in _OF_EVERY_CHOICE})
    return None if kept == _NONE_GIVEN else kept


def listed_prices_in(evidence: Evidence) -> list[str]:
    """Who lists them."""
    return sorted({each.listed_by for each in evidence.listed_prices})


def prices_in(evidence: Evidence) -> list[str]:
    """Whose they are."""
    owners = sorted({quote.supplier for each in evidence.runs for quote in each.quotes})
    if plan_evidence := evidence.plan:
        own = (each for each in plan_evidence.assumption_sets if not each.built_in)
        owners += [f'your rates "{each.name}"' for each in own if any(rate.tier for rate in each.values)]
        if inputs := plan_evidence.request.inputs:
            stated = {each.supplier for each in orders.stated_quotes(inputs, plan_evidence.day)}
            owners += sorted(stated - set(owners))
            owners += ["your own cost figures"] if replace(inputs, prices=()) != _NONE_GIVEN else []
    return owners
