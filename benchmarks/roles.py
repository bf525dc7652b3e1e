"""What it costs to hide things from readers, on the dashboard mix. It loads 200 quotes meanwhile.

python -m benchmarks.roles HOME     # a home that `benchmarks.api --home` filled
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import uvloop

from benchmarks import dashboard, harness
from graph.model.address import Address
from graph.store.database import Database

_DATASET = "made-up-quotes"
_QUOTES, _CLIENTS, _SECONDS = 200, 16, 1
# Short turns, so that a busy moment of the machine falls on each alike. The first fill the caches.
_WARMING, _TURNS = 12, 15


def _load_quotes(environment: dict[str, str]) -> None:
    usual = {"date": "2026-10-01", "currency": "USD", "price_basis": "purchase", "price_per": "device"}
    usual |= {"accelerator": "nvidia-h200-sxm"}
    quotes = [usual | {"supplier": f"Supplier {each}", "price": 30_000 + each} for each in range(_QUOTES)]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "quotes.json").write_text(json.dumps(quotes))
        harness.timed_command(environment, "load", path, "--dataset", _DATASET)


async def _measure(address: Address) -> None:
    database = Database(address)
    variables = await dashboard.variables_from(database)
    await database.close()
    tokens = harness.environment_for(address, EVIGRAPH_TOKENS="reads", EVIGRAPH_EDITOR_TOKENS="edits")
    rates = defaultdict(list)
    with (
        harness.listening(harness.evigraph_server, harness.environment_for(address)) as (plain, _),
        harness.listening(harness.evigraph_server, tokens) as (guarded, _),
    ):
        callers = {"No tokens": (plain, ""), "An editor": (guarded, "edits"), "A reader": (guarded, "reads")}
        bodies = {name: dashboard.mix(dashboard.OURS, variables) for name in callers}
        for _ in range(_WARMING + _TURNS):
            for name, (port, token) in callers.items():
                timing = await harness.drive_server(port, bodies[name], _CLIENTS, _SECONDS, token)
                rates[name].append(timing.per_second)
    for name, own in rates.items():
        shares = [each / other for each, other in zip(own, rates["No tokens"], strict=True)]
        print(
            f"{name}: {median(own[_WARMING:]):,.0f} a second, {median(shares[_WARMING:]) - 1:+.1%}; "
            f"{median(shares[1:_WARMING]) - 1:+.1%} while the caches fill"
        )


if __name__ == "__main__":
    with harness.own_graph(Path(sys.argv[1])) as (_, local):
        _load_quotes(harness.environment_for(local))
        uvloop.run(_measure(local))
        harness.timed_command(harness.environment_for(local), "unload", _DATASET)
