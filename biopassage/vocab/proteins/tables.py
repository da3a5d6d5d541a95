"""Reading gene tables. A file's content, not its name, says which kind it is."""

import csv
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from biopassage.errors import InputError, UsageError
from biopassage.vocab.lines import unzipped
from biopassage.vocab.proteins import swissprot
from biopassage.vocab.proteins.genes import normal_gene_id
from biopassage.vocab.proteins.records import Record, record
from biopassage.vocab.species import ARABIDOPSIS, FISSION_YEAST, HUMAN, MOUSE, RAT, WORM, YEAST, resolve_taxon

KINDS = "HGNC, gene_info, UniProt text or XML, GAF, or a table with the columns symbol and taxon"
_Row = dict[str, str]
_MANGLED = re.compile(r"(?i)\d{1,2}-(?:mar|sept?|oct|dec|nov|feb|apr)(?:-\d+)?|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}")


_taxon = lru_cache(maxsize=100)(resolve_taxon)


def _split(row: _Row, *columns: str, on: str = r"\|") -> list[str]:
    return [part for column in columns for part in re.split(on, row.get(column, "")) if part]


def _hgnc(row: _Row) -> Record | None:
    if "withdrawn" in row.get("status", "").lower():
        return None
    symbols = _split(row, "aliassymbol", "prevsymbol", "aliassymbols", "previoussymbols", on=r"\||, ")
    names = [
        name.strip('"') for name in _split(row, "aliasname", "prevname", "aliasnames", "previousname", on=r'\||", "')
    ]
    ids = [f"HGNC:{row['hgncid']}", *_split(row, "entrezid", "ncbigeneid", "ensemblgeneid")]
    ids += _split(row, "uniprotids", "uniprotidsuppliedbyuniprot", on=r"\||, ")
    symbol, name = row.get("symbol") or row.get("approvedsymbol", ""), row.get("name") or row.get("approvedname", "")
    found = record(HUMAN, symbol, name, symbols + names, ids, "protein" in row.get("locusgroup", "protein"))
    found.orthologues = tuple(filter(None, map(normal_gene_id, _split(row, "mgdid", "rgdid"))))
    return found


def _gene_info(row: _Row) -> Record:
    official = row.get("symbolfromnomenclatureauthority", "").strip("-")
    aliases = _split(row, "symbol", "synonyms", "locustag", "otherdesignations")
    ids = [f"NCBIGene:{row['geneid']}", *_split(row, "dbxrefs")]
    coding = row.get("typeofgene", "protein-coding") == "protein-coding"
    return record(_taxon(row["taxid"]), official or row["symbol"], row.get("description", ""), aliases, ids, coding)


def _tair(row: _Row) -> Record | None:
    locus = row["locusname"]
    symbol = locus if _MANGLED.fullmatch(row["symbol"]) else row["symbol"]  # TAIR itself publishes a few dates
    return record(ARABIDOPSIS, symbol, row["fullname"], [locus], [locus]) if normal_gene_id(locus) else None


def _rodent(taxon: int, database: str) -> Callable[[_Row], Record]:
    def read(row: _Row) -> Record:
        # These tables give no gene type, but a placeholder symbol marks one that nobody has studied.
        named = bool(row["ensembl"]) and not re.search(r"^(?:Gm|LOC|AABR|Mir|Or\d|Olr)\d|Rik$|-ps\d*$", row["symbol"])
        ids = [f"{database}:{row['id']}", *_split(row, "ensembl", on=";")[:1]]
        return record(taxon, row["symbol"], "", _split(row, "synonyms", on="[|;]"), ids, named)

    return read


def _plain(row: _Row) -> Record:
    found = record(_taxon(row["taxon"]), row["symbol"], row.get("name", ""), _split(row, "aliases", "synonyms"), [])
    found.ids = [normal_gene_id(each) or "".join(each.split()) for each in _split(row, "id")]
    return found


def _sgd(row: _Row) -> Record | None:
    if row["type"] != "ORF" and not (row["symbol"] and row["type"].endswith("gene")):
        return None
    return record(YEAST, row["symbol"] or row["locus"], "", _split(row, "locus", "aliases"), [f"SGD:{row['id']}"])


def _wormbase(row: _Row) -> Record | None:
    if row["status"] == "Dead":
        return None
    coding = row["type"] in ("protein_coding_gene", "")
    return record(WORM, row["symbol"] or row["locus"], "", [row["locus"]], [row["id"]], coding)


def _pombase(row: _Row) -> Record:
    aliases = [row["id"], *_split(row, "aliases", on=",")]
    return record(
        FISSION_YEAST, row["symbol"] or row["id"], "", aliases, [f"PomBase:{row['id']}"], "RNA" not in row["id"]
    )


_Reader = Callable[[_Row], Record | None]
_BY_HEADER: list[tuple[set[str], _Reader]] = [
    ({"hgncid", "symbol"}, _hgnc),
    ({"hgncid", "approvedsymbol"}, _hgnc),
    ({"taxid", "geneid", "symbol"}, _gene_info),
    ({"locusname", "symbol", "fullname"}, _tair),
    ({"symbol", "taxon"}, _plain),
]
_BY_FIRST_CELLS: list[tuple[str, list[str], _Reader]] = [
    (r"S\d{9} ", ["id", "type", "qualifier", "locus", "symbol", "aliases"], _sgd),
    (r"6239 WBGene\d+", ["taxon", "id", "symbol", "locus", "status", "type"], _wormbase),
    (r"SP[A-Z]{2}\w+\.\w+ ", ["id", "symbol", "aliases"], _pombase),
]


def _layout(cells: list[str], head: str) -> tuple[list[str], _Reader, bool] | None:
    """If a table starts at this row: its columns, its reader, and whether the row is a header."""
    columns = [re.sub("[^a-z]", "", cell.lower()) for cell in cells]
    for needed, reader in _BY_HEADER:
        if needed <= set(columns):
            return columns, reader, True
    if {"id", "symbol", "synonyms", "ensembl"} <= set(columns):
        for mark, taxon, database in (("ENSMUSG", MOUSE, "MGI"), ("ENSRNOG", RAT, "RGD")):
            if mark in head:
                return columns, _rodent(taxon, database), True
    for pattern, columns, reader in _BY_FIRST_CELLS:
        if len(cells) > 1 and re.match(pattern, " ".join(cells)):
            return columns, reader, False
    return None


def _delimited(head: list[str], rest: Iterable[str], path: Path) -> Iterator[Record]:
    for skipped, line in enumerate(head):
        for delimiter in "\t,;":
            if layout := _layout(next(csv.reader([line], delimiter=delimiter), []), "".join(head)):
                columns, reader, is_header = layout
                skipped += is_header
                yield from _rows(chain(head[skipped:], rest), delimiter, columns, reader, path, skipped)
                return
    raise InputError(path, f"not a gene table as text ({KINDS})")


def _rows(
    lines: Iterable[str], delimiter: str, columns: list[str], reader: _Reader, path: Path, skipped: int
) -> Iterator[Record]:
    for number, line in enumerate(lines, skipped + 1):  # a line at a time, so that a stray quote spoils no other row
        cells = [cell.strip() for cell in next(csv.reader([line.rstrip("\n")], delimiter=delimiter), [])]
        if not any(cells) or line.startswith("#"):
            continue
        if len(cells) < len(columns) and line.count('"') % 2:
            raise InputError(path, "a quoted cell runs past the end of its line", number)
        if ".0" in line:
            cells = [re.sub(r"^(\d+)\.0$", r"\1", cell) for cell in cells]  # ids that were saved as numbers
        try:
            found = reader(dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False)))
        except UsageError as error:
            raise InputError(path, f"cannot read this row's taxon: {error}", number) from error
        if found and _MANGLED.fullmatch(found.symbol):
            raise InputError(path, f"the symbol {found.symbol!r} is a date; a spreadsheet has changed it", number)
        if found and found.symbol:
            yield found


def read_gene_table(path: Path) -> Iterator[Record]:
    """The rows of a table of any kind that we know, which may be gzipped."""
    try:
        with path.open("rb") as raw:
            stream = unzipped(raw)
            if b"<uniprot" in stream.peek(1000)[:1000]:
                yield from swissprot.read_xml(stream, path)
                return
            text = io.TextIOWrapper(
                stream, json.detect_encoding(stream.peek(4)[:4]), "replace"
            )  # TAIR's has some Latin-1
            head = list(islice(text, 200))
            if any(line.startswith("ID   ") for line in head):
                yield from swissprot.read_flat(chain(head, text), path)
            elif any(re.match(r'"?!gaf-version|(?:[^\t]*\t){4}"?GO:\d{7}"?\t', line) for line in head):
                from biopassage.vocab.proteins.annotated import annotated_genes

                yield from annotated_genes(path)
            else:
                yield from _delimited(head, text, path)
    except (OSError, EOFError, zlib.error, csv.Error) as error:
        raise InputError(path, getattr(error, "strerror", None) or str(error)) from error
