"""The tokens of Aydın et al.: lower case and unstemmed, with hyphenated compounds whole and without bare numbers.

Each is made of the index's own words, so the engines can find it as a phrase.

>>> paper_tokens("A yeast two-hybrid (Y2H) screen gave 12.5% β-galactosidase.")
['a', 'yeast', 'two-hybrid', 'y2h', 'screen', 'gave', 'beta-galactosidase']
"""

from functools import lru_cache
from itertools import chain

from biopassage.text import tokens
from biopassage.text.article import Span

_JOINERS = frozenset({"", "-", "\u2010", "\u2011"})


def placed_tokens(text: str) -> list[tuple[str, Span]]:
    """Each token with its place in the text."""
    compounds: list[tuple[str, Span]] = []
    for word, (start, end) in zip(tokens.words(text), tokens.word_spans(text), strict=True):
        if compounds and text[compounds[-1][1][1] : start] in _JOINERS:
            begun, (start, _) = compounds.pop()
            word = f"{begun}-{word}"
        compounds.append((word, (start, end)))
    return [(token, span) for token, span in compounds if not token.replace("-", "").isdigit()]


@lru_cache(200_000)
def _chunk_tokens(chunk: str) -> tuple[str, ...]:
    return tuple(token for token, _ in placed_tokens(chunk))


def paper_tokens(text: str) -> list[str]:
    return list(chain.from_iterable(map(_chunk_tokens, text.split())))
