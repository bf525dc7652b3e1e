"""Makes the files of a pack, and the zip. The same evidence on the same day gives the same bytes."""

import datetime
import hashlib
import io
import zipfile
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.metadata import version

import jinja2
import msgspec

from graph.analysis.costs.model import BuyerInputs
from graph.analysis.plans import amounts, choice_wording
from graph.analysis.traffic import wording as log_wording
from graph.model.inputs import as_label, renamed
from service.features.packs import privacy, prov_json
from service.features.packs.evidence import (
    EVIDENCE,
    FORMAT,
    FORMAT_VERSION,
    MANIFEST,
    PROVENANCE,
    REPORT,
    Evidence,
    Manifest,
)
from service.features.packs.findings import Findings, work_out
from service.features.packs.tables import places_of, tables_of
from service.features.plans import charts


@dataclass(frozen=True)
class PackFile:
    name: str
    text: str

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True)
class Pack:
    title: str
    made_on: datetime.date
    files: list[PackFile]
    prices_of: list[str]
    listed_prices_of: list[str]

    @cached_property
    def zipped(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for file in self.files:
                member = zipfile.ZipInfo(file.name, (*self.made_on.timetuple()[:3], 0, 0, 0))
                member.external_attr = 0o644 << 16
                archive.writestr(member, file.text.encode(), zipfile.ZIP_DEFLATED)
        return output.getvalue()

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.zipped).hexdigest()


def build(evidence: Evidence, made_on: datetime.date) -> Pack:
    evidence = privacy.without_remarks(evidence)
    findings = work_out(evidence)
    texts = {
        **documents(evidence, findings, made_on),
        **{name: str(table) for name, table in tables_of(evidence, findings).items()},
        EVIDENCE: _json(evidence),
    }
    files = [PackFile(name, text) for name, text in texts.items()]
    digests = {file.name: file.sha256 for file in files}
    manifest = Manifest(FORMAT, FORMAT_VERSION, own_version(), made_on, findings.title, digests)
    files.append(PackFile(MANIFEST, _json(manifest)))
    return Pack(
        findings.title, made_on, files, privacy.prices_in(evidence), privacy.listed_prices_in(evidence)
    )


def documents(evidence: Evidence, findings: Findings, made_on: datetime.date) -> dict[str, str]:
    report = _template().render(
        evidence=evidence,
        findings=findings,
        made_on=made_on,
        version=own_version(),
        gates=msgspec.to_builtins(evidence.request.gates),
        places_of=partial(places_of, sources={each.id: each for each in evidence.sources}),
    )
    return {REPORT: report, PROVENANCE: _json(prov_json.document(evidence, findings, own_version()))}


@cache
def own_version() -> str:
    return version("evigraph")


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [
                jinja2.PackageLoader("service.features.packs"),
                # A memo has the charts of the plan's page.
                jinja2.PackageLoader("service.features.plans"),
                jinja2.PackageLoader("service.explorer", "static"),
            ]
        ),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"amounts": amounts, "by_volume": charts.volume}
    environment.filters["number"] = lambda value: f"{value:,.0f}" if abs(value) >= 1e6 else f"{value:,.6g}"
    environment.filters["words"] = lambda term: term.lower().replace("_", " ")
    environment.filters |= {
        "cost": amounts.cost,
        "price": choice_wording.price,
        "footprint": choice_wording.footprint,
        "in_words": lambda text: renamed(text, as_label, BuyerInputs),
        "listed": choice_wording.listed,
        "log_lines": log_wording.lines,
        "duration": log_wording.duration,
        "rate": log_wording.rate,
    }
    return environment.get_template(REPORT)


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=1).decode() + "\n"
