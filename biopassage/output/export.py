"""Writing the curator's accepted annotations. Nothing else ever leaves as one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import environ
from pathlib import Path
from typing import BinaryIO, Literal, get_args

from biopassage.curation.annotation import Decision
from biopassage.curation.decisions import Decisions, existing_decisions
from biopassage.curation.rules import problems_of
from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.output.formats import output_file
from biopassage.output.gaf import gaf_lines, gpad_lines
from biopassage.output.quoted import tsv_of, write_quotes_bioc
from biopassage.vocab.ontology import gene_ontology

ExportFormat = Literal["gaf", "gpad", "tsv", "bioc"]

SUFFIXES: dict[ExportFormat, str] = {"gaf": ".gaf", "gpad": ".gpad", "tsv": ".tsv", "bioc": ".xml"}
_BY_SUFFIX: dict[str, ExportFormat] = {".gpa": "gpad", ".bioc": "bioc"}
_GROUP = re.compile(r"[A-Za-z0-9][\w.-]{0,99}", re.A)


@dataclass(frozen=True)
class Remark:
    decision: Decision
    why: str

    def __str__(self) -> str:
        return f"{self.decision}: {self.why}"


@dataclass(frozen=True)
class ExportReport:
    written: int
    """Annotations. In GAF and GPAD, those that differ only in their quotes share a row."""
    left_out: tuple[Remark, ...] = ()
    """Accepted, but breaking a rule."""
    unchecked: tuple[Remark, ...] = ()
    """Written, though a rule could not be checked."""
    methods_left_out: int = 0
    """GAF and GPAD have no place for them."""


def default_group() -> str:
    return environ.get("BIOPASSAGE_ASSIGNED_BY") or "biopassage"


class Export:
    """The accepted decisions as they stand now, sorted into what a format can hold and what it cannot."""

    def __init__(self, model: Model, decisions: Decisions, form: ExportFormat, assigned_by: str = "") -> None:
        if form not in get_args(ExportFormat):
            raise UsageError(f"there is no format {form!r}; the formats are gaf, gpad, tsv and bioc")
        self._model, self._decisions, self._form = model, decisions, form
        self._assigned_by = assigned_by.strip() or default_group()
        if not _GROUP.fullmatch(self._assigned_by):
            raise UsageError(f"'assigned by' is a group's abbreviation, such as WB or UniProt, not {assigned_by!r}")
        accepted = decisions.accepted()
        self._problems = {each.id: problems_of(model, each.annotation) for each in accepted}
        if form in ("tsv", "bioc"):
            self._kept = accepted
            self.report = ExportReport(len(accepted))
            return
        go = [each for each in accepted if not each.annotation.is_method]
        self._kept = [each for each in go if not self._why(each, blocks=True)]
        left_out, unchecked = self._remarks(go, blocks=True), self._remarks(self._kept, blocks=False)
        self.report = ExportReport(len(self._kept), left_out, unchecked, len(accepted) - len(go))

    def write(self, file: BinaryIO) -> None:
        rows = [(each, self._why(each, blocks=True)) for each in self._kept]
        if self._form == "bioc":
            write_quotes_bioc(rows, self._decisions, file)
            return
        lines: Iterator[str] = tsv_of(rows, self._assigned_by)
        if self._form == "gaf":
            lines = gaf_lines(self._kept, self._model.load(gene_ontology), self._assigned_by)
        elif self._form == "gpad":
            lines = gpad_lines(self._kept, self._assigned_by)
        file.writelines(line.encode() for line in lines)

    def _why(self, decision: Decision, *, blocks: bool) -> str:
        return "; ".join(each.message for each in self._problems[decision.id] if each.blocks == blocks)

    def _remarks(self, decisions: Iterable[Decision], *, blocks: bool) -> tuple[Remark, ...]:
        return tuple(Remark(each, why) for each in decisions if (why := self._why(each, blocks=blocks)))


def export_to(
    path: Path | None, model: Model, source: Path | str | None, form: ExportFormat | None, assigned_by: str
) -> ExportReport:
    """With no `form`, the file's suffix decides, else it is GAF."""
    decisions = existing_decisions(source)
    if path and path.exists() and path.samefile(decisions.path):
        raise UsageError(f"{path} is the decisions file itself; name another file to write")
    by_suffix = _BY_SUFFIX | {suffix: name for name, suffix in SUFFIXES.items()}
    export = Export(model, decisions, form or by_suffix.get(path.suffix.lower() if path else "", "gaf"), assigned_by)
    with output_file(path) as file:
        export.write(file)
    return export.report
