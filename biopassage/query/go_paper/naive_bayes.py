"""The Naive Bayes model that judges whether a paragraph links a protein to a GO term."""

import math
from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_NEARLY_CERTAIN = 25.0


class Gaussians(Struct, frozen=True):
    """One class's distribution of each numeric feature."""

    means: list[float]
    variances: list[float]

    def log_densities(self, numbers: Floats) -> Floats:
        variances = np.array(self.variances)
        densities: Floats = -0.5 * (np.log(2 * np.pi * variances) + (numbers - self.means) ** 2 / variances)
        return densities


class NaiveBayes(Struct, frozen=True):
    """A multinomial over unigrams times a Gaussian for each numeric feature. Everything is in log odds."""

    prior: float
    words: dict[str, float]
    """log P(word | supporting) − log P(word | not supporting)."""
    supporting: Gaussians
    other: Gaussians

    def word_odds(self, words: Iterable[str]) -> float:
        """From the prior and the words alone; each occurrence counts."""
        return self.prior + sum(filter(None, map(self.words.get, words)))

    def number_odds(self, numbers: Floats) -> Floats:
        """What each row of numeric features adds."""
        odds: Floats = (self.supporting.log_densities(numbers) - self.other.log_densities(numbers)).sum(-1)
        return odds


def probability(log_odds: float) -> float:
    """Right to ten places. Extreme odds are damped first, so that they stay in order instead of all rounding to 1.

    >>> probability(0), probability(50) < probability(500) < 1, 0 < probability(-5000)
    (0.5, True, True)
    """
    if (excess := abs(log_odds) - _NEARLY_CERTAIN) > 0:
        log_odds = math.copysign(_NEARLY_CERTAIN + math.log1p(math.log1p(excess)), log_odds)
    return 1 / (1 + math.exp(-log_odds))
