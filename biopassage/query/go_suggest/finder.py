"""`suggest --system best`, and `evidence` for a protein alone."""

from collections.abc import Iterator

import numpy as np

from biopassage.engines.tree import AnyOf, BoolQuery
from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.query.finder import Finder
from biopassage.query.flags import passage_flags
from biopassage.query.go_suggest.features import Shortlist
from biopassage.query.go_suggest.suggester import Suggester
from biopassage.query.rows import Passage, Query
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.proteins import Protein
from biopassage.vocab.species import resolve_taxon


class BestSuggestions(Finder):
    """One row for each article and term, scored by the chance that a curator would make that annotation."""

    reranked_articles = 30

    def __init__(self, model: Model, query: Query, protein: Protein | None) -> None:
        if protein is None:
            raise UsageError("suggest needs a protein")
        self._protein = protein
        self._taxon = resolve_taxon(query.taxon) if query.taxon.strip() else None
        self._suggester = model.load(Suggester)
        self.threshold = self._suggester.threshold

    def candidates(self) -> BoolQuery:
        return BoolQuery(level="paragraph", must=(AnyOf(self._protein.spellings(), "words", 1),))

    def passages(self, article: AnalysedArticle, top: int | None) -> Iterator[Passage]:
        case = self._suggester.case(article, self._protein, self._taxon)
        scores = self._suggester.suggest(case, top or 0)
        terms = list(scores)[:top] if top else [term for term, score in scores.items() if score >= self.threshold]
        if not terms:
            return
        short = Shortlist(case, np.array(terms))
        places = list(case.reading.rows)
        for term, row in zip(
            terms, (short.by_term(short.covered) ** 2 * case.weights**0.5).argmax(axis=1), strict=True
        ):
            paragraph = article.by_number[places[row][0]]
            start, end = paragraph.sentences[places[row][1]]
            found = case.table.ontology[case.table.id(term)]
            yield Passage(
                paragraph=paragraph.number,
                start=start,
                end=end,
                score=round(scores[term], 4),
                protein=self._protein.label,
                term=found.id,
                term_name=found.name,
                flags=passage_flags(paragraph, start, end),
            )


class ProteinSummary(BestSuggestions):
    """What the literature shows about a protein: its suggestions from all articles, grouped by term."""

    rows_per_term = 3
