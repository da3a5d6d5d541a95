"""The measures for GO evidence and GO suggestions, as counts per article that the bootstrap can add up."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from biopassage.evaluation.bootstrap import Estimate, Measure, estimate, f1, share
from biopassage.query.rows import Query
from biopassage.training.go_gold import GoldArticle
from biopassage.vocab.ontology import GO_ROOTS, Ontology
from biopassage.vocab.species import species_name

EVIDENCE_DEPTH = 3
RECALL_DEPTH = 20
FEWEST_ARTICLES = 5
"""Species with fewer are reported together."""

EVIDENCE_MEASURES: dict[str, Measure] = {
    "hit@1": share("hit@1", "queries"),
    "hit@3": share("hit@3", "queries"),
    "sentence overlap": share("overlap", "queries"),
}
SUGGESTION_MEASURES: dict[str, Measure] = {
    "exact P": share("correct", "predicted"),
    "exact R": share("correct", "gold"),
    "exact F1": f1("correct", "predicted", "gold"),
    "hierarchical F1": f1("correct above", "predicted above", "gold above"),
    "recall@20": share("correct in 20", "gold"),
}


class Row(Protocol):
    """A `Hit` or a `Passage`."""

    @property
    def paragraph(self) -> int: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def term(self) -> str: ...


Ask = Callable[[Query, int | None], Sequence[Row]]
"""A system's rows for a query, best first: that many whatever their score, or for None all that pass its threshold."""


def evidence_counts(gold: GoldArticle, ask: Ask) -> Counter[str]:
    """A query hits at k if one of its first k rows lies in a paragraph with an experimental annotation for it."""
    counts: Counter[str] = Counter()
    for (gene, term), annotations in gold.evidence().items():
        rows = list(ask(gold.query(gene, term), EVIDENCE_DEPTH))[:EVIDENCE_DEPTH]
        paragraphs = {annotation.paragraph for annotation in annotations}
        counts["queries"] += 1
        counts["hit@1"] += any(row.paragraph in paragraphs for row in rows[:1])
        counts["hit@3"] += any(row.paragraph in paragraphs for row in rows)
        counts["overlap"] += any(
            row.paragraph == annotation.paragraph and start < row.end and row.start < end
            for row in rows[:1]
            for annotation in annotations
            for start, end in annotation.spans
        )
    return counts


def with_ancestors(ontology: Ontology, terms: Iterable[str]) -> set[str]:
    """The terms and all above them, without the three roots."""
    return {each for term in terms for each in (term, *ontology.ancestors(term))} - GO_ROOTS


def term_counts(ontology: Ontology, gold: set[str], predicted: set[str], ranked: Sequence[str] = ()) -> Counter[str]:
    """One suggestion query's counts, from the terms that passed the threshold and all terms, best first."""
    gold_above, predicted_above = with_ancestors(ontology, gold), with_ancestors(ontology, predicted)
    return Counter(
        {
            "queries": 1,
            "gold": len(gold),
            "predicted": len(predicted),
            "correct": len(gold & predicted),
            "gold above": len(gold_above),
            "predicted above": len(predicted_above),
            "correct above": len(gold_above & predicted_above),
            "correct in 20": len(gold.intersection(list(dict.fromkeys(ranked))[:RECALL_DEPTH])),
        }
    )


def suggestion_counts(gold: GoldArticle, ask: Ask, ontology: Ontology) -> Counter[str]:
    counts: Counter[str] = Counter()
    for gene, terms in gold.terms().items():
        passed, ranked = (
            [ontology.current(row.term) or row.term for row in ask(gold.query(gene), top)]
            for top in (None, RECALL_DEPTH)
        )
        counts.update(term_counts(ontology, terms, set(passed), ranked))
    return counts


class Scores(NamedTuple):
    articles: int
    queries: int
    measures: dict[str, Estimate]


def summarise(
    gold: Iterable[GoldArticle], counts: Mapping[str, Counter[str]], measures: Mapping[str, Measure]
) -> dict[str, Scores]:
    """From each article's counts, by its id: the scores for `all`, then for each species, the commonest first."""
    asked = [each for each in gold if counts[each.id]["queries"]]
    sizes = Counter(each.taxon for each in asked)
    groups = {"all": asked}
    common = [taxon for taxon, size in sizes.most_common() if taxon and size >= FEWEST_ARTICLES]
    groups |= {species_name(taxon): [each for each in asked if each.taxon == taxon] for taxon in common}
    if common and (others := [each for each in asked if each.taxon not in common]):
        groups["other species"] = others
    scores = {}
    for name, group in groups.items():
        per_article = [counts[each.id] for each in group]
        estimates = {measure: estimate(per_article, measures[measure]) for measure in measures}
        scores[name] = Scores(len(group), sum(each["queries"] for each in per_article), estimates)
    return scores
