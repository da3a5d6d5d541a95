"""Finding every protein that a paragraph names."""

from collections.abc import Iterator
from typing import NamedTuple

from biopassage.model.folders import Model
from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.vocab.proteins.doubt import Doubt
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.judge import Candidate, Judge, candidates_at, listed_after
from biopassage.vocab.proteins.lexicon import Name
from biopassage.vocab.proteins.protein import studied_species
from biopassage.vocab.proteins.store import GeneStore, clear_favourite
from biopassage.vocab.species import HUMAN, MOUSE, RAT

_MAMMALS = (HUMAN, MOUSE, RAT)
_NEVER_FIRST = frozenset(
    [
        "the",
        "of",
        "and",
        "in",
        "to",
        "a",
        "with",
        "for",
        "that",
        "was",
        "were",
        "is",
        "by",
        "as",
        "we",
        "from",
        "at",
        "on",
        "this",
        "these",
        "are",
        "or",
        "not",
        "be",
        "an",
        "which",
        "it",
    ]
)


class NamedProtein(NamedTuple):
    start: int
    end: int
    text: str
    """As written, without an allele's superscript."""
    gene: Gene | None
    """None if the tables of the article's species do not have it, or cannot tell which gene it is."""


def proteins_named(model: Model, article: AnalysedArticle, paragraph: int) -> list[NamedProtein]:
    """The proteins and genes that this paragraph names, in order."""
    return article.derived(model.load(_Taggers).tagger).named_in(paragraph)


class _Taggers:
    def __init__(self, model: Model) -> None:
        self._store = model.load(GeneStore)

    def tagger(self, article: AnalysedArticle) -> "_Tagger":
        return _Tagger(self._store, article)


class _Tagger:
    """Tags one article, a paragraph at a time."""

    def __init__(self, store: GeneStore, article: AnalysedArticle) -> None:
        self._store = store
        self._paragraphs = article.by_number
        self._judge = Judge(article, store.usage)
        self._studied = article.derived(studied_species) or (HUMAN,)
        related = _MAMMALS if not set(self._studied).isdisjoint(_MAMMALS) else ()
        self._order = {taxon: place for place, taxon in enumerate(dict.fromkeys(self._studied + related))}
        self._names: dict[str, list[Name]] = {}
        self._genes: dict[tuple[str, int], Gene | None] = {}
        self._named: dict[int, list[NamedProtein]] = {}

    def named_in(self, number: int) -> list[NamedProtein]:
        if number not in self._named:
            self._named[number] = list(self._tag(self._paragraphs[number])) if number in self._paragraphs else []
        return self._named[number]

    def _tag(self, paragraph: AnalysedParagraph) -> Iterator[NamedProtein]:
        free_from, lexicon = 0, self._store.lexicon
        for first, word in enumerate(paragraph.words):
            if first < free_from or word in _NEVER_FIRST:
                continue
            for candidate in candidates_at(lexicon, paragraph, first):
                if named := self._judged(paragraph, candidate):
                    free_from = candidate.stop
                    yield named
                    for listed in listed_after(paragraph, first):
                        if listed.first >= free_from and (named := self._judged(paragraph, listed)):
                            free_from = listed.stop
                            yield named
                    break

    def _names_for(self, key: str) -> list[Name]:
        """The names to try: those of the article's species, else the best that another species has."""
        if key not in self._names:
            names = self._store.names(key)
            own = sorted(
                (name for name in names if name.taxon in self._order),
                key=lambda name: (name.rank, self._order[name.taxon]),
            )
            self._names[key] = own[:4] or sorted(names, key=lambda name: name.rank)[:1]
        return self._names[key]

    def _judged(self, paragraph: AnalysedParagraph, candidate: Candidate) -> NamedProtein | None:
        for name in self._names_for(candidate.key):
            doubt = self._judge.doubt(paragraph, candidate, name)
            if name.taxon not in self._order and doubt < Doubt.TOTAL:
                doubt = Doubt.TOTAL if doubt == Doubt.MUCH else Doubt(doubt + 1)
            if doubt < Doubt.TOTAL and self._judge.bears_out(candidate, name, doubt, self._store.gene(name.gene)):
                start = candidate.start - len(candidate.prefix)
                end = candidate.end + (len(candidate.ending) == 1)
                return NamedProtein(start, end, paragraph.text[start:end], self._gene(candidate.key, name.taxon))
        return None

    def _gene(self, key: str, taxon: int) -> Gene | None:
        """The gene in the article's main species, if the name is known there or in a fellow mammal."""
        if (key, taxon) not in self._genes:
            genes = self._store.owners(key, taxon) if taxon in self._order else []
            if len(genes) > 1:
                genes = [gene for gene in genes if self._judge.context.names_otherwise(gene, key)] or genes
            gene = clear_favourite(genes)
            if gene and taxon != self._studied[0]:
                same = {each.taxon: each for each in (*self._store.orthologues(gene), gene)}
                gene = next((same[each] for each in self._studied if each in same), None)
            self._genes[key, taxon] = gene
        return self._genes[key, taxon]
