"""GO annotation files (GAF 2.0 to 2.2), plain or gzipped, read one row at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from biopassage.errors import InputError
from biopassage.progress import SILENT, Progress
from biopassage.text.identifiers import normal_pmid
from biopassage.vocab.lines import text_lines

_COLUMNS, _REQUIRED_COLUMNS = 17, 15
_LINES_NAMED = 5
_GO_ID = re.compile(r"GO:[0-9]{7}")
_TAXA = re.compile(r"(?:ncbi)?taxon:([0-9]{1,9})(?:\|(?:ncbi)?taxon:([0-9]{1,9}))?", re.I)


class Annotation(Struct, gc=False):
    """One row. The fields are the columns in order, but `NOT` and the second taxon stand apart."""

    database: str
    id: str
    symbol: str
    negated: bool
    relation: str
    """In lower case, such as `contributes_to`; often empty before GAF 2.2."""
    term: str
    references: tuple[str, ...]
    evidence_code: str
    with_from: tuple[str, ...]
    aspect: str
    name: str
    synonyms: tuple[str, ...]
    object_type: str
    taxon: int
    interacting_taxon: int | None
    date: str
    assigned_by: str
    extension: str
    product_form: str

    @property
    def pmids(self) -> list[str]:
        """The references that are PubMed articles, as `PMID:123`."""
        cited = (normal_pmid(reference) for reference in self.references if reference[:5].upper() == "PMID:")
        return [pmid for pmid in cited if pmid]


class GafFile:
    """Iterate over it for the good rows. Bad ones are counted in `faults`, and warned of at the end."""

    def __init__(self, path: Path | str, progress: Progress = SILENT) -> None:
        self.path = Path(path)
        self._progress = progress
        self.rows = 0
        self.faults: dict[str, list[int]] = {}
        """The line numbers of the skipped rows, by cause."""
        self.headers: dict[str, str] = {}
        """The `!name: value` lines by their name in lower case, such as `date-generated`; the first of each."""

    def __iter__(self) -> Iterator[Annotation]:
        self.rows, self.faults = 0, {}
        lines = text_lines(self.path, "replace")  # one Latin-1 name must not cost the file
        for number, line in enumerate(lines, 1):
            if line.startswith(("!", '"!', "\ufeff!")):
                name, _, value = line.lstrip('\ufeff"!').partition(":")
                self.headers.setdefault(name.strip().lower(), value.strip())
            elif not line.isspace():
                row = _parse(line)
                if isinstance(row, str):
                    self.faults.setdefault(row, []).append(number)
                else:
                    self.rows += 1
                    yield row
        self._report()

    def _report(self) -> None:
        if not self.rows:
            cause, lines = next(iter(self.faults.items()), ("it has no rows", [None]))
            raise InputError(self.path, f"not a GAF 2 file in UTF-8: {cause}", lines[0])
        for cause, numbers in self.faults.items():
            named = ", ".join(map(str, numbers[:_LINES_NAMED])) + (", …" if len(numbers) > _LINES_NAMED else "")
            rows, at = ("row", "line") if len(numbers) == 1 else ("rows", "lines")
            self._progress.warn(f"{self.path}: skipped {len(numbers):,} {rows} with {cause} ({at} {named})")


def _split(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|")))) if cell else ()


def _unquoted(cell: str) -> str:
    """Spreadsheets put quotes around a cell that holds a comma."""
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _parse(line: str) -> Annotation | str:
    """The row, or what is wrong with it."""
    cells = list(map(str.strip, line.split("\t")))
    if '"' in line:
        cells = list(map(_unquoted, cells))
    if len(cells) < _REQUIRED_COLUMNS or any(cells[_COLUMNS:]):
        return f"other than {_REQUIRED_COLUMNS} to {_COLUMNS} tab-separated columns"
    database, identifier, symbol, qualifier, term, references, code, with_from, aspect, name = cells[:10]
    synonyms, object_type, taxon, date, assigned_by, extension, form = [*cells[10:], "", ""][:7]
    if not (database and identifier):
        return "no gene product id"
    if not _GO_ID.fullmatch(term := term.upper()):
        return "no valid GO id"
    if not (references and code):
        return "no reference or evidence code"
    if not (taxa := _TAXA.fullmatch(taxon)):
        return "no valid taxon"
    qualifiers = qualifier.lower().replace("|", " ").split()
    return Annotation(
        database,
        identifier,
        symbol,
        "not" in qualifiers,
        next((word for word in qualifiers if word != "not"), ""),
        term,
        _split(references),
        code.upper(),
        _split(with_from),
        aspect.upper(),
        name,
        _split(synonyms),
        object_type,
        int(taxa[1]),
        int(taxa[2]) if taxa[2] else None,
        date,
        assigned_by,
        extension,
        form,
    )
