"""A pilot as lines for a POSIX shell. What only the buyer knows is a variable that must be set."""

import json
import math
import shlex
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.plans.demand_model import Demand, Lengths, PlanRequest
from graph.analysis.plans.pilot_loads import SAMPLE_ROWS, Closed, Paced
from graph.rules import agentic

_SERVER = '"${SERVER_URL:-http://localhost:8000}"'
# A server that has seen a seed's prompts answers them from its cache. Each stage is a command of its own for
# the same reason: within one, GuideLLM sends a file's prompts again.
_SEED = "--seed kind=static,value=$(date +%s)"
_PUBLIC_TRACES = "cc-traces-weka"


class Rig(NamedTuple):
    """What one replica runs on, as far as the plan knows."""

    accelerator_id: str | None = None
    devices: int | None = None
    engine_id: str | None = None
    precision: str | None = None
    speculation: str | None = None


def guidellm(name: str, loads: Paced | Closed, lengths: Lengths, sample: PurePath | None) -> str:
    if isinstance(loads, Paced):
        each, stages, most, count = "rate", loads.rates, loads.requests, str(loads.requests)
        start = (
            f"GUIDELLM__MAX_WORKER_PROCESSES={loads.workers} guidellm run --profile kind=poisson,rate=$rate"
        )
    else:
        each, stages, most = "users", [*loads.users], loads.requests + loads.rounds * max(loads.users)
        count = f"$(({loads.requests} + {loads.rounds} * users))"
        # The warm-up leaves out the queue of users who all start at once.
        start = "guidellm run --profile kind=concurrent,streams=$users,warmup=0.1"
    data = f"kind=synthetic_text,prompt_tokens={lengths[0]},output_tokens={lengths[1]}"
    if sample:
        source = {"kind": "csv_file", "path": str(sample)}
        trace = {"kind": "trace_synthetic", "copies": math.ceil(most / SAMPLE_ROWS), "source": source}
        data = shlex.quote(json.dumps(trace, ensure_ascii=False))
    return _loop(
        each,
        stages,
        start,
        f"--backend kind=openai_http,target={_SERVER}",
        f"--data {data}",
        f"--constraint kind=max_requests,count={count} {_SEED}",
        f"--metrics kind=generative,sample_size=20 --output kind=json,path={name}/${each}.json",
    )


def aiperf(name: str, agents: Sequence[int], traces: str | None) -> str:
    if traces == agentic.OWN_TRACES:
        data = f"--custom-dataset-type weka_trace --input-file {_unknown('TRACES')}"
    elif traces and traces.startswith(_PUBLIC_TRACES):
        data = f"--public-dataset {shlex.quote('semianalysis_' + traces.replace('-', '_'))}"
    else:
        data = f"--public-dataset {_unknown('TRACES')}"
    return _loop(
        "agents",
        agents,
        "aiperf profile --scenario inferencex-agentx-mvp --concurrency $agents --benchmark-duration 3600",
        f"--url {_SERVER} --model {_unknown('MODEL')} --endpoint-type chat --streaming",
        f"{data} --use-server-token-count --artifact-dir {name}/$agents",
    )


def load(name: str, rig: Rig, lengths: Lengths | None, demand: Demand) -> str:
    """The model is left to the file, which knows what answered."""
    flags = {
        "accelerator": _known(rig.accelerator_id, "ACCELERATOR"),
        "devices": _known(rig.devices, "DEVICES"),
        "engine": _known(rig.engine_id, "ENGINE"),
        "precision": _known(rig.precision, "PRECISION"),
        "speculative-decoding": rig.speculation and shlex.quote(rig.speculation),
        "input-length": lengths and lengths[0],
        "output-length": lengths and lengths[1],
        "accuracy": demand.min_accuracy and f"gsm8k={_unknown('GSM8K')}",
        "power": demand.max_power_kw and f"{_unknown('WALL_POWER_LOG')} --power-scope node",
    }
    given = " ".join(f"--{flag} {value}" for flag, value in flags.items() if value)
    return f"evigraph load {name} --dataset {name} {given}"


def question(request: PlanRequest) -> str:
    """As a file that `--plan` reads. The buyer's prices are part of it, since they choose the fleet."""
    terms = {"tier": request.tier, "as_of": request.as_of, "inputs": _written(request.inputs)}
    said = msgspec.to_builtins(request.demand) | {name: value for name, value in terms.items() if value}
    return msgspec.json.encode(said).decode()


def save(request: PlanRequest, path: str) -> str:
    return f"printf %s {shlex.quote(question(request))} > {shlex.quote(path)}"


def judge(name: str, path: str, *, has_a_fleet: bool) -> str:
    """Without a fleet there is nothing to hold a pilot to, and it makes the plan instead."""
    command = f"accept-pilot {name} --plan" if has_a_fleet else "plan --file"
    return f"evigraph {command} {shlex.quote(path)}"


def _written(inputs: BuyerInputs | None) -> dict[str, object] | None:
    if inputs is None or inputs == (unsaid := BuyerInputs(currency="USD")):
        return None
    said = {name: value for name, value in asdict(inputs).items() if value != getattr(unsaid, name)}
    if inputs.exchange_rates:
        said["exchange_rates"] = {each.currency: each.rate for each in inputs.exchange_rates}
    if inputs.prices:
        said["prices"] = [
            {name: value for name, value in asdict(each).items() if value} for each in inputs.prices
        ]
    return {"currency": inputs.currency} | said


def _loop(each: str, stages: Sequence[float], *parts: str) -> str:
    listed = " ".join(f"{stage:.10f}".rstrip("0").rstrip(".") for stage in stages)
    return f"for {each} in {listed}; do\n  " + " \\\n    ".join(parts) + "; done"


def _known(value: object, variable: str) -> str:
    return shlex.quote(str(value)) if value else _unknown(variable)


def _unknown(variable: str) -> str:
    return f'"${{{variable}:?}}"'
