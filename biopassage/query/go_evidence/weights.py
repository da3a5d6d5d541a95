"""What `train go` learns for this ranker, and its part of the model."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from msgspec import Struct

from biopassage.model.parts import open_part, writing_part
from biopassage.model.predictors import Calibration, softmax
from biopassage.query.go_evidence.features import Features
from biopassage.query.go_evidence.layout import Array, Layout
from biopassage.vocab.ontology import Ontology

PART, FORMAT = "go-evidence.sqlite", 1
CODES = ("IDA", "IEP", "IGI", "IMP", "IPI")

Weights = dict[str, float]
"""By the feature's name. One that training never saw, or left out, has no weight."""


def weighted_sum(weights: Weights, features: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * float(value) for name, value in features.items())


class Ranking(Struct, frozen=True):
    """Which sentence holds the evidence, given that one does."""

    sentences: Weights
    paragraphs: Weights

    def shares(self, layout: Layout, features: Features) -> Array:
        """Each sentence's share of the article's evidence."""
        by_sentence, by_paragraph = (
            np.array([weights.get(name, 0) for name in found]) @ np.array(list(found.values()), np.float64)
            for weights, found in zip((self.sentences, self.paragraphs), features, strict=True)
        )
        return softmax(by_sentence + by_paragraph[layout.paragraph_of])


class Scorer(Struct, frozen=True):
    ranking: Ranking
    calibration: Calibration
    """From the log of a paragraph's share to the chance that a curator quotes it, if the term is shown."""
    support: Weights
    """The log-odds that the article shows the term at all."""


class Learned(Struct, frozen=True):
    for_protein: Scorer
    for_any: Scorer
    """For a term asked about without a protein."""
    codes: dict[str, Weights]
    rarity: dict[str, float]
    """Of the stems that are common in GO's names; that of all others is under the empty stem."""


class UsualCodes:
    """The share of each of `CODES` among the papers that annotate a term, or else its nearest ancestors."""

    def __init__(self, shares: Mapping[str, list[int]], ontology: Ontology) -> None:
        self._shares, self._ontology = shares, ontology

    def of(self, term: str) -> Array:
        level = [term]
        while level:
            if known := [self._shares[each] for each in level if each in self._shares]:
                sums: Array = np.sum(known, axis=0) + 1.0
                return sums / float(sums.sum())
            level = sorted({parent for each in level for parent in self._ontology.parents(each)})
        return np.full(len(CODES), 1 / len(CODES))


def write_weights(
    folder: Path, learned: Learned, code_shares: Mapping[str, list[int]], sources: Mapping[str, str]
) -> None:
    with writing_part(folder / PART, FORMAT, sources) as part:
        part.put_value("learned", learned)
        part.put_value("code shares", code_shares)


def read_weights(path: Path) -> tuple[Learned, dict[str, list[int]]]:
    part = open_part(path, FORMAT)
    return part.value("learned", Learned), part.value("code shares", dict[str, list[int]])
