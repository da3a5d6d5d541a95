"""The query tree: plain data that each engine turns into its own bool query."""

from typing import Literal, NamedTuple

from msgspec import Struct

from biopassage.text.article import Kind, Section
from biopassage.text.phrases import Phrase

Level = Literal["paragraph", "sentence"]

LARGEST_SCORE = 2**24
"""Engines add in 32-bit floats, which are exact for whole numbers below this."""


class AnyOf(Struct, frozen=True):
    """Matches a passage that holds any of the phrases, and adds `weight` to its score once."""

    phrases: tuple[Phrase, ...]
    field: Literal["stems", "words"] = "stems"
    """Which tokens the phrases are made of; names are matched on words, since Porter mangles them."""
    weight: int = 0


class Filters(Struct, frozen=True, kw_only=True):
    """Which passages may match; an empty field allows all."""

    kinds: tuple[Kind, ...] = ()
    sections: tuple[Section, ...] = ()
    species: tuple[int, ...] = ()
    """NCBI taxon ids: the article is about one of them."""
    first_year: int | None = None
    last_year: int | None = None


class BoolQuery(Struct, frozen=True, kw_only=True):
    """Passages that match every `must` and at least `minimum_should` of `should`, scored by their weights."""

    level: Level
    must: tuple[AnyOf, ...] = ()
    should: tuple[AnyOf, ...] = ()
    minimum_should: int = 0
    """With no `must`, at least one is always needed."""
    filters: Filters = Filters()
    articles: tuple[str, ...] = ()
    """Keep to the articles with these ids."""
    bm25: bool = False
    """Score by the engine's BM25 instead of by weights. Only then may the engines' orders differ."""

    def __post_init__(self) -> None:
        if sum(clause.weight for clause in self.must + self.should) >= LARGEST_SCORE:
            raise ValueError("a query's weights must sum to less than 2**24; scale them down")


class Candidate(NamedTuple):
    """A passage that matched."""

    article: str
    paragraph: int
    sentence: int | None
    score: float
