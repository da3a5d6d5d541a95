"""What a user typed into `search`, as clauses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from biopassage.engines.tree import AnyOf
from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.text import tokens
from biopassage.text.phrases import Phrase
from biopassage.vocab.mesh import LONGEST_PHRASE, Mesh, mesh

MOST_WORDS = 500
_QUOTED = re.compile('["“”„]([^"“”„]*)["“”„]')
# Not single letters: the "a" of "protein kinase A" matters.
_FILLERS = frozenset(
    {"an", "and", "are", "by", "for", "from", "in", "is", "of", "on", "or", "that", "the", "to", "with"}
)


class SearchText(NamedTuple):
    quoted: tuple[AnyOf, ...]
    words: tuple[AnyOf, ...]
    """Each is met by the word, or by a synonym of a MeSH term that the word is part of."""
    bonus: tuple[AnyOf, ...]
    """MeSH terms of several words, which score more where they stand together."""
    notes: tuple[str, ...]


def parse_search(model: Model, text: str) -> SearchText:
    """
    >>> typed = parse_search(Model(), 'effects of sirolimus "stress fibres"')
    >>> [clause.phrases for clause in typed.quoted + typed.words]
    [(('stress', 'fibr'),), (('effect',),), (('sirolimu',), ('rapamycin',))]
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
        for term, synonyms in _terms(model.load(mesh), tokens.words(part)):
            others = [phrase for phrase in dict.fromkeys(map(_stemmed, synonyms)) if phrase != _stemmed(term)]
            words += [AnyOf(((tokens.stem(word),), *others)) for word in term if word not in fillers]
            if len(term) > 1:
                bonus.append(AnyOf((_stemmed(term), *others)))
            if others:
                names = {_stemmed(phrase): " ".join(phrase) for phrase in reversed(synonyms)}
                more = f" and {len(others) - 4} more" if len(others) > 4 else ""
                notes.append(f"{' '.join(term)}: also searching {', '.join(map(names.__getitem__, others[:4]))}{more}")
    return SearchText(tuple(quoted), tuple(dict.fromkeys(words)), tuple(bonus), tuple(notes))


def _stemmed(words: Phrase) -> Phrase:
    return tuple(map(tokens.stem, words))


def _terms(vocabulary: Mesh, words: list[str]) -> Iterator[tuple[Phrase, list[Phrase]]]:
    """Cut the words into MeSH terms, the longest first as the server's synonym filter does, and single words."""
    while words:
        for size in range(min(LONGEST_PHRASE, len(words)), 0, -1):
            if (synonyms := vocabulary.synonyms(words[:size])) or size == 1:
                yield tuple(words[:size]), synonyms
                words = words[size:]
                break
