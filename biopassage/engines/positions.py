"""Numbers that place a passage in an index. Both engines break ties by them, and so give the same order."""

import hashlib

_SENTENCE_BITS = 24


def article_number(article_id: str) -> int:
    """A 63-bit hash of the id."""
    return int.from_bytes(hashlib.blake2b(article_id.encode(), digest_size=8).digest()) >> 1


def position(paragraph: int, sentence: int | None = None) -> int:
    """A passage's place in its article, in reading order.

    >>> split_position(position(7, 0)), split_position(position(7))
    ((7, 0), (7, None))
    """
    return paragraph << _SENTENCE_BITS | (0 if sentence is None else sentence + 1)


def split_position(place: int) -> tuple[int, int | None]:
    paragraph, sentence = divmod(place, 1 << _SENTENCE_BITS)
    return paragraph, sentence - 1 if sentence else None
