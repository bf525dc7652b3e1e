"""A graph in which 20,000 tokens a second take 72 B200, listed at $5.50 an hour."""

from graph.analysis.plans.demand_model import Demand, PlanRequest
from tests.support.price_lists import rent_list
from tests.support.serving_files import api_row, write_json

DEMAND = {"workload": "DeepSeek R1", "outputTokensPerSecond": 20000, "minInteractivity": 50}
REQUEST = PlanRequest(demand=Demand(workload="dsr1", output_tokens_per_second=20000, min_interactivity=50))
FLAGS = ("plan", "dsr1", "--output-tokens-per-second", "20000", "--min-interactivity", "50")
LISTED = "rent 72 NVIDIA B200 from Nebius, for an estimated $289,080 a month"
FASTER = "rent 40 NVIDIA B200 from Nebius, for an estimated $160,600 a month"
QUOTED = "rent 72 NVIDIA B200 from Hushed, for an estimated $105,120 a month"


async def fill(graph, folder):
    await graph.load(write_json(folder / "rows.json", [api_row(300, 60, conc=40, hardware="b200")]))
    await graph.load(rent_list(folder, "b200-8,B200,8,44,eu,1"))
    return graph


def faster_run(folder):
    return write_json(folder / "faster.json", [api_row(500, 55, conc=80, hardware="b200")])


def quote(folder):
    terms = {"price_basis": "rental", "price_per": "device", "period": "hour", "currency": "USD"}
    days = {"date": "2026-09-20", "expires": "2099-01-01"}
    offer = {"type": "quote", "id": "hushed", "supplier": "Hushed", "accelerator": "B200", "price": 2}
    return write_json(folder / "quotes.json", [offer | terms | days])
