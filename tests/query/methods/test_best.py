import pytest
from hypothesis import given
from hypothesis import strategies as st

from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.query.methods.best import BestMethods
from biopassage.query.methods.edges import MOST_STEPS
from biopassage.query.rows import Query
from biopassage.text.analysed import AnalysedArticle
from tests.made_up import article, paragraph

MODEL = Model()
ALL = 1000


def rows(*paragraphs, method="", top=ALL):
    finder = BestMethods(MODEL, Query(method=method), None)
    return list(finder.passages(AnalysedArticle(article("made-up", *paragraphs)), top))


def terms(*paragraphs, **options):
    return sorted(row.term for row in rows(*paragraphs, **options))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cells were incubated for 2h.", []),
        ("We sampled two hybrid populations of fish.", []),
        ("The E3 ligase CHIP binds Hsp70.", []),
        ("Mice received pentobarbital IP.", []),
        ("Abc1 binds Def2 by pull down (MI:0096)", []),
        ("GST activity rose in the liver.", []),
        ("We used chromatin immunoprecipitation.", ["MI:0402"]),
        ("We did ChIP. Samples were immunoprecipitated with IgG.", ["MI:0402"]),
        ("We used a mammalian two-hybrid assay.", ["MI:0728"]),
        ("Both GST pull-down and co-IP assays agreed.", ["MI:0019", "MI:0096"]),
        ("GST-Abc1 was immobilized on beads and incubated with Def2.", ["MI:0096"]),
        ("Binding was measured by ITC and by a Förster resonance energy transfer assay.", ["MI:0055", "MI:0065"]),
        ("We used the holdup assay.", ["MI:2437"]),  # known only by its name in PSI-MI
    ],
)
def test_which_methods_a_text_mentions(text, expected):
    assert terms(text) == expected


def test_an_abbreviation_counts_only_in_an_article_that_names_its_method():
    assert terms("SPR gave the same affinity.") == []
    assert terms("SPR gave the same affinity.", "We used surface plasmon resonance.") == ["MI:0107"] * 2


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Lysates were immunoprecipitated with anti-FLAG and blotted with anti-p53.", "MI:0007"),
        ("Lysates were immunoprecipitated with an antibody against the HA epitope.", "MI:0007"),
        ("Def2 was found in anti-Myc immunoprecipitates.", "MI:0007"),
        ("Lysates were immunoprecipitated with p53 antibody and blotted with anti-FLAG.", "MI:0006"),
        ("Def2 was found in anti-Abc1 immunoprecipitates.", "MI:0006"),
        ("Lysates were immunoprecipitated and immunoblotted with anti-FLAG.", "MI:0019"),
        ("Lysates were immunoprecipitated with the indicated antibodies.", "MI:0019"),
        ("Abc1 was immunoprecipitated with anti-HA. Def2 was immunoprecipitated with anti-Def2.", "MI:0019"),
    ],
)
def test_the_precipitating_antibody_decides_the_kind_of_co_ip(text, kind):
    assert terms(text) == [kind]


def test_a_passage_takes_in_its_result_and_stops_at_the_next_experiment():
    passage = (
        "To test the interaction, we used a yeast two-hybrid assay. Colonies with both bait and prey grew (Fig. 1)."
    )
    text = f"Abc1 is conserved (Smith et al., 2001). {passage} We next measured its half-life. It was short (Fig. 2)."
    (row,) = rows(text)
    assert text[row.start : row.end] == passage


def test_each_panel_of_a_caption_goes_to_its_own_method():
    first, second = "(B) Pull-down of Def2 by GST-Abc1. Input, 5%.", "(C) EMSA with a labeled probe."
    text = f"Abc1 binds Def2. (A) Domains of Abc1. {first} {second}"
    assert {row.term: text[row.start : row.end] for row in rows(paragraph(text, "caption"))} == {
        "MI:0096": first,
        "MI:0413": second,
    }


def test_an_articles_own_experiment_passes_and_cited_work_is_flagged_and_does_not():
    own = "We measured binding of Abc1 to Def2 by surface plasmon resonance, and found a Kd of 3 nM (Figure 2)."
    cited = "The crystal structure of a relative is known (Smith et al., 2001)."
    assert [(row.term, row.flags) for row in rows(own, cited)] == [("MI:0107", ()), ("MI:0114", ("background",))]
    assert terms(own, cited, top=None) == ["MI:0107"] == terms(own, cited, top=1)


def test_a_general_technique_scores_less_in_an_article_that_is_not_about_interactions():
    imaging = "We examined the neurons by confocal microscopy (Figure 1)."
    on_topic, off_topic = (rows(imaging, text * 100)[0].score for text in ("They bind. ", "They fire. "))
    assert off_topic < on_topic / 4


def test_asking_for_a_general_technique_lowers_the_threshold_but_not_the_score():
    text = "Abc1 phosphorylated Def2 in a kinase assay."
    assert terms(text, top=None) == []
    assert rows(text, method="protein kinase assay", top=None) == rows(text)


def test_descendants_count_but_chromatin_ip_is_not_co_ip():
    texts = "Abc1 was immunoprecipitated with anti-HA.", "We did ChIP.", "We did ChIP-chip.", "We did a pull-down."
    assert terms(*texts, method="coimmunoprecipitation") == ["MI:0007"]
    assert terms(*texts, method="MI:0007") == ["MI:0007"]
    assert terms(*texts, method="MI:0006") == []
    assert terms(*texts, method="ChIP") == ["MI:0225", "MI:0402"]
    assert terms(*texts, method="MI:0004") == ["MI:0007", "MI:0096", "MI:0225", "MI:0402"]


def test_the_lexicons_names_may_be_typed():
    finder = BestMethods(MODEL, Query(method="GST pull-down assay"), None)
    assert finder.notes == ("'GST pull-down assay' is taken as pull down (MI:0096)",)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("anti tga coimmunoprecipitation", "did you mean anti tag"),
        ("MI:0403", "not an experimental interaction detection method"),
    ],
)
def test_what_is_no_method_is_refused(typed, message):
    with pytest.raises(UsageError, match=message):
        BestMethods(MODEL, Query(method=typed), None)


def test_a_method_that_cannot_be_found_says_so():
    assert "the lexicon has no names for MI:0983" in BestMethods(MODEL, Query(method="MI:0983"), None).notes[0]


def test_a_very_long_run_of_mentions_is_one_passage():
    text = " ".join(["The pull-down used GST beads."] * 20 * MOST_STEPS)
    assert [(row.start, row.end) for row in rows(text)] == [(0, len(text))]


PIECES = [
    "We did a pull-down",
    "(B) ChIP in β-cells",
    "GST beads",
    "co-IP with anti-HA",
    "To test this",
    ". ",
    ". ",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14), st.sampled_from(["body", "caption"]))
def test_rows_are_whole_sentences_that_hold_their_reasons_and_do_not_overlap(pieces, kind):
    made = paragraph(" ".join(pieces), kind)
    starts, ends = [start for start, _ in made.sentences], [end for _, end in made.sentences]
    found = rows(made)
    for row in found:
        assert row.start in starts and row.end in ends and 0 < row.score < 1
        assert any(each.kind == "term" for each in row.why)
        assert all(row.start <= each.start < each.end <= row.end for each in row.why)
        same = [other for other in found if other.term == row.term and other is not row]
        assert all(other.end <= row.start or row.end <= other.start for other in same)


SENTENCES = [
    "We used a GST pull-down assay to test the interaction (Figure 2).",
    "Others saw it by co-IP (Smith et al., 2010).",
    "GST-Abc1 was immobilized on beads and incubated with Def2.",
    "Cells were imaged by confocal microscopy.",
    "Thus the two bind.",
    "The mice were weighed.",
]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=8), st.sampled_from(["results", "methods"]))
def test_no_row_that_passes_the_threshold_is_ruled_out_early(sentences, section):
    finder = BestMethods(MODEL, Query(), None)
    analysed = AnalysedArticle(article("made-up", paragraph(" ".join(sentences), section=section)))
    for row in list(finder.passages(analysed, ALL)):
        finder.threshold = row.score
        assert row in finder.passages(analysed, None)
