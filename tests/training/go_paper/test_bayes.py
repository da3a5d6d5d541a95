from math import exp, log, pi, sqrt

import numpy as np
import pytest
from scipy import sparse

from biopassage.query.go_paper.naive_bayes import probability
from biopassage.training.go_paper.bayes import Examples, fit_naive_bayes, mutual_information

WORDS = ["binds", "buffer", "the"]
COUNTS = sparse.csr_array([[2.0, 0, 1], [1, 0, 1], [0, 3, 1]])
# Two supporting examples, and three others that share the last paragraph.
EXAMPLES = Examples(
    WORDS, COUNTS, np.array([0, 1, 2, 2, 2]), np.array([[1.0], [3], [4], [7], [10]]), np.array([1, 1, 0, 0, 0], bool)
)


def normal(value, mean, variance):
    return exp(-((value - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def test_mutual_information_worked_by_hand():
    telling, useless = mutual_information(np.array([[2.0, 1], [0, 1]]), np.array([2.0, 2]))
    assert (telling, useless) == (pytest.approx(log(2)), 0)


def test_naive_bayes_worked_by_hand():
    model = fit_naive_bayes(EXAMPLES, vocabulary_size=2)
    assert set(model.words) == {"binds", "buffer"}  # "the" is in every paragraph
    # With one added, binds:buffer is 4:1 in the supporting class and 1:10 in the other.
    supporting = 2 / 5 * (4 / 5) ** 2 * (1 / 5) * normal(5, mean=2, variance=1)
    other = 3 / 5 * (1 / 11) ** 2 * (10 / 11) * normal(5, mean=7, variance=6)
    odds = model.word_odds(["binds", "the", "buffer", "binds", "unseen"]) + model.number_odds(np.array([[5.0]]))[0]
    assert probability(odds) == pytest.approx(supporting / (supporting + other), abs=1e-5)


def test_with_one_class_only_the_prior_remains():
    model = fit_naive_bayes(EXAMPLES._replace(supporting=np.zeros(5, bool)))
    odds = model.word_odds(["binds"]) + model.number_odds(np.array([[5.0]]))[0]
    assert probability(odds) == pytest.approx(1 / 7, abs=1e-5)
