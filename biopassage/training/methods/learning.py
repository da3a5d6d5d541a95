"""Fitting the edge models, the passage model and the threshold of `methods --system best`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from biopassage.model.parts import writing_part
from biopassage.model.predictors import Floats, Linear, sigmoid
from biopassage.query.methods.edges import Edges
from biopassage.query.methods.weights import FORMAT, PART, MethodWeights
from biopassage.training.fitting import fit_linear
from biopassage.training.methods.background import STEP_C, Background
from biopassage.training.methods.examples import Examples, LabelledScene, passage_examples, step_examples

_PASSAGE_C = 0.3
_BACKGROUND_STEP_WEIGHT = 0.1
"""The background's edges are no help beside a dozen labelled articles, but they steady a smaller set."""
_BACKGROUND_MARK = 3.0
"""The value of a feature that only background examples have. It is large, so that their own bias is hardly shrunk."""


def learn_edges(scenes: Sequence[LabelledScene], background: Background) -> Edges:
    left, right = step_examples(scenes)
    return Edges(
        _fit(left, background.left, _BACKGROUND_STEP_WEIGHT, STEP_C),
        _fit(right, background.right, _BACKGROUND_STEP_WEIGHT, STEP_C),
    )


def learn_weights(scenes: Sequence[LabelledScene], background: Background, edges: Edges | None = None) -> MethodWeights:
    edges = edges or learn_edges(scenes, background)
    examples = passage_examples(scenes, edges, background.words)
    passage = _fit(examples, background.passage, 1.0, _PASSAGE_C)
    judged = examples if examples.outcomes.any() else background.passage
    threshold = best_threshold(sigmoid(passage.margins(judged.features)), judged.outcomes[judged.outcomes > 0].mean())
    return MethodWeights(edges, passage, background.words, threshold)


def best_threshold(probabilities: Floats, overlap: float) -> float:
    """The threshold with the best expected Jaccard F1, if a passage that is right has this much overlap.

    >>> best_threshold(np.array([0.9, 0.8, 0.1]), 1.0)
    0.46
    """
    ranked = np.sort(probabilities)[::-1]
    true = np.cumsum(ranked * overlap)
    f1 = (2 * true / (ranked.sum() + true + np.cumsum(1 - ranked))).max()
    # One more passage raises F1 if p·overlap·(2 − F1) > (1 − p)·F1.
    return round(float(f1 / (f1 + overlap * (2 - f1))), 2)


def _fit(own: Examples, background: Examples, background_weight: float, c: float) -> Linear:
    """Both sets share the slopes, but the bias is that of `own`: labellers differ most in how much they mark."""
    borrowed = np.repeat([False, True], [len(own.outcomes), len(background.outcomes)])
    mark = borrowed * _BACKGROUND_MARK * bool(len(own.outcomes))
    features = np.column_stack([np.vstack([own.features, background.features]), mark])
    outcomes = np.concatenate([own.outcomes, background.outcomes]) > 0
    fitted = fit_linear(features, outcomes, np.where(borrowed, background_weight, 1.0), c=c, standardise=False)
    return Linear(fitted.weights[:-1], fitted.bias)


def write_weights(weights: MethodWeights, background: Background, sources: Mapping[str, str], folder: Path) -> None:
    with writing_part(folder / PART, FORMAT, {**background.sources, **sources}) as part:
        weights.save(part)
        background.save(part)
