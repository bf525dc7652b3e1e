"""From statements to the visible graph: one pure function of what every data set says about an id."""

import datetime
from collections import ChainMap
from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from graph.model import quantities
from graph.model.benchmarks import Benchmark, Run
from graph.model.figures import Figure
from graph.model.ids import Kind, digest
from graph.model.statements import Account, Finding, Link, Properties, Relation, properties_of
from graph.model.vocabulary import DiscrepancyKind
from graph.projection import (
    cited_files,
    collapses,
    components,
    corrected_rows,
    evaluations,
    mentioned_runs,
    ratings,
    repeated_runs,
    second_accounts,
    shared_doubts,
    standing,
    stated_power,
    withdrawals,
)
from graph.projection.background import Background
from graph.projection.merging import Known, Merged, merge
from graph.projection.nodes import Derivative, Edge, Node, Projection
from graph.rules import (
    cohorts,
    compute,
    conditions,
    counting,
    derivations,
    fabrics,
    gotchas,
    ranking,
    spellings,
)
from graph.rules.doubts import checking
from graph.rules.stored_values import DERIVED_PROPERTIES

DATE_PROPERTIES = ("updated", "date", "published", "accessed", "expires", "deprecated_on")
_MLPERF = "mlperf/"
_NOTHING = Background()


@cache
def own_properties(kind: Kind) -> frozenset[str]:
    """Properties that are never an analyst's, even on a node whose statements do not give them."""
    common = frozenset({"name", "datasets", "extra_json", "gone"})
    if kind is not Kind.BENCHMARK:
        return common
    headline = {"result", "result_basis", "power_w", "power_scope", "has_power", "may_be_ranked"}
    headline |= {"doubted", "doubt_codes", "doubt_messages", "doubt_figures", "unranked_because"}
    # Analysts reach for the name `notes`, and nothing is worked out from it.
    return common | headline | set(DERIVED_PROPERTIES) | set(Benchmark.__struct_fields__) - {"notes"}


def needs(node_id: str, known: Known) -> set[str]:
    """Ids to look up before `project` can run. Ask again after that, until none is left."""
    accounts = known[node_id]
    if _may_be_second_account(accounts):
        first, wanted = second_accounts.first_account(merge(accounts), known)
        origins = {first} if first else set()
    elif node_id.startswith(_MLPERF):
        inferred = any(each.statement.result and each.statement.result.derived for each in accounts)
        origins = {link.target for link in repeated_runs.candidates(node_id, inferred=inferred)}
        wanted = origins | standing.reads(accounts) | withdrawals.pointers(node_id)
        wanted |= withdrawals.reads(node_id, known)
    else:
        origins, wanted = set(), corrected_rows.needs(node_id, known) | evaluations.needs(accounts)
    wanted |= ratings.needs(accounts) | components.needs(accounts)
    # Subtracting `known.keys()` would walk all of them.
    unknown = {each for each in wanted if each not in known}
    return unknown.union(*(needs(each, known) for each in origins if _is_run(each, known)))


def project(node_id: str, known: Known, against: Background = _NOTHING) -> Projection:
    merged = merge(known[node_id])
    kind = known[node_id][0].statement.kind
    projection = Projection(Node(kind, node_id, {}))
    if kind is Kind.BENCHMARK:
        if merged.properties.get("gone"):
            merged.properties["primary"] = False
        stated_power.keep_own_description(merged, known[node_id])
        if _is_record(known[node_id]):
            projection.reads = mentioned_runs.join(merged, known)
            stated_power.withhold_if_partial(merged)
        elif _may_be_second_account(known[node_id]):
            projection.reads = second_accounts.join(merged, known)
        else:
            projection.reads = repeated_runs.link(merged, known) | corrected_rows.apply(merged, known)
            projection.reads |= evaluations.apply(merged, known)
            collapses.apply(merged, against.collapsed.get(node_id))
            if node_id.startswith(_MLPERF):
                standing.decide(merged, known)
                withdrawals.apply(merged, known)
                projection.reads |= standing.reads(known[node_id]) | withdrawals.reads(node_id, known)
        for origin in shared_doubts.origins(merged, known):
            if _is_run(origin, known):
                projected = project(origin, known, against)
                shared_doubts.take(merged, projected.node)
                projection.reads |= projected.reads - {node_id}
        projection.reads |= ratings.needs(known[node_id]) | components.reads(known[node_id])
        properties = _benchmark_properties(merged, projection, known, against)
    else:
        implied = fabrics.implied_properties(node_id) if kind is Kind.INTERCONNECT else {}
        properties = implied | merged.properties | {"datasets": merged.datasets}
        properties.pop("historic", None)
    if kind in (Kind.BENCHMARK, Kind.SYSTEM, Kind.ACCELERATOR):
        properties |= spellings.respelt(properties)

    for key, name in quantities.FLAT_PROPERTIES.items():
        if key in merged.figures and merged.figures[key].value is not None:
            properties[name] = merged.figures[key].value
    if merged.extra:
        properties["extra_json"] = msgspec.json.encode(merged.extra, order="sorted").decode()
    for name in DATE_PROPERTIES:
        if name in properties:
            properties[name] = datetime.date.fromisoformat(properties[name])
    properties.setdefault("name", node_id.partition("/")[2])
    projection.node.properties = properties

    projection.edges += [_edge(node_id, link) for link in merged.links]
    for figure in merged.figures.values():
        _add_measurement(projection, figure)
    _add_discrepancies(projection, [_with_best_evidence(each, merged.result) for each in merged.findings])
    return projection


def with_own_accounts(node_id: str, accounts: Sequence[Account], known: Known) -> Known:
    """`known` holds current accounts only. An id that has none is projected from those that were kept."""
    return known if known[node_id] else ChainMap({node_id: accounts}, known)  # type: ignore[arg-type]


def _is_run(node_id: str, known: Known) -> bool:
    """Whether it is loaded, and no second account."""
    return bool(known.get(node_id)) and not _may_be_second_account(known[node_id])


def _is_record(accounts: Sequence[Account]) -> bool:
    first = accounts[0].statement
    return first.kind is Kind.BENCHMARK and "origin" not in first.properties


def _may_be_second_account(accounts: Sequence[Account]) -> bool:
    return _is_record(accounts) or any(
        link.relation is Relation.SAME_RUN_AS for each in accounts for link in each.statement.links
    )


def _benchmark_properties(
    merged: Merged, projection: Projection, known: Known, against: Background
) -> Properties:
    benchmark = msgspec.convert(merged.properties | {"id": merged.id}, Benchmark)
    if merged.result:
        merged.figures[merged.result.key] = merged.result
        benchmark.result_key, benchmark.result_unit = merged.result.key, merged.result.unit
    count = merged.figures.get(quantities.DEVICE_COUNT)
    benchmark.device_count = int(count.value) if count and count.value is not None else None
    benchmark.datasets = tuple(merged.datasets)
    components.link_model(merged, against.models)
    components.link(benchmark, merged, known)
    if len(benchmark.accelerator_ids) == 1:
        sizes = map(against.sizes.get, (benchmark.model_id or "", *benchmark.accelerator_ids))
        merged.doubts += compute.check(Run(benchmark, merged.figures), *sizes)

    if doubts := checking.doubts_of(
        Run(benchmark, merged.figures), merged.doubts, trace=merged.trace, tdp=ratings.rating(merged, known)
    ):
        merged.figures = checking.marked(merged.figures, doubts)
        benchmark.doubts_json = msgspec.json.encode(doubts).decode()
    run = Run(benchmark, merged.figures)
    # Two accounts that report the result in different units have corrected no label.
    relabelled = any(
        finding.kind is DiscrepancyKind.UNIT and finding.topic != quantities.RESULT
        for finding in merged.findings
    )
    benchmark.conditions = conditions.conditions_of(run, unit_corrected=relabelled)
    merged.links += gotchas.links(benchmark, against.reaches)
    own_cohorts = cohorts.cohorts_of(benchmark)
    benchmark.cohort_ids = tuple(cohort.id for cohort in own_cohorts)
    if benchmark.primary:
        for cohort in own_cohorts:
            projection.cohorts.append(Node(Derivative.COHORT, cohort.id, properties_of(cohort)))
            merged.links.append(Link(Relation.IN_COHORT, cohort.id))
    return properties_of(benchmark) | _headline_properties(run)


def _headline_properties(run: Run) -> Properties:
    benchmark, doubts = run.benchmark, run.benchmark.doubts
    result, power = derivations.result(run), derivations.power(run)
    values = {
        "origin": benchmark.origin.value,
        "verification": benchmark.verification.value,
        "primary": benchmark.primary,
        "may_be_ranked": ranking.may_be_ranked(benchmark),
        "unranked_because": ranking.why_unranked(benchmark),
        "has_power": "has_power" in benchmark.conditions,
        "doubted": bool(doubts),
        "doubt_codes": [each.code.value for each in doubts] or None,
        "doubt_messages": [each.message for each in doubts] or None,
        "doubt_figures": [" ".join(counting.touched_by(each, run)) for each in doubts] or None,
        "result": result.value,
        "result_basis": None if result.value is None else result.basis.value,
        "power_scope": power.scope and power.scope.value,
        **{name: derive(run).value for name, derive in DERIVED_PROPERTIES.items()},
    }
    return {name: value for name, value in values.items() if value is not None}


def _edge(node_id: str, link: Link) -> Edge:
    properties = properties_of(link)
    del properties["relation"], properties["target"]
    if link.via:
        # The driver packs a list much faster than a tuple.
        properties["via"] = list(properties["via"])
    return Edge(node_id, link.relation, link.target, properties)


def _add_measurement(projection: Projection, figure: Figure) -> None:
    owner = projection.node
    node_id = f"{owner.id}#{figure.key}"
    properties = properties_of(replace(figure, inputs=(), evidence=(), unavailable=None))
    if figure.inputs:
        properties["inputs_json"] = cited_files.inputs_text(figure)
    if figure.unavailable:
        properties["unavailable_code"] = figure.unavailable.code.value
        properties["unavailable_message"] = figure.unavailable.message
    projection.parts.append(Node(Derivative.MEASUREMENT, node_id, properties))
    projection.edges.append(Edge(owner.id, Relation.HAS_MEASUREMENT, node_id, {}))
    for citation in figure.evidence:
        place = {"locator": citation.locator} if citation.locator else {}
        projection.edges.append(Edge(node_id, Relation.READ_FROM, citation.source_id, place))


def _with_best_evidence(finding: Finding, result: Figure | None) -> Finding:
    """A rule corrects a table's wrong label. Where the run's log is loaded, that shows the true unit."""
    if finding.kind is not DiscrepancyKind.UNIT or finding.topic == quantities.RESULT:
        return finding
    true, *others = finding.sides
    if not (result and true.figure and true.figure.key == result.key):
        return finding
    return replace(finding, sides=(replace(true, figure=result, evidence=result.evidence), *others))


def _add_discrepancies(projection: Projection, findings: list[Finding]) -> None:
    owner = projection.node.id
    by_topic: dict[tuple[DiscrepancyKind, str], Finding] = {}
    for finding in findings:
        by_topic.setdefault((finding.kind, finding.topic), finding)
    said = projection.node.properties
    for finding in by_topic.values():
        node_id = (
            f"discrepancies/{finding.kind.lower()}-{digest(owner, finding.kind, finding.topic, length=16)}"
        )
        subjects = [owner, *finding.other_subjects]
        properties = {
            "kind": finding.kind.value,
            "message": finding.message,
            "subjects": subjects,
            "values": [side.value for side in finding.sides],
            "sides_json": msgspec.json.encode(finding.sides).decode(),
            "datasets": said["datasets"],
        }
        optional = {"release": said.get("release"), "tied_datasets": finding.tie, "gone": said.get("gone")}
        properties |= {name: value for name, value in optional.items() if value}
        projection.parts.append(Node(Derivative.DISCREPANCY, node_id, properties))
        projection.edges += [Edge(node_id, Relation.ABOUT, each, {}) for each in subjects]
