"""The filters that lists of cohorts and of benchmarks share, and the choices that the graph offers."""

import re
from collections.abc import Iterable

from service.sheets import Data

OF_COHORTS = ("workload", "release", "scenario", "division", "availability", "origin")
DEVICES = ("min_devices", "max_devices")
# A part without a record has its id for a name.
_FOLDER = re.compile("^(accelerators|engines|interconnects|models)/")


def choices(listed: Data | Iterable[Data], *, reverse: bool = False) -> dict[str, str]:
    """Labels by value, from a facet, or from nodes or a connection of them."""
    pairs = (
        (each.get("id") or each["value"], each.get("name") or each.get("label"))
        for each in (listed["nodes"] if isinstance(listed, dict) else listed)
    )
    labels = {value: _FOLDER.sub("", label or value) for value, label in pairs if value}
    return dict(sorted(labels.items(), key=lambda pair: _naturally(pair[1]), reverse=reverse))


def loaded_parts(facet: Iterable[Data]) -> dict[str, str]:
    """A part that runs only refer to has its id for a label, and nothing can be asked of it."""
    return choices(each for each in facet if each["label"] != each["value"])


def _naturally(text: str) -> str:
    """So that v10.0 follows v9.1."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(8), text.casefold())
