"""Finding every protein that a paragraph names."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import compress, count
from typing import NamedTuple

from biopassage.model.folders import Model
from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.text.article import Span
from biopassage.vocab.proteins.candidates import Candidate, candidate_of, listed_after
from biopassage.vocab.proteins.definitions import names_a_protein
from biopassage.vocab.proteins.doubt import Doubt
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.judge import Judge
from biopassage.vocab.proteins.keys import word_key
from biopassage.vocab.proteins.lexicon import Name, Rank
from biopassage.vocab.proteins.protein import studied_species
from biopassage.vocab.proteins.store import GeneStore, clear_favourite
from biopassage.vocab.species import HUMAN, MAMMALS

_NEVER_FIRST = {"the", "of", "and", "in", "to", "a", "with", "for", "that", "was", "were", "is", "by", "as", "we"}
_SYMBOL_SHAPED = re.compile(r"(?!p[A-Z]|[A-Z]\d+[A-Z]$)(?=.*[A-Za-z]{2})[A-Za-z][A-Za-z\d]*[A-Z\d][a-z]?")
"""FtsZ, ZmHK1, nsp12; not a plasmid or a substitution."""
_TAG = re.compile(r"(?i)FP|cherry|tomato|luc|cre|gal4|lacz|gus|[rd]na|flag|his\d")


class NamedProtein(NamedTuple):
    start: int
    end: int
    text: str
    """As written, without an allele's superscript."""
    gene: Gene | None
    """None if the tables of the article's species do not have it, or cannot tell which gene it is."""


def proteins_named(
    model: Model, article: AnalysedArticle, paragraph: int, within: Span | None = None
) -> list[NamedProtein]:
    """The proteins and genes that this paragraph names, in order; `within` keeps to a run of its sentences."""
    return article.derived(model.load(_Taggers).tagger).named_in(paragraph, within)


class _Openers(dict[str, int]):
    """For each word, the fewest tokens of a name that it starts, in any species; 0 if it starts none."""

    CAPACITY = 200_000

    def __init__(self, store: GeneStore) -> None:
        self._store = store
        self.pair_opens = lru_cache(self.CAPACITY)(store.lexicon.may_open)

    def __missing__(self, word: str) -> int:
        if len(self) >= self.CAPACITY:
            self.clear()
        if word in _NEVER_FIRST or (word.isdecimal() and word != "14"):  # 14-3-3
            fewest = 0
        elif word not in self._store.usage.ordinary or self._store.names(word_key(word)):
            fewest = 1
        else:
            fewest = 2 if self._store.lexicon.opens(word) else 0
        self[word] = fewest
        return fewest


class _Species:
    """The names to try in articles about some species."""

    def __init__(self, store: GeneStore, studied: tuple[int, ...]) -> None:
        self._store = store
        self.studied = studied
        related = MAMMALS if not set(studied).isdisjoint(MAMMALS) else ()
        self.order = {taxon: place for place, taxon in enumerate(dict.fromkeys(studied + related))}
        self._names: dict[str, list[Name]] = {}

    def names(self, key: str) -> list[Name]:
        """Those of these species, else the best that another species has."""
        if key not in self._names:
            names, usage = self._store.names(key), self._store.usage
            worst = Rank.NAME if key in usage.everyday else Rank.ALIAS
            own = [name for name in names if name.taxon in self.order and name.rank <= worst]
            own.sort(key=lambda name: (name.rank, self.order[name.taxon]))
            borrowed = len(key) > 3 and key not in usage.ordinary
            self._names[key] = own[:4] or sorted(names, key=lambda name: name.rank)[: int(borrowed)]
        return self._names[key]


class _Taggers:
    """What the taggers of one model share."""

    def __init__(self, model: Model) -> None:
        self._store = model.load(GeneStore)
        self._openers = _Openers(self._store)
        self._species = lru_cache(maxsize=128)(partial(_Species, self._store))

    def tagger(self, article: AnalysedArticle) -> "_Tagger":
        species = self._species(article.derived(studied_species) or (HUMAN,))
        return _Tagger(self._store, self._openers, species, article)


class _Tagger:
    """Tags one article, a paragraph or passage at a time."""

    def __init__(self, store: GeneStore, openers: _Openers, species: _Species, article: AnalysedArticle) -> None:
        self._store = store
        self._openers = openers
        self._paragraphs = article.by_number
        self._judge = Judge(article, store.usage)
        self._species = species
        self._genes: dict[tuple[str, int], Gene | None] = {}
        self._unknown: dict[str, bool] = {}
        self._named: dict[tuple[int, Span], list[NamedProtein]] = {}

    def named_in(self, number: int, within: Span | None) -> list[NamedProtein]:
        if (paragraph := self._paragraphs.get(number)) is None:
            return []
        start, end = span = within or (0, len(paragraph.text))
        if (number, span) not in self._named:
            if end - start < len(paragraph.text):
                paragraph = paragraph.excerpt(start, end)
            found = self._tag(paragraph)
            self._named[number, span] = [
                each._replace(start=start + each.start, end=start + each.end) for each in found
            ]
        return self._named[number, span]

    def _tag(self, paragraph: AnalysedParagraph) -> Iterator[NamedProtein]:
        words, ordinary, lexicon = paragraph.words, self._store.usage.ordinary, self._store.lexicon
        fewest = list(map(self._openers.__getitem__, words))
        free_from = 0
        for first in compress(count(), fewest):
            if first < free_from:
                continue
            word = words[first]
            needs_more = fewest[first] == 2 or (word in ordinary and not self._species.names(word_key(word)))
            if needs_more and not (first + 1 < len(words) and self._openers.pair_opens(word, words[first + 1])):
                continue
            for stop, reading in lexicon.readings_at(words, first):
                if not self._species.names(reading.key):
                    continue
                candidate = candidate_of(paragraph, first, stop, reading)
                if candidate and (named := self._judged(paragraph, candidate)):
                    free_from = stop
                    yield named
                    for listed in listed_after(paragraph, first):
                        if listed.first >= free_from and (named := self._judged(paragraph, listed)):
                            free_from = listed.stop
                            yield named
                    break
            else:
                if word not in ordinary and (named := self._unlisted(paragraph, first)):
                    yield named

    def _judged(self, paragraph: AnalysedParagraph, candidate: Candidate) -> NamedProtein | None:
        for name in self._species.names(candidate.key):
            doubt = self._judge.doubt(paragraph, candidate, name)
            if name.taxon not in self._species.order:
                doubt = Doubt.SOME if doubt == Doubt.NONE and candidate.prefix != "p" else Doubt.TOTAL
            if doubt < Doubt.TOTAL and self._judge.bears_out(candidate, name, doubt, self._store.gene(name.gene)):
                start = candidate.start - len(candidate.prefix)
                end = candidate.end + (candidate.ending in ("p", "s"))
                return NamedProtein(start, end, paragraph.text[start:end], self._gene(candidate.key, name.taxon))
        return None

    def _unlisted(self, paragraph: AnalysedParagraph, first: int) -> NamedProtein | None:
        """A protein that no table has, if it is shaped like a symbol and the article treats it as one."""
        start, end = paragraph.token_span(first)
        written = paragraph.text[start:end]
        if written not in self._unknown:
            self._unknown[written] = bool(
                len(written) > 2
                and _SYMBOL_SHAPED.fullmatch(written)
                and written not in self._store.usage.frequent
                and not _TAG.search(written)
                and self._judge.context.used_as_name(written, 2, 1 / 10)
                and all(names_a_protein(each.long_form) for each in self._judge.definitions.of(written))
            )
        return NamedProtein(start, end, written, None) if self._unknown[written] else None

    def _gene(self, key: str, taxon: int) -> Gene | None:
        """The gene in the article's main species, if the name is known there or in a fellow mammal."""
        if (key, taxon) not in self._genes:
            genes = self._store.owners(key, taxon) if taxon in self._species.order else []
            if len(genes) > 1:
                genes = [gene for gene in genes if self._judge.context.names_otherwise(gene, key)] or genes
            gene = clear_favourite(genes, key)
            if gene and taxon != self._species.studied[0]:
                same = {each.taxon: each for each in (*self._store.orthologues(gene), gene)}
                gene = next((same[each] for each in self._species.studied if each in same), None)
            self._genes[key, taxon] = gene
        return self._genes[key, taxon]
