"""Listed prices, and the fields that lead to them from an accelerator and a model."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import strawberry

from graph.model.entities import Entity
from graph.model.figures import Figure
from graph.model.ids import Kind
from graph.model.prices import Price, PriceTerms, Rent, TokenPrice
from graph.store.reads import prices
from loaders.names.resolver import Resolver
from service.api.connections import Listing, connection_type, list_by_id
from service.api.enums import publish
from service.api.fields import After, First, Info, argument, computed_from, described, resolved
from service.features.models.types import ModelType
from service.features.parts.types import AcceleratorType
from service.features.prices.use_case import price_filter
from service.features.records.figure_types import FigureType
from service.features.records.types import Curated
from service.reads import names
from service.reads.loader import MaybeAwaitable
from service.reads.quotes import today

publish(PriceTerms)


def _if_it_has(name: str, graphql_type: Any, description: str) -> Any:
    """A field of rents alone, or of prices by the token alone."""
    return computed_from(lambda price: getattr(price, name, None), graphql_type | None, description)


def _token_rate(rate: Callable[[TokenPrice, float], Figure | None], description: str) -> Any:
    def resolve(
        root: Price, prompt_length: Annotated[int, argument("Long prompts may pay a higher tier.")] = 0
    ) -> Figure | None:
        return rate(root, prompt_length) if isinstance(root, TokenPrice) else None

    return resolved(FigureType | None, description)(resolve)


@strawberry.type(name="ListedPrice", description="A rent, or a price by the token, from a public list.")
class PriceType(Curated):
    supplier: str = described("Who charges it.")
    date: datetime.date = described("The list's edition, or else the day on which it was read.")
    terms: PriceTerms = described("ON_DEMAND or SPOT for a rent, and else PER_TOKEN.")
    listed_by: str = described("Who keeps the list.")
    listed_as: str = described("The list's name for the instance or the model.")
    regions: list[str] = described("Where it holds, if the list says.")
    leaves_out: list[str] = described("What is charged besides.")
    caveats: list[str] = described("What its figures carry.")

    devices = _if_it_has("devices", float, "Of a rent: accelerators in one instance, or a fraction of one.")
    host_included = _if_it_has("host_included", bool, "False if it is the rent of accelerators alone.")
    instance_price = _if_it_has("instance_price", FigureType, "Of a rent: USD for the instance's hour.")
    device_price = _if_it_has("device_price", FigureType, "Of a rent: USD for one accelerator's hour.")

    workload = _if_it_has("workload", str, "Of a price by the token: its model, as a plan names it.")
    variant = _if_it_has("variant", str, "The supplier's other edition of the model, such as `turbo`.")
    precision = _if_it_has("precision", str, "Of the weights, if stated.")
    context_limit = _if_it_has("context_limit", int, "The most tokens of a prompt.")
    output_limit = _if_it_has("output_limit", int, "The most tokens of an answer.")
    deprecated_on = _if_it_has("deprecated", datetime.date, "The day on which the supplier ends it.")
    tier_above = _if_it_has("tier_above", list[int], "The lengths of prompt above which other rates hold.")
    prompt_price = _token_rate(TokenPrice.prompt_price, "USD for one prompt token.")
    cached_price = _token_rate(TokenPrice.cached_price, "USD for one cached prompt token, if listed.")
    output_price = _token_rate(TokenPrice.output_price, "USD for one generated token.")

    @resolved(bool, "Whether it is over three calendar months old.")
    @staticmethod
    def stale(
        root: Price,
        as_of: Annotated[datetime.date | None, argument("The day to judge on; else today.")] = None,
    ) -> bool:
        return root.stale_on(as_of or today())

    @resolved(AcceleratorType | None, "What is rented.")
    @staticmethod
    def accelerator(root: Price, info: Info) -> MaybeAwaitable[Any]:
        return (
            info.context.node(Kind.ACCELERATOR).get(root.accelerator_id) if isinstance(root, Rent) else None
        )

    @resolved(ModelType | None, "What is served, if that model is loaded.")
    @staticmethod
    def model(root: Price, info: Info) -> MaybeAwaitable[Any]:
        return info.context.node(Kind.MODEL).get(root.model_id) if isinstance(root, TokenPrice) else None


PriceConnection = connection_type("ListedPrice", PriceType)


@strawberry.input(name="PriceFilter", description="A price must match every field, and one item of a list.")
class PriceFilterInput:
    accelerator: list[strawberry.ID] | None = described("Ids or usual names.", default=None)
    model: list[strawberry.ID] | None = described("Ids or usual names.", default=None)
    supplier: list[str] | None = described("A part of the name, in any case.", default=None)
    terms: PriceTerms | None = described("What the price buys.", default=None)


Filter = Annotated[PriceFilterInput | None, argument("Which prices.")]


def _listing(
    info: Info, of: Kind | None, owner: str, given: PriceFilterInput | None, first: int, after: str | None
) -> MaybeAwaitable[Listing[Any]]:
    loaders = info.context

    def listed(known: Resolver) -> Listing[Any]:
        wanted = price_filter(known, **(vars(given) if given else {}))
        return list_by_id(
            lambda paging: loaders.loader(prices.pages, wanted, paging, of).load(owner),
            partial(loaders.loader(prices.counts, wanted, of).load, owner),
            Kind.PRICE,
            first,
            after,
        )

    return names.with_resolver_for(loaders, given, listed)


def _prices_of(kind: Kind, description: str) -> Any:
    def resolve(
        root: Entity, info: Info, filter: Filter = None, first: First = 50, after: After = None
    ) -> MaybeAwaitable[Listing[Any]]:
        return _listing(info, kind, root.id, filter, first, after)

    return resolved(PriceConnection, description)(resolve)


@strawberry.type
class Query:
    @resolved(PriceConnection, "Rents and prices by the token, from public lists, by id.")
    @staticmethod
    def prices(
        info: Info, filter: Filter = None, first: First = 50, after: After = None
    ) -> MaybeAwaitable[Listing[Any]]:
        return _listing(info, None, "", filter, first, after)


@strawberry.type
class AcceleratorFields:
    prices = _prices_of(Kind.ACCELERATOR, "Its listed rents, by id.")


@strawberry.type
class ModelFields:
    prices = _prices_of(Kind.MODEL, "Its listed prices by the token, by id.")
