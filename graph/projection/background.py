"""What every run is projected against: all gotchas, models, the sizes of accelerators, and its history.

A run that read these as it reads other ids would need a stored dependency on each.
"""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from graph.model.entities import PeakCompute
from graph.model.ids import Kind, kind_of
from graph.projection import collapses, gotcha_reach
from graph.projection.merging import Known, merge
from graph.rules import compute, spellings
from graph.rules.gotchas import Reach

KINDS = (Kind.GOTCHA, Kind.ACCELERATOR, Kind.MODEL, Kind.ENGINE, Kind.INTERCONNECT)
# The trait of a run that names a model, and is linked to none.
WITHOUT_A_MODEL = "without a model"


class Background(Struct, frozen=True):
    reaches: tuple[Reach, ...] = ()
    # By id: an accelerator's most TFLOP/s, or a model's active parameters in billions.
    sizes: dict[str, float] = msgspec.field(default_factory=dict)
    # By id: what a run's history says against it. The store finds this for one batch of runs at a time.
    collapsed: dict[str, str] = msgspec.field(default_factory=dict)
    # By the letters and digits of a name or a workload: the id of the one model that has it.
    models: dict[str, str] = msgspec.field(default_factory=dict)

    def changed_traits(self, other: "Background") -> set[str]:
        """The ids and conditions of the runs that may project otherwise against `other`."""
        reaches = set(self.reaches) ^ set(other.reaches)
        traits = {trait for each in reaches for trait in (*each.conditions, *each.named)}
        if models := self.models.items() ^ other.models.items():
            traits |= {WITHOUT_A_MODEL, *(node_id for _, node_id in models)}
        return traits | {node_id for node_id, _ in self.sizes.items() ^ other.sizes.items()}


def background(known: Known) -> Background:
    """`known` holds every id of `KINDS`, and any whole series of runs."""
    return Background(
        gotcha_reach.reaches(known), dict(_sizes(known)), collapses.among(known), _models(known)
    )


def _models(known: Known) -> dict[str, str]:
    owners: dict[str, set[str]] = defaultdict(set)
    for node_id, accounts in known.items():
        if accounts and kind_of(node_id) is Kind.MODEL:
            said = merge(accounts).properties
            for name in filter(None, map(said.get, ("name", "workload"))):
                owners[spellings.squeezed(name)].add(node_id)
    return {key: min(ids) for key, ids in owners.items() if key and len(ids) == 1}


def _sizes(known: Known) -> Iterator[tuple[str, float]]:
    for node_id, accounts in known.items():
        if accounts and kind_of(node_id) in (Kind.ACCELERATOR, Kind.MODEL):
            said = merge(accounts).properties
            peaks = msgspec.json.decode(said.get("flops_json", "[]"), type=list[PeakCompute])
            if size := said.get("active_params_b") or compute.ceiling(peaks):
                yield node_id, size
