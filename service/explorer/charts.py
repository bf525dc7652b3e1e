"""What each chart shows, as data for static/charts.js. Every number is the API's own."""

from collections.abc import Iterator
from html import escape

from service.explorer.display import rounded, shortened, words
from service.explorer.links import page_of
from service.sheets import Data, frontier_name, hardware

_MOST_BARS = 20
_FRONTIER_AXES = ("interactivity", "totalTokensPerSecondPerDevice")


def ranking(members: list[Data]) -> Data | None:
    ranked = [each for each in members if each["rank"]][:_MOST_BARS]
    if len(ranked) < 2:
        return None
    figure = ranked[0]["figure"]
    scope = f", {words(figure['scope'])} scope" if figure["scope"] else ""
    return {
        "kind": "ranking",
        "axis": _text(f"{figure['unit']}{scope}"),
        "bars": [_bar(each) for each in ranked],
    }


def power_trace(trace: Data | None) -> Data | None:
    if trace is None:
        return None
    return {
        "kind": "trace",
        "axis": f"W, {words(trace['scope'])} scope (measured)",
        "seconds": trace["seconds"],
        "watts": trace["watts"],
        "window": None if trace["windowStart"] is None else [trace["windowStart"], trace["windowEnd"]],
        "others": [[each["start"], each["end"]] for each in trace["otherWindows"]],
    }


def frontiers(found: list[Data], target: float | None = None, *, best_only: bool = False) -> Data | None:
    drawn: list[Data] = [each | {"name": frontier_name(each)} for each in found if each["points"]]
    if not drawn:
        return None
    for each in drawn:
        each["points"] = [point | {"stack": each["name"]} for point in each["points"]]
    first = drawn[0]["points"][0]
    return {
        "kind": "frontiers",
        "axes": [_axis(first[name]) for name in _FRONTIER_AXES],
        "target": target,
        "lines": [_line(each) for each in (_envelopes(drawn) if best_only else drawn)],
    }


def energy(found: list[Data]) -> Data | None:
    """For frontiers of one cohort and scope."""
    axes = ("interactivity", "joulesPerToken")
    lines = [
        _line(each | {"name": energy_name(each), "accelerators": [each["accelerator"]]}, axes)
        for each in found
    ]
    if not lines:
        return None
    speed, joules = (_axis(found[0]["points"][0][name]) for name in axes)
    return {
        "kind": "frontiers",
        "axes": [speed, f"{joules}, {words(found[0]['scope'])} scope"],
        "lines": lines,
    }


def energy_name(frontier: Data) -> str:
    return f"{frontier['accelerator']['name']}{', pilot' if frontier['origin'] == 'PILOT' else ''}"


def trends(found: list[Data]) -> Data | None:
    """For trends of one setting."""
    lines: list[Data] = []
    for trend in found:
        steps = [each for each in trend["steps"] if each["benchmark"]]
        axis = _axis(steps[0]["result"])
        lines.append(
            {
                "name": _text(trend["name"]),
                "group": trend["accelerator"]["id"],
                "x": [_text(each["release"] or each["date"]) for each in steps],
                "y": [each["result"]["value"] for each in steps],
                "hover": [
                    f"{_text(trend['name'])}<br>{rounded(each['result']['value'])} {axis}" for each in steps
                ],
                "links": [page_of(each["benchmark"]["id"]) for each in steps],
            }
        )
    if not lines:
        return None
    releases = sorted({x for line in lines for x in line["x"]}) if steps[0]["release"] else None
    return {
        "kind": "frontiers",
        "axes": ["Release" if releases else "Day", axis],
        "lines": lines,
        "categories": releases,
    }


def _envelopes(drawn: list[Data]) -> Iterator[Data]:
    """For each accelerator, the points that no stack of its own beats."""
    alike: dict[str, list[Data]] = {}
    for each in drawn:
        alike.setdefault(frontier_name(each | {"framework": None, "speculativeDecoding": None}), []).append(
            each
        )
    for name, stacks in alike.items():
        best: list[Data] = []
        points = (point for each in stacks for point in each["points"])
        for point in sorted(
            points, key=lambda each: [each[axis]["value"] for axis in _FRONTIER_AXES], reverse=True
        ):
            if not best or point[_FRONTIER_AXES[1]]["value"] > best[-1][_FRONTIER_AXES[1]]["value"]:
                best.append(point)
        yield stacks[0] | {"name": name, "points": best[::-1]}


def _mark(figure: Data) -> str:
    return ", doubted" if figure["doubted"] else ""


def _axis(figure: Data) -> str:
    return _text(f"{figure['unit']} ({words(figure['basis'])})")


def _line(frontier: Data, axes: tuple[str, str] = _FRONTIER_AXES) -> Data:
    points = frontier["points"]
    x, y = ([point[name]["value"] for point in points] for name in axes)
    doubted = sum(any(point[name]["doubted"] for name in axes) for point in points)
    return {
        "name": _text(frontier["name"]) + (f" ({doubted} doubted)" if doubted else ""),
        "group": [each["id"] for each in frontier["accelerators"]],
        "x": x,
        "y": y,
        "hover": [
            f"{_text(point.get('stack', frontier['name']))}<br>{_place(point, axes)}"
            f"<br>{point['benchmark']['date'] or 'undated'}"
            for point in points
        ],
        "links": [page_of(point["benchmark"]["id"]) for point in points],
    }


def _place(point: Data, axes: tuple[str, str]) -> str:
    return "<br>".join(
        f"{rounded(point[name]['value'])} {_axis(point[name])}{_mark(point[name])}" for name in axes
    )


def _bar(member: Data) -> Data:
    benchmark, figure = member["benchmark"], member["figure"]
    parts = (benchmark["submitter"], hardware(benchmark), "MaxQ" if benchmark["maxq"] else None)
    label = ", ".join(filter(None, parts)) or benchmark["name"]
    return {
        "label": _text(f"{member['rank']}. {shortened(label, 48)}"),
        "hover": _text(shortened(benchmark["name"], 120)),
        "value": figure["value"],
        "text": f"{rounded(figure['value'])} {words(figure['basis'])}{_mark(figure)}",
        "computed": figure["basis"] in ("DERIVED", "ESTIMATED"),
        "link": page_of(benchmark["id"]),
    }


def _text(text: str) -> str:
    """plotly reads some tags in a label, and decodes these entities."""
    return escape(text, quote=False)
