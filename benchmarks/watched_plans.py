"""Times a sync that changes some quotes, without saved plans and with 50 that rest on them.

Run: python -m benchmarks.watched_plans [--home FOLDER]
Target: 50 saved plans add under 5 s.
"""

import argparse
import asyncio
import datetime
import json
import tempfile
from itertools import count, cycle, islice, product
from pathlib import Path
from statistics import median

from benchmarks.frontier import write_sweep
from benchmarks.harness import environment_for, own_graph, timed_command
from graph.analysis.plans.demand_model import Demand, PlanRequest
from graph.model.address import Address
from graph.model.selection import EVERY_ROW, CohortFilter
from graph.model.vocabulary import SWEPT_BY_LENGTH
from graph.store import saved_plans
from graph.store.reads import cohorts
from service.features.plans import watching
from service.features.saved_plans import use_case
from service.runtime import open_graph

_PLANS, _ROUNDS = 50, 3
_CHIPS = ("H100 SXM", "H200 SXM", "B200", "B300", "MI300X", "MI325X", "MI355X")
_SOURCE = "benchmark-quotes"
_NAMES = [f"benchmark {number}" for number in range(_PLANS)]


def _write_quotes(folder: Path, price: float) -> Path:
    terms = {"price_basis": "rental", "price_per": "device", "period": "hour", "currency": "USD"}
    usual = terms | {
        "type": "quote",
        "supplier": "Example",
        "date": str(datetime.date.today()),
        "price": price,
    }
    quotes = [usual | {"id": f"benchmark-{place}", "accelerator": each} for place, each in enumerate(_CHIPS)]
    (folder / "quotes.json").write_text(json.dumps(quotes))
    sources = folder / "sources.json"
    sources.write_text(json.dumps({"sources": {_SOURCE: {"location": str(folder / "quotes.json")}}}))
    return sources


async def _save(address: Address) -> int:
    """Over every loaded model, at two percentiles, since plans share only the reads of the same of each."""
    async with open_graph(address) as database:
        sweeps = await cohorts.page(database, CohortFilter(origin=SWEPT_BY_LENGTH), EVERY_ROW)
        models = sorted({each.workload for each in sweeps.items if each.workload})
        questions = islice(cycle(product((None, 99), models)), _PLANS)
        for number, (name, (percentile, model)) in enumerate(zip(_NAMES, questions, strict=True)):
            demand = Demand(
                workload=model,
                output_tokens_per_second=5000 + 1000 * number,
                min_interactivity=20 + number % 4 * 10,
                percentile=percentile,
            )
            await watching.save(database, name, PlanRequest(demand=demand))
    return len(models)


async def _remove(address: Address) -> int:
    """Gives the count of their moves."""
    async with open_graph(address) as database:
        moves = sum(await saved_plans.unacknowledged(database, _NAMES))
        for name in _NAMES:
            await use_case.remove(database, name)
    return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="a copy of a home with runs, in place of made-up ones")
    home = parser.parse_args().home
    with tempfile.TemporaryDirectory(prefix="evigraph-benchmark-") as name, own_graph(home) as (_, address):
        folder, environment, prices = Path(name), environment_for(address), count(1.0, 0.01)
        if not home:
            timed_command(environment, "load", write_sweep(folder / "sweep.json"))

        def sync_seconds() -> float:
            return timed_command(environment, "sync", _write_quotes(folder, next(prices)))[0]

        sync_seconds()
        without = median(sync_seconds() for _ in range(_ROUNDS))
        models = asyncio.run(_save(address))
        watched = median(sync_seconds() for _ in range(_ROUNDS))
        moves = asyncio.run(_remove(address))
        timed_command(environment, "unload", _SOURCE)
    print(f"A sync: {without:.1f} s without saved plans, {watched:.1f} s with {_PLANS} on {models} models")
    print(f"They add {watched - without:.1f} s, and {moves / _ROUNDS:.0f} of them move each time")


if __name__ == "__main__":
    main()
