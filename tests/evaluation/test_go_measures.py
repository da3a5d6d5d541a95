from collections import Counter

import pytest

from biopassage.evaluation.bootstrap import estimate, f1, share
from biopassage.evaluation.go_measures import (
    EVIDENCE_MEASURES,
    SUGGESTION_MEASURES,
    evidence_counts,
    suggestion_counts,
    summarise,
)
from biopassage.query.rows import Passage
from biopassage.training.go_gold import GoldAnnotation, GoldArticle, GoldGene
from biopassage.vocab.ontology import Ontology
from biopassage.vocab.ontology_compiler import compile_ontology
from tests.made_up import article
from tests.made_up_go import DIVISION, FURROW, OBO, REPAIR

GENE = GoldGene("1", ("Quib7",), None)
ANNOTATIONS = (GoldAnnotation(GENE, FURROW, "IMP", 2, ((10, 20),)), GoldAnnotation(GENE, FURROW, "NONE", 0, ((0, 9),)))
GOLD = GoldArticle(article("a"), (*ANNOTATIONS, GoldAnnotation(GENE, REPAIR, "NONE", 1, ((0, 9),))), 6239)


def row(paragraph=0, start=0, end=99, term=""):
    return Passage(paragraph=paragraph, start=start, end=end, score=1, term=term)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], (0, 0, 0)),
        ([row(2, 19, 30)], (1, 1, 1)),
        ([row(2, 20, 30)], (1, 1, 0)),
        ([row(0), row(1), row(2)], (0, 1, 0)),  # a summary sentence is no evidence
        ([row(0), row(1), row(3), row(2)], (0, 0, 0)),
    ],
)
def test_evidence_hits(rows, expected):
    counts = evidence_counts(GOLD, lambda query, top: rows)
    assert (counts["queries"], counts["hit@1"], counts["hit@3"], counts["overlap"]) == (1, *expected)


def test_suggestion_measures_worked_by_hand(tmp_path):
    (tmp_path / "go.obo").write_text(OBO)
    compile_ontology(tmp_path / "go.obo", tmp_path / "go.sqlite", "GO")

    def ask(query, top):
        return [row(term=term) for term in ("GO:0000090", REPAIR, "GO:0000012", *[FURROW] * bool(top))]

    counts = suggestion_counts(GOLD, ask, Ontology(tmp_path / "go.sqlite"))
    # With ancestors and without the root, the gold is furrow, division and repair, of which two were predicted.
    assert {name: measure(counts) for name, measure in SUGGESTION_MEASURES.items()} == pytest.approx(
        {"exact P": 1 / 3, "exact R": 1 / 2, "exact F1": 2 / 5, "hierarchical F1": 2 / 3, "recall@20": 1}
    )
    assert DIVISION not in GOLD.terms()[GENE]


def test_species_with_few_articles_are_reported_together():
    gold = [GoldArticle(article(str(number)), (), taxon) for number, taxon in enumerate([6239] * 5 + [9606, None])]
    counts = {each.id: Counter({"queries": 2, "hit@1": int(each.taxon == 6239)}) for each in gold}
    found = {
        name: (each.articles, each.measures["hit@1"].value)
        for name, each in summarise(gold, counts, EVIDENCE_MEASURES).items()
    }
    assert found == {"all": (7, 5 / 14), "Caenorhabditis elegans": (5, 0.5), "other species": (2, 0)}


def test_the_bootstrap_draws_whole_articles():
    # Half of 100 articles are all right: 0.5 ± 1.96 × 0.05, however many queries each has.
    found = estimate([{"hits": 40 * (number % 2), "queries": 40} for number in range(100)], share("hits", "queries"))
    assert found == pytest.approx((0.5, 0.402, 0.598), abs=0.015)
    assert estimate([], f1("correct", "predicted", "gold")) == (0, 0, 0)
