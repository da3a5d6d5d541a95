"""What both method finders share: which methods and which paragraphs a query asks for."""

from collections.abc import Iterable

from biopassage.engines.tree import Filters
from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.query.finder import Finder
from biopassage.query.rows import Passage, Query, Reason
from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.text.article import Kind
from biopassage.vocab.ontology import DETECTION_METHODS, Ontology, psi_mi
from biopassage.vocab.proteins import Protein

COIP, ANTI_BAIT, ANTI_TAG, CHROMATIN_IP = "MI:0019", "MI:0006", "MI:0007", "MI:0402"

PROSE: tuple[Kind, ...] = ("abstract", "body", "caption")
"""Titles, headings, tables, footnotes and references name methods without describing an experiment."""
IN_PROSE = Filters(kinds=PROSE)


def folded(method: str) -> str:
    """The method, with both kinds of co-immunoprecipitation as their parent."""
    return COIP if method in (ANTI_BAIT, ANTI_TAG) else method


def methods_under(ontology: Ontology, method: str) -> frozenset[str]:
    """The method and its descendants. PSI-MI files chromatin IP under co-IP, but nobody who asks for co-IP means it."""
    methods = frozenset([method, *ontology.descendants(method)])
    return methods - methods_under(ontology, CHROMATIN_IP) if method == COIP else methods


class MethodFinder(Finder):
    def __init__(self, model: Model, query: Query, protein: Protein | None) -> None:
        self._ontology = model.load(psi_mi)
        self._protein = protein
        self._method = ""
        self._asked: frozenset[str] | None = None
        if query.method.strip():
            term, note = self._resolve(query.method)
            if term != DETECTION_METHODS and DETECTION_METHODS not in self._ontology.ancestors(term):
                name = self._ontology[term].name
                raise UsageError(f"{name} ({term}) is not an experimental interaction detection method")
            self._method, self._asked = term, methods_under(self._ontology, term)
            self.notes = (note,) if note else ()

    def _resolve(self, typed: str) -> tuple[str, str]:
        term, note = self._ontology.resolve(typed)
        return term.id, note

    def _is_asked(self, method: str) -> bool:
        return self._asked is None or method in self._asked

    def _paragraphs(self, article: AnalysedArticle) -> list[AnalysedParagraph]:
        """The prose; with a protein, only the paragraphs that name it."""
        numbers = self._protein.mentions(article) if self._protein else article.by_number
        return [paragraph for number in numbers if (paragraph := article.by_number[number]).kind in PROSE]

    def _passage(
        self, article: AnalysedArticle, paragraph: int, run: range, method: str, score: float, why: Iterable[Reason]
    ) -> Passage:
        """The row for a run of a paragraph's sentences."""
        sentences = article.by_number[paragraph].sentences
        start, end = sentences[run[0]][0], sentences[run[-1]][1]
        mentions = self._protein.mentions(article)[paragraph] if self._protein else ()
        named = [Reason("protein", each.alias, each.start, each.end, 0.0) for each in mentions]
        why = [*why, *(reason for reason in named if start <= reason.start and reason.end <= end)]
        return Passage(
            paragraph=paragraph,
            start=start,
            end=end,
            score=score,
            protein=self._protein.label if self._protein else "",
            term=method,
            term_name=self._ontology[method].name,
            why=tuple(sorted(why, key=lambda reason: (reason.start, -reason.end))),
        )
