import numpy as np
import pytest

from biopassage.model.folders import Model
from biopassage.query.go_evidence.layout import Layout
from biopassage.query.go_evidence.quoting import quote, quote_with
from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.word_vectors import WordVectors
from tests.made_up import article


@pytest.fixture(scope="module")
def layout():
    """Sentence 0 is a paragraph; 1 to 5 are another."""
    return Layout(AnalysedArticle(article("a", "It came first.", "It was so. " * 5)), Model().load(WordVectors))


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ([9, 9, 1, 1, 1, 1], range(1, 2)),
        ([0, 1, 5, 9, 1, 8], range(2, 4)),
        ([0, 7, 8, 9, 8, 7], range(2, 5)),
    ],
)
def test_good_neighbours_join_up_to_three_within_the_paragraph(layout, shares, expected):
    assert quote(layout, np.array(shares), 1).sentences == expected


@pytest.mark.parametrize(("needed", "expected"), [(1, range(1, 2)), (3, range(1, 4)), (4, None)])
def test_a_quote_stretches_to_what_it_needs_or_is_given_up(layout, needed, expected):
    found = quote_with(layout, np.array([0, 9, 1, 1, 1, 1]), 1, [np.arange(6) == needed])
    assert (found and found.sentences) == expected
