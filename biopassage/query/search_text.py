"""What a user typed into `search`, as clauses."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from biopassage.engines.tree import AnyOf
from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.text import tokens
from biopassage.text.phrases import Phrase
from biopassage.vocab.mesh import LONGEST_PHRASE, Mesh, mesh

MOST_WORDS = 500
_SYNONYMS_NOTED = 4
_QUOTED = re.compile('["“”„]([^"“”„]*)["“”„]')
_LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
# Not single letters: the "a" of "protein kinase A" matters.
_FILLERS = frozenset(
    {"an", "and", "are", "by", "for", "from", "in", "is", "of", "on", "or", "that", "the", "to", "with"}
)


class SearchText(NamedTuple):
    quoted: tuple[AnyOf, ...]
    words: tuple[AnyOf, ...]
    """Each is met by the word, or by a synonym of a MeSH term that the word is part of."""
    bonus: tuple[AnyOf, ...]
    """Neighbouring words, which score more where they stand together."""
    notes: tuple[str, ...]


def parse_search(model: Model, text: str) -> SearchText:
    """
    >>> typed = parse_search(Model(), 'sirolimus on Zorb-2 "stress fibres"')
    >>> [clause.phrases for clause in typed.quoted + typed.words]
    [(('stress', 'fibr'),), (('sirolimu',), ('rapamycin',)), (('zorb', '2'), ('zorb2',))]
    """
    every_word = tokens.words(text)
    if not every_word:
        raise UsageError("there is nothing to search for; give at least one word")
    if len(every_word) > MOST_WORDS:
        raise UsageError(f"a search may have at most {MOST_WORDS} words, and this has {len(every_word):,}")
    parts = _QUOTED.split(text)
    quoted = [AnyOf((stems,)) for part in parts[1::2] if (stems := tuple(tokens.stems(part)))]
    fillers = frozenset() if _FILLERS.issuperset(every_word) else _FILLERS
    words, bonus, notes = [], [], []
    for part in parts[::2]:
        compounds = [compound for chunk in part.split() if (compound := tuple(tokens.words(chunk)))]
        bonus += [AnyOf((_stemmed(a + b),)) for a, b in pairwise(compounds) if fillers.isdisjoint(a + b)]
        compound_of = iter([compound for compound in compounds for _ in compound])
        for term, synonyms in _terms(model.load(mesh), tokens.words(part)):
            others = {_stemmed(phrase): " ".join(phrase) for phrase in synonyms if _stemmed(phrase) != _stemmed(term)}
            for compound in [next(compound_of) for _ in term]:
                if len(compound) > 1 or compound[0] not in fillers:
                    words.append(AnyOf(tuple(dict.fromkeys([*_spellings(compound), *others]))))
            if others:
                names = list(others.values())
                more = f" and {len(names) - _SYNONYMS_NOTED} more" if len(names) > _SYNONYMS_NOTED else ""
                notes.append(f"{' '.join(term)}: also searching {', '.join(names[:_SYNONYMS_NOTED])}{more}")
    return SearchText(tuple(quoted), tuple(dict.fromkeys(words)), tuple(dict.fromkeys(bonus)), tuple(notes))


def _stemmed(words: Phrase) -> Phrase:
    return tuple(tokens.stems_of(words))


def _spellings(compound: Phrase) -> list[Phrase]:
    """What was typed without a space stays together, hyphen or none: IL-2 and IL2, knock-down and knockdown."""
    joined = "".join(compound)
    if joined.isdigit():  # 3.5 is not 35
        return [compound]
    split = tuple(piece for word in compound for piece in _LETTERS_OR_DIGITS.findall(word))
    return [_stemmed(spelling) for spelling in (compound, (joined,), split)]


def _terms(vocabulary: Mesh, words: list[str]) -> Iterator[tuple[Phrase, list[Phrase]]]:
    """Cut the words into MeSH terms, the longest first as the server's synonym filter does, and single words."""
    while words:
        for size in range(min(LONGEST_PHRASE, len(words)), 0, -1):
            if (synonyms := vocabulary.synonyms(words[:size])) or size == 1:
                yield tuple(words[:size]), synonyms
                words = words[size:]
                break
