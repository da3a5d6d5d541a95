"""Examples from model-labelled articles, which training adds to any gold. The model keeps them, as bare numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from biopassage.model.folders import Model
from biopassage.model.parts import Part, open_part
from biopassage.query.methods.edges import Edges
from biopassage.query.methods.weights import FORMAT, PART
from biopassage.training.fitting import fit_linear
from biopassage.training.methods.examples import (
    Examples,
    LabelledScene,
    judged_proposals,
    passage_examples,
    step_examples,
)

STEP_C = 0.5


class Background(NamedTuple):
    left: Examples
    right: Examples
    passage: Examples

    def save(self, part: Part) -> None:
        for name, examples in self._asdict().items():
            examples.save(part, name)


def method_background(model: Model) -> Background:
    part = open_part(model.path(PART), FORMAT)
    return Background(*(Examples.load(part, name) for name in Background._fields))


def learn_background(scenes: Sequence[LabelledScene]) -> Background:
    """The passages are proposed with edges learned from these same scenes, so nothing here depends on any gold."""
    left, right = step_examples(scenes)
    edges = Edges(*(fit_linear(*steps, c=STEP_C, standardise=False) for steps in (left, right)))
    return Background(left, right, passage_examples(judged_proposals(scenes, edges)))
