"""95% intervals, bootstrapped over articles, for any measure of counts that add up across articles."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

Counts = Mapping[str, float]
Measure = Callable[[Counts], float]

RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f}–{self.high:.3f})"


def estimate(per_article: Sequence[Counts], measure: Measure) -> Estimate:
    """`measure` of the summed counts, with its percentile interval. A missing count is 0; the draws are seeded.

    >>> print(estimate([{"hits": 1, "queries": 2}, {"queries": 2}], share("hits", "queries")))
    0.250 (0.000–0.500)
    """
    names = sorted({name for counts in per_article for name in counts})
    size = len(per_article)
    table = np.array([[counts.get(name, 0) for name in names] for counts in per_article], float)
    table = table.reshape(size, len(names))

    def measured(sums: list[float]) -> float:
        return measure(defaultdict(float, zip(names, sums, strict=True)))

    value = measured(table.sum(0).tolist())
    if not size:
        return Estimate(value, value, value)
    times_drawn = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    low, high = np.percentile([measured(sums) for sums in (times_drawn @ table).tolist()], [2.5, 97.5])
    return Estimate(value, float(low), float(high))


def share(part: str, whole: str) -> Measure:
    """The measure `part / whole`, which is 0 where there is no whole."""
    return lambda counts: counts[part] / counts[whole] if counts[whole] else 0.0


def f1(correct: str, predicted: str, gold: str) -> Measure:
    """The harmonic mean of `correct / predicted` and `correct / gold`."""
    return lambda counts: 2 * counts[correct] / (counts[predicted] + counts[gold]) if counts[correct] else 0.0
