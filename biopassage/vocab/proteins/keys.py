"""Keys: what is left of a name without its case, punctuation and way of writing Greek letters."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from biopassage.text import tokens
from biopassage.text.phrases import Phrase

GREEK_LETTERS = {"alpha": "a", "beta": "b", "gamma": "g", "delta": "d", "epsilon": "e", "kappa": "k", "zeta": "z"}
"""Symbols write these as one Latin letter: GSK3B for GSK-3β."""

_GREEK = re.compile("|".join(GREEK_LETTERS))
_PUNCTUATION = str.maketrans({code: " " for code in range(128) if not chr(code).isalnum() and chr(code) != "\n"})
_BETWEEN_NUMBERS = re.compile(r" (?<=\d ) *(?=\d)")


def word_key(word: str) -> str:
    """The key of one token."""
    return _GREEK.sub(lambda name: GREEK_LETTERS[name[0]], word)


def joined(key: str, following: str) -> str:
    """The key of two runs of tokens, from theirs. Numbers stay apart, so that PMP3-1 is not PMP31."""
    return f"{key}.{following}" if key[-1:].isdecimal() and following[:1].isdecimal() else key + following


def name_keys(names: Iterable[str]) -> list[str]:
    """The key of each one-line name, worked out together: whole tables go through here."""
    text = "\n".join([name if name.isascii() else tokens.spaced_words(name) for name in names])
    return _BETWEEN_NUMBERS.sub(".", word_key(text.lower().translate(_PUNCTUATION))).replace(" ", "").split("\n")


def name_key(name: str) -> str:
    """
    >>> [name_key(name) for name in ("TNF-α", "TNFalpha", "TNF a", "IL-2", "IL-21", "IL2-1")]
    ['tnfa', 'tnfa', 'tnfa', 'il2', 'il21', 'il2.1']
    """
    return name_keys([name.replace("\n", " ")])[0]


_LONGEST_SPELLED = 4
"""Names of more pieces than this are not spelled every way."""


def _pieces(name: str) -> list[str]:
    """The name cut wherever authors put or drop a hyphen."""
    marked = re.sub(r"(?<=[a-z]{2})(?=[A-Z]+\b)|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)", " ", name)
    return tokens.words(re.sub(f"(?i)({_GREEK.pattern})", r" \1 ", marked))


def spellings_of(name: str) -> set[Phrase]:
    """The usual tokens of a name.

    >>> sorted(spellings_of("IL-2")), ("gsk", "3", "beta") in spellings_of("GSK3B")
    ([('il', '2'), ('il2',)], True)
    """
    written = tuple(tokens.words(name))
    pieces = _pieces(name)
    spelled = {written, tuple(pieces)}
    if len(pieces) > _LONGEST_SPELLED or (len(written) > 2 and name.count(" ") > 1):
        if written[-1].isdecimal() and not written[-2:][0].isdecimal():
            spelled.add((*written[:-2], "".join(written[-2:])))
        return spelled
    greek = {letter: name for name, letter in GREEK_LETTERS.items() if letter in "abg"}
    options = [
        dict.fromkeys([piece, word_key(piece), greek.get(piece, piece) if at else piece])
        for at, piece in enumerate(pieces)
    ]
    for chosen in product(*options):
        spelled.update(_joinings(chosen))
    return spelled - {()}


def _joinings(pieces: Phrase) -> Iterator[Phrase]:
    if len(pieces) < 2:
        yield pieces
        return
    for rest in _joinings(pieces[1:]):
        yield (pieces[0], *rest)
        if not (pieces[0][-1].isdecimal() and rest[0][0].isdecimal()):
            yield (pieces[0] + rest[0], *rest[1:])


SPECIES_PREFIXES = {
    9606: "h",
    10090: "m",
    10116: "r",
    7227: "d",
    7955: "z",
    4932: "sc",
    4896: "sp",
    6239: "ce",
    3702: "at",
}
_PREFIXES = (
    *SPECIES_PREFIXES.values(),
    "x",
    "y",
    "c",
    "hs",
    "hu",
    "mm",
    "rn",
    "dm",
    "xl",
    "os",
    "zm",
    "p",
    "si",
    "sh",
    "ds",
)
_ENDING = re.compile(
    r"(?=[ps]$"  # Cdc42p, SERKs
    r"|(?:fl|flox|floxed|lox|loxp|null|ko|cko|wt|neo|lacz|cre|creer|e?gfp|rnai|ts|dn|ca|mut|kd|oe|tg|delta\w*)$"
    r"|[a-z]{1,3}\d\w*$|(?<=[a-z]{3})\d\w*$|(?<=\d)[a-z]{2}\w*$)"  # alleles, whose superscript joins the name
)


@lru_cache(maxsize=100_000)
def endings(word: str) -> tuple[int, ...]:
    """The lengths of the endings that may have been added to a name, shortest first.

    >>> endings("cdc42p"), 4 in endings("cdc42g12v")
    ((1, 3), True)
    """
    return tuple(len(word) - match.start() for match in _ENDING.finditer(word, 1))[::-1]


def prefixes(word: str) -> list[int]:
    """The lengths of the prefixes, for a species or a reagent, that may have been added to a name."""
    return [length for length in (1, 2) if word[:length] in _PREFIXES and len(word) > length + 1]
