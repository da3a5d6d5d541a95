"""The articles that a run of queries reads, each analysed once for as long as it stays in use."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from biopassage.batches import batched
from biopassage.engines.base import Engine, Record, Store
from biopassage.engines.tree import BoolQuery, Filters
from biopassage.query.rows import Query
from biopassage.text.analysed import AnalysedArticle

_KEPT = 120
_BATCH = 40
_POOLED = 200
"""How many of the best candidates are read, where an article may have several that count."""


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._analysed: OrderedDict[str, AnalysedArticle] = OrderedDict()

    def named(self, query: Query) -> tuple[list[Record], list[str]]:
        """The articles that the query keeps to, and the names among them that are not here."""
        found = {typed: self.store.named(typed) for typed in query.articles}
        records = {record.id: record for records in found.values() for record in records}
        return list(records.values()), [typed for typed, records in found.items() if not records]

    def matching(self, candidates: BoolQuery, filters: Filters, best: int | None, further: float = 0) -> Iterable[str]:
        """The ids of the indexed articles that hold a candidate; with `best`, of that many with the best ones."""
        assert isinstance(self.store, Engine)
        query = narrowed(candidates, filters)
        if query is None:
            return ()
        if best is None:
            return self.store.find_articles(query)
        scores: Counter[str] = Counter()
        shares: dict[str, float] = {}
        for seen, candidate in enumerate(self.store.find(query), 1):
            share = shares.get(candidate.article, 1)
            scores[candidate.article] += round(share * candidate.score)
            shares[candidate.article] = share * further
            if len(scores) >= best and (not further or seen >= _POOLED):
                break
        return [article_id for article_id, _ in scores.most_common(best)]

    def read(self, ids: Iterable[str]) -> Iterator[AnalysedArticle]:
        ids = list(ids)
        if len(ids) > _KEPT:  # each would be dropped before its next use, and reusing its memory at once is quicker
            for batch in batched(ids, _BATCH):
                yield from map(AnalysedArticle, self.store.articles(batch))
            return
        for batch in batched(ids, _BATCH):
            for article_id in self._analysed.keys() & batch:
                self._analysed.move_to_end(article_id)
            for article in self.store.articles([each for each in batch if each not in self._analysed]):
                self._analysed[article.id] = AnalysedArticle(article)
            articles = [self._analysed[article_id] for article_id in batch if article_id in self._analysed]
            while len(self._analysed) > _KEPT:
                self._analysed.popitem(last=False)
            yield from articles


def narrowed(query: BoolQuery, filters: Filters) -> BoolQuery | None:
    """A model's query under the user's filters too; None where the two leave nothing."""
    own = query.filters
    kinds = tuple(kind for kind in filters.kinds if not own.kinds or kind in own.kinds)
    sections = tuple(section for section in filters.sections if not own.sections or section in own.sections)
    if (filters.kinds and not kinds) or (filters.sections and not sections):
        return None
    return replace(query, filters=replace(filters, kinds=kinds or own.kinds, sections=sections or own.sections))
