"""The baseline that `evaluate go` sets beside the learned systems: BM25 of a term's names, within the article."""

from collections import Counter
from math import log

from biopassage.engines.tree import AnyOf, BoolQuery
from biopassage.model.folders import Model
from biopassage.query.finder import Finder
from biopassage.query.go_evidence.wording import name_from
from biopassage.query.rows import Passage, Query
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.ontology import gene_ontology
from biopassage.vocab.proteins import Protein

_K1, _B = 1.2, 0.75


class Bm25Evidence(Finder):
    """The query is the term's name and synonyms, with the protein's mentions as one more word."""

    def __init__(self, model: Model, query: Query, protein: Protein | None) -> None:
        self._protein = protein
        self._term, _ = model.load(gene_ontology).resolve(query.go)
        texts = (self._term.name, *(synonym.text for synonym in self._term.synonyms))
        self._stems = {stem for text in texts for stem in name_from(text).stems}

    def candidates(self) -> BoolQuery:
        return BoolQuery(level="paragraph", should=(AnyOf(tuple((stem,) for stem in sorted(self._stems))),))

    def passages(self, article: AnalysedArticle, top: int | None) -> list[Passage]:
        mentions = self._protein.mentions(article) if self._protein else {}
        counts = [
            Counter(stem for stem in each.stems if stem in self._stems)
            + Counter({"": len(mentions.get(each.number, ()))})
            for each in article.paragraphs
        ]
        spread = Counter(stem for each in counts for stem in each)
        idf = {stem: log(1 + (len(counts) - times + 0.5) / (times + 0.5)) for stem, times in spread.items()}
        words = sum(len(each.stems) for each in article.paragraphs) or 1
        passages = []
        for paragraph, found in zip(article.paragraphs, counts, strict=True):
            damping = _K1 * (1 - _B + _B * len(paragraph.stems) * len(counts) / words)
            score = sum(idf[stem] * times * (_K1 + 1) / (times + damping) for stem, times in found.items())
            passages.append(
                Passage(paragraph=paragraph.number, start=0, end=len(paragraph.text), score=score, term=self._term.id)
            )
        return passages
