"""Finding known runs of tokens in a text's tokens."""

from collections.abc import Iterable, Iterator, Sequence

Phrase = tuple[str, ...]


class PhraseFinder:
    """Finds each occurrence of a set of phrases.

    >>> finder = PhraseFinder([("two", "hybrid"), ("yeast", "two", "hybrid")])
    >>> list(finder.find("a yeast two hybrid screen".split()))
    [(1, ('yeast', 'two', 'hybrid')), (2, ('two', 'hybrid'))]
    >>> list(finder.find_longest("a yeast two hybrid screen".split()))
    [(1, ('yeast', 'two', 'hybrid'))]
    """

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases = frozenset(filter(None, phrases))
        lengths: dict[str, set[int]] = {}
        for phrase in self._phrases:
            lengths.setdefault(phrase[0], set()).add(len(phrase))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, Phrase]]:
        """Every occurrence with its position, nested ones too; at one position the longest comes first."""
        lengths = self._lengths
        if lengths.keys().isdisjoint(tokens):
            return
        for position in [position for position, token in enumerate(tokens) if token in lengths]:
            for length in lengths[tokens[position]]:
                phrase = tuple(tokens[position : position + length])
                if len(phrase) == length and phrase in self._phrases:
                    yield position, phrase

    def find_longest(self, tokens: Sequence[str]) -> Iterator[tuple[int, Phrase]]:
        """The occurrences that do not overlap an earlier or longer one."""
        free_from = 0
        for position, phrase in self.find(tokens):
            if position >= free_from:
                free_from = position + len(phrase)
                yield position, phrase
