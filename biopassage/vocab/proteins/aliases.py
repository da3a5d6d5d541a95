"""Which of a gene's names are safe to search for, and the looser ones to fall back on."""

import re
from collections.abc import Iterator
from functools import lru_cache

from biopassage.text import tokens
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.keys import name_key
from biopassage.vocab.proteins.lexicon import Name, Rank
from biopassage.vocab.proteins.store import GeneStore, clear_favourite
from biopassage.vocab.proteins.usage import Usage
from biopassage.vocab.species import HUMAN

_ROMAN = dict(enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], 1))
_TRAILING = re.compile(
    r"(?i)(?: \(.*\)|,.*|[ -](?:protein|fragment|precursor|isoform|homolog|homologue|gene|chain|subunit|like|family))$"
)
_MEMBER = re.compile(r"(?<=\w{3})(?:[ -]\w|[ -]?(?:(?<!\d)\d{1,2}|alpha|beta|gamma|[α-ω])|(?<=\d)[A-Za-z])$")


def _rewordings(name: str) -> Iterator[str]:
    """Other ways in which prose gives a full name."""
    if (numbered := re.fullmatch(r"(.*[a-z]{5}) (\d{1,2})", name)) and (roman := _ROMAN.get(int(numbered[2]))):
        yield f"{numbered[1]} {roman}"
    if inverted := re.fullmatch(r"([a-z]{5,}),? (alpha|beta|gamma)( 1)?", name):
        yield f"{inverted[2]}-{inverted[1]}"


@lru_cache(maxsize=512)
def gene_names(store: GeneStore, gene: Gene) -> tuple[list[Name], list[Name]]:
    """The names to search for, and those left out because another gene of the species has as good a claim.

    A mouse or rat gene also goes by the names of its human orthologue, which the tables describe more fully.
    """
    human = [each for each in store.orthologues(gene) if each.taxon == HUMAN]
    ranked = {gene.symbol: Rank.SYMBOL}
    for each in (gene, *human):
        for text in (each.name, *_rewordings(each.name)):
            ranked.setdefault(text, Rank.NAME)
        for text in (each.symbol, *each.aliases):
            ranked.setdefault(text, Rank.ALIAS)
    kept, shared = [], []
    for text, rank in ranked.items():
        key = name_key(text)
        if not key or (rank == Rank.ALIAS and (len(key) < 2 or text in store.usage.ordinary)):
            continue
        owners, claimant = store.owners(key, gene.taxon), gene
        if not owners and human:
            owners, claimant = store.owners(key, HUMAN), human[0]
        favourite = clear_favourite(owners)
        if rank == Rank.SYMBOL or not owners or (favourite and _same(favourite, claimant)):
            kept.append(Name(text, rank))
        else:
            shared.append(Name(text, Rank.ALIAS))
    return kept, shared


def _same(one: Gene, other: Gene) -> bool:
    return (one.id, one.symbol) == (other.id, other.symbol)


def approximate_aliases(names: list[Name], usage: Usage) -> list[Name]:
    """Ray and Craven's fallback: each name without trailing words such as "protein", and cut down to its family's.

    >>> class usage: ordinary = {"factor"}
    >>> [name.text for name in approximate_aliases([Name("Frizzled 7 precursor", 0), Name("factor B", 0)], usage)]
    ['Frizzled 7', 'Frizzled']
    """
    known = {name_key(name.text) for name in names}
    found = []
    for name in names:
        shorter = [name.text]
        while (stripped := _TRAILING.sub("", shorter[-1])) != shorter[-1]:
            shorter.append(stripped)
        if name.rank <= Rank.NAME:
            shorter.append(_MEMBER.sub("", shorter[-1]))
            shorter.append(_MEMBER.sub("", shorter[-1]))
        for text in shorter[1:]:
            key = name_key(text)
            if len(key) > 2 and key not in known and " ".join(tokens.words(text)) not in usage.ordinary:
                known.add(key)
                found.append(Name(text, Rank.TYPED if name.rank <= Rank.NAME else name.rank))
    return found
