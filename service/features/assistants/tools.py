"""The tools. Each asks the schema, so its rules, names, limits and roles are those of /graphql."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

import graphql
from strawberry.types import ExecutionResult

from graph.analysis.plans.choice_model import PriceKind
from graph.errors import BadRequestError, NotFoundError
from service.api.threads import in_thread
from service.features.assistants import links, wording
from service.features.assistants.arguments import Inputs
from service.settings import Settings
from service.sheets import Data

# The key of an answer that gives no result, and says why.
REFUSED = "refused"


@dataclass(frozen=True)
class Context:
    schema: graphql.GraphQLSchema
    settings: Settings
    execute: Callable[[str, Data], Awaitable[ExecutionResult]]
    # Where links point.
    site: str

    async def ask(self, query: str, variables: Data, *, keep_empty: bool = False) -> Data:
        """Any error refuses the whole, since the null that it leaves would read as a finding."""
        whole = await in_thread(wording.with_meanings, self.schema, query, self.settings.max_query_tokens)
        result = await self.execute(whole, variables)
        if result.errors:
            raise BadRequestError(" ".join(dict.fromkeys(each.message for each in result.errors)))
        return await in_thread(lambda: wording.worded(result.data or {}, keep_empty=keep_empty))


@dataclass(frozen=True)
class Question:
    """One root field, with its arguments as inputs. What is asked of it is in `selections/NAME.graphql`."""

    name: str
    root: str
    about: str
    link: Callable[[Data], str | None]
    defaults: Data = field(default_factory=dict)
    # Leaves out what a selection cannot.
    shorten: Callable[[Data], Data] = dict

    def inputs(self, context: Context) -> Inputs:
        assert context.schema.query_type
        return dict(context.schema.query_type.fields[self.root].args)

    async def answer(self, context: Context, given: Data) -> Data:
        given, inputs = self.defaults | given, self.inputs(context)
        declared = ", ".join(f"${name}: {inputs[name].type}" for name in given)
        passed = ", ".join(f"{name}: ${name}" for name in given)
        selection = (Path(__file__).with_name("selections") / f"{self.name}.graphql").read_text("utf-8")
        data = await context.ask(f"query({declared}) {selection.replace('$inputs', passed)}", given)
        if self.root not in data:
            raise NotFoundError(f'No run has the id "{str(given["id"])[:300]}". `find` gives ids.')
        found = self.shorten(data.pop(self.root) | data)
        link = self.link(given) or links.console(
            f"query({declared}) {{ {self.root}({passed}) {{ headline basis asked cautions }} }}", given
        )
        return found | {"link": context.site + link}


class Query:
    name = "query"
    about = (
        "Any read-only GraphQL query, for what no other tool answers. Learn a type's fields by "
        'introspection: { __type(name: "Query") { fields { name description } } }. '
        "Select a Figure's `value`: its unit, basis and caveats come with it. Only a cohort ranks runs."
    )

    def inputs(self, _: Context) -> Inputs:
        text, variables = graphql.GraphQLNonNull(graphql.GraphQLString), graphql.GraphQLScalarType("JSON")
        return {
            "query": graphql.GraphQLArgument(text, description="The text of one operation."),
            "variables": graphql.GraphQLArgument(variables, description="Its variables."),
        }

    async def answer(self, context: Context, given: Data) -> Data:
        query, variables = given["query"], given.get("variables", {})
        if not isinstance(variables, dict):
            raise BadRequestError('variables: give an object, such as {"first": 5}.')
        data = await context.ask(query, variables, keep_empty=True)
        return {"data": data, "link": context.site + links.console(query, variables)}


def _comparison(found: Data) -> Data:
    """A refusal comes first, and without figures to divide. As on the page, a fair pair needs no other."""
    if found["comparable"]:
        return {
            key: each for key, each in found.items() if key != "nearestFairPair" or "sizeDifferences" in found
        }
    why = found["ratio"]["figure"] if isinstance(found["ratio"], dict) else found["ratio"]
    kept = {key: found[key] for key in ("mismatches", "redFlags", "nearestFairPair") if key in found}
    return {
        REFUSED: f"Not comparable, so give no ratio of your own. {why.removeprefix('unavailable. ')}"
    } | kept


def _plan(found: Data) -> Data:
    """Of all other choices, as the command has it: what a total lacks, and the quotes that are set aside."""
    lacking = {
        tuple(each["missing"]): each for each in reversed(found.pop("choices", ())) if "missing" in each
    }
    aside = [each for each in found.pop("setAside", ()) if each["priceKind"] == PriceKind.QUOTE.name]
    others = {"cannotBeTotalledSuchAs": list(lacking.values()), "quotesSetAside": aside}
    return found | {key: each for key, each in others.items() if each}


TOOLS: list[Question | Query] = [
    Question(
        "find",
        "searchResults",
        "Find runs, accelerators, models and known traps by their names, and get their ids. "
        "Runs that it lists together may be unlike: only `compare` says whether two may be compared.",
        links.search,
        {"first": 10},
    ),
    Question(
        "run",
        "benchmark",
        "One benchmark run: its set-up, figures, sources, doubts and known traps.",
        lambda given: links.page("/benchmark", given),
    ),
    Question(
        "compare",
        "compare",
        "Two runs side by side. A ratio is above 1 when the candidate is better. "
        "Unlike runs are refused, with the nearest pair that may be compared.",
        lambda given: links.page("/compare", given),
        shorten=_comparison,
    ),
    Question(
        "check_claim",
        "checkClaim",
        "Hold a claim about two runs, given by their ids, against the evidence: a verdict and red flags.",
        lambda given: links.claim("/claim", given["claim"]),
    ),
    Question(
        "rows_behind_claim",
        "rowsBehindClaim",
        "Check a claim that names two accelerators and no runs: a verdict from the fair comparisons, and "
        "the pairs of runs that would give its ratio.",
        lambda given: links.claim("/claim-rows", given),
        {"first": 3, "fairFirst": 1},
    ),
    Question(
        "plan",
        "plan",
        "How many of which accelerator carry a demand, at what estimated cost and power, with what risks.",
        links.plan,
        shorten=_plan,
    ),
    Query(),
]
