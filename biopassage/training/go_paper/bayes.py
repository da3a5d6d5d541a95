"""Fitting the six Naive Bayes models."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special
from sklearn.feature_extraction import DictVectorizer

from biopassage.query.go_paper.features import NUMERIC_FEATURES
from biopassage.query.go_paper.informative import Integers
from biopassage.query.go_paper.model import Classifiers, Route
from biopassage.query.go_paper.naive_bayes import Floats, Gaussians, NaiveBayes
from biopassage.query.go_paper.predictions import Predictions
from biopassage.vocab.ontology import BRANCHES

VOCABULARY = 200
_LEAST_VARIANCE = 0.01
"""Keeps a feature that never varied in one class from deciding alone."""
_PLACES = 6
"""Parameters are rounded, so that the last bits of a logarithm do not change the model's bytes."""


class Examples(NamedTuple):
    """Pairs of a prediction and a paragraph. Many share a paragraph, so its words are held once."""

    vocabulary: Sequence[str]
    word_counts: sparse.csr_array
    """A row for each paragraph."""
    paragraphs: Integers
    """Each example's row there."""
    numbers: Floats
    supporting: NDArray[np.bool_]


def mutual_information(with_word: Floats, class_sizes: Floats) -> Floats:
    """In nats, between each word's presence and the class; `with_word[class, word]` counts examples."""
    joint = np.stack([with_word, class_sizes[:, None] - with_word]) / class_sizes.sum()
    independent = joint.sum(1, keepdims=True) * joint.sum(0, keepdims=True)
    information: Floats = special.rel_entr(joint, independent).sum((0, 1))
    return information


def fit_naive_bayes(examples: Examples, vocabulary_size: int = VOCABULARY) -> NaiveBayes:
    """By maximum likelihood, but with one added to each word's count. With a class missing, only a prior."""
    classes = examples.supporting, ~examples.supporting
    sizes = np.array([members.sum() for members in classes], float)
    if not sizes.all():
        flat = Gaussians([0.0] * examples.numbers.shape[1], [1.0] * examples.numbers.shape[1])
        return NaiveBayes(round(float(np.log((sizes[0] + 1) / (sizes[1] + 1))), _PLACES), {}, flat, flat)
    paragraphs = examples.word_counts.shape[0]
    uses = np.array([np.bincount(examples.paragraphs[members], minlength=paragraphs) for members in classes], float)
    information = mutual_information(uses @ examples.word_counts.sign(), sizes).round(12)
    chosen = np.argsort(-information, kind="stable")[:vocabulary_size]
    counts = (uses @ examples.word_counts)[:, chosen] + 1
    logs = np.log(counts / counts.sum(1, keepdims=True))
    ratios = (logs[0] - logs[1]).round(_PLACES).tolist()
    words = {examples.vocabulary[word]: ratio for word, ratio in zip(chosen, ratios, strict=True)}
    supporting, other = (_gaussians(examples.numbers[members]) for members in classes)
    return NaiveBayes(round(float(np.log(sizes[0] / sizes[1])), _PLACES), words, supporting, other)


def _gaussians(numbers: Floats) -> Gaussians:
    variances = np.maximum(numbers.var(0), _LEAST_VARIANCE)
    return Gaussians(numbers.mean(0).round(_PLACES).tolist(), variances.round(_PLACES).tolist())


def fit_classifiers(judged: Sequence[tuple[Predictions, Collection[str]]]) -> Classifiers:
    """From predictions, each with the true terms. As in the paper, every paragraph of a true prediction supports it."""
    scans = list(dict.fromkeys(scan for predictions, _ in judged for scan in predictions.scans))
    row_of = {scan: row for row, scan in enumerate(scans)}
    vectorizer = DictVectorizer()
    word_counts = sparse.csr_array(vectorizer.fit_transform([*(Counter(scan.unigrams) for scan in scans), {}]))

    def examples(route: Route, branch: str) -> Examples:
        paragraphs, supporting = [np.zeros(0, np.int64)], [np.zeros(0, bool)]
        numbers = [np.zeros((0, len(NUMERIC_FEATURES)))]
        for predictions, truth in judged:
            if predictions.route == route and predictions.terms:
                terms, places = predictions.pairs.T
                own = np.array([term.branch == branch for term in predictions.terms])[terms]
                paragraphs.append(np.array([row_of[scan] for scan in predictions.scans])[places[own]])
                supporting.append(np.array([term.id in truth for term in predictions.terms])[terms[own]])
                numbers.append(predictions.numbers[own])
        words = vectorizer.feature_names_
        return Examples(words, word_counts, np.hstack(paragraphs), np.vstack(numbers), np.hstack(supporting))

    return {route: {each: fit_naive_bayes(examples(route, each)) for each in BRANCHES} for route in get_args(Route)}
