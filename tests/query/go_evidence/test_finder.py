"""The default model on made-up articles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biopassage.engines.tree import Filters
from biopassage.model.folders import Model
from biopassage.query.go_evidence.baseline import Bm25Evidence
from biopassage.query.go_evidence.finder import BestEvidence
from biopassage.query.rows import Query
from biopassage.query.runner import Runner
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.proteins import resolve_protein
from tests.made_up import article, paragraph

MODEL = Model()
KNOCKDOWN, LOCATION, BINDING, INDUCTION = 4, 5, 6, 7
STUDY = article(
    "study",
    paragraph("Zorp1 in dividing cells", "title", "title"),
    paragraph("We describe Zorp1, a protein of dividing cells.", "abstract", "abstract"),
    paragraph("Zorp1 has been implicated in cytokinesis (Roe et al., 2001).", section="introduction"),
    paragraph("Cells were grown overnight and fixed in methanol.", section="methods"),
    "We made three hairpins. Depletion of Zorp1 by RNAi blocked cytokinesis, and the mutant cells were binucleate "
    "(Figure 1A). The plates were then discarded.",
    "We found that Zorp1-GFP localized to mitochondria by confocal microscopy (Figure 2A).",
    "We found that Zorp1 bound Quib2 in a two-hybrid assay, and the two proteins were coimmunoprecipitated (Figure 3).",
    "We found that Zorp1 mRNA levels were induced threefold by drought (Figure 4B).",
    "Quib2 was purified from bacteria (Figure 5).",
)


def finder(term, protein="Zorp1", kind=BestEvidence, **more):
    return kind(MODEL, Query(protein=protein, go=term, **more), resolve_protein(MODEL, protein) if protein else None)


def rows(term, made=STUDY, top=3, **more):
    return finder(term, **more).passages(AnalysedArticle(made), top)


def words(row, kind, made=STUDY):
    return [made.paragraphs[row.paragraph].text[each.start : each.end] for each in row.why if each.kind == kind]


@pytest.mark.parametrize(
    ("term", "place", "code"),
    [
        ("cytokinesis", KNOCKDOWN, "IMP"),
        ("cell division", KNOCKDOWN, "IMP"),  # an ancestor of what is shown
        ("regulation of cytokinesis", KNOCKDOWN, "IMP"),
        ("mitochondrion", LOCATION, "IDA"),
        ("protein binding", BINDING, "IPI"),
        ("response to water deprivation", INDUCTION, "IEP"),
    ],
)
def test_each_term_finds_its_own_experiment(term, place, code):
    first = rows(term)[0]
    assert (first.paragraph, first.evidence_code, first.flags) == (place, code, ())


def test_a_row_is_the_finding_alone_and_says_why():
    first = rows("cytokinesis")[0]
    assert STUDY.paragraphs[KNOCKDOWN].text[first.start : first.end].startswith("Depletion of Zorp1")
    assert STUDY.paragraphs[KNOCKDOWN].text[first.start : first.end].endswith("(Figure 1A).")
    assert (words(first, "protein"), words(first, "term")) == (["Zorp1"], ["cytokinesis"])
    assert "RNAi" in words(first, "cue")
    assert all(reason.weight > 0 for reason in first.why)


def test_a_descendant_is_named_as_the_reason():
    first = rows("cell division")[0]
    assert (next(r.matched for r in first.why if r.kind == "term"), first.term) == ("cytokinesis", "GO:0051301")


def test_an_empty_word_of_the_name_is_no_reason_by_itself():
    made = article("a", "The activity of Zorp1 rose after regulation was lost (Figure 1).")
    assert words(rows("regulation of protein kinase activity", made)[0], "term", made) == []


def test_top_gives_every_paragraph_once_even_without_the_protein():
    found = rows("cytokinesis", top=99)
    assert sorted(row.paragraph for row in found) == list(range(len(STUDY.paragraphs)))
    assert [row.score for row in found] == sorted((row.score for row in found), reverse=True)
    assert next(row.flags for row in found if row.paragraph == 2) == ("background",)


def test_a_term_that_is_not_shown_scores_low():
    assert rows("photosynthesis")[0].score < rows("cytokinesis")[0].score / 4


def test_top_counts_only_paragraphs_that_the_filters_allow():
    assert [row.paragraph for row in rows("cytokinesis", top=1, filters=Filters(sections=("methods",)))] == [3]


def test_a_term_alone():
    assert rows("mitochondrion", protein="")[0].paragraph == LOCATION
    assert rows("photosynthesis", protein="") == []


@pytest.mark.parametrize(("term", "barred"), [("protein kinase activity", {"IPI", "IEP"}), ("nucleus", {"IEP"})])
def test_no_code_that_the_rules_forbid(term, barred):
    assert barred.isdisjoint(row.evidence_code for row in rows(term, top=99))


def test_among_many_articles_a_row_names_both_and_none_floods(index_articles):
    finding = "Depletion of Zorp1 by RNAi blocked cytokinesis in line {} (Figure {})."
    engine = index_articles(
        [
            article("many", *(finding.format(number, number) for number in range(6))),
            article("apart", "Depletion of Zorp1 killed the cells (Figure 1).", "Cytokinesis needs Quib2 (Figure 2)."),
            article("beside", "We depleted Zorp1 by RNAi. We found that cytokinesis failed (Figure 1)."),
        ]
    )
    found = Runner(MODEL, engine).answer(BestEvidence, Query(protein="Zorp1", go="cytokinesis"), 10)
    assert sorted(hit.article for hit in found) == ["beside", "many", "many"]
    assert all("Zorp1" in hit.text and "cytokinesis" in hit.text for hit in found)


def test_an_article_with_many_candidates_is_ranked_before_those_with_one(index_articles):
    class OneArticle(BestEvidence):
        reranked_articles = 1

    said = "Zorp1 is needed for cytokinesis in line {}."
    made = [article(f"once{number}", said.format(1)) for number in range(9)]
    engine = index_articles([*made, article("often", *map(said.format, range(3)))])
    found = Runner(MODEL, engine).answer(OneArticle, Query(protein="Zorp1", go="cytokinesis"), 1)
    assert [hit.article for hit in found] == ["often"]


def test_the_baseline_counts_words_and_so_prefers_the_background():
    found = rows("cytokinesis", kind=Bm25Evidence)
    assert [row.paragraph for row in sorted(found, key=lambda row: -row.score)[:2]] == [2, KNOCKDOWN]


_PIECES = ["Zorp1", "actin", "the", "Figure 1", "[3]", "2001", "β", "𝛼", "İ", "—", ".", ". A", "(", "RNAi", "\n"]
_TEXTS = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=12).map(" ".join)
_PLACES = st.sampled_from([("body", "results"), ("heading", "other"), ("table", "methods"), ("reference", "other")])


@settings(max_examples=60)
@given(st.lists(st.tuples(_TEXTS, _PLACES), max_size=4), st.sampled_from(["actin binding", "GO:0008150"]))
def test_any_article_gives_probabilities_and_spans_inside_its_rows(pieces, term):
    made = article("odd", *(paragraph(text, *place) for text, place in pieces))
    asked = finder(term)
    for row in asked.passages(AnalysedArticle(made), 9) + asked.passages_among_many(AnalysedArticle(made), 9):
        sentences = made.paragraphs[row.paragraph].sentences
        assert 0 <= row.score < 1
        assert 1 <= sum(row.start <= start and end <= row.end for start, end in sentences) <= 3
        assert all(row.start <= reason.start < reason.end <= row.end for reason in row.why)
