"""The weighted clauses by which an engine picks the articles that are worth ranking."""

from biopassage.engines.tree import AnyOf
from biopassage.query.go_evidence.wording import Wording


def term_clauses(wording: Wording) -> tuple[AnyOf, ...]:
    own = wording.sources["name"]
    clauses = [AnyOf(((stem,),), weight=round(1000 * weight / sum(own.values()))) for stem, weight in own.items()]
    names = {name.stems for name in (*wording.names, *wording.descendants) if name.stems}
    return (*clauses, AnyOf(tuple(sorted(names)), weight=500))
