"""Options as the boxes of a form."""

from collections.abc import Collection
from dataclasses import dataclass

from typer.core import TyperOption

from graph.errors import EvigraphError
from service.features.uploads.options import Options, Pairs, is_file, name_of

_OF_PILOTS = "Pilot: "


@dataclass(frozen=True)
class Box:
    name: str
    label: str
    about: str
    # text, checkbox, or either for a yes or a no that may be left unsaid.
    control: str
    # One for each input to draw.
    values: list[str]
    of_pilot: bool
    asked: bool
    # Whether a refusal names it: while it is empty, and while it is not.
    wanted: bool
    refused: bool

    @property
    def in_view(self) -> bool:
        return self.asked or any(self.values)


def label(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize().replace("gpus", "GPUs")


def in_words(options: Options, text: str) -> str:
    return options.renamed(text, lambda name: f"“{label(name)}”")


def filled(fields: Pairs) -> list[tuple[str, str]]:
    return [(name, text.strip()) for name, text in fields if text.strip()]


def boxes(
    options: Options,
    given: Pairs,
    error: EvigraphError | None,
    *,
    asked: Collection[str] = (),
    without: Collection[str] = (),
) -> list[Box]:
    named = {each.name for each in options.named_in(str(error or ""))}
    return [
        _box(each, given, asked=each.name in asked, named=each.name in named)
        for each in options.declared
        if not is_file(each) and each.name not in without
    ]


def _box(option: TyperOption, given: Pairs, *, asked: bool, named: bool) -> Box:
    name, about = name_of(option), option.help or ""
    values = [text for key, text in given if key == name]
    own = about.removeprefix(_OF_PILOTS).replace("; may be repeated", "")
    form = f" As {option.metavar.replace(' ', ', ')}." if option.metavar and " " in option.metavar else ""
    form = f" As {option.metavar}." if option.metavar and "=" in option.metavar else form
    return Box(
        name=name,
        label=label(name),
        about=own[:1].upper() + own[1:] + form,
        control="either" if option.secondary_opts else "checkbox" if option.is_flag else "text",
        values=[*values, ""] if option.multiple else values[:1] or [""],
        of_pilot=about.startswith(_OF_PILOTS),
        asked=asked or named,
        wanted=named and not values and not option.is_flag,
        refused=named and bool(values),
    )
