"""Taking a stream a few items at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """As `itertools.batched`, which Python 3.11 lacks.

    >>> list(batched(range(3), 2))
    [[0, 1], [2]]
    """
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
