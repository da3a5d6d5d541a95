"""The baseline: every GO name or synonym in a sentence that mentions the protein."""

from collections.abc import Iterator

from biopassage.engines.tree import AnyOf, BoolQuery
from biopassage.model.folders import Model
from biopassage.query.finder import Finder
from biopassage.query.rows import Passage, Query
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.name_index import go_names
from biopassage.vocab.ontology import gene_ontology
from biopassage.vocab.proteins import Protein


class NameMatching(Finder):
    """A term's score is the number of such sentences, and its passage the first of them."""

    def __init__(self, model: Model, query: Query, protein: Protein | None) -> None:
        assert protein is not None
        self._protein = protein
        self._names = model.load(go_names)
        self._ontology = model.load(gene_ontology)

    def candidates(self) -> BoolQuery:
        return BoolQuery(level="paragraph", must=(AnyOf(self._protein.spellings(), "words"),))

    def passages(self, article: AnalysedArticle, top: int | None) -> Iterator[Passage]:
        found: dict[str, Passage] = {}
        for number, mentions in self._protein.mentions(article).items():
            paragraph = article.by_number[number]
            for sentence in sorted({paragraph.sentence_at(mention.start) for mention in mentions}):
                start, end = paragraph.sentences[sentence]
                for term in {term for term, *_ in self._names.find(paragraph.sentence_stems[sentence])}:
                    first = Passage(paragraph=number, start=start, end=end, score=0, protein=self._protein.label)
                    found.setdefault(term, first).score += 1
        for term, passage in found.items():
            if self._ontology[term].annotatable:
                passage.term, passage.term_name = term, self._ontology[term].name
                yield passage
