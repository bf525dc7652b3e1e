"""Puts a plan together from its evidence."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from graph.analysis.estimates.assumptions import Assumptions
from graph.analysis.estimates.model import RateTier
from graph.analysis.estimates.ranges import refused
from graph.analysis.frontiers import pareto, speeds
from graph.analysis.plans import (
    certainty,
    choice_wording,
    demands,
    headline,
    leads,
    likely_figure,
    offers,
    pilots,
    replays,
    risks,
    wording,
)
from graph.analysis.plans.choosing import Pick, Refusal, Selection
from graph.analysis.plans.demand_model import ACCURACY, Demand, PlanRequest, Replays, Traffic
from graph.analysis.plans.fleet_figures import FleetFigures
from graph.analysis.plans.market import Decision, Market
from graph.analysis.plans.model import Exclusion, Fleet, Option, PassedOver, Plan, PlanEvidence
from graph.analysis.plans.needs import Need
from graph.analysis.plans.sizing import Sized
from graph.model import quantities
from graph.model.figures import Figure
from graph.model.vocabulary import Origin, UnavailableCode
from graph.rules import agentic, derivations


def keys(demand: Demand) -> tuple[str, ...]:
    """The stored figures that a plan reads of its runs."""
    limited = speeds.stored_keys(demand.stated_percentile, end_to_end=demand.end_to_end)
    own = (*limited, *replays.KEYS, *leads.KEYS, ACCURACY, quantities.BOARD_POWER)
    return tuple(dict.fromkeys((*derivations.headline_keys(), *pareto.KEYS, *own)))


_PUBLIC_ONLY = "This rests on public prices only: the team's quotes and own rates are for editors."


class Planner:
    """Chooses from the samples and the prices alone. `plan` then needs the runs of `run_ids`."""

    def __init__(self, evidence: PlanEvidence) -> None:
        self._evidence, self._request, self._demand = evidence, evidence.request, evidence.request.demand
        self._assumptions = Assumptions(evidence.assumption_sets)
        answer, beside = demands.loads_to_plan(self._demand, evidence.sweeps, evidence.samples)
        self._answer = Selection(evidence, answer) if answer else None
        self._beside = [Selection(evidence, each) for each in beside]
        self._selections = list(filter(None, (self._answer, *self._beside)))

    @property
    def accelerator_ids(self) -> list[str]:
        return sorted({chip for each in self._selections for chip in each.picks})

    @property
    def run_ids(self) -> list[str]:
        ids = [run for each in self._selections for run in each.run_ids]
        for each in self._selections:
            market = Market(self._evidence, self._assumptions, each.need, each.by_size())
            ids += [run for ordered in market.ordered_fleets() for run in each.copying(*ordered).run_ids]
        return list(dict.fromkeys(ids))

    @property
    def has_a_fleet(self) -> bool:
        return bool(self._answer and any(isinstance(each, Pick) for each in self._answer.picks.values()))

    def plan(self, evidence: PlanEvidence) -> Plan:
        """`evidence` is what it chose from, with the runs and names filled in."""
        self._evidence, self._runs = evidence, {each.benchmark.id: each for each in evidence.runs}
        nearby = [self._at(each) for each in self._beside]
        others = (self._runs[each] for each in evidence.lead_ids)
        plan = replace(
            self._at(self._answer) if self._answer else self._without_runs(nearby),
            nearby=nearby,
            leads=[leads.lead(each, self._name(each.benchmark.accelerator_ids[0])) for each in others],
        )
        if evidence.public_only:
            plan = replace(
                plan, summary=f"{plan.summary} {_PUBLIC_ONLY}", cautions=[*plan.cautions, _PUBLIC_ONLY]
            )
        if plan.options:
            plan = replace(plan, set_aside=[*plan.set_aside, *offers.without_a_fleet(evidence, plan)])
        return pilots.with_pilot(plan, evidence)

    def _without_runs(self, nearby: list[Plan]) -> Plan:
        agents = self._demand.is_agentic
        percentile = self._demand.percentile_for(agentic.AGENTIC if agents else None)
        need = Need(self._demand, demands.asked_lengths(self._demand, self._evidence.sweeps))
        decision = Market(self._evidence, self._assumptions, need, {}).by_the_token_alone()
        plan = Plan(
            summary=(summary := wording.nothing_measured(self._evidence, nearby, self._runs)),
            traffic=Traffic.AGENTIC if agents else Traffic.FIXED_LENGTHS,
            traces=self._demand.traces and agentic.traces_key(self._demand.traces),
            percentile=percentile,
            input_length=self._demand.input_length,
            output_length=self._demand.output_length,
            options=[],
            excluded=[],
            passed_over=[],
            crossover=certainty.crossover([]),
            nearby=[],
            mlperf=[],
            mlperf_note=None,
            pilot=None,
            caveats=[summary],
            asked=wording.asked(self._demand, percentile),
        )
        return _decided(plan, decision, self._request)

    def _at(self, selection: Selection) -> Plan:
        load, options, excluded, market = selection.load, [], [], self._market(selection)

        def option_of(chip: str, fleet: Sized) -> Option:
            return self._option(chip, selection.copying(chip, fleet), selection, market.figures(fleet))

        for chip, pick in selection.picks.items():
            if isinstance(pick, Pick):
                option = option_of(chip, pick.best)
                if not (over := wording.over_budget(self._demand, option)):
                    options.append(option)
                    continue
                pick = Refusal(over, option.benchmark.id)
            smaller = selection.at_median.get(chip)
            excluded.append(
                Exclusion(
                    accelerator_id=chip,
                    accelerator_name=self._name(chip),
                    reason=f"{pick.reason} {wording.at_the_median(smaller)}" if smaller else pick.reason,
                    nearest_miss=self._runs[pick.nearest].benchmark if pick.nearest else None,
                )
            )
        options.sort(
            key=lambda each: (
                each.cost_per_month.value or math.inf,
                each.billed_devices,
                each.power.value or math.inf,
            )
        )
        decision = market.decide(options, option_of, with_tokens=selection is self._answer)
        options, best = decision.options, decision.recommendation
        assumed = choice_wording.assumed(self._request, decision.choices, best) if options else ()
        chips = {each.accelerator_id for each in options}
        published = [self._runs[each] for each in self._evidence.mlperf_ids]
        published = [each for each in published if not chips.isdisjoint(each.benchmark.accelerator_ids)]
        replayed = isinstance(load, Replays)
        prompt, answer = (None, None) if isinstance(load, Replays) else load
        percentile = self._demand.percentile_for(agentic.AGENTIC if replayed else None)
        runs = [self._runs[each.benchmark.id] for each in options]
        plan = Plan(
            summary="" if options else wording.nothing_fits(self._demand, excluded, load),
            traffic=Traffic.AGENTIC if replayed else Traffic.FIXED_LENGTHS,
            traces=load.named if isinstance(load, Replays) else None,
            percentile=percentile,
            input_length=prompt,
            output_length=answer,
            options=options,
            excluded=excluded,
            passed_over=list(self._passed_over(selection)),
            crossover=certainty.crossover(options),
            nearby=[],
            mlperf=published,
            mlperf_note=wording.on_mlperf(published, options),
            pilot=None,
            caveats=[*wording.caveats(self._evidence, options, excluded, load, runs), *assumed],
            asked=wording.asked(self._demand, percentile, load),
        )
        return _decided(plan, decision, self._request)

    def _market(self, selection: Selection) -> Market:
        """Of the fleets whose runs are at hand, as are all that some price would copy."""

        def at_hand(chip: str, fleet: Sized) -> bool:
            held = self._runs.keys()
            return fleet.sample.id in held and held >= set(selection.copying(chip, fleet).run_ids)

        fleets = {
            chip: [best, *(each for each in others if at_hand(chip, each))]
            for chip, (best, *others) in selection.by_size().items()
        }
        return Market(self._evidence, self._assumptions, selection.need, fleets)

    def _name(self, chip: str) -> str:
        return self._evidence.accelerator_names.get(chip, chip.partition("/")[2])

    def _passed_over(self, selection: Selection) -> Iterator[PassedOver]:
        for chip, pick in selection.picks.items():
            if found := selection.passed_over(chip):
                run_id, doubts, fleet = found[0]
                instead = pick.best.billed if isinstance(pick, Pick) else None
                yield PassedOver(
                    accelerator_id=chip,
                    benchmark_id=run_id,
                    replicas=fleet.replicas,
                    device_count=fleet.devices,
                    doubts=doubts,
                    reason=wording.passed_over(self._name(chip), found, instead),
                )

    def _option(self, chip: str, pick: Pick, selection: Selection, fleet: FleetFigures) -> Option:
        request, day, best, need = self._request, self._evidence.day, pick.best, selection.need
        run = self._runs[best.sample.id]
        assert (best.sample.output_rate, best.sample.device_count) == (
            derivations.result(run).value,
            run.benchmark.device_count,
        )
        percentile = self._demand.percentile_for(run.benchmark.traffic)
        option = Option(
            accelerator_id=chip,
            accelerator_name=self._name(chip),
            benchmark=run.benchmark,
            own_pilot=run.benchmark.origin is Origin.PILOT,
            replicas=best.replicas,
            device_count=best.devices,
            stack=wording.stack(run.benchmark),
            devices=fleet.devices,
            interactivity=speeds.speed(run, percentile, end_to_end=self._demand.end_to_end),
            ttft=speeds.wait(run, percentile),
            capacity=fleet.capacity,
            spare_capacity=fleet.spare_capacity,
            power=fleet.power,
            energy_per_month=fleet.energy_per_month,
            estimated_joules_per_token=fleet.joules_per_token,
            measured_joules_per_token=derivations.joules_per_token(run),
            hourly_rate=fleet.hourly_rate(request.tier),
            cost_per_month=(monthly := fleet.cost_per_month(request.tier)),
            cost_per_million_tokens=fleet.cost_per_million_tokens(monthly),
            age=certainty.age(run, day),
            variation=certainty.variation([self._runs[each] for each in pick.extremes]),
            between=self._between(pick, selection),
            runner_up=self._fleet(pick.runner_up),
            offers=[],
            caveats=[],
            fit=need.fit(best.sample),
            binds=best.binds,
            billed_devices=best.billed,
            billed=fleet.billed,
            prompt_capacity=fleet.prompt_capacity,
            likely_devices=likely_figure.figure(pick.likely, need, best, fleet, self._runs),
            at_median=self._fleet(selection.at_median.get(chip)),
        )
        first = [pick.failed_pilot] if pick.failed_pilot else []
        return replace(
            option,
            caveats=[*first, *risks.of_option(self._evidence, option, run)],
            decisive_caveats=[*first, *risks.decisive(self._evidence, option, run)],
        )

    def _fleet(self, sized: Sized | None) -> Fleet | None:
        return sized and Fleet(
            self._runs[sized.sample.id].benchmark, sized.replicas, sized.devices, sized.billed
        )

    def _between(self, pick: Pick, selection: Selection) -> Figure:
        curve = pick.frontier.curve
        if not (target := selection.target(curve)):
            key = quantities.per_device_key(quantities.OUTPUT_TOKEN_RATE)
            statistic = speeds.statistic(agentic.usual_percentile(curve.traffic))
            message = f"It is read at a least {statistic} speed for one user, and none is given."
            return refused(key, pareto.INTERPOLATED, UnavailableCode.MISSING_ASSUMPTION, message)
        runs = [self._runs[each] for each in pick.neighbours]
        return pareto.operating_point(pick.frontier, target, runs).output_per_device


def _decided(plan: Plan, decision: Decision, request: PlanRequest) -> Plan:
    best = decision.recommendation
    plan = replace(
        plan,
        choices=decision.choices,
        recommendation=best,
        set_aside=decision.set_aside,
        by_token=decision.by_token,
        cost_by_volume=decision.cost_by_volume,
    )
    if plan.chosen:
        of_price = choice_wording.risks_of_price(best, request.tier or RateTier.RETAIL) if best else ()
        plan = replace(plan, risks=risks.of_plan(plan.chosen, of_price))
    return headline.worded(plan, request)


def work_out(evidence: PlanEvidence) -> Plan:
    return Planner(evidence).plan(evidence)
