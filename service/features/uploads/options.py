"""A command's options as a request's parameters. The command's own parser reads them."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from graph.errors import BadRequestError
from loaders.cells import squeezed
from loaders.reading.messages import quoted
from service.features.datasets import commands as datasets
from service.features.plans import commands as plans

Pairs = Sequence[tuple[str, str]]

# In the metavar or the type of an option that the server would open.
_PLACE = re.compile(r"file|folder|path|url|address", re.IGNORECASE)
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_ONLY_IN_A_TERMINAL = "; --json lists them all"


class Options:
    def __init__(
        self, *commands: Callable[..., None], only: Collection[str] = (), without: Collection[str] = ()
    ) -> None:
        self.declared = [
            each
            for command in commands
            for each in _options_of(command)
            if each.name not in without and (each.name in only or not only)
        ]
        self._by_flag = {flag: each for each in self.declared for flag in (*each.opts, *each.secondary_opts)}

    def parsed(self, given: Pairs) -> dict[str, Any]:
        """By the names of the command's parameters, with their defaults."""
        arguments, seen = [], set()
        for name, text in given:
            flag, option = self._found(name)
            if option.name in seen and not option.multiple:
                raise BadRequestError(f"{flag} is given twice.")
            seen.add(option.name)
            arguments += _arguments(flag, option, text)
        try:
            return TyperCommand("", params=list(self.declared)).make_context("", arguments).params
        except typer.BadParameter as error:
            assert error.param
            raise BadRequestError(f"{error.param.opts[0]}: {error.message.rstrip('.')}.") from None

    def named_in(self, text: str) -> list[TyperOption]:
        return [self._by_flag[each] for each in re.findall(r"--[a-z-]+", text) if each in self._by_flag]

    def renamed(self, text: str, name_of: Callable[[str], str]) -> str:
        """A message for the command line, with what `name_of` makes of each flag's name."""
        for flag, option in self._by_flag.items():
            with_value = rf"(?<![\w-]){flag}(?![\w-])(?: {re.escape(option.metavar or flag)}\b)?"
            text = re.sub(with_value, name_of(flag.removeprefix("--")), text)
        return text.replace(_ONLY_IN_A_TERMINAL, "")

    def _found(self, name: str) -> tuple[str, TyperOption]:
        flag = next((each for each in self._by_flag if squeezed(each) == squeezed(name)), None)
        if flag is None:
            known = ", ".join(each.removeprefix("--") for each in self._by_flag)
            raise BadRequestError(f"There is no parameter {quoted(name)}. There are: {known}.")
        if is_file(self._by_flag[flag]):
            raise BadRequestError(
                f"{flag} must be a file in the request, as the server opens no path or address that a "
                f"request names. Send it as a part: curl -F {name_of(self._by_flag[flag])}=@FILE."
            )
        return flag, self._by_flag[flag]


def name_of(option: TyperOption) -> str:
    return option.opts[0].removeprefix("--")


def is_file(option: TyperOption) -> bool:
    return bool(_PLACE.search(f"{option.metavar} {option.type_descriptor.annotation}"))


def _options_of(command: Callable[..., None]) -> list[TyperOption]:
    app = typer.Typer(add_completion=False)
    app.command()(command)
    return [each for each in typer.main.get_command(app).params if isinstance(each, TyperOption)]


def _arguments(flag: str, option: TyperOption, text: str) -> list[str]:
    if option.is_flag:
        # An empty value is no answer: it may be a job's variable that was never set.
        if text.lower() not in _TRUTH:
            raise BadRequestError(f"{flag} is true or false, and {quoted(text)} is neither.")
        opposite = [each for each in (*option.opts, *option.secondary_opts) if each != flag]
        return [flag] if _TRUTH[text.lower()] else opposite
    values = [each.strip() for each in text.split(",")] if option.nargs > 1 else [text]
    if len(values) != option.nargs:
        raise BadRequestError(f"{flag} takes {option.nargs} values, with a comma between them.")
    return [flag, *values]


def _replacing(replace: Annotated[bool, typer.Option("--replace")] = False) -> None:
    """`load` replaces without being asked, but a team shares its names."""


OF_LOAD = Options(datasets.load, _replacing, without=("dataset", "as_json"))
OF_UNLOAD = Options(datasets.unload)
OF_LOG = Options(
    plans.plan, only=("traffic", "scale", "window", "time_unit", "traffic_model", "traffic_columns")
)
