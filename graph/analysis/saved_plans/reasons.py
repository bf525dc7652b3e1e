"""Why an answer moved, from what it rested on before and what it rests on now.

Only two offers can have moved it. The one that was recommended may have got worse, and whatever happened to
the one that is recommended made it win or sets its cost. Any other new run or price is beside the point.
"""

import math
from collections.abc import Iterator

from graph.analysis.saved_plans.grounds import AGENTIC, FleetFacts, Grounds, PriceFacts, short_id
from graph.analysis.saved_plans.model import Reason, ReasonKind

_NOTHING_ELSE = "No run, doubt or price that either answer rests on has changed"


def between(before: Grounds, after: Grounds) -> tuple[Reason, ...]:
    """At least one."""
    comparison = _Comparison(before, after)
    found = [
        *comparison.of_offer(after.recommended, after.chosen_chip, only_losses=False),
        *comparison.of_offer(before.recommended, before.chosen_chip, only_losses=True),
    ]
    # Both offers may name one run, each in its own words.
    first: dict[object, Reason] = {}
    for each in found:
        first.setdefault((each.kind, each.subject or each.message), each)
    return (*first.values(), *_of_rules(before.release, after.release, alone=not found))


def _of_rules(before: str, after: str, *, alone: bool) -> Iterator[Reason]:
    if before != after:
        part = f"{_NOTHING_ELSE}." if alone else "Its rules may have a part in this."
        yield Reason(ReasonKind.RULES, f"evigraph went from {before} to {after}. {part}")
    elif alone:
        yield Reason(ReasonKind.RULES, f"{_NOTHING_ELSE}, so evigraph's rules or its catalogue of parts did.")


class _Comparison:
    def __init__(self, before: Grounds, after: Grounds) -> None:
        self._before, self._after = before, after
        self._knew, self._knows = ({*each.other_runs, *map(short_id, each.runs)} for each in (before, after))
        self._names = before.names | after.names

    def of_offer(self, key: str | None, chip: str | None, *, only_losses: bool) -> Iterator[Reason]:
        """An answer with a fleet and no price has only `chip`."""
        old, new = (each.offers.get(key or "") for each in (self._before, self._after))
        if chip is None or (only_losses and old and new and _rank(new) <= _rank(old)):
            return
        # A plan reads no price of an accelerator without runs, so there is nothing to hold one against.
        comparable = chip in self._before.names and chip in self._after.names
        keys = dict.fromkeys(each.price for each in (old, new) if comparable and each and each.price)
        priced = [each for price in keys for each in self._of_price(price, old, new, only_losses=only_losses)]
        yield from priced
        watts = [each.watts.get(chip) for each in (self._before, self._after)]
        if all(watts) and watts[0] != watts[1] and not (old and new and _differ_in_price_alone(old, new)):
            change = f"went from {watts[0]:,g} to {watts[1]:,g} W"
            yield Reason(ReasonKind.ASSUMPTION, f"The assumed power of one {self._names[chip]} {change}.")
        elif old and new and old.paid_devices == new.paid_devices and old.energy_cost != new.energy_cost:
            # Other terms may have put energy into the price, or taken it out.
            yield from self._of_energy(old, new) if old.run != new.run or not priced else ()
        if old and new:
            # Another size of machine may be paid for, with the same fleet on it.
            if old.paid_devices != new.paid_devices and (
                old.price == new.price or old.devices != new.devices
            ):
                grew = (new.paid_devices or 0) > (old.paid_devices or 0)
                yield from self._of_fleet(old, new, grew=grew) if grew or not only_losses else ()
            return
        smallest = [each.fleets.get(chip) for each in (self._before, self._after)]
        was, now = (each.devices if each else math.inf for each in smallest)
        if only_losses and priced:
            return
        if now > was or (now < was and not only_losses):
            yield from self._of_fleet(*smallest, grew=now > was)
        elif not priced and (offer := old or new) and _always_competes(offer):
            # Its machines hold only one size of replica, and a run of that size came or went.
            yield from self._of_fleet(old, new, grew=new is None)

    def _of_price(
        self, key: str, old: FleetFacts | None, new: FleetFacts | None, *, only_losses: bool
    ) -> Iterator[Reason]:
        was, now = self._before.prices.get(key), self._after.prices.get(key)
        if was and not now:
            yield _about(ReasonKind.PRICE_GONE, was, f"is gone. It was {_amount(was)}")
        elif now and not was and not only_losses:
            yield _about(ReasonKind.NEW_PRICE, now, f"is new, at {_amount(now)}")
        if not (was and now):
            return
        fell = was.unit == now.unit and now.amount < was.amount
        if _amount(was) != _amount(now) and new and not (only_losses and fell):
            yield _about(ReasonKind.PRICE_CHANGED, now, f"went from {_amount(was)} to {_amount(now)}")
        if was.terms != now.terms:
            yield _about(ReasonKind.PRICE_CHANGED, now, "has other terms")
        # A state that leaves it in the running bears on the choice, and never on the cost.
        if was.state != now.state and (
            self._after.recommended != self._before.recommended or not (old and new)
        ):
            yield from _of_state(was, now, lost=only_losses)

    def _of_energy(self, old: FleetFacts, new: FleetFacts) -> Iterator[Reason]:
        """As many devices are paid for, and they draw another power."""
        if old.run == new.run:
            yield Reason(ReasonKind.RUN_CHANGED, f"The run {new.run} gives another cost of energy.", new.run)
        else:
            outcome = f"The energy of {self._names[new.chip]} is that of another run."
            yield from _with_outcome(outcome, self._lost(old.run) or self._gained(new.run))

    def _of_fleet(self, old: FleetFacts | None, new: FleetFacts | None, *, grew: bool) -> Iterator[Reason]:
        """A fleet grows only by losing its run, and shrinks only by gaining one."""
        fleet = old if grew else new
        assert fleet
        name = self._names[fleet.chip]
        if not (old and new):
            outcome = (
                f"That leaves {name} with no such fleet." if old else f"{name} had no such fleet before."
            )
        elif old.devices != new.devices and (new.devices > old.devices) == grew:
            outcome = f"{name} takes {new.devices:,} devices, where it took {old.devices:,}."
        else:
            outcome = f"{'More' if grew else 'Fewer'} device-hours of {name} are paid for."
        yield from _with_outcome(
            outcome, self._of_load() or (self._lost(fleet.run) if grew else self._gained(fleet.run))
        )

    def _of_load(self) -> list[Reason]:
        """What a question leaves open is taken from the most measured runs."""
        was, now = self._before.load, self._after.load
        # Replays that do not name their traces are taken to share the only named set.
        if not (was and now) or was == now or (AGENTIC in (was, now) and AGENTIC in was and AGENTIC in now):
            return []
        came = sorted(each for each in self._after.runs if short_id(each) not in self._knew)
        went = sorted(each for each in self._before.runs if short_id(each) not in self._knows)
        more = bool(came) or (not went and len(self._knows) > len(self._knew))
        named = next(iter(came or went), None)
        why = ("new runs" if more else "runs that went") + (f", such as {named}" if named else "")
        message = f"It is planned for the most measured load, which went from {was} to {now} through {why}."
        return [Reason(ReasonKind.NEW_RUN if more else ReasonKind.RUN_GONE, message, named)]

    def _lost(self, run: str) -> list[Reason]:
        was, now = self._before.runs[run], self._after.runs.get(run)
        if short_id(run) not in self._knows:
            # A pilot's id is made of its figures, so a corrected file is another run.
            fate = "was unloaded, replaced, withdrawn or found invalid"
            return [Reason(ReasonKind.RUN_GONE, f"The run {run} {fate}.", run)]
        if now and now.doubts:
            return [self._doubted(run)]
        if now:
            return self._corrected(run)
        if not (rival := _rival(run, self._before, self._after)):
            return [Reason(ReasonKind.RUN_GONE, f"The run {run} is not current any more.", run)]
        facts = self._after.runs[rival]
        how = "replaces" if facts.setup == was.setup else "is of the demand's own lengths, and so puts aside"
        found = Reason(ReasonKind.NEW_RUN, f"The new run {rival} {how} {run}.", rival)
        return [found, self._doubted(rival)] if facts.doubts else [found]

    def _gained(self, run: str) -> list[Reason]:
        was = self._before.runs.get(run)
        if short_id(run) not in self._knew:
            return [Reason(ReasonKind.NEW_RUN, f"The run {run} is new.", run)]
        if was and was.doubts:
            return [Reason(ReasonKind.DOUBT, f"The run {run} lost its doubt: {' '.join(was.doubts)}", run)]
        if was:
            return self._corrected(run)
        if rival := _rival(run, self._after, self._before):
            return [Reason(ReasonKind.RUN_GONE, f"The run {rival} went, so {run} counts again.", rival)]
        return [Reason(ReasonKind.NEW_RUN, f"The run {run} was not current, and is.", run)]

    def _doubted(self, run: str) -> Reason:
        doubts = " ".join(self._after.runs[run].doubts)
        return Reason(ReasonKind.DOUBT, f"The run {run} is doubted: {doubts}", run)

    def _corrected(self, run: str) -> list[Reason]:
        was, now = self._before.runs[run], self._after.runs[run]
        if was.figures == now.figures:
            return []
        rated = was.rate and now.rate and was.rate != now.rate
        what = (
            f"gives {now.rate:,.6g} tokens/s, where it gave {was.rate:,.6g}" if rated else "has other figures"
        )
        return [Reason(ReasonKind.RUN_CHANGED, f"The run {run} {what}.", run)]


def _rival(run: str, with_it: Grounds, without: Grounds) -> str | None:
    """The run that counts in its place: a later one of its setup, or one that needs no cover."""
    own = with_it.runs[run]
    others = {
        name: each
        for name, each in sorted(without.runs.items())
        if each.chip == own.chip and name not in with_it.runs
    }
    alike = (name for name, each in others.items() if each.setup == own.setup)
    exact = (name for name, each in others.items() if own.covers and not each.covers)
    return next(alike, None) or next(exact, None)


def _of_state(was: PriceFacts, now: PriceFacts, *, lost: bool) -> Iterator[Reason]:
    order = ("LIVE", "STALE")
    old, new = (order.index(each.state) if each.state in order else len(order) for each in (was, now))
    if new > old and lost:
        said = {
            "STALE": f"is of {now.date}, and so stale",
            "EXPIRED": f"expired on {now.expires}",
        }
        kind = ReasonKind.PRICE_EXPIRED if now.state in said else ReasonKind.PRICE_CHANGED
        yield _about(kind, now, said.get(now.state, f"does not hold until {now.date}"))
    elif new < old and not lost:
        fate = f"holds from {now.date}" if was.state == "NOT_YET_ISSUED" else "is renewed"
        yield _about(ReasonKind.NEW_PRICE, now, f"{fate}, at {_amount(now)}")


def _always_competes(offer: FleetFacts) -> bool:
    """A stale or a modelled price comes and goes with the better kinds of price."""
    return not (offer.stale or (offer.price or "").startswith("modelled"))


def _rank(offer: FleetFacts) -> tuple[bool, bool, float]:
    return offer.cost is None, offer.stale, offer.cost or 0


def _differ_in_price_alone(old: FleetFacts, new: FleetFacts) -> bool:
    return (old.paid_devices, old.energy_cost) == (new.paid_devices, new.energy_cost)


def _amount(price: PriceFacts) -> str:
    return f"{price.amount:,.10g} {price.unit}"


def _about(kind: ReasonKind, price: PriceFacts, text: str) -> Reason:
    return Reason(kind, f"T{price.name[1:]} {text}.", price.id)


def _with_outcome(outcome: str, reasons: list[Reason]) -> Iterator[Reason]:
    """The first of them says what came of it."""
    for place, each in enumerate(reasons):
        yield each if place else Reason(each.kind, f"{each.message} {outcome}", each.subject)
