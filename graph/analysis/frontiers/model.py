"""Throughput against interactivity, over the runs of one sweep."""

import datetime
from typing import Annotated, Literal

from msgspec import Struct

from graph.model.benchmarks import Benchmark, Run
from graph.model.figures import Figure
from graph.model.inputs import Input
from graph.model.vocabulary import Origin
from graph.rules.agentic import usual_percentile

# The fields of a sample that hold a figure.
SampleFigure = Literal["device_count", "interactivity", "total_rate", "output_rate", "ttft_ms", "accuracy"]


class FrontierRequest(Struct, frozen=True, kw_only=True):
    workload: Annotated[str | None, Input("The model, such as `deepseek-r1`.", positional=True)] = None
    input_length: Annotated[int | None, Input("Nominal input tokens.", positive=True)] = None
    output_length: Annotated[int | None, Input("Nominal output tokens.", positive=True)] = None
    precision: Annotated[str | None, Input("Such as `fp8`.")] = None
    cohort: Annotated[
        str | None,
        Input(
            "A cohort's id, in place of those four.",
            "Model, traffic and precision",
            "those with the most runs",
            is_id=True,
        ),
    ] = None
    accelerator: Annotated[
        tuple[str, ...] | None, Input("Only these: ids, slugs or catalogue names.", is_id=True)
    ] = None
    engine: Annotated[
        tuple[str, ...] | None, Input("Only these: ids, slugs or catalogue names.", is_id=True)
    ] = None
    framework: Annotated[tuple[str, ...] | None, Input("Only these serving stacks.", "Serving stack")] = None
    origin: Annotated[tuple[Origin, ...] | None, Input("INFERENCEX, PILOT or both.")] = None
    as_of: Annotated[
        datetime.date | None,
        Input("Count each configuration's latest run up to this day, and no undated run."),
    ] = None


class Limits(Struct, frozen=True, kw_only=True):
    """What a service asks of a run."""

    min_interactivity: Annotated[
        float | None,
        Input(
            "The least tokens per second for one user.", "Least tokens/s a user", "such as 50", flag="--at"
        ),
    ] = None
    max_ttft_ms: Annotated[
        float | None, Input("The longest wait for the first token.", "Longest wait for the first token, ms")
    ] = None
    max_tpot_ms: Annotated[
        float | None, Input("The longest time for each later token.", "Longest TPOT, ms")
    ] = None
    p99: Annotated[
        bool,
        Input(
            "Hold the 99th percentile to those limits, in place of the median.",
            "Limits hold for 99% of requests",
        ),
    ] = False
    percentile: Annotated[
        int | None,
        Input(
            "Of those limits: 50, 90, 95 or 99. By default 50, and 90 for agentic runs.", hint="50; agents 90"
        ),
    ] = None

    def percentile_for(self, traffic: str | None) -> int:
        return 99 if self.p99 else self.percentile or usual_percentile(traffic)

    @property
    def are_set(self) -> bool:
        return (self.min_interactivity, self.max_ttft_ms, self.max_tpot_ms) != (None, None, None)


class Curve(Struct, frozen=True, array_like=True):
    """What the runs of one frontier share. Parallel layouts and device counts are pooled."""

    cohort_id: str
    origin: Origin
    accelerator_ids: tuple[str, ...]
    engine_ids: tuple[str, ...]
    framework: str | None
    speculative_decoding: str | None
    # Those of the cohort.
    traffic: str | None = None
    traces: str | None = None


class Sample(Struct, frozen=True, array_like=True):
    """The little of a run that placing it needs."""

    id: str
    curve: Curve
    configuration: str | None
    date: datetime.date | None
    overloaded: bool | None
    device_count: int | None
    interactivity: float | None
    total_rate: float | None
    # The message of each doubt that touches one of its figures.
    doubts: tuple[str, ...] = ()
    output_rate: float | None = None
    ttft_ms: float | None = None
    concurrency: int | None = None
    historic: bool | None = None
    accuracy: float | None = None
    # For each of `doubts`, the figures that it touches. Where none are given, it touches all.
    doubt_figures: tuple[tuple[SampleFigure, ...], ...] = ()
    sweep: str | None = None
    random_arrivals: bool | None = None
    median_lengths: tuple[int, ...] | None = None
    p95_lengths: tuple[int, ...] | None = None
    # Of published runs only, since a pack holds every sample.
    image: str | None = None

    @property
    def line(self) -> object:
        curve = self.curve
        return curve.traffic and (curve.cohort_id, curve.origin, curve.accelerator_ids, curve.framework)

    def doubts_on(self, *figures: SampleFigure) -> list[str]:
        """What bars the run from an answer that uses these figures."""
        touched = self.doubt_figures or [figures] * len(self.doubts)
        return [text for text, own in zip(self.doubts, touched, strict=True) if set(own) & set(figures)]


class Point(Struct, frozen=True):
    id: str
    date: datetime.date | None
    interactivity: float
    # Input plus output tokens per second, per device.
    throughput: float


class Frontier(Struct, frozen=True, kw_only=True):
    curve: Curve
    # Both by rising interactivity.
    points: list[Point]
    dominated: list[Point]
    # Every run that counts, whether or not it could be placed.
    samples: list[Sample] = []
    caveats: tuple[str, ...]


class OperatingPoint(Struct, frozen=True, kw_only=True):
    """A frontier read at one interactivity, or its best run that reaches one."""

    accelerator_ids: tuple[str, ...]
    interactivity: Figure
    interpolated: bool
    total_per_device: Figure
    output_per_device: Figure
    ttft: Figure
    # None between two runs, and outside the frontier.
    run: Run | None = None


class HistoryStep(Struct, frozen=True):
    benchmark: Benchmark
    change: Figure
