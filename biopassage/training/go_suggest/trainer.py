"""Fitting the suggester. Whatever the last scorer is given about an article was learned without that article."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from biopassage.errors import UsageError
from biopassage.model.parts import writing_part
from biopassage.model.predictors import Calibration, Linear
from biopassage.progress import SILENT, Progress
from biopassage.query.go_suggest.features import term_features
from biopassage.query.go_suggest.knowledge import Knowledge
from biopassage.query.go_suggest.quotable import Quotable
from biopassage.query.go_suggest.ragged import Values, matrix
from biopassage.query.go_suggest.shortlist import Shortlist
from biopassage.query.go_suggest.suggester import FORMAT, PART, Learned, Scorer, full_features
from biopassage.query.go_suggest.terms import TermTable
from biopassage.training.fitting import fit_calibration, fit_linear, fit_trees
from biopassage.training.folds import split_into_folds
from biopassage.training.go_data import GoData
from biopassage.training.go_suggest.annotations import gather_annotations
from biopassage.training.go_suggest.examples import Example, abstract_examples, gold_examples
from biopassage.training.go_suggest.quotable import fit_quotable, quoted_sentences

_INNER_FOLDS = 3
_SIFTED = 1000
"""Wrong terms that are drawn for each case to fit the sifter."""
_FEWEST_ABSTRACTS = 50
_EVERY = 3
"""One wrong term in so many on the shortlists is learned from."""


class Sample(NamedTuple):
    """One case's terms."""

    article: str
    features: Values
    right: Values


def train(data: GoData, folder: Path, progress: Progress = SILENT) -> None:
    progress.begin("Gathering annotations for suggestions")
    annotations = gather_annotations(data)
    learned, _ = learn(data, Knowledge(annotations, data.model.load(TermTable)), progress)
    with writing_part(folder / PART, FORMAT, data.sources) as part:
        annotations.write(part)
        learned.save(part)


def learn(data: GoData, knowledge: Knowledge, progress: Progress = SILENT) -> tuple[Learned, list[Sample]]:
    """The model, and what its scorer for full texts was fitted on."""
    gold = list(gold_examples(data, knowledge))
    if not gold:
        raise UsageError("no gene of the gold is named in its article, so suggestions cannot be learned")
    sifter = _fit_sifter(gold)

    def first_sample(example: Example) -> Sample:
        progress.advance()
        short = Shortlist(example.case, sifter)
        return Sample(example.article, matrix(term_features(short)), np.isin(short.terms, example.terms))

    progress.begin("Learning suggestions from abstracts")
    abstracts = list(map(first_sample, abstract_examples(data, knowledge)))
    if len(abstracts) < _FEWEST_ABSTRACTS:
        abstracts += map(first_sample, gold)  # a first opinion that has seen the gold is better than none
    for_abstracts = fit_scorer(abstracts)

    progress.begin("Learning suggestions from the gold", len(gold))
    quotable, unseen = _fit_quotables(gold)
    samples = []
    for example in gold:
        short = Shortlist(example.case, sifter)
        features = matrix(full_features(short, for_abstracts, unseen.get(example.article, quotable)))
        samples.append(Sample(example.article, features, np.isin(short.terms, example.terms)))
        progress.advance()
    return Learned(sifter, for_abstracts, quotable, fit_scorer(samples), _calibrate(samples)), samples


def _fit_sifter(examples: Sequence[Example]) -> Linear:
    random = np.random.default_rng(0)
    samples = []
    for each in examples:
        terms = np.union1d(each.terms, random.integers(len(each.case.table), size=_SIFTED))
        samples.append(Sample(each.article, matrix(each.case.signs())[terms], np.isin(terms, each.terms)))
    return fit_linear(*_stacked(samples), c=0.1)


def _inner_folds(articles: Iterable[str]) -> list[frozenset[str]]:
    """None if there is but one article."""
    folds = split_into_folds(articles, _INNER_FOLDS)
    return folds if len(folds) > 1 else []


def _fit_quotables(gold: Sequence[Example]) -> tuple[Quotable, dict[str, Quotable]]:
    """The model from all the gold, and for each article one that has not seen it."""
    sentences = [(each.article, quoted_sentences(each)) for each in gold]
    unseen = {}
    for fold in _inner_folds(each.article for each in gold):
        unseen |= dict.fromkeys(fold, fit_quotable([each for article, each in sentences if article not in fold]))
    return fit_quotable([each for _, each in sentences]), unseen


def _stacked(samples: Sequence[Sample]) -> tuple[Values, Values]:
    return np.vstack([each.features for each in samples]), np.concatenate([each.right for each in samples])


def fit_scorer(samples: Sequence[Sample]) -> Scorer:
    features, right = _stacked(samples)
    kept = right | (np.random.default_rng(0).integers(_EVERY, size=len(right)) == 0)
    linear = fit_linear(features[kept], right[kept], c=0.01)
    trees = fit_trees(features[kept], right[kept], rate=0.04, smallest_leaf=40, l2=20, feature_share=0.2)
    return Scorer(linear._replace(bias=linear.bias - np.log(_EVERY)), trees._replace(bias=trees.bias - np.log(_EVERY)))


def _calibrate(samples: Sequence[Sample]) -> Calibration:
    margins, right = [], []
    for fold in _inner_folds(each.article for each in samples):
        scorer = fit_scorer([each for each in samples if each.article not in fold])
        features, labels = _stacked([each for each in samples if each.article in fold])
        margins.append(scorer.margins(features))
        right.append(labels)
    return fit_calibration(np.concatenate(margins), np.concatenate(right)) if margins else Calibration()
