"""Running a finder over an index or over loose articles, and turning its passages into an answer."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from biopassage.engines.base import Engine, Record, Store
from biopassage.engines.tree import AnyOf, BoolQuery, Filters
from biopassage.model.folders import Model
from biopassage.query.answer import Answer, Emptiness
from biopassage.query.finder import Finder
from biopassage.query.hits import make_hit
from biopassage.query.ranking import rank_key, ranked
from biopassage.query.rows import Flag, Hit, Passage, Query
from biopassage.query.shelf import Shelf
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.proteins import Protein, resolve_protein

FinderMaker = Callable[[Model, Query, Protein | None], Finder]
_Found = tuple[AnalysedArticle, Passage]

_FEW = 200
"""Up to this many rows, their articles can all be held until the best are known."""


class Runner:
    """Answers any number of queries from one store, as it stands."""

    def __init__(self, model: Model, store: Store) -> None:
        self._model = model
        self._shelf = Shelf(store)
        self._protein = lru_cache(1000)(partial(resolve_protein, model))

    def answer(self, make_finder: FinderMaker, query: Query, top: int | None = None, most: int | None = None) -> Answer:
        """The best `top` rows whatever their score; without it, at `most` that many that pass the threshold."""
        protein = self._protein(query.protein, query.aliases, query.taxon) if query.protein else None
        finder = make_finder(self._model, query, protein)
        scope, missing = self._scope(query)
        notes = [*finder.notes, *(f"{typed}: article not indexed" for typed in missing if scope)]
        if missing and not scope:
            return Answer(query, notes=notes, empty_because="article not indexed")

        hits = self._hits(finder, query, protein, scope, top, most)
        mentioned = bool(hits) or protein is None or self._is_mentioned(protein, scope)
        if protein and not mentioned and (approximate := protein.approximated()):
            finder = make_finder(self._model, query, approximate)
            hits = self._hits(finder, query, approximate, scope, top, most, "approximate")
            if hits:
                notes.append(f"no alias of {protein.label} was found; these rows match approximate aliases")
        notes += protein.notes if protein else ()
        return Answer(query, hits, notes, None if hits else _emptiness(scope, mentioned))

    def _scope(self, query: Query) -> tuple[list[Record] | None, list[str]]:
        """The articles to read (None: let the engine choose), and the names asked for that are not there."""
        if query.articles:
            return self._shelf.named(query)
        store = self._shelf.store
        return None if isinstance(store, Engine) else list(store.all_records()), []

    def _hits(
        self,
        finder: Finder,
        query: Query,
        protein: Protein | None,
        scope: list[Record] | None,
        top: int | None,
        most: int | None,
        *flags: Flag,
    ) -> Sequence[Hit]:
        if scope is None:
            best = finder.reranked_articles and max(finder.reranked_articles, top or 0)
            ids = self._shelf.matching(finder.candidates(), query.filters, best)
        else:
            ids = [record.id for record in scope if query.filters.allow_article(record.species, record.year)]
        articles = (article for article in self._shelf.read(ids) if protein is None or protein.mentions(article))
        # The cap keeps one article from flooding the others; where articles were named, each is wanted in full.
        cap = None if query.articles or (scope and len(scope) == 1) else finder.rows_per_article
        found: Iterable[_Found] = (
            (article, passage)
            for article in articles
            for passage in _passages(finder, article, query.filters, top, cap)
        )
        limit = top or most
        if finder.rows_per_term:
            return [
                make_hit(self._model, query, *each, *flags) for each in _by_term(found, finder.rows_per_term, limit)
            ]
        if limit and limit <= _FEW:
            found = heapq.nsmallest(limit, found, key=_rank)  # so that only these need their proteins tagged
        return ranked((make_hit(self._model, query, *each, *flags) for each in found), limit)

    def _is_mentioned(self, protein: Protein, scope: list[Record] | None) -> bool:
        if scope is None:
            spelled = BoolQuery(level="paragraph", must=(AnyOf(protein.spellings(), "words"),))
            ids = self._shelf.matching(spelled, Filters(), None)
        else:
            ids = [record.id for record in scope]
        return any(protein.mentions(article) for article in self._shelf.read(ids))


def _rank(found: _Found) -> tuple[float, str, int, int, str]:
    return rank_key(found[0].article.id, found[1])


def _passages(
    finder: Finder, article: AnalysedArticle, filters: Filters, top: int | None, cap: int | None
) -> Iterator[Passage]:
    """The article's passages that the query allows, best first, at most `cap` for a term."""
    # The best `top` of the whole article may all lie in sections that are filtered out.
    asked = top and top + (len(article.paragraphs) if filters.kinds or filters.sections else 0)
    given: Counter[str] = Counter()
    for passage in sorted(finder.passages(article, asked), key=partial(rank_key, "")):
        paragraph = article.by_number[passage.paragraph]
        if (top or passage.score >= finder.threshold) and filters.allow_paragraph(paragraph.kind, paragraph.section):
            given[passage.term] += 1
            if cap is None or given[passage.term] <= cap:
                yield passage


def _by_term(found: Iterable[_Found], rows_per_term: int, limit: int | None) -> list[_Found]:
    groups: dict[str, list[_Found]] = {}
    for each in found:
        groups[each[1].term] = sorted([*groups.get(each[1].term, ()), each], key=_rank)[:rows_per_term]
    kept = sorted((each for group in groups.values() for each in group), key=_rank)[:limit]
    return sorted(kept, key=lambda each: _rank(groups[each[1].term][0]))


def _emptiness(scope: list[Record] | None, mentioned: bool) -> Emptiness:
    if scope and not any(record.full_text for record in scope):
        return "abstract only"
    return "no evidence" if mentioned else "protein not mentioned"
