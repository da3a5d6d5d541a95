"""Keys: what is left of a name without its case, punctuation and way of writing Greek letters."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from biopassage.text import tokens

GREEK_LETTERS = {"alpha": "a", "beta": "b", "gamma": "g", "delta": "d", "epsilon": "e", "kappa": "k", "zeta": "z"}
"""Symbols write these as one Latin letter: GSK3B for GSK-3β."""

_GREEK = re.compile("|".join(GREEK_LETTERS))
_PUNCTUATION = bytes(code if code > 127 or chr(code).isalnum() or chr(code) == "\n" else 32 for code in range(256))
_BETWEEN_NUMBERS = re.compile(r" (?<=\d ) *(?=\d)")


def _greek_letter(name: re.Match[str]) -> str:
    return GREEK_LETTERS[name[0]]


@lru_cache(maxsize=100_000)
def word_key(word: str) -> str:
    """The key of one token."""
    return _GREEK.sub(_greek_letter, word)


def joined(key: str, following: str) -> str:
    """The key of two runs of tokens, from theirs. Numbers stay apart, so that PMP3-1 is not PMP31."""
    return f"{key}.{following}" if key[-1:].isdecimal() and following[:1].isdecimal() else key + following


def name_keys(names: Iterable[str]) -> list[str]:
    """The key of each one-line name, worked out together: whole tables go through here."""
    text = "\n".join([name if name.isascii() else tokens.spaced_words(name) for name in names])
    text = text.lower().encode().translate(_PUNCTUATION).decode()  # as bytes, since that is many times quicker
    return _BETWEEN_NUMBERS.sub(".", _GREEK.sub(_greek_letter, text)).replace(" ", "").split("\n")


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """
    >>> [name_key(name) for name in ("TNF-α", "TNFalpha", "TNF a", "IL-2", "IL-21", "IL2-1")]
    ['tnfa', 'tnfa', 'tnfa', 'il2', 'il21', 'il2.1']
    """
    return name_keys([name.replace("\n", " ")])[0]


SPECIES_PREFIXES: dict[int, tuple[str, ...]] = {
    9606: ("h", "hs"),
    10090: ("m",),
    10116: ("r",),
    7227: ("d", "dm"),
    7955: ("z",),
    8355: ("x",),
    4932: ("sc",),
    4896: ("sp",),
    6239: ("ce",),
    3702: ("at",),
    4530: ("os",),
    4577: ("zm",),
}
"""By taxon. Rarer ones, and those of reagents (siRNA, phospho), follow."""
_PREFIXES = {*chain(*SPECIES_PREFIXES.values()), "y", "c", "hu", "mm", "rn", "dr", "xl", "p", "si", "sh", "ds"}
_ENDING = re.compile(
    r"(?=[ps]$"  # Cdc42p, SERKs
    r"|(?:fl|flox|floxed|lox|loxp|null|ko|cko|wt|neo|lacz|cre|creer|e?gfp|rnai|ts|dn|ca|mut|kd|oe|tg|delta\w*)$"
    r"|[a-z]{1,3}\d\w*$|(?<=[a-z]{3})\d\w*$|(?<=\d)[a-z]\w*$)"  # alleles, whose superscript joins the name
)


@lru_cache(maxsize=100_000)
def endings(word: str) -> tuple[int, ...]:
    """The lengths of the endings that may have been added to a name, shortest first.

    >>> 1 in endings("cdc42p"), 4 in endings("cdc42g12v"), endings("actin")
    (True, True, ())
    """
    return tuple(len(word) - match.start() for match in _ENDING.finditer(word, 1))[::-1]


def any_endings(word: str) -> tuple[int, ...]:
    """Every length, which is affordable when there are few names to try."""
    return tuple(range(1, min(len(word), 16)))


def prefixes(word: str) -> list[int]:
    """The lengths of the prefixes, for a species or a reagent, that may have been added to a name."""
    return [length for length in (1, 2) if word[:length] in _PREFIXES and len(word) > length + 1]
