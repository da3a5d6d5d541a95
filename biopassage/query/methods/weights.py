"""The learned part of `methods --system best`."""

from collections.abc import Iterator
from typing import NamedTuple

from biopassage.model.folders import Model
from biopassage.model.parts import Part, open_part
from biopassage.model.predictors import Linear
from biopassage.query.methods.edges import Edges
from biopassage.query.methods.features import PassageFeatures, passage_features
from biopassage.query.methods.sentences import Scene

PART = "methods.sqlite"
FORMAT = 1


class Proposal(NamedTuple):
    """A run of sentences that may describe the method. Any kind of co-IP is still its parent term."""

    scene: Scene
    method: str
    run: range
    features: PassageFeatures


def proposals(scene: Scene, method: str, edges: Edges, word_weights: dict[str, float]) -> Iterator[Proposal]:
    for run in edges.runs(scene, method):
        yield Proposal(scene, method, run, passage_features(scene, method, run, word_weights))


class MethodWeights(NamedTuple):
    edges: Edges
    passage: Linear
    words: dict[str, float]
    """For `Sentence.evidence`."""
    threshold: float

    def save(self, part: Part) -> None:
        for name, predictor in (*self.edges._asdict().items(), ("passage", self.passage)):
            predictor.save(part, name)
        part.put_value("words", self.words)
        part.put_value("threshold", self.threshold)


def method_weights(model: Model) -> MethodWeights:
    part = open_part(model.path(PART), FORMAT)
    left, right, passage = (Linear.load(part, name) for name in ("left", "right", "passage"))
    words, threshold = part.value("words", dict[str, float]), part.value("threshold", float)
    return MethodWeights(Edges(left, right), passage, words, threshold)
