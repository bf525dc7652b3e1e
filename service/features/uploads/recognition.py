"""What an upload's files are, for its sender to check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from graph.model import quantities
from graph.model.ids import Kind
from graph.model.statements import Dataset, Properties, Statement
from graph.model.vocabulary import Precedence
from loaders import formats
from loaders.batch import Batch
from loaders.faults import InputError
from loaders.options import LoadOptions
from loaders.pilot import prometheus
from loaders.pilot.statements import ID_PREFIX
from loaders.reading.archives import is_archive
from loaders.reading.documents import looks_structured
from loaders.reading.files import InputFile
from service.cli.text_output import shown

_MOST_NAMED = 10
# Facts of a pilot, each with an option of its name. Without one, the pilot joins no cohort.
_OF_A_COHORT = ("workload", "precision")
_LENGTHS = ("input_length", "output_length")


@dataclass(frozen=True)
class Recognised:
    # How many runs or records of each.
    kinds: dict[str, int]
    # Of the first few: the name, and the main figures.
    first: list[tuple[str, list[str]]]
    power_logs: list[str]
    has_pilot: bool
    # The model of the first pilot, and the facts that any pilot lacks.
    workload: str | None
    lacking: list[str]


def power_logs_among(names: Sequence[str]) -> list[str]:
    """A result is JSON, or an archive. Beside one, what no loader takes can only be its power log."""
    files = [InputFile(Path(each), each) for each in names]
    others = [each for each in files if prometheus.is_response(each.head()) or not _may_be_a_result(each)]
    return [each.path.name for each in others if not _is_loadable(each)] if len(others) < len(files) else []


def _may_be_a_result(file: InputFile) -> bool:
    return is_archive(file) or looks_structured(file)


def _is_loadable(file: InputFile) -> bool:
    batch = Batch(LoadOptions())
    try:
        return any(each.read_table(file, batch) for each in formats.all_formats() if each.read_table)
    except InputError:
        return True


def recognised(dataset: Dataset, power_logs: list[str]) -> Recognised:
    # Parts and sources that a row only mentions have the lowest precedence.
    stated = (each for each in dataset.statements if each.precedence is not Precedence.CATALOGUE)
    own = list({each.id: each for each in stated if each.kind not in (Kind.POINTER, Kind.SYSTEM)}.values())
    pilots = [each.properties for each in own if each.id.startswith(ID_PREFIX)]
    return Recognised(
        kinds=dict(Counter(each.kind.value for each in own)),
        first=[(each.properties.get("name") or each.id, _figures(each)) for each in own[:_MOST_NAMED]],
        power_logs=power_logs,
        has_pilot=bool(pilots),
        workload=pilots[0].get("workload") if pilots else None,
        lacking=list(dict.fromkeys(name for each in pilots for name in _lacking(each))),
    )


def _lacking(pilot: Properties) -> list[str]:
    # A replay has the lengths of its traces, and cached prompts join no cohort of lengths.
    needed = _OF_A_COHORT if pilot.get("traffic") else (*_OF_A_COHORT, *_LENGTHS)
    return [name for name in needed if not pilot.get(name)]


def _figures(statement: Statement) -> list[str]:
    said = statement.properties
    if statement.kind is Kind.QUOTE:
        per = " and ".join(said[name].lower() for name in ("price_per", "period") if said.get(name))
        return [f"{said['price']:,.10g} {said['currency']} for each {per}, {said['price_basis'].lower()}"]
    power = (each for each in statement.figures if each.key == quantities.POWER)
    return [f"{each.name}: {shown(each)}" for each in (statement.result, *power) if each]
