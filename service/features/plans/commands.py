"""plan."""

import inspect
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from graph.analysis.plans import pilot_loads
from graph.analysis.plans.demand_model import Demand, PlanRequest
from graph.analysis.plans.demands import check
from graph.analysis.traffic import wording as log_wording
from graph.drafts import saving
from graph.errors import BadRequestError, EvigraphError
from graph.model.inputs import as_flag, declared_in, naming
from loaders.economics import demands
from loaders.guidellm import sample
from loaders.reading.inputs import open_input
from loaders.traffic import options, reader
from loaders.traffic.demand import from_log
from service.cli.console import progress_bar, read, with_graph
from service.cli.output import Format, FormatOption, print_json, show
from service.cli.terminal import remark
from service.features.plans import printing, sheet, watching
from service.signatures import spread

_NO_PLAN = 3


def _as_text() -> list[inspect.Parameter]:
    """The demand, left as typed: the reader of its file reads these too."""
    found = []
    for each in declared_in(Demand):
        about = each.input.about.replace("`", "")
        kind: Any = bool if each.type is bool else (list[str] if each.many else str) | None
        metavar = {bool: None, int: "N", float: "N"}.get(each.type, "NAME")
        flag = typer.Option(f"--{each.name.replace('_', '-')}", help=about, metavar=metavar)
        mark = typer.Argument(help=about, metavar="MODEL") if each.input.positional else flag
        found.append(
            inspect.Parameter(
                each.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=each.default,
                annotation=Annotated[kind, mark],
            )
        )
    return found


def _read_log(location: str | None, how: options.LogOptions) -> reader.Log | None:
    if location is None:
        if how != options.LogOptions():
            raise BadRequestError(
                "The window, time unit, models and columns are of a log: give --traffic FILE."
            )
        return None
    with progress_bar() as progress, open_input(location, progress) as source:
        return reader.read(source, how, progress)


def _save(path: Path, request: PlanRequest, inputs: Path | None, log: reader.Log | None) -> None:
    """With the log's sample beside it, for the pilot."""
    with saving(path) as saved:
        saved.write(demands.as_file(request, inputs))
    if log and path.is_file() and (name := pilot_loads.sample_name(request)):
        sample.write(path.parent / name, pilot_loads.sample(log.sample, log.summary))


def _watch(name: str, request: PlanRequest, *, replacing: bool) -> None:
    name = watching.checked_name(name)
    try:
        with_graph(lambda database: watching.save(database, name, request, replace=replacing))
    except watching.NameTakenError as error:
        raise BadRequestError(f"{error} Give another name, or --replace.") from None
    remark(f'Saved as "{name}". `evigraph saved-plans check` says when it moves.')


def _deciding(request: PlanRequest) -> object:
    return request.demand, request.tier, request.as_of


def _held_by(path: Path | None, request: PlanRequest) -> str | None:
    """The file, if it alone asks this question."""
    with suppress(EvigraphError):
        if path and path.is_file() and _deciding(demands.read(path, {})) == _deciding(request):
            return str(path)
    return None


@spread("typed", _as_text(), dict)
def plan(
    *,
    typed: dict[str, Any],
    file: Annotated[
        Path | None, typer.Option(help="A JSON or YAML file of these options, which they override.")
    ] = None,
    traffic: Annotated[
        str | None, typer.Option(metavar="FILE", help="A log of requests, which gives the peak and lengths.")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(metavar="N", help="Plan for N times the log's traffic.")
    ] = None,
    window: Annotated[
        str | None, typer.Option(metavar="SECONDS", help="The peak is the log's busiest this long; else 60.")
    ] = None,
    time_unit: Annotated[
        str | None, typer.Option(metavar="s|ms|us|ns", help="Of the log's times, where they do not show it.")
    ] = None,
    traffic_model: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Which of the log's models count, or all.")
    ] = None,
    traffic_columns: Annotated[
        str | None, typer.Option(metavar="TIME,PROMPT,ANSWER", help="The log's names for these columns.")
    ] = None,
    tier: Annotated[
        str | None,
        typer.Option(
            metavar="retail|hyperscaler|neocloud", help="Whose modelled rates stand in for a real price."
        ),
    ] = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The day of the runs, rates and quotes.")
    ] = None,
    inputs: Annotated[
        Path | None, typer.Option(help="A YAML or JSON file of your own costs, prices and rates.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            help="Write the question here, for pack and accept-pilot, and a log's sample beside it."
        ),
    ] = None,
    watch: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Keep the plan under this name, and be told when its answer moves."
        ),
    ] = None,
    replacing: Annotated[
        bool, typer.Option("--replace", help="With --watch: replace the plan of that name, and its moves.")
    ] = False,
    details: Annotated[
        bool, typer.Option("--details", help="Every option's risks and every note; in JSON, figures' inputs.")
    ] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Work out how many of each accelerator carry a demand, at what cost and power, and how sure that is.

    Exits with 3 if no fleet is known to carry it.

    \b
    Example: evigraph plan DeepSeek-R1 --output-tokens-per-second 20000 \\
      --min-interactivity 50 --max-ttft-ms 2000 --tier retail
    """
    request = demands.read(file, typed | {"tier": tier, "as_of": as_of, "inputs": inputs})
    factor = None if scale is None else options.scale(scale)
    log = _read_log(traffic, options.as_typed(window, time_unit, traffic_model or (), traffic_columns))
    if log or factor:
        request = from_log(request, log.summary if log else None, factor)
    with naming(as_flag, Demand):
        check(request.demand)
    if watch is not None:
        _watch(watch, request, replacing=replacing)
    elif replacing:
        raise BadRequestError("--replace is for a plan that is watched: give --watch NAME.")
    if save:
        _save(save, request, inputs, log)
    request = replace(request, saved_as=_held_by(save or file, request))
    found = read(sheet.of, request)
    if request.log and form is not Format.TABLE:
        remark("\n".join(log_wording.lines(request.log)))
    if form is Format.JSON:
        print_json(printing.as_data(found.answer, details=details))
    else:
        show(found, form, lambda answer: printing.outline(answer, request, details=details))
    if not found.answer.options:
        raise typer.Exit(_NO_PLAN)
