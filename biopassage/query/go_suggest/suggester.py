"""The learned model: a shortlist from all of GO, then a probability for each term on it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from biopassage.model.folders import Model
from biopassage.model.parts import Part, open_part
from biopassage.model.predictors import Calibration, Linear, Trees
from biopassage.query.go_suggest.case import Case, Features
from biopassage.query.go_suggest.features import term_features
from biopassage.query.go_suggest.knowledge import Annotations, Knowledge
from biopassage.query.go_suggest.ragged import Numbers, Values
from biopassage.query.go_suggest.reading import Reading
from biopassage.query.go_suggest.terms import TermTable
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.proteins import Protein

PART, FORMAT = "go-suggest.sqlite", 1
SHORTLIST = 200


def matrix(features: Features) -> Values:
    return np.array(list(features.values()), np.float32).T


def shortlist(case: Case, sifter: Linear, size: int = SHORTLIST) -> tuple[Numbers, Features]:
    """The likeliest terms that may be annotated in the protein's species, with their features."""
    margins = sifter.margins(matrix(case.signs))
    terms = np.fromiter(islice(_allowed(case, np.argsort(-margins, kind="stable")), size), np.intp)
    return terms, term_features(case, terms) | {"first margin": margins[terms]}


def _allowed(case: Case, terms: Numbers) -> Iterator[int]:
    table = case.table
    for term in terms[table.annotatable[terms]]:
        if case.taxon is None or table.ontology.allowed_in(table.id(term), case.taxon) is not False:
            yield term


class Scorer(NamedTuple):
    linear: Linear
    trees: Trees

    def margins(self, features: Values) -> Values:
        return (self.linear.margins(features) + self.trees.margins(features)) / 2

    def save(self, part: Part, name: str) -> None:
        self.linear.save(part, name)
        self.trees.save(part, f"{name} trees")

    @classmethod
    def load(cls, part: Part, name: str) -> "Scorer":
        return cls(Linear.load(part, name), Trees.load(part, f"{name} trees"))


class Suggester:
    """Get it with `model.load(Suggester)`."""

    def __init__(self, model: Model) -> None:
        part = open_part(model.path(PART), FORMAT)
        self.table = model.load(TermTable)
        self._knowledge = Knowledge(Annotations.read(part), self.table)
        self._sifter = Linear.load(part, "sifter")
        self._scorer = Scorer.load(part, "scorer")
        self._calibration = part.value("calibration", Calibration)
        self.threshold = part.value("threshold", float)
        part.db.close()

    def _read(self, article: AnalysedArticle) -> Reading:
        return Reading(article, self.table)

    def case(self, article: AnalysedArticle, protein: Protein, taxon: int | None) -> Case:
        return Case(self.table, self._knowledge, article.derived(self._read), protein, taxon)

    def suggest(self, case: Case, size: int) -> dict[int, float]:
        terms, features = shortlist(case, self._sifter, max(size, SHORTLIST))
        probabilities = self._calibration.probabilities(self._scorer.margins(matrix(features)))
        return {int(terms[at]): float(probabilities[at]) for at in np.argsort(-probabilities, kind="stable")}
