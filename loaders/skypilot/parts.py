"""Which accelerator a row means. SkyPilot's names leave the form open, and the instance's may settle it."""

import re
from dataclasses import dataclass

from graph.model.ids import Kind
from loaders.names.catalogue import Catalogue, Name
from loaders.names.resolver import resolver_of

_FORM = re.compile(r"sxm|pcie|nvl(?!ink)")
# Families of instances whose supplier builds them of one form.
_FAMILIES = {
    "sxm": re.compile(
        r"p[45][a-z]*\.\d*xlarge|a[23]-[a-z]+gpu-|standard_nd\d|bm\.gpu(4|\.[ah]\d00)|\d+h\d00\.\d+s\."
    ),
    "nvl": re.compile(r"standard_nc\d+[a-z]*_h100"),
}
_SEVERAL_FORMS = re.compile(r"(h100|h200|a100)(?:mega|80gb?|40gb?|94gb?|141gb?|sxm\d?|pcie|nvl)*")
_A100_MEMORY = re.compile(r"(?<!\d)(40|80)g")


@dataclass(frozen=True)
class Part:
    name: Name
    caveats: tuple[str, ...] = ()


def part_of(accelerator: str, instance: str, cloud: str, catalogue: Catalogue) -> Part | None:
    """None unless the row names one part. A user's catalogue may teach a cloud's name: `nebius RTX6000`."""
    if taught := catalogue.find(Kind.ACCELERATOR, f"{cloud} {accelerator}"):
        return Part(taught)
    plain, instance = re.sub(r"[^a-z0-9]", "", accelerator.lower()), instance.lower()
    if several := _SEVERAL_FORMS.fullmatch(plain):
        chip, form = several[1], _form(plain, instance, cloud)
        memory = _a100_memory(f"{plain.removeprefix(chip)} {instance}", cloud) if chip == "a100" else None
        accelerator = " ".join(filter(None, (chip, memory and f"{memory}GB", form)))
    elif f"g{plain}" in instance and plain in ("b200", "b300"):
        accelerator = f"g{plain}"
    meant = resolver_of(catalogue).meant(Kind.ACCELERATOR, accelerator)
    if (name := meant.in_a_price()) is None:
        return None
    return Part(name, () if meant.certain else (_by_custom(name, meant.names),))


def _by_custom(usual: Name, meant: tuple[Name, ...]) -> str:
    others = " or the ".join(each.name for each in meant if each != usual)
    taken = f"The list says {usual.priced_as}, which is taken for the {usual.name}."
    return f"{taken} Ask whether it is the {others}."


def _a100_memory(names: str, cloud: str) -> str | None:
    """SkyPilot's plain A100 has 40 GB, except in Vast's list, which calls both sizes so."""
    stated = _A100_MEMORY.search(names)
    return stated[1] if stated else None if cloud == "vast" else "40"


def _form(plain: str, instance: str, cloud: str) -> str | None:
    if stated := set(_FORM.findall(f"{plain} {instance}")):
        # An NVL card sits in a PCIe slot, and lists may say both.
        return "nvl" if stated == {"nvl", "pcie"} else " or ".join(sorted(stated))
    if cloud == "runpod" and plain == "h100":
        # SkyPilot renames RunPod's H100 PCIe to this.
        return "pcie"
    return next((form for form, family in _FAMILIES.items() if family.match(instance)), None)
