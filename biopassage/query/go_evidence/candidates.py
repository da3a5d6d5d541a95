"""The weighted clauses by which an engine picks the articles that are worth ranking."""

from biopassage.engines.tree import AnyOf
from biopassage.query.go_evidence.wording import Wording
from biopassage.text import tokens

_WORDS_WEIGHT = 1000
_PHRASE_WEIGHT = 700


def term_clauses(wording: Wording) -> tuple[AnyOf, ...]:
    """The words of the term's name, the rarer for more, and any name of it or of a descendant as a phrase."""
    own = {stem: weight**1.5 for stem, weight in wording.sources["name"].items()}
    clauses = [AnyOf(((stem,),), weight=round(_WORDS_WEIGHT * own[stem] / sum(own.values()))) for stem in own]
    phrases = {tuple(tokens.stems(name.text)) for name in (*wording.names, *wording.descendants) if name.stems}
    return (*clauses, AnyOf(tuple(sorted(phrases)), weight=_PHRASE_WEIGHT)) if phrases else ()
