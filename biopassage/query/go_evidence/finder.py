"""The finder for a GO term, with or without a protein."""

from biopassage.engines.tree import AnyOf, BoolQuery
from biopassage.model.folders import Model
from biopassage.query.finder import Finder
from biopassage.query.go_evidence.candidates import term_clauses
from biopassage.query.go_evidence.ranker import EvidenceRanker
from biopassage.query.rows import Passage, Query
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.proteins import Protein


class BestEvidence(Finder):
    threshold = 0.03
    reranked_articles = 20
    rows_per_article = 2

    def __init__(self, model: Model, query: Query, protein: Protein | None) -> None:
        self._ranker, self._protein, self._filters = model.load(EvidenceRanker), protein, query.filters
        self._term, note = self._ranker.reader.ontology.resolve(query.go)
        self.notes = (note,) if note else ()

    def candidates(self) -> BoolQuery:
        must = (AnyOf(self._protein.spellings(), "words"),) if self._protein else ()
        return BoolQuery(level="paragraph", must=must, should=term_clauses(self._ranker.reader.wording(self._term.id)))

    def passages(self, article: AnalysedArticle, top: int | None) -> list[Passage]:
        if not article.paragraphs:
            return []

        def wanted(number: int) -> bool:
            return self._filters.allow_paragraph(article.by_number[number].kind, article.by_number[number].section)

        evidence = self._ranker.read(article, self._protein).evidence(self._term.id)
        return evidence.passages(top, 0 if top else self.threshold, wanted)
