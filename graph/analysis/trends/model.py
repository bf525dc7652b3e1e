"""A line of best results, and each step along it."""

import datetime
from typing import Annotated

from msgspec import Struct

from graph.model.benchmarks import Benchmark
from graph.model.figures import Figure
from graph.model.inputs import Input
from graph.model.vocabulary import Scenario


class TrendRequest(Struct, frozen=True, kw_only=True):
    workload: Annotated[str, Input("The model, such as `Llama 2 70B`.", "Model")]
    scenario: Annotated[Scenario | None, Input("For MLPerf: only this scenario.")] = None
    accuracy_target: Annotated[str | None, Input("For MLPerf: only this target, such as `99`.")] = None
    accelerator: Annotated[tuple[str, ...] | None, Input("Only these: ids or names.", is_id=True)] = None
    device_count: Annotated[int | None, Input("Only runs on this many accelerators.", "Devices")] = None
    min_interactivity: Annotated[
        float | None,
        Input(
            "Follow sweeps day by day, in place of MLPerf, at this speed for one user or above: "
            "the median, or p90 for agentic runs.",
            "Day by day: least tokens/s a user",
            "such as 50",
        ),
    ] = None
    input_length: Annotated[int | None, Input("For sweeps: nominal input tokens.")] = None
    output_length: Annotated[int | None, Input("For sweeps: nominal output tokens.")] = None
    precision: Annotated[str | None, Input("For sweeps: such as `fp8`.")] = None
    setting: Annotated[str | None, Input("Only the trends that have this `setting`.")] = None


class Leader(Struct, frozen=True, array_like=True):
    """One submitter's best run of one cohort, on one accelerator, device count and power mode."""

    id: str
    cohort_id: str
    accelerator_id: str
    device_count: int
    power_mode: str
    submitter: str | None
    result: float


class Finding(Struct, frozen=True, kw_only=True):
    """What like runs say of a step."""

    regression: bool = False
    note: str | None = None
    # False where a ratio to the step before would show a change that did not happen.
    comparable: bool = True


class Mark(Struct, frozen=True):
    """The best run at one time. None if no run reached the target any more."""

    run_id: str | None
    release: str | None = None
    date: datetime.date | None = None
    finding: Finding = Finding()


class Trend(Struct, frozen=True, kw_only=True):
    # What its steps share besides the hardware, for people.
    setting: str
    accelerator_id: str
    device_count: int | None = None
    power_mode: str | None = None
    framework: str | None = None
    scenario: Scenario | None = None
    accuracy_target: str | None = None
    marks: list[Mark]
    caveats: tuple[str, ...]


class Difference(Struct, frozen=True):
    name: str
    before: str | None
    after: str | None


class Step(Struct, frozen=True, kw_only=True):
    release: str | None
    date: datetime.date | None
    benchmark: Benchmark | None
    result: Figure
    ratio: Figure
    regression: bool
    note: str | None
    changes: list[Difference]
