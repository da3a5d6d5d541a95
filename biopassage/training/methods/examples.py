"""Training examples for the edge and passage models, from labelled articles."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from biopassage.model.parts import Part
from biopassage.model.predictors import Floats
from biopassage.query.methods.asked import PROSE, folded
from biopassage.query.methods.edges import Edges
from biopassage.query.methods.features import LeftStep, PassageFeatures, RightStep, left_step, right_step
from biopassage.query.methods.lexicon import Lexicon
from biopassage.query.methods.sentences import Scene, scene_of
from biopassage.query.methods.weights import proposals
from biopassage.training.methods.labels import Label, LabelledArticle

LabelledScene = tuple[Scene, list[Label]]


class Examples(NamedTuple):
    features: Floats
    outcomes: Floats
    """0 for no. For a step, 1 is yes; for a passage, yes is its Jaccard overlap with the labelled one."""

    @classmethod
    def of(cls, rows: Iterable[tuple[Sequence[float], float]], width: int) -> "Examples":
        table = np.array([(*features, outcome) for features, outcome in rows], float).reshape(-1, width + 1).round(4)
        return cls(table[:, :-1], table[:, -1])

    def save(self, part: Part, name: str) -> None:
        part.put_array(f"{name} examples", np.column_stack(self).astype(np.float32))

    @classmethod
    def load(cls, part: Part, name: str) -> "Examples":
        table = part.array(f"{name} examples")
        return cls.of(zip(table[:, :-1].tolist(), table[:, -1].tolist(), strict=True), table.shape[1] - 1)


def labelled_scenes(labelled: LabelledArticle, lexicon: Lexicon) -> list[LabelledScene]:
    prose = (paragraph for paragraph in labelled.analysed.paragraphs if paragraph.kind in PROSE)
    return [
        (scene, [label for label in labelled.labels if label.paragraph == paragraph.number])
        for paragraph in prose
        if (scene := scene_of(paragraph, lexicon))
    ]


def step_examples(scenes: Iterable[LabelledScene]) -> tuple[Examples, Examples]:
    """Every step left and right from a labelled passage's anchor, up to the first that leaves the passage."""
    lefts: list[tuple[LeftStep, bool]] = []
    rights: list[tuple[RightStep, bool]] = []
    for scene, labels in scenes:
        for label in labels:
            method, inside = folded(label.method), label.sentences(scene.paragraph)
            if (anchor := next((at for at in scene.anchors(method) if at in inside), None)) is not None:
                before, after = range(max(inside[0] - 1, 0), anchor), range(anchor + 1, inside[-1] + 2)
                lefts += [(left_step(scene, method, anchor, at), at in inside) for at in before]
                rights += [
                    (right_step(scene, method, anchor, at), at in inside) for at in after if at < len(scene.sentences)
                ]
    return Examples.of(lefts, len(LeftStep._fields)), Examples.of(rights, len(RightStep._fields))


def passage_examples(scenes: Iterable[LabelledScene], edges: Edges, word_weights: dict[str, float]) -> Examples:
    """Every passage that the finder would propose."""

    def rows() -> Iterator[tuple[PassageFeatures, float]]:
        for scene, labels in scenes:
            for method in scene.methods:
                for _, _, run, features in proposals(scene, method, edges, word_weights):
                    start, end = scene.sentences[run[0]].start, scene.sentences[run[-1]].end
                    overlaps = [label.jaccard(start, end) for label in labels if folded(label.method) == method]
                    yield features, max(overlaps, default=0)

    return Examples.of(rows(), len(PassageFeatures._fields))
