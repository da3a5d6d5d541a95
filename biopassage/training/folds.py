"""The one split of articles into folds, shared by every system so that their scores can be compared."""

from collections.abc import Iterable
from hashlib import sha256

FOLDS = 5


def split_into_folds(article_ids: Iterable[str], count: int = FOLDS) -> list[frozenset[str]]:
    """Folds of equal size, give or take one, that depend on nothing but the ids. None is empty.

    >>> [sorted(fold) for fold in split_into_folds("abcde", 2)]
    [['a', 'b', 'd'], ['c', 'e']]
    """
    shuffled = sorted(set(article_ids), key=lambda article_id: sha256(article_id.encode()).digest())
    return [frozenset(shuffled[first::count]) for first in range(min(count, len(shuffled)))]
