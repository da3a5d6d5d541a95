"""The system of Aydın, Hüsünbeyi and Özgür (2015): sentences scored by a weighted list of terms for each method."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from biopassage.engines.tree import AnyOf, BoolQuery
from biopassage.model.folders import Model
from biopassage.query.methods.asked import IN_PROSE, MethodFinder
from biopassage.query.methods.paper_tokens import paper_tokens, placed_tokens
from biopassage.query.methods.tables import PART, QueryTables, read_tables
from biopassage.query.rows import Passage, Query, Reason
from biopassage.text import tokens
from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.text.phrases import Phrase, PhraseFinder
from biopassage.vocab.ontology import psi_mi
from biopassage.vocab.proteins import Protein

_BOOST = 64
"""Engines take whole-number weights."""


class Entry(NamedTuple):
    """A term in one list of one table."""

    method: str
    kind: Literal["term", "cue"]
    weight: float


class Best(NamedTuple):
    """The method for which a sentence scores highest."""

    method: str = ""
    score: float = 0.0


class TableScorer:
    """Scores sentences against every table at once."""

    def __init__(self, tables: QueryTables) -> None:
        self.settings = settings = tables.settings
        self.entries: dict[Phrase, list[Entry]] = defaultdict(list)
        for method, table in tables.methods.items():
            for terms, entry in (
                (table.names, Entry(method, "term", settings.name_weight)),
                (table.tier1, Entry(method, "cue", settings.tier1_weight)),
                (table.tier2, Entry(method, "cue", settings.tier2_weight)),
            ):
                for phrase in dict.fromkeys(filter(None, map(_phrase, terms if entry.weight else ()))):
                    self.entries[phrase].append(entry)
        self._finder = PhraseFinder(self.entries)

    def best(self, sentence: Sequence[str]) -> Best:
        """The paper does not break ties; here the longer matched term wins, and then the lower id."""
        scores: dict[str, tuple[float, int]] = {}
        for _, phrase in self._finder.find(sentence):
            for method, _, weight in self.entries[phrase]:
                score, longest = scores.get(method, (0.0, 0))
                scores[method] = round(score + weight, 9), max(longest, sum(map(len, phrase)))
        if not scores:
            return Best()
        method = max(sorted(scores), key=scores.__getitem__)
        return Best(method, scores[method][0])

    def runs(self, paragraph: AnalysedParagraph, weak: bool = False) -> Iterator[tuple[range, Best]]:
        """The paragraph's passages, each with its best sentence's score; if `weak`, the other scoring sentences too."""
        bests = [self.best(paper_tokens(paragraph.text[start:end])) for start, end in paragraph.sentences]
        selected = [best.method if best.score >= self.settings.threshold else "" for best in bests]
        methods = [
            best.method
            if best.score >= self.settings.neighbour_threshold and best.method in selected[max(at - 1, 0) : at + 2]
            else selected[at]
            for at, best in enumerate(bests)
        ]
        for method, group in groupby(range(len(bests)), methods.__getitem__):
            numbers = list(group)
            if method:
                yield range(numbers[0], numbers[-1] + 1), max(bests[at] for at in numbers)
            elif weak:
                yield from ((range(at, at + 1), bests[at]) for at in numbers if bests[at].method)

    def reasons(self, paragraph: AnalysedParagraph, run: range, method: str) -> Iterator[Reason]:
        for start, end in paragraph.sentences[run.start : run.stop]:
            placed = placed_tokens(paragraph.text[start:end])
            for at, phrase in self._finder.find([token for token, _ in placed]):
                span = start + placed[at][1][0], start + placed[at + len(phrase) - 1][1][1]
                own = (entry for entry in self.entries[phrase] if entry.method == method)
                yield from (Reason(entry.kind, " ".join(phrase), *span, entry.weight) for entry in own)


def _phrase(term: str) -> Phrase:
    """Empty for a term with a bare number, which no sentence keeps: "2 hybrid" must not come to mean "hybrid"."""
    phrase = tuple(paper_tokens(term))
    return phrase if tokens.words(" ".join(phrase)) == tokens.words(term) else ()


def table_scorer(model: Model) -> TableScorer:
    return TableScorer(read_tables(model.path(PART), model.load(psi_mi)))


class PaperMethods(MethodFinder):
    """Every table competes for each sentence, whichever method is asked for."""

    def __init__(self, model: Model, query: Query, protein: Protein | None, scorer: TableScorer | None = None) -> None:
        super().__init__(model, query, protein)
        self._scorer = scorer or model.load(table_scorer)
        self.threshold = self._scorer.settings.threshold

    def candidates(self) -> BoolQuery:
        """Any one term will do, since the exact score counts repeats and an engine's clause does not."""
        weights: dict[Phrase, float] = {}
        anchors = set()
        for phrase, entries in self._scorer.entries.items():
            if own := [entry.weight for entry in entries if self._is_asked(entry.method)]:
                stems = tuple(tokens.stems(" ".join(phrase)))
                weights[stems] = max(weights.get(stems, 0), *own)
                if len(phrase) > 1:  # a dropped number may stand between its tokens in the index
                    anchors.add(tuple(tokens.stems(max(phrase, key=len))))
        should = [AnyOf((stems,), weight=round(weight * _BOOST)) for stems, weight in weights.items()]
        if unweighted := sorted(anchors - weights.keys()):
            should.append(AnyOf(tuple(unweighted)))
        return BoolQuery(level="sentence", should=tuple(should), filters=IN_PROSE)

    def passages(self, article: AnalysedArticle, top: int | None) -> Iterable[Passage]:
        for paragraph in self._paragraphs(article):
            for run, (method, score) in self._scorer.runs(paragraph, weak=top is not None):
                if self._is_asked(method):
                    why = self._scorer.reasons(paragraph, run, method)
                    yield self._passage(article, paragraph.number, run, method, score, why)
