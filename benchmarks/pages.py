"""How long each of the explorer's pages takes to answer, on the largest subject that a graph has for it.

Run: python -m benchmarks.pages DATA_FOLDER, or with --home HOME on a graph that is loaded
"""

import argparse
import time
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

from benchmarks.harness import (
    environment_for,
    evigraph_server,
    listening,
    own_graph,
    resident_mb,
    timed_command,
)
from service.app.pages import PAGES
from service.explorer.links import url

MOST_MS = 300

_SWEEPS = ("inferencex", "inferencex-evals", "mlenergy/v2", "mlenergy/v3-2025-11", "mlenergy/v3")
_RUN = "mlperf/v4.1/closed/NVIDIA/H200-SXM-141GBx8_TRT_MaxQ/llama2-70b-99.9/Offline"
_SIZES = """{
  cohorts(first: 1000) { nodes { id size rankable origin workload inputLength outputLength } }
  gotchas(first: 1000) { nodes { id benchmarks(first: 0) { totalCount } } }
  accelerators: facet(field: ACCELERATOR) { value }
  engines: facet(field: ENGINE) { value }
  ranked: facet(field: WORKLOAD, filter: {origin: MLPERF, division: CLOSED}) { value }
  swept: facet(field: WORKLOAD, filter: {origin: INFERENCEX}) { value }
  pilots: benchmarks(filter: {origin: PILOT}, first: 1) { nodes { id } }
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data",
        type=Path,
        nargs="?",
        help="the folder that holds records/, mlperf/, inferencex/ and mlenergy/",
    )
    parser.add_argument("--home", type=Path, help="measure this home's graph, or keep what is loaded there")
    parser.add_argument("--repeats", type=int, default=5, help="requests for each page, after its first")
    arguments = parser.parse_args()
    if not (arguments.data or arguments.home):
        parser.error("give a folder of data, or a --home that is loaded")
    with own_graph(arguments.home) as (_, address):
        environment = environment_for(address)
        with (
            listening(evigraph_server, environment) as (port, pid),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as client,
        ):
            loaded = {each["name"] for each in _ask(client, "{ datasets { name } }")["datasets"]}
            if arguments.data and loaded <= {"starter"}:
                for location in _inputs(arguments.data):
                    timed_command(environment, "load", "--skip-invalid", location)
            total = _ask(client, "{ benchmarks { totalCount } }")["benchmarks"]["totalCount"]
            print(f"{total:,} benchmarks. Milliseconds to the last byte, and of the server's processor.")
            print("Pages are never cached, but the rows that they read are.\n")
            slowest = _measure(client, psutil.Process(pid), arguments.repeats)
            print(f"\nThe server holds {resident_mb(pid):.0f} MB.")
    if slowest >= MOST_MS:
        raise SystemExit(f"The slowest median is {slowest:.0f} ms, and the goal is under {MOST_MS}.")


def _inputs(data: Path) -> list[str | Path]:
    """Pilots are left out: each needs options that only its buyer knows."""
    releases = sorted(each for each in (data / "mlperf").iterdir() if each.is_dir())
    return ["starter", data / "records", *releases, *(data / each for each in _SWEEPS)]


def _ask(client: httpx.Client, query: str) -> Any:
    return client.post("/graphql", json={"query": query}).raise_for_status().json()["data"]


def _addresses(client: httpx.Client) -> dict[str, str]:
    """Each page, on the largest subject that it has."""
    sizes = _ask(client, _SIZES)
    cohorts = sorted(sizes["cohorts"]["nodes"], key=lambda each: -each["size"])
    ranked = next(each["id"] for each in cohorts if each["rankable"])
    gotcha = max(sizes["gotchas"]["nodes"], key=lambda each: each["benchmarks"]["totalCount"])["id"]
    chips, engines, models, swept = (
        [each["value"] for each in sizes[name] if each["value"]]
        for name in ("accelerators", "engines", "ranked", "swept")
    )
    sweep = next(each for each in cohorts if each["origin"] == "INFERENCEX" and each["inputLength"])
    pilot = next((each["id"] for each in sizes["pilots"]["nodes"]), None)
    pair = {"baseline": _RUN, "candidate": _RUN.replace("_MaxQ", "")}
    demand = {name: sweep[name] for name in ("workload", "inputLength", "outputLength")}
    demand |= {"minInteractivity": 50, "outputTokensPerSecond": 20000}
    addresses = {
        "home": "/",
        "search": url("/search", q="NVIDIA"),
        "acceptance": url("/acceptance", pilot=pilot, maxTtftMs=pilot and 2000),
        "changes": "/changes",
        "changes, of values": url("/changes", kind="CHANGED"),
        "cohort": url("/cohort", id=ranked),
        "cohort, by J/token": url("/cohort", id=ranked, by="JOULES_PER_TOKEN"),
        "cohort, a sweep": url("/cohort", id=cohorts[0]["id"]),
        "benchmark": url("/benchmark", id=_RUN),
        "accelerator": url("/accelerator", id=chips[0]),
        "gotcha": url("/gotcha", id=gotcha),
        "record": url("/record", id=engines[0]),
        "frontier": url("/frontier", target=50),
        "frontier, every stack": url("/frontier", target=50, p99="true", stacks="true"),
        "plan": url("/plan", **demand),
        "trends, of releases": url("/trends", workload=models[0]),
        "trends, of sweeps": url("/trends", workload=swept[0], minInteractivity=50),
        "model": url("/model", id=swept[0]),
        "compare": url("/compare", **pair),
        "claim": url("/claim", **pair, statedRatio=1.24),
        "rows behind a claim": url(
            "/claim-rows", baselineAccelerator=chips[1], candidateAccelerator=chips[0], statedRatio=1.4
        ),
        "scaling, a family": url("/scaling", cohort=ranked),
        "service": url("/shortlist", workload=models[0]),
        "shortlist": url("/shortlist", id=ranked, completeArtifacts="true", maxPowerWatts=8000),
    }
    # A memo is a file to keep, and no page.
    covered = {each.partition("?")[0] for each in addresses.values()} | {"/memo"}
    return addresses | {path[1:]: path for path in PAGES if path not in covered}


def _measure(client: httpx.Client, server: psutil.Process, repeats: int) -> float:
    print("| Page | First | Median | Slowest | Processor | kB |\n|---|--:|--:|--:|--:|--:|")
    medians: list[float] = []
    for name, address in _addresses(client).items():
        first, _ = _timed(client, address)
        used = sum(server.cpu_times()[:2])
        times, sizes = zip(*(_timed(client, address) for _ in range(repeats)), strict=True)
        processor = (sum(server.cpu_times()[:2]) - used) * 1000 / repeats
        medians.append(median(times))
        cells = (first, medians[-1], max(times), processor, sizes[-1] / 1000)
        print(f"| {name} | {' | '.join(f'{each:.0f}' for each in cells)} |", flush=True)
    return max(medians)


def _timed(client: httpx.Client, address: str) -> tuple[float, int]:
    """Milliseconds and bytes."""
    began = time.perf_counter()
    size = len(client.get(address).raise_for_status().content)
    return (time.perf_counter() - began) * 1000, size


if __name__ == "__main__":
    main()
