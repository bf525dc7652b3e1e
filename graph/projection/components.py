"""What a run is linked to: the engines that served it, the network between its nodes, its part's variant."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from graph.model.benchmarks import Benchmark
from graph.model.ids import Kind, kind_of
from graph.model.statements import Account, Link, Relation
from graph.model.vocabulary import LinkBasis
from graph.projection.merging import Known, Merged, merge
from graph.rules import engines, fabrics, images, spellings


def needs(accounts: Sequence[Account]) -> set[str]:
    """Of a run on several nodes: what may tell of the network between them."""
    said = [account.statement for account in accounts]
    if not any(each.properties.get("multi_node") or (each.properties.get("nodes") or 0) > 1 for each in said):
        return set()
    return {
        link.target
        for each in said
        for link in each.links
        if link.relation is Relation.ON_SYSTEM
        or (link.relation is Relation.USED_INTERCONNECT and not fabrics.family(link.target))
    }


def reads(accounts: Sequence[Account]) -> set[str]:
    """Its system needs no stored dependency, since the edge to it leads back."""
    return {each for each in needs(accounts) if kind_of(each) is not Kind.SYSTEM}


def link_model(merged: Merged, models: Mapping[str, str]) -> None:
    """A run that its loader linked to no model ran the loaded one that it names."""
    if not merged.targets(Relation.RAN_MODEL) and (name := merged.properties.get("model")):
        found = [models[key] for key in spellings.model_keys(name) if key in models]
        merged.links += [Link(Relation.RAN_MODEL, each) for each in found[:1]]


def link(benchmark: Benchmark, merged: Merged, known: Known) -> None:
    """Corrects the links of `merged`, and notes their ends on `benchmark`."""
    _set_installed_engines_apart(benchmark, merged)
    if benchmark.image:
        merged.links = [
            replace(each, version=images.engine_version(each.target, benchmark.image))
            if each.relation is Relation.USED_ENGINE and not each.version
            else each
            for each in merged.links
        ]
    if fabrics.may_span_nodes(benchmark, benchmark.device_count):
        benchmark.fabric = ", ".join(sorted(_fabric(benchmark.device_count, merged, known)))
    benchmark.accelerator_ids = tuple(sorted(merged.targets(Relation.RAN_ON)))
    benchmark.engine_ids = tuple(sorted(merged.targets(Relation.USED_ENGINE)))
    benchmark.installed_engine_ids = tuple(sorted(merged.targets(Relation.HAD_INSTALLED)))
    benchmark.interconnect_ids = tuple(sorted(merged.targets(Relation.USED_INTERCONNECT)))
    benchmark.model_id = next(iter(merged.targets(Relation.RAN_MODEL)), None)
    benchmark.system_id = next(iter(merged.targets(Relation.ON_SYSTEM)), None)
    if len(benchmark.accelerator_ids) == 1:
        merged.links = [
            replace(each, count=benchmark.device_count, variant=benchmark.variant)
            if each.relation is Relation.RAN_ON
            else each
            for each in merged.links
        ]


def _set_installed_engines_apart(benchmark: Benchmark, merged: Merged) -> None:
    if not (benchmark.software and benchmark.workload):
        return
    listed = [
        each
        for each in merged.links
        if each.relation is Relation.USED_ENGINE and each.link is not LinkBasis.STATED
    ]
    system = "".join(merged.targets(Relation.ON_SYSTEM)).rpartition("/")[2]
    ids = tuple(each.target for each in listed)
    if idle := engines.merely_installed(ids, benchmark.software, benchmark.workload, system):
        unused = [each for each in listed if each.target in idle]
        merged.links = [each for each in merged.links if each not in unused]
        # An inferred engine was implied by one that did not run, and is not known to be installed.
        merged.links += [
            replace(each, relation=Relation.HAD_INSTALLED)
            for each in unused
            if each.link is not LinkBasis.INFERRED
        ]


def _fabric(devices: int | None, run: Merged, known: Known) -> set[str]:
    """What joins its nodes. A system's description speaks for all its runs, even those without logs."""
    system_id = next(filter(known.get, run.targets(Relation.ON_SYSTEM)), "")
    system = merge(known[system_id]).properties if system_id else {}
    domain = fabrics.nvlink_domain(system_id, system)
    if domain and devices and devices <= domain:
        # In one rack the devices talk over NVLink, whatever network its hosts have too.
        run.links = [
            each
            for each in run.links
            if each.relation is not Relation.USED_INTERCONNECT
            or each.link is LinkBasis.STATED
            or not _network(each.target, known)
        ]
        return {fabrics.NVLINK, *_networks(run, known)}
    names = _networks(run, known)
    if not names:
        names = fabrics.of_system(system)
        nodes = [fabrics.NODES[name] for name in sorted(names) if name in fabrics.NODES]
        run.links += [Link(Relation.USED_INTERCONNECT, each, LinkBasis.SYSTEM_LISTED) for each in nodes]
    return (names or {fabrics.NOT_STATED}) | ({fabrics.NVLINK} if domain else set())


def _networks(run: Merged, known: Known) -> set[str]:
    return {name for each in run.targets(Relation.USED_INTERCONNECT) if (name := _network(each, known))}


def _network(interconnect_id: str, known: Known) -> str | None:
    if family := fabrics.family(interconnect_id):
        return family[1]
    said = merge(known[interconnect_id]).properties if known.get(interconnect_id) else {}
    return said.get("name", interconnect_id) if said.get("scale_out") else None
