from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biopassage.text import tokens
from biopassage.text.phrases import PhraseFinder
from biopassage.vocab.proteins import resolve_protein


def written(protein, article):
    return [
        article.by_number[number].text[mention.start : mention.end]
        for number, mentions in protein.mentions(article).items()
        for mention in mentions
    ]


@pytest.mark.parametrize(
    ("species", "name", "text", "expected"),
    [
        ("human", "TNF", "TNF-α, TNFα and TNF alpha act.", ["TNF-α", "TNFα", "TNF alpha"]),
        ("human", "IL2", "IL-2 and IL2 differ from IL-21, IL21 and IL2RA.", ["IL-2", "IL2"]),
        ("human", "IL2", "IL-2 binds IL-2 receptor subunit alpha.", ["IL-2"]),
        ("human", "GSK3B", "GSK-3β is not GSK-3α.", ["GSK-3β"]),
        ("human", "CDC42", "hCdc42 and Cdc42G12V bind CDC42EP1 and Cdc42GAP.", ["hCdc42", "Cdc42G12V"]),
        ("human", "MAPK1", "We blotted for ERK1/2.", ["2"]),
        ("human", "CASP7", "Caspase-7 and caspase-3, -7 and -9 cut; caspase-3 and 7 mM salt.", ["Caspase-7", "7"]),
        ("human", "TP53", "Cells lack p53.", ["p53"]),
        ("yeast", "CDC42", "Cdc42p buds.", ["Cdc42p"]),
        ("Arabidopsis", "WHY1", "AtWHY1 is lost in why1-1.", ["AtWHY1", "why1"]),
        ("maize", "GST27", "ZmGST27 rose.", ["ZmGST27"]),
        ("mouse", "Bmp2", "Bmp2 is lost in Bmp2flox/flox and Bmp2C/C limbs.", ["Bmp2", "Bmp2flox", "Bmp2C"]),
        ("rat", "Adcy8", "Type VIII adenylyl cyclase is slow.", ["Type VIII adenylyl cyclase"]),
        # Case and context decide.
        ("human", "CAT", "CAT is high in the cat (Cat. no. 5).", ["CAT"]),
        ("human", "CAT", "We assayed chloramphenicol acetyltransferase (CAT). CAT rose.", []),
        ("human", "CAT", "A computed axial tomography (CAT) scan found no catalase.", ["catalase"]),
        ("yeast", "TOR", "TOR is inhibited.", ["TOR"]),
        ("Drosophila", "white", "White light shone on white flies. The white gene is lost.", ["white"]),
        ("Drosophila", "per", "We counted reads per gene. The per gene cycles.", ["per"]),
        ("Drosophila", "hid", "We saw hid expression and hid mRNA, so hid kills.", ["hid"] * 3),
        ("human", "CHRM3", "See Figure M3 and lane M3.", []),
        ("human", "M3", "The M3 receptor is in Figure M3.", ["M3"]),
        ("human", "MYC", "MYC binds Myc-tagged MAX, as anti-Myc shows.", ["MYC"]),
        ("human", "CA2", "Ca2+ does not bind CA2.", ["CA2"]),
        ("human", "CFTR", "In cystic fibrosis (CF), CFTR fails. CF is common.", ["CFTR"]),
        # Names that the article gives.
        ("human", "TNF", "Tumor necrosis factor (TuNF) rose. TuNF fell.", ["Tumor necrosis factor", "TuNF", "TuNF"]),
        ("maize", "Zork1", "Zork1 (also known as Qux7) binds. Qux7 is lost.", ["Zork1", "Qux7", "Qux7"]),
        ("maize", "ZQ1", "Zonal quencher 1 (ZQ1) binds.", ["Zonal quencher 1", "ZQ1"]),
        # Names that other genes have too.
        ("human", "MAPK1", "MAPK1 acts beside p38.", ["MAPK1"]),
        ("mouse", "Sox9", "Sry/Sox9 decide sex, and Sry acts first.", ["Sox9"]),
        ("human", "KHDRBS1", "KHDRBS1 (p62) binds RNA, and p62 moves.", ["KHDRBS1", "p62", "p62"]),
    ],
)
def test_mentions(model, about, species, name, text, expected):
    assert written(resolve_protein(model, name), about(species, text)) == expected


def test_a_mention_says_where_and_how(model, about):
    article = about("human", "Nothing here.", "Cell division cycle 42 (CDiv) is Cdc42, or hCdc42.")
    mentions = resolve_protein(model, "P60953").mentions(article)
    assert {number: [tuple(mention) for mention in row] for number, row in mentions.items()} == {
        1: [
            (0, 4, 0, 22, "cell division cycle 42", "plain"),
            (4, 5, 24, 28, "CDiv", "abbreviation"),
            (6, 7, 33, 38, "CDC42", "plain"),
            (8, 9, 43, 49, "CDC42", "variant"),
        ]
    }


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Zork7 protein fragment", "Zork7 binds.", ["Zork7"]),
        ("Jag1", "Jagged binds Notch.", ["Jagged"]),
        ("Quarzlin", "Quarzilin binds.", ["Quarzilin"]),
    ],
)
def test_approximate_aliases_match_where_exact_ones_do_not(model, about, name, text, expected):
    protein, article = resolve_protein(model, name), about("rat", text)
    assert written(protein, article) == []
    assert written(protein.approximated(), article) == expected
    assert protein.approximated().approximated() is None


def test_a_name_may_have_no_approximation(model):
    assert resolve_protein(model, "Zqx").approximated() is None


PIECES = ["Cdc", "cdc", "42", "TNF", "α", "alpha", "Bmp", "2", "4", "G12V", "p", "h", "Zm", "flox", "(", ")", "İ"]
PIECES += ["Cdc42", "Bmp4", "tumor necrosis factor", " (TF)", "TF", " gene", "white", "/", "-", "²", "\u00ad"]
TEXTS = st.lists(st.sampled_from(PIECES + [" "] * 12), min_size=1, max_size=25).map("".join)


@pytest.fixture(scope="module")
def proteins(model):
    exact = [resolve_protein(model, name) for name in ("CDC42", "TNF", "Bmp4", "white", "Zm2 α")]
    return exact + list(filter(None, (protein.approximated() for protein in exact)))


@given(st.sampled_from(["human", "yeast", "maize", "Drosophila"]), st.lists(TEXTS, min_size=1, max_size=3))
def test_mentions_are_well_placed_and_an_engine_can_find_their_article(proteins, about, species, texts):
    article = about(species, *texts)
    for protein in proteins:
        mentions = protein.mentions(article)
        if mentions:
            finder = PhraseFinder(protein.spellings())
            assert any(list(finder.find(paragraph.words)) for paragraph in article.paragraphs)
        for number, row in mentions.items():
            paragraph = article.by_number[number]
            assert all(one.stop <= following.first for one, following in pairwise(row))
            for first, stop, start, end, _, _ in row:
                assert tokens.words(paragraph.text[start:end]) == paragraph.words[first:stop]


def test_a_form_that_an_engine_cannot_find_counts_only_beside_one_that_it_can(model, about):
    protein = resolve_protein(model, "CDC42")
    assert written(protein, about("human", "Cdc42G12V is active.")) == []
    assert written(protein, about("human", "Cdc42G12V is active.", "So is Cdc42.")) == ["Cdc42G12V", "Cdc42"]
