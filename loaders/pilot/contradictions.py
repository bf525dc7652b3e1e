"""The flags against the result file. What it disproves is refused, and what it speaks against is doubted."""

import re
from collections.abc import Iterator
from dataclasses import replace

from graph.model.doubts import Doubt, DoubtCode
from graph.model.figures import Citation, Figure, declared
from graph.model.ids import Kind
from graph.model.quantities import DEVICE_COUNT
from graph.rules import pilots
from loaders.faults import Fault, InputError
from loaders.names.catalogue import Catalogue, Name, Workload
from loaders.names.resolver import resolver_of
from loaders.options import LoadOptions, PilotOptions
from loaders.pilot.results import Result
from loaders.pilot.servers import UNNAMED_METHOD
from loaders.reading.files import InputFile
from loaders.serving import workload_of

# SGLang runs a model's own multi-token prediction as EAGLE.
_METHODS = (
    ("eagle", "eagle2", "eagle3", "mtp", "nextn"),
    ("ngram",),
    ("standalone", "draft_model"),
    ("medusa",),
)
_BILLIONS = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)b(?![a-z\d])")
# Each card is two devices to its software.
_TWO_DIES = "mi250"


def with_stated_server(result: Result, options: LoadOptions) -> PilotOptions:
    """ML.ENERGY's benchmark starts vLLM itself, and says on what. A bare `H100` may mean several parts."""
    flags = options.pilot
    if result.harness != pilots.MLENERGY:
        return flags
    meant = _parts_meant(result, options.catalogue)
    return replace(
        flags,
        accelerator=flags.accelerator or (meant[0].id.partition("/")[2] if len(meant) == 1 else None),
        devices=flags.devices or result.server.ranks or None,
        engine=flags.engine or "vllm",
    )


def check_flags(result: Result, file: InputFile, options: LoadOptions) -> None:
    causes = [
        *_too_few_devices(result, options.pilot),
        *_other_accelerator(result, options),
        *_other_model(result, options),
        *_other_speculation(result.server.speculation, options.pilot.speculative_decoding),
        *_other_lengths(result, options.pilot),
    ]
    if causes:
        raise InputError([Fault(file.shown, result.place, cause) for cause in causes])


def flag_doubts(result: Result, devices: Figure, citation: Citation, options: LoadOptions) -> Iterator[Doubt]:
    server = result.server
    said = f"--devices is {devices.value:g}, and the server's settings give {server.ranks} ({server.widths})"
    assert devices.value
    if devices.value < server.ranks:
        cause = ". That holds only if a device runs several ranks."
    elif devices.value > server.ranks and server.whole:
        cause = ". That holds only if more copies of the server stood behind a router."
    elif devices.value == server.ranks and server.lone_pool:
        cause = f" for its {server.lone_pool} pool alone. The other pool's devices count too."
    else:
        cause = None
    if cause:
        evidence = (devices, declared("server_device_count", server.ranks, citation))
        yield Doubt(DoubtCode.SERVER_DEVICES_MISMATCH, said + cause, (DEVICE_COUNT,), evidence)

    if filed := options.pilot.workload or result.model:
        for model in _models(result):
            if _differ(filed, model, options.catalogue) or _sizes_differ(filed, model, options.catalogue):
                yield Doubt(
                    DoubtCode.MODEL_MISMATCH, f"The run is filed under {filed}, and its file names {model}."
                )
    # A server can narrow a checkpoint's weights, but cannot give their lost bits back.
    for model in dict.fromkeys(_models(result)):
        if 0 < pilots.bits_in(model) < pilots.bits_in(options.pilot.precision):
            message = f"The run is filed under {options.pilot.precision}, and its file names {model}."
            yield Doubt(DoubtCode.MODEL_MISMATCH, message)


def _too_few_devices(result: Result, flags: PilotOptions) -> Iterator[str]:
    server = result.server
    rank_is_device = server.on_gpus and _TWO_DIES not in (flags.accelerator or "")
    if flags.devices and flags.devices < server.ranks and rank_is_device:
        yield (
            f"--devices is {flags.devices}, and the file says that the server ran on {server.ranks} "
            f"({server.widths}); give the count over all nodes and pools"
        )


def _other_accelerator(result: Result, options: LoadOptions) -> Iterator[str]:
    flag, meant = options.pilot.accelerator, _parts_meant(result, options.catalogue)
    stated = options.catalogue.find(Kind.ACCELERATOR, flag or "")
    if stated and meant and stated.id not in {each.id for each in meant}:
        yield f"--accelerator is {flag}, and the file says that the server ran on {result.server.accelerator}"


def _parts_meant(result: Result, catalogue: Catalogue) -> list[Name]:
    name = result.server.accelerator
    return list(resolver_of(catalogue).meant(Kind.ACCELERATOR, name).names) if name else []


def _other_model(result: Result, options: LoadOptions) -> Iterator[str]:
    # The client's name for the model can be an alias, so the server's own comes first.
    stated, model = options.pilot.workload, next(iter(result.server.models), result.model)
    if stated and model and _differ(stated, model, options.catalogue):
        yield f"--workload is {stated}, and the file names another model, {model}; leave the flag out"


def _other_speculation(shown: str | None, stated: str | None) -> Iterator[str]:
    if not (shown and stated):
        return
    said = f"--speculative-decoding is {stated}, and the file shows that"
    names = (shown.lower(), stated.lower())
    if names[0] == "none" != names[1]:
        yield f"{said} the server ran without it"
    elif names[1] == "none" != names[0]:
        yield f"{said} it was used" + ("" if shown == UNNAMED_METHOD else f": {shown}")
    elif sum(any(name in family for name in names) for family in _METHODS) > 1:
        yield f"{said} the server used {shown}"


def _other_lengths(result: Result, flags: PilotOptions) -> Iterator[str]:
    for side, stated, mean in (
        ("input", flags.input_length, result.input_tokens / result.completed),
        ("output", flags.output_length, result.answered_tokens / (result.completed - result.empty)),
    ):
        if stated and not pilots.fits_nominal(mean, stated):
            yield f"--{side}-length is {stated:,}, and the run's requests averaged {mean:,.0f} {side} tokens"


def _models(result: Result) -> list[str]:
    return list(filter(None, (result.model, *result.server.models)))


def _differ(first: str, second: str, catalogue: Catalogue) -> bool:
    """Only the catalogue tells that two names are two models."""
    one, other = workload_of(first, catalogue), workload_of(second, catalogue)
    return one.known and other.known and _model(one) != _model(other)


def _model(workload: Workload) -> str:
    return workload.name.removesuffix("-edge")


def _sizes_differ(first: str, second: str, catalogue: Catalogue) -> bool:
    one, other = (set(_BILLIONS.findall(workload_of(each, catalogue).name)) for each in (first, second))
    return bool(one and other) and one.isdisjoint(other)
