"""The learned part of the system, on disk and in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from biopassage.model.folders import Model
from biopassage.model.parts import open_part, writing_part
from biopassage.query.go_paper.informative import Grams, InformativeTerms
from biopassage.query.go_paper.naive_bayes import NaiveBayes
from biopassage.vocab.ontology import gene_ontology

PART = "go-paper.sqlite"
FORMAT = 1

Route = Literal["informative", "names"]
"""What made a prediction: an Informative Term model, or the Regular Expression model."""
Classifiers = dict[Route, dict[str, NaiveBayes]]
"""The six Naive Bayes models, by route and then by GO branch."""


class Thresholds(Struct, frozen=True):
    """The defaults are the paper's."""

    least_chi_square: int = 200
    """I: an Informative Term scores above this."""
    least_sum: int = 4000
    """S: a predicted term's Informative Terms sum to more than this."""
    least_matches: int = 3
    """k: and are at least this many."""
    least_probability: float = 0.5
    """Without `--top`, a prediction needs this from Naive Bayes."""


@dataclass
class PaperModel:
    informative: InformativeTerms
    classifiers: Classifiers
    thresholds: Thresholds

    def write(self, folder: Path, sources: Mapping[str, str]) -> None:
        informative = self.informative
        used, columns = np.unique(informative.columns, return_inverse=True)
        grams = Grams([informative.grams.texts[column] for column in used])
        with writing_part(folder / PART, FORMAT, sources) as part:
            part.put_value("terms", informative.terms)
            part.put_value("grams", grams.texts)
            part.put_value("other phrases", grams.other_phrases)
            part.put_array("sizes", informative.totals()[1].astype(np.int32))
            part.put_array("columns", columns.astype(np.int32))
            part.put_array("scores", informative.scores.astype(np.uint32))
            part.put_value("classifiers", self.classifiers)
            part.put_value("thresholds", self.thresholds)


def paper_model(model: Model) -> PaperModel:
    part = open_part(model.path(PART), FORMAT)
    learned = part.value("terms", list[str])
    # In a newer ontology a merged term lends its model to its successor, unless that has its own.
    successors, own = model.load(gene_ontology).successors, set(learned)
    heirs = {successors[term]: term for term in learned if term in successors and successors[term] not in own}
    renamed = {old: new for new, old in heirs.items()}
    informative = InformativeTerms(
        [renamed.get(term, "") if term in successors else term for term in learned],
        Grams(part.value("grams", list[str]), part.value("other phrases", dict[str, int])),
        np.repeat(np.arange(len(learned)), part.array("sizes")),
        part.array("columns"),
        part.array("scores"),
    )
    return PaperModel(informative, part.value("classifiers", Classifiers), part.value("thresholds", Thresholds))


def informative_terms(model: Model, term: str) -> tuple[dict[str, int], list[str]]:
    """A GO term's Informative Terms with their χ² scores, best first, and notes for the user."""
    found, note = model.load(gene_ontology).resolve(term)
    notes = [note] if note else []
    if not (scores := model.load(paper_model).informative.of(found.id)):
        notes.append(f"{found.name} ({found.id}) had too few documents to learn from; its names are matched instead")
    return scores, notes
