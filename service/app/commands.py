"""Every command, by job: its name, its module and its line in the help. Each is imported when called."""

from importlib import import_module
from typing import Any

import typer

JOBS: dict[str, list[tuple[str, str, str]]] = {
    "Load evidence": [
        ("sync", "features.sync.commands", "Fetch the public results, or your own list of sources."),
        ("load", "features.datasets.commands", "Load files, folders, archives or URLs."),
        ("unload", "features.datasets.commands", "Remove a data set."),
        ("datasets", "features.datasets.commands", "List what is loaded."),
        ("changes", "features.changes.commands", "Show what loads changed."),
    ],
    "Ask": [
        ("serve", "app.serving", "Serve the API and the explorer."),
        ("mcp", "app.assisting", "Serve read-only tools to an assistant."),
        ("query", "app.querying", "Run one GraphQL query."),
        ("cypher", "app.querying", "Run one Cypher query."),
        ("export", "features.export.commands", "Print runs as one table, in CSV."),
        ("schema", "app.querying", "Print the GraphQL schema."),
    ],
    "Check a number": [
        ("compare", "features.comparisons.commands", "Put two results side by side."),
        ("check-claim", "features.claims.commands", "Hold what a slide says against the evidence."),
        ("rows-behind-claim", "features.claims.commands", "Find the results that would give a ratio."),
        ("audit", "features.audit.commands", "List doubts, and where sources disagree."),
        ("history", "features.frontiers.commands", "Show every run of one configuration."),
    ],
    "Choose a system": [
        ("plan", "features.plans.commands", "Work out how many of what carry your demand."),
        ("saved-plans", "features.saved_plans.commands", "Follow the plans that you saved."),
        ("service-fit", "features.shortlists.commands", "Find the MLPerf rankings that stand for a service."),
        ("shortlist", "features.shortlists.commands", "Rank the systems that pass your gates."),
        ("frontier", "features.frontiers.commands", "Show throughput against speed for one user."),
        ("scaling", "features.scaling.commands", "Show one family's efficiency at each size."),
        ("accept-pilot", "features.acceptance.commands", "Hold your pilot against your thresholds."),
        ("pack", "features.packs.commands", "Write the evidence as one zip, or verify one."),
    ],
    "Work out cost and energy": [
        ("energy", "features.energy.commands", "Show the least measured energy for a token."),
        ("estimate", "features.estimates.commands", "Estimate a benchmark's energy and cost."),
        ("assumptions", "features.estimates.commands", "List what estimates assume."),
        ("prices", "features.prices.commands", "List public rents and prices by the token."),
        ("quotes", "features.quotes.commands", "List the loaded quotes."),
        ("economics", "features.costs.commands", "Work out the total cost of a quoted system."),
    ],
    "Look after the graph": [
        ("db", "features.local_server.commands", "Start, stop or find the local Neo4j."),
        ("backup", "features.backups.commands", "Save the whole graph in one file."),
        ("restore", "features.backups.commands", "Fill an empty graph from a backup."),
        ("rebuild", "features.rebuild.commands", "Project the graph again from its statements."),
    ],
}
MODULES = {name: module for listed in JOBS.values() for name, module, _ in listed}


def load_command(name: str) -> Any:
    """The function of that name in its module, or the `Typer` where it has commands of its own."""
    found = getattr(import_module(f"service.{MODULES[name]}"), name.replace("-", "_"))
    holder = typer.Typer(rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
    else:
        holder.command(name)(found)
    return typer.main.get_group(holder).commands[name]
