"""The model that a run ran, which need not be the workload that it is filed under."""

import re
from dataclasses import replace

from graph.model.statements import Properties
from graph.model.vocabulary import Division
from graph.rules import spellings
from loaders.names.catalogue import Catalogue, Name
from loaders.names.hosted_models import is_vague
from loaders.names.resolver import resolver_of

_CHECKPOINT = re.compile(r"(?i)[a-z][\w.-]{1,100}")


def said_of_its_model(run: Properties) -> tuple[str | None, str | None, bool]:
    """The arguments of `model_of_run`. Only an open result and a record name their model freely."""
    is_open = run.get("division") == Division.OPEN
    return run.get("workload"), run.get("model") if is_open or "origin" not in run else None, is_open


def model_of_run(workload: str | None, model: str | None, is_open: bool, catalogue: Catalogue) -> Name | None:
    if workload and model and catalogue.workload(model).name == workload:
        return catalogue.model(workload)
    name = spellings.model(model or "")
    key = resolver_of(catalogue).workload(name)
    if key and not is_vague(name, key):
        return catalogue.model(key)
    if workload and not is_open:
        return catalogue.model(workload)
    # A record's words get no node. The projection links it to a loaded model of that name.
    if key or not is_open or not _CHECKPOINT.fullmatch(name) or catalogue.workload_spelt(name):
        return None
    # No run is filed under it, so it has no key as a workload.
    return replace(catalogue.model(name), workload=None)
