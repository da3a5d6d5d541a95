"""Words and stems. The server's analyzers (`mappings.analysis`) are built from the same tables.

A word is a run of letters and digits, in lower case and without accents, so hyphenated compounds fall apart.
A Greek letter is a word of its own, spelled out. Word *i* and stem *i* of a text are the same token.

>>> words("NF-κB binds wild_type Förster Ca²⁺")
['nf', 'kappa', 'b', 'binds', 'wild', 'type', 'forster', 'ca2']
>>> stems("Ras's phosphorylated kinases")
['ra', 's', 'phosphoryl', 'kinas']
"""

import re
import threading
import unicodedata
from collections.abc import Callable

import Stemmer

from biopassage.text.article import Span

LONGEST_WORD = 64
"""Longer words are sequences; they are cut, since the server refuses immense terms."""

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau "
    "upsilon phi chi psi omega"
)
_SMALL_GREEK = {chr(ord("α") + index): name for index, name in enumerate(_GREEK_NAMES.split())}
GREEK = (
    _SMALL_GREEK
    | {letter.upper(): name for letter, name in _SMALL_GREEK.items()}
    | {"µ": "mu", "∆": "delta", "ϵ": "epsilon", "ɛ": "epsilon", "ϕ": "phi", "ϐ": "beta", "ϑ": "theta"}
)
_MARKS = "\u00ad" + "".join(map(chr, range(0x300, 0x370)))  # the soft hyphen and combining accents


def _plain_forms() -> dict[str, str]:
    """Accented Latin letters, ligatures and raised or lowered digits, each with its ASCII form."""
    characters = [*map(chr, range(0xC0, 0x180)), *"ﬀﬁﬂﬃﬄ⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"]
    forms = {each: unicodedata.normalize("NFKD", each).encode("ascii", "ignore").decode() for each in characters}
    return {character: form for character, form in forms.items() if form}


FOLDING = _plain_forms() | dict.fromkeys(_MARKS, "") | GREEK
"""What stands for each of these characters in a word."""

_FOLD = str.maketrans(FOLDING)
_LETTER = f"[^\\W_{''.join(GREEK)}]"
_WORD = re.compile(f"{_LETTER}+(?:[{_MARKS}]+{_LETTER}*)*|[{''.join(GREEK)}]")


class _Porter(threading.local):
    """PyStemmer's stemmers must not be shared between threads."""

    def __init__(self) -> None:
        self.stem_word: Callable[[str], str] = Stemmer.Stemmer("porter", 0).stemWord


_porter = _Porter()


def stem(word: str) -> str:
    """The Porter stem. It is never empty (Porter's stem of "s" is), which would shift phrase positions."""
    return _porter.stem_word(word) or word


def _chunk_words(chunk: str) -> str:
    if chunk.isascii() and chunk.isalnum():
        return chunk.lower()[:LONGEST_WORD] + " "
    return "".join([word.translate(_FOLD).lower()[:LONGEST_WORD] + " " for word in _WORD.findall(chunk)])


def _chunk_stems(chunk: str) -> str:
    return "".join([stem(word) + " " for word in _words_of[chunk].split()])


class _ChunkCache(dict[str, str]):
    """Remembers the analysis of each run of non-space characters: prose repeats them, so most cost one look-up."""

    CAPACITY = 400_000

    def __init__(self, analyse: Callable[[str], str]) -> None:
        self._analyse = analyse

    def __missing__(self, chunk: str) -> str:
        if len(self) >= self.CAPACITY:
            self.clear()
        self[chunk] = tokens = self._analyse(chunk)
        return tokens


_words_of = _ChunkCache(_chunk_words)
_stems_of = _ChunkCache(_chunk_stems)


def spaced_words(text: str) -> str:
    """The words, each followed by a space: the quickest form to get, join and search."""
    return "".join(map(_words_of.__getitem__, text.split()))


def spaced_stems(text: str) -> str:
    """The stems, each followed by a space."""
    return "".join(map(_stems_of.__getitem__, text.split()))


def words(text: str) -> list[str]:
    return spaced_words(text).split()


def stems(text: str) -> list[str]:
    return spaced_stems(text).split()


def word_spans(text: str) -> list[Span]:
    """Where each token stands in the text. This costs several times what `words` does."""
    return [match.span() for match in _WORD.finditer(text)]
