"""The paper's two tasks, on a model whose numbers are written out here, and on the default one."""

import numpy as np
import pytest
from msgspec.structs import replace

from biopassage.engines.loose import LooseStore
from biopassage.indexer import pipeline
from biopassage.model.folders import Model
from biopassage.query.go_paper.evidence import PaperEvidence
from biopassage.query.go_paper.features import numeric_features
from biopassage.query.go_paper.informative import Grams, InformativeTerms
from biopassage.query.go_paper.model import PaperModel, Thresholds, informative_terms, paper_model
from biopassage.query.go_paper.naive_bayes import Gaussians, NaiveBayes, probability
from biopassage.query.go_paper.predictions import Reading
from biopassage.query.go_paper.suggestions import PaperSuggestions
from biopassage.query.rows import Query
from biopassage.query.runner import Runner
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.ontology_compiler import compile_ontology
from biopassage.vocab.proteins import Mention, resolve_protein
from tests.made_up import article, paragraph
from tests.made_up_go import DIVISION, GRANULE, OBO, REPAIR

GRAMS = ["anaphas", "contractil ring", "lesion in escherichia_coli", "spindl", "the endoplasm_reticulum swell"]
STUDY = article(
    "study",
    "Quib7 left the spindle, and the spindle fell.",
    "Without Quib7 the contractile ring and the spindle broke.",
    "We saw Quib7 in anaphase, in a germ speck.",
    "The contractile ring and the spindle need Quib8 in anaphase.",
    "Quib7 made lesions in E. coli, and the endoplasmic reticulum swelled.",
    "We saw and saw Quib7 on the granule rim, during cortical pinching.",
    paragraph("Quib7 and the spindle in anaphase", "title", "title"),
)
OTHER = article("other", "Quib7 bent the spindle.", "Lesions in Escherichia coli.")


def write_model(folder, terms=(DIVISION, REPAIR), **thresholds):
    (folder / "go.obo").write_text(OBO)
    compile_ontology(folder / "go.obo", folder / "go.sqlite", "GO")
    entries = np.array([(0, 1, 3000), (0, 3, 900), (0, 0, 300), (1, 2, 5000), (1, 4, 700)])
    flat = Gaussians([0] * 6, [1] * 6)
    bayes = dict.fromkeys(["biological_process", "cellular_component"], NaiveBayes(-1, {"saw": 2}, flat, flat))
    informative = InformativeTerms(list(terms), Grams(GRAMS), *entries.T)
    PaperModel(informative, {"informative": bayes, "names": bayes}, Thresholds(**thresholds)).write(folder, {})
    return Model(folder)


@pytest.fixture
def model(tmp_path):
    return write_model(tmp_path)


def ask(model, finder, top=None, articles=(STUDY,), store=None, **query):
    if store is None:
        pipeline.index_articles(store := LooseStore(), articles)
    return list(Runner(model, store).answer(finder, Query(**query), top))


def test_evidence_sums_each_distinct_term_once_where_the_protein_is(model):
    rows = ask(model, PaperEvidence, protein="Quib7", go=DIVISION)
    # The last names a descendant, and holds no Informative Term.
    assert [(row.paragraph, row.score) for row in rows] == [(1, 3900), (0, 900), (2, 300), (5, 0)]
    for row in rows:
        assert row.text == STUDY.paragraphs[row.paragraph].text
        assert sum(reason.weight for reason in row.why) == row.score
    assert [rows[0].text[each.start : each.end] for each in rows[0].why] == ["Quib7", "contractile ring", "spindle"]
    assert [row.paragraph for row in ask(model, PaperEvidence, 9, protein="Quib7", go=DIVISION)] == [1, 0, 2, 5, 4]


def test_a_term_alone_reads_every_paragraph_and_a_protein_alone_suggests(model):
    assert [(row.paragraph, row.score) for row in ask(model, PaperEvidence, 1, go=DIVISION)] == [(3, 4200)]
    assert ask(model, PaperEvidence, protein="Quib7") == ask(model, PaperSuggestions, protein="Quib7") != []


def test_without_a_model_naive_bayes_ranks_the_names_of_the_term_and_its_descendants(model):
    rows = ask(model, PaperEvidence, protein="Quib7", go=GRANULE)
    assert [(row.paragraph, row.score, row.term) for row in rows] == [
        (5, probability(3), GRANULE),
        (2, probability(1), GRANULE),
    ]


def test_naive_bayes_ranks_suggestions_but_informative_terms_choose_the_evidence(model):
    rows = ask(model, PaperSuggestions, protein="Quib7")
    # Cell division is likeliest in paragraph 2, while paragraph 1 has its highest sum.
    assert [(row.term, row.paragraph, row.score) for row in rows] == [
        ("GO:0000011", 5, probability(3)),
        ("GO:0000031", 5, probability(3)),
        (DIVISION, 1, probability(1)),
        (GRANULE, 2, probability(1)),
    ]


@pytest.mark.parametrize(
    ("thresholds", "predicted"),
    [
        ({}, {DIVISION}),  # 4200 over three paragraphs; DNA repair has 5700 from two matches
        ({"least_matches": 2}, {DIVISION, REPAIR}),
        ({"least_sum": 4200}, set()),  # so the spindle counted once, though it is in two paragraphs
    ],
)
def test_a_prediction_needs_the_sum_and_the_matches(tmp_path, thresholds, predicted):
    rows = ask(write_model(tmp_path, **thresholds), PaperSuggestions, 20, protein="Quib7")
    assert {row.term for row in rows} & {DIVISION, REPAIR} == predicted


def test_a_merged_term_keeps_its_model(tmp_path):
    assert informative_terms(write_model(tmp_path, terms=("GO:0000090", REPAIR)), DIVISION)[0]["spindl"] == 900


def test_numeric_features_worked_by_hand():
    mentions = [Mention(2, 3, 0, 0, "a", "plain"), Mention(10, 12, 0, 0, "a", "plain")]
    places, belongs = np.array([(0, 1), (5, 7), (14, 15)]), np.array([[1, 1, 0], [0, 0, 1]], bool)
    assert numeric_features(mentions, places, belongs, np.array([4200.0, 0])).tolist() == [
        [2, 2, 12, 1, (1 + 9 + 2 + 3) / 4, 4200],
        [2, 1, 13, 2, (11 + 2) / 2, 0],
    ]


@pytest.mark.parametrize("term", [DIVISION, REPAIR])
@pytest.mark.parametrize("name", ["Quib7", ""])
def test_the_engine_computes_the_papers_sum(model, index_articles, term, name):
    engine, query = index_articles([STUDY, OTHER]), Query(protein=name, go=term)
    finder = PaperEvidence(model, query, resolve_protein(model, name) if name else None)
    by_engine = {(each.article, each.paragraph): each.score for each in engine.find(finder.candidates()) if each.score}
    by_engine.pop(("study", 6), None)  # the title is a candidate for the protein, but never evidence
    assert by_engine == {
        (each.id, passage.paragraph): passage.score
        for each in (STUDY, OTHER)
        for passage in finder.passages(AnalysedArticle(each), None)
        if passage.score
    }
    assert by_engine


@pytest.mark.parametrize(
    "query", [{"protein": "Quib7", "go": DIVISION}, {"go": REPAIR}, {"go": GRANULE}, {"protein": "Quib7"}]
)
def test_an_index_gives_the_rows_that_reading_every_article_does(model, index_articles, query):
    from_index = ask(model, PaperEvidence, store=index_articles([STUDY, OTHER]), **query)
    assert from_index == ask(model, PaperEvidence, articles=[STUDY, OTHER], **query) != []


def test_scoring_all_of_go_at_once_agrees_with_each_terms_query(examples):
    """On the default model, and on each engine."""
    model = Model()
    learned, protein, engine = model.load(paper_model), resolve_protein(model, "mTOR"), examples.engine
    (study,) = map(AnalysedArticle, engine.articles(["example-mtor"]))
    reading = Reading(model, learned.informative, study, protein)
    found = reading.predictions(replace(learned.thresholds, least_sum=0, least_matches=2))[0]
    assert len(found.terms) > 20
    for place, term in list(enumerate(found.terms))[::3]:
        pairs = np.flatnonzero(found.pairs[:, 0] == place)
        at_once = {found.scans[found.pairs[pair, 1]].paragraph.number: found.sums[pair] for pair in pairs}
        finder = PaperEvidence(model, Query(go=term.id), protein)
        passages = list(finder.passages(study, None))
        assert at_once == {passage.paragraph: passage.score for passage in passages if passage.score}
        alone = replace(PaperEvidence(model, Query(go=term.id), None).candidates(), articles=("example-mtor",))
        assert at_once.items() <= {each.paragraph: each.score for each in engine.find(alone)}.items()
        distinct = {reason.matched: reason.weight for passage in passages for reason in passage.why if reason.weight}
        assert found.numbers[pairs[0], -1] == sum(distinct.values())
