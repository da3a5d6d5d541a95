"""An annotation as it is put before the curator, with all that bears on the decision."""

from dataclasses import dataclass
from typing import Literal

from biopassage.curation.annotation import Annotation, Decision, Suggestion, Verdict
from biopassage.curation.known import Known
from biopassage.curation.rules import Problem
from biopassage.query.rows import Flag, Hit
from biopassage.text.article import Article


@dataclass(frozen=True)
class Why:
    """Words of the article (`text`) that counted towards a suggestion, and the name or cue that they `matched`."""

    kind: Literal["protein", "term", "cue"]
    matched: str
    text: str
    paragraph: int
    start: int
    end: int
    weight: float


@dataclass(frozen=True, kw_only=True)
class Card:
    annotation: Annotation
    verdict: Verdict | None = None
    """None until it is reviewed."""
    decision: int | None = None
    revision: int | None = None
    """To be sent with any change, so that none is made blindly over another."""
    species: str = ""
    branch: str = ""
    relations: tuple[str, ...] = ()
    """Those that the term allows."""
    problems: tuple[Problem, ...] = ()
    known: Known | None = None
    score: float | None = None
    flags: tuple[Flag, ...] = ()
    mentions: tuple[str, ...] = ()
    why: tuple[Why, ...] = ()


def reasons_of(hit: Hit, article: Article) -> tuple[Why, ...]:
    text = article.paragraphs[hit.paragraph].text
    return tuple(
        Why(each.kind, each.matched, text[each.start : each.end], hit.paragraph, each.start, each.end, each.weight)
        for each in hit.why
    )


def decision_on(offered: Suggestion, decisions: list[Decision]) -> Decision | None:
    """Of one article's decisions, the one that began as this suggestion, else one that says the same."""
    for decision in decisions:
        if decision.annotation.suggestion == offered:
            return decision
    for decision in decisions:
        made = decision.annotation
        quoted = [Suggestion(protein=made.protein, gene=made.gene, term=made.term, text=q.text) for q in made.quotes]
        if any(each and _alike(offered, each) for each in (made.suggestion, *quoted)):
            return decision
    return None


def _alike(one: Suggestion, other: Suggestion) -> bool:
    """Two queries, or two models, may give the same finding a sentence more or less."""
    if one.term != other.term or not (one.text in other.text or other.text in one.text):
        return False
    if one.term.startswith("MI:"):
        return True
    return one.gene == other.gene if one.gene and other.gene else one.protein.casefold() == other.protein.casefold()
