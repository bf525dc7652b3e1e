"""The pilot that settles a plan: one replica's share of the chosen option, or else a search for that."""

import math
from collections.abc import Iterator
from pathlib import PurePath

from msgspec.structs import replace

from graph.analysis.frontiers import speeds
from graph.analysis.plans import pilot_commands, pilot_loads, replicas
from graph.analysis.plans.demand_model import Lengths, Traffic
from graph.analysis.plans.model import Option, PilotCommands, Plan, PlanEvidence, PlanFit
from graph.analysis.plans.needs import Need
from graph.analysis.plans.pilot_commands import Rig
from graph.analysis.plans.pilot_loads import SAMPLE_ROWS, Closed, Paced
from graph.analysis.plans.replicas import Duty
from graph.analysis.traffic.wording import duration
from graph.model.benchmarks import Benchmark
from graph.model.ids import digest
from graph.rules import pilots

_SEARCH = (4, 8, 16, 32, 64, 128, 256)
_SEARCH_OF_AGENTS = (4, 8, 16, 32, 64)
_OPEN_LENGTH = 1024
# Tokens a second for one user, and the wait in ms, where neither the demand nor the run gives them.
_SLOW, _LONG_WAIT = 20, 2000
# For users who must also show a token rate, which the end of a run and the draw of lengths can lower.
_MORE_USERS = 1.05
# What is tried without a likely fleet: in the back-test, a covered one is about twice the need.
_OF_A_COVERED_FLEET = (0.75, 0.5)


def with_pilot(plan: Plan, evidence: PlanEvidence) -> Plan:
    pilot = _Pilot(plan, evidence)
    return replace(plan, pilot=pilot.words(), pilot_commands=pilot.commands())


class _Pilot:
    def __init__(self, plan: Plan, evidence: PlanEvidence) -> None:
        self._plan, self._evidence, self._option = plan, evidence, plan.chosen
        self._request, self._demand = evidence.request, evidence.request.demand
        self._agentic = plan.traffic is Traffic.AGENTIC
        bound = next((each for each in plan.nearby if each.input_length), plan)
        lengths = (
            plan.input_length or bound.input_length or _OPEN_LENGTH,
            plan.output_length or bound.output_length or _OPEN_LENGTH,
        )
        self._need = Need(self._demand, None if self._agentic else lengths)
        name = pilot_loads.sample_name(self._request)
        self._sample = PurePath(self._request.saved_as or "").parent / name if name else None
        # The mean prompt and answer that it sends.
        self._sent = self._need.mean_lengths if name else lengths
        self._duties = dict(self._shares(self._option)) if self._option else {}
        self._nearest = self._find_nearest(bound)
        self._rig, self._loads = self._find_rig(), self._find_loads()

    def commands(self) -> PilotCommands:
        request, loads = self._request, self._loads
        # A pack leaves out the prices that it does not need, and must name the same pilot.
        asked = pilot_commands.question(replace(request, inputs=None))
        name = f"pilot-{digest(asked, *self._rig, loads, length=6)}"
        lengths: Lengths = max(round(self._sent[0]), 1), max(round(self._sent[1]), 1)
        path = request.saved_as or f"{name}.json"
        return PilotCommands(
            save=None if request.saved_as else pilot_commands.save(request, path),
            run=pilot_commands.aiperf(name, loads.users, self._plan.traces)
            if self._agentic and isinstance(loads, Closed)
            else pilot_commands.guidellm(name, loads, lengths, self._sample),
            load=pilot_commands.load(name, self._rig, None if self._agentic else lengths, self._demand),
            judge=pilot_commands.judge(name, path, has_a_fleet=bool(self._option)),
            notes=list(self._notes()),
        )

    def words(self) -> str:
        parts = [self._to_confirm(self._option) if self._option else self._to_search()]
        if self._sample:
            parts.append(f"It replays {self._sample}, which --save writes from the log.")
        return " ".join(parts)

    def _shares(self, option: Option) -> Iterator[tuple[int, Duty]]:
        """By the devices of the fleet: the option's, and then each smaller one that may do."""
        billed, likely = option.billed_devices // option.replicas, option.likely_devices
        hoped: list[float | None] = []
        if option.fit is PlanFit.COVERED:
            unfitted = (share * option.billed_devices for share in _OF_A_COVERED_FLEET)
            hoped += (likely.high, likely.value, likely.low) if likely.low else unfitted
        hoped += [option.at_median.billed_devices] if option.at_median else []
        fleets = {
            math.ceil(round(each / billed, 6)) * billed for each in (option.billed_devices, *hoped) if each
        }
        for fleet in sorted((each for each in fleets if each <= option.billed_devices), reverse=True):
            if duty := replicas.duty(self._need, option, billed, fleet):
                yield fleet, duty

    def _find_nearest(self, bound: Plan) -> Benchmark | None:
        """The option's run, or else whatever evidence came nearest."""
        plan = self._plan
        near = (
            self._option.benchmark if self._option else None,
            *(each.nearest_miss for each in (*plan.excluded, *bound.excluded) if not bound.chosen),
            bound.chosen.benchmark if bound.chosen else None,
            # Unlike runs do not rank their accelerators, so among several the buyer says which it was.
            *(each.benchmark for each in plan.leads if len(plan.leads) == 1),
        )
        return next(filter(None, near), None)

    def _find_rig(self) -> Rig:
        asked = self._demand.precision
        if self._nearest:
            rig = _rig_of(self._nearest)
        else:
            rig = Rig(
                next((meant[0] for meant in self._evidence.asked_for.values() if len(meant) == 1), None)
            )
        return rig._replace(precision=asked[0]) if asked and not self._option else rig

    def _find_loads(self) -> Paced | Closed:
        demand, option, percentile = self._demand, self._option, self._plan.percentile
        rows, duties = SAMPLE_ROWS if self._sample else 1, self._duties.values()
        if not option:
            steps = _SEARCH_OF_AGENTS if self._agentic else _SEARCH
            # A search that ends before a large replica is full would plan many times the need.
            times = math.ceil(((self._nearest and self._nearest.concurrency) or 1) / steps[-1])
            return pilot_loads.closed([each * times for each in steps], percentile, rows, rough=True)
        if self._agentic:
            agents = (each.users or option.benchmark.concurrency or 1 for each in duties)
            return pilot_loads.closed([_up(each) for each in agents], percentile)
        (prompt, answer), (mean_prompt, mean_answer) = self._sent, self._need.mean_lengths
        if demand.at_once:
            # Where what it sends has fewer prompt tokens for each generated one, more users make that up.
            more = max(1, mean_prompt / mean_answer * answer / prompt)
            more *= _MORE_USERS if self._need.has_own_mix or not demand.min_interactivity else 1
            return pilot_loads.closed([_up((each.users or 0) * more) for each in duties], percentile, rows)
        prompts = (option.prompt_capacity.value or math.inf) / option.replicas
        measured = min(replicas.run_rate(option) / answer, prompts / prompt)
        shares = (max(each.output_rate / answer, each.prompt_rate / prompt) for each in duties)
        speed = demand.min_interactivity or option.interactivity.value or _SLOW
        wait = (demand.max_ttft_ms or option.ttft.value or _LONG_WAIT) / 1000
        drain = wait + 2 * (self._plan.output_length or answer) / speed
        worth = [pilot_loads.worth_sending(each, measured) for each in shares]
        return pilot_loads.paced(worth, answer, drain, percentile, rows)

    def _to_confirm(self, option: Option) -> str:
        demand, duty, run = self._demand, self._duties[option.billed_devices], option.benchmark
        statistic = speeds.statistic(self._plan.percentile)
        musts = [f"{_up(duty.users):,} {self._who} at once"] if duty.users else []
        if not (duty.users and demand.min_interactivity):
            both = not duty.users and (self._need.has_own_mix or option.fit is PlanFit.COVERED)
            prompts = f"{_up(duty.prompt_rate):,} prompt and " if both else ""
            musts.append(f"{prompts}{_up(duty.output_rate):,} output tokens/s")
        if demand.min_interactivity:
            waited = " with the first wait" if demand.end_to_end else ""
            musts.append(f"{demand.min_interactivity:,g} tokens/s a user{waited} ({statistic})")
        if demand.max_ttft_ms:
            musts.append(f"a first token within {demand.max_ttft_ms:,g} ms ({statistic})")
        lead = (
            "Your pilot carries this plan. To check what is delivered"
            if option.own_pilot
            else "Before you sign"
        )
        return (
            f"{lead}, run one replica: {run.device_count} {option.accelerator_name} with {option.stack}. "
            f"It must reach {', '.join(musts)}."
            + "".join(f" {each}" for each in self._of_smaller_fleets(option))
            + (" GuideLLM cannot replay agents, so this is AIPerf." if self._agentic else "")
        )

    def _of_smaller_fleets(self, option: Option) -> Iterator[str]:
        *others, last = (f"{each:,}" for each in self._duties)
        if len(others) > 1:
            fleets = f"{', '.join(others[1:])} and {last}"
            yield f"Later stages try fleets of {fleets} devices, and one that holds shrinks the plan."
        elif others:
            yield f"A later stage tries a fleet of {last}, and shrinks the plan if it holds."
        least = option.billed_devices // option.replicas * (1 + (self._demand.spare_replicas or 0))
        if option.fit is PlanFit.COVERED and (option.likely_devices.low or least) < least:
            yield f"A fleet of under {least:,} devices needs smaller replicas: run one of those too."

    def _to_search(self) -> str:
        chip, devices = self._rig.accelerator_id, self._rig.devices
        name = chip and self._evidence.accelerator_names.get(chip, chip.partition("/")[2])
        on = f", such as {devices} {name}," if name and devices else ""
        return (
            f"To find what one replica{on} can carry, raise its {self._who} step by step. The best step that "
            "holds your limits then carries the plan."
        )

    @property
    def _who(self) -> str:
        return "agents" if self._agentic else "users"

    def _notes(self) -> Iterator[str]:
        demand, option, loads = self._demand, self._option, self._loads
        yield (
            "Set SERVER_URL, and each variable that ends in :?. The flags of the load are your word for what "
            "ran: mend them if you ran something else."
        )
        if option:
            image = f" It used {option.benchmark.image}." if option.benchmark.image else ""
            yield f"The plan's run gave {replicas.run_rate(option):,.0f} output tokens/s.{image}"
        yield "Meter the replica's power at the wall, and give the log as --power."
        if self._agentic:
            yield "TRACES, if asked for, names the sessions to replay. Afterwards, try your own too."
            return
        if isinstance(loads, Paced):
            minutes = round(sum(loads.requests / each for each in loads.rates) / 60)
            yield (
                f"Each stage sends {loads.requests:,} requests at random, a little faster than its share, "
                "since chance and the last answers lengthen a run. "
                f"In all it takes {duration(60 * max(minutes, 1))}."
            )
            if loads.workers > 1:
                yield (
                    f"GuideLLM's {loads.workers} processes share one seed, so requests come in greater "
                    "bursts than at random. Use fewer if the client keeps up."
                )
        elif demand.at_once:
            yield "Users at once are a closed loop, which has no arrivals. Its opening queue is left out."
        else:
            yield "The plan that follows gives the command that confirms it with random arrivals."
        cached = " Your cached share is not tried." if demand.cached_share else ""
        yield f"The prompts are made up, and new in every stage, so no cache can serve them.{cached}"
        if not self._sample and self._need.mean_lengths != self._need.lengths:
            yield "Every request is of the longest lengths to cover. A log of requests gives a closer pilot."
        if demand.end_to_end and demand.min_interactivity:
            yield "GuideLLM gives no speed that includes the first wait, so that limit cannot be checked."


def _rig_of(run: Benchmark) -> Rig:
    """Of a stack, the engine comes last, after what routes to it."""
    speculation = run.speculative_decoding if run.speculative_decoding != "none" else None
    precision = run.precision if run.precision and run.precision.isalnum() else None
    return Rig(
        next(iter(run.accelerator_ids), None),
        run.device_count,
        next(reversed(run.engine_ids), None),
        precision if pilots.bits_in(precision) else None,
        speculation,
    )


def _up(least: float) -> int:
    return math.ceil(round(least, 6))
