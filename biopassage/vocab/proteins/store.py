"""The genes of a model and of the user's tables, by name and by id."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from biopassage.errors import InputError
from biopassage.model.folders import Model
from biopassage.model.parts import Part, open_part, writing_part
from biopassage.vocab.proteins.caching import cached_part
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.keys import name_key, name_keys
from biopassage.vocab.proteins.lexicon import Lexicon, Name, Rank, SortedLines
from biopassage.vocab.proteins.usage import Usage
from biopassage.vocab.species import ARABIDOPSIS

PART = "genes.sqlite"
VERSION = 1
"""Of the part and its look-up table. Raise it when keys or the reading of tables change, so that caches are rebuilt."""

_PAGE_LINES = 128
_PER_TABLE = 1 << 32
_ID, _ORTHOLOGUE = "#", "$"
"""What the keys of ids begin with."""


GeneRow = tuple[str, str, int, str, str, str, int]


def gene_of_row(row: GeneRow) -> Gene:
    symbol, name, taxon, aliases, ids, orthologue, annotations = row
    first, *xrefs = ids.split("\t")
    others = tuple(aliases.split("\t")) if aliases else ()
    return Gene(symbol, name, taxon, others, first, tuple(xrefs), orthologue, annotations)


class _Table:
    """One compiled part, and its look-up table in the cache."""

    def __init__(self, genes: Part) -> None:
        self._genes = genes
        name = f"names-{VERSION}-{genes.value('digest', str)}.sqlite"
        self._lookup = cached_part(name, VERSION, partial(_write_lookup, genes))
        self.lines = SortedLines(self._lookup.value("last keys", list[str]), self._page)

    def _page(self, number: int) -> list[str]:
        text: str = self._lookup.db.execute("SELECT lines FROM pages WHERE rowid = ?", [number + 1]).fetchone()[0]
        return text.split("\n")

    def gene(self, number: int) -> Gene:
        return gene_of_row(self._genes.db.execute("SELECT * FROM genes WHERE rowid = ?", [number]).fetchone())


def _write_lookup(genes: Part, path: Path) -> None:
    """Each line is a key, then a rank, taxon, gene and text for every name that has the key."""
    names, entries, lines = [], [], dict[str, str]()
    for number, symbol, name, taxon, aliases, ids, orthologue, _ in genes.db.execute("SELECT rowid, * FROM genes"):
        owner = f"\t{taxon}\t{number}\t"
        others = aliases.split("\t")
        names += [symbol, name, *others]
        entries += [f"\t{Rank.SYMBOL:d}{owner}", f"\t{Rank.NAME:d}{owner}", *[f"\t{Rank.ALIAS:d}{owner}"] * len(others)]
        for key in f"{_ID}{ids.replace(chr(9), ' ' + _ID)} {_ORTHOLOGUE}{orthologue}".lower().split():
            if len(key) > 1:
                lines[key] = f"{lines.get(key, key)}\t0{owner}"
    for key, entry, name in zip(name_keys(names), entries, names, strict=True):
        if key:
            lines[key] = f"{lines.get(key, key)}{entry}{name}"
    ordered = sorted(lines.values())
    pages = [ordered[start : start + _PAGE_LINES] for start in range(0, len(ordered), _PAGE_LINES)]
    with writing_part(path, VERSION, genes.sources) as part:
        part.db.execute("CREATE TABLE pages (lines TEXT)")
        part.db.executemany("INSERT INTO pages VALUES (?)", (["\n".join(page)] for page in pages))
        part.put_value("last keys", [page[-1].partition("\t")[0] + "\t" for page in pages])


def _compiled(files: list[Path]) -> Part:
    """The user's tables as a part, compiled once for each content."""
    digest = hashlib.sha256()
    for file in files:
        try:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        except OSError as error:
            raise InputError(file, error.strerror or str(error)) from error

    def build(path: Path) -> None:
        from biopassage.vocab.proteins.compiling import compile_genes

        compile_genes(files, path, keep_all=True)

    return cached_part(f"own-{VERSION}-{digest.hexdigest()[:24]}.sqlite", VERSION, build)


class GeneStore:
    """Get it with `model.load(GeneStore)`. In each species, the user's tables answer before the model's."""

    def __init__(self, model: Model) -> None:
        own = [_compiled(model.gene_files)] if model.gene_files else []
        self._tables = [_Table(part) for part in [*own, open_part(model.path(PART), VERSION)]]
        self._genes: dict[int, Gene] = {}
        self._names: dict[str, tuple[Name, ...]] = {}
        self.usage = model.load(Usage)
        first_from = self._first_from if own else self._tables[0].lines.first_from
        self.lexicon = Lexicon(first_from, self.usage.ordinary.__contains__)

    def _first_from(self, key: str) -> str:
        return min(filter(None, (table.lines.first_from(key) for table in self._tables)), default="")

    def names(self, key: str) -> tuple[Name, ...]:
        """Every gene's names that have this key."""
        if key not in self._names:
            found: list[Name] = []
            for position in range(len(self._tables)):
                answered = {name.taxon for name in found}
                found += [name for name in self._names_in(position, key) if name.taxon not in answered]
            self._names[key] = tuple(found)
        return self._names[key]

    def _names_in(self, position: int, key: str) -> Iterator[Name]:
        found, *fields = self._tables[position].lines.first_from(key).split("\t")
        if found == key:
            for rank, taxon, gene, text in zip(*[iter(fields)] * 4, strict=True):
                yield Name(text, int(rank), int(taxon), position * _PER_TABLE + int(gene))

    def gene(self, number: int) -> Gene:
        if number not in self._genes:
            position, row = divmod(number, _PER_TABLE)
            gene = self._tables[position].gene(row)
            self._genes[number] = gene if position == len(self._tables) - 1 else self._completed(gene)
        return self._genes[number]

    def _completed(self, own: Gene) -> Gene:
        """A gene of the user's, with what the model knows about the same id."""
        for identifier in own.ids:
            for name in self._names_in(len(self._tables) - 1, _ID + identifier.lower()):
                known = self.gene(name.gene)
                return replace(
                    known,
                    symbol=own.symbol,
                    name=own.name or known.name,
                    aliases=tuple(name for name in dict.fromkeys(own.aliases + known.names) if name != own.symbol),
                    xrefs=tuple(each for each in dict.fromkeys(own.ids + known.xrefs) if each != known.id),
                )
        return own

    def with_id(self, identifier: str) -> list[Gene]:
        """Usually one gene; several may make the same protein."""
        return [self.gene(name.gene) for name in self.names(_ID + identifier.lower())]

    def orthologues(self, gene: Gene) -> list[Gene]:
        """The same gene in the others of human, mouse and rat."""
        human = self.with_id(gene.orthologue)[:1] if gene.orthologue else [gene]
        rodents = [name for each in human for key in each.ids for name in self.names(_ORTHOLOGUE + key.lower())]
        return [each for each in human + [self.gene(name.gene) for name in rodents] if each.taxon != gene.taxon]

    def owners(self, key: str, taxon: int) -> list[Gene]:
        """The species' genes with a name of this key, likeliest first. A symbol or full name outranks all aliases."""
        names = [name for name in self.names(key) if name.taxon == taxon]
        best = min((name.rank for name in names), default=0)
        unranked = taxon == ARABIDOPSIS  # TAIR does not say which of a gene's symbols is the main one
        genes = dict.fromkeys(self.gene(name.gene) for name in names if name.rank == best or unranked)
        return sorted(genes, key=lambda gene: -_claim(gene, key)) if len(genes) > 1 else list(genes)

    def completions(self, prefix: str) -> Iterator[Name]:
        """The names whose key begins as this text's does."""
        if key := name_key(prefix):
            keys = sorted(line.partition("\t")[0] for table in self._tables for line in table.lines.starting(key))
            for found, _ in groupby(sorted(keys, key=len)):
                yield from self.names(found)


@lru_cache(maxsize=10_000)
def _claim(gene: Gene, key: str) -> int:
    """A gene's claim to a shared name grows with how well studied it is, and how many of its names hold that one."""
    keys = name_keys(gene.names)
    return (gene.annotations + 4) * (sum(key in each for each in keys) + 2 * (keys[0] == key))


def clear_favourite(genes: list[Gene], key: str) -> Gene | None:
    """Of the genes that share a name, likeliest first, the one with by far the best claim to it."""
    if len(genes) == 1 or (genes and _claim(genes[0], key) > 1.5 * _claim(genes[1], key)):
        return genes[0]
    return None
