import pytest
from hypothesis import given
from hypothesis import strategies as st

from biopassage.model.folders import Model
from biopassage.query.methods.paper import PaperMethods, TableScorer
from biopassage.query.methods.paper_tokens import paper_tokens, placed_tokens
from biopassage.query.methods.tables import QueryTable, QueryTables, Settings
from biopassage.query.rows import Query
from biopassage.text import tokens
from biopassage.text.analysed import AnalysedArticle
from tests.made_up import article, paragraph

MODEL = Model()
TABLE_3 = QueryTable(
    names=(
        *("two hybrid", "two-hybrid", "yeast two hybrid", "2 hybrid", "2-hybrid", "2h", "y2h"),
        *("classical two hybrid", "gal4 transcription regeneration"),
    ),
    tier1=("yeast", "hybrid", "y-2h"),
    tier2=("bait", "cdna", "gal4", "gal", "galactosidase"),
)
TABLES = {"MI:0018": TABLE_3, "MI:0096": QueryTable(("pull-down",), ("gst",), ("beads",))}


def rows(*paragraphs, top=None, method="", **settings):
    finder = PaperMethods(MODEL, Query(method=method), None, TableScorer(QueryTables(TABLES, Settings(**settings))))
    made = article("made-up", *paragraphs)
    return [
        (row.term, row.score, made.paragraphs[row.paragraph].text[row.start : row.end])
        for row in finder.passages(AnalysedArticle(made), top)
    ]


@pytest.mark.parametrize(
    ("sentence", "score"),
    [
        ("a yeast two hybrid screen", 1.5),  # two names, one inside the other, and two terms of tier 1
        ("A yeast two-hybrid (Y2H) screen", 1.25),  # the compound is one token, so "hybrid" is not met
        ("Bait, bait and Gal4 cDNA.", 0.5),  # repeats count
        ("The two (12.5%) hybrid clones", 0.75),  # the number goes, and the name closes up
        ("The 2 hybrid clones", 0.25),  # the number goes, so the name "2 hybrid" is never met
        ("Yeasts and hybrids", 0),  # nothing is stemmed
        ("Incubated for 2h", 0.5),  # the paper's rule, fault and all
    ],
)
def test_the_papers_table_3_scores_as_worked_by_hand(sentence, score):
    assert TableScorer(QueryTables(TABLES)).best(paper_tokens(sentence)).score == score


def test_neighbours_join_but_do_not_pass_it_on():
    text = "Yeast grew. Yeast were plated. We ran a Y2H screen. The bait was a cDNA. Yeast died."
    assert rows(text) == [("MI:0018", 0.5, "Yeast were plated. We ran a Y2H screen. The bait was a cDNA.")]


def test_a_neighbour_needs_the_same_best_method_and_its_own_threshold():
    assert rows("The bait was GST. We ran a Y2H screen. The bait held.") == [("MI:0018", 0.5, "We ran a Y2H screen.")]


def test_runs_merge_within_a_method_and_a_paragraph():
    assert rows("We used Y2H. Y2H in yeast agreed. So did a pull-down.", "Another pull-down did.") == [
        ("MI:0018", 0.75, "We used Y2H. Y2H in yeast agreed."),
        ("MI:0096", 0.5, "So did a pull-down."),
        ("MI:0096", 0.5, "Another pull-down did."),
    ]


def test_a_sentence_goes_to_its_best_method_even_if_another_is_asked_for():
    text = "A GST pull-down confirmed the Y2H result."
    assert rows(text) == [("MI:0096", 0.75, text)]
    assert rows(text, method="two hybrid") == []


def test_a_tie_goes_to_the_longer_term():
    assert rows("Both Y2H and pull-down agreed.")[0][0] == "MI:0096"


@pytest.mark.parametrize("kind", ["title", "heading", "table", "table_caption", "footnote", "reference", "back"])
def test_only_prose_is_read(kind):
    assert rows(paragraph("A yeast two hybrid screen.", kind)) == []


def test_weights_and_thresholds_are_settings():
    text = "The bait held. Yeast grew."
    assert rows(text) == []
    assert rows(text, tier1_weight=0.5) == [("MI:0018", 0.5, "Yeast grew.")]
    assert rows(text, threshold=0.25, neighbour_threshold=0.125) == [("MI:0018", 0.25, text)]


def test_top_also_offers_sentences_below_the_threshold():
    assert rows("The bait held. Nothing here.", top=3) == [("MI:0018", 0.125, "The bait held.")]


def test_the_reasons_add_up_to_the_score():
    text = "In α-cells, a yeast two hybrid screen."
    finder = PaperMethods(MODEL, Query(), None, TableScorer(QueryTables(TABLES)))
    (row,) = finder.passages(AnalysedArticle(article("made-up", text)), None)
    assert [(text[each.start : each.end], each.weight) for each in row.why] == [
        ("yeast two hybrid", 0.5),
        ("yeast", 0.25),
        ("two hybrid", 0.5),
        ("hybrid", 0.25),
    ]


@given(st.text("ab2 -‐.(βÅ\u0301\u00ad²\n", max_size=30))
def test_tokens_are_made_of_the_indexs_words_and_agree_with_their_places(text):
    placed = placed_tokens(text)
    assert paper_tokens(text) == [token for token, _ in placed]
    assert all(tokens.words(text[start:end]) == token.split("-") for token, (start, end) in placed)
