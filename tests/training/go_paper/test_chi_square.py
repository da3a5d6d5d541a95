import numpy as np
import pytest
from scipy.stats import chi2_contingency

from biopassage.model.folders import Model
from biopassage.progress import SILENT
from biopassage.training.go_paper.chi_square import Support, chi_square, learn_informative_terms
from biopassage.training.go_paper.counting import count_grams
from biopassage.training.go_paper.hierarchy import Hierarchy
from biopassage.training.go_paper.settings import PaperSettings
from tests.made_up import article

# Two paths lead from the leaf to the top: one of length 1 and one of length 3.
PARENTS = {"top": [], "upper": ["top"], "lower": ["upper"], "leaf": ["lower", "top"]}


def test_chi_square_worked_by_hand():
    # 10 of 100 against 10 of 900: 1000 × (10×890 − 10×90)² / (20 × 980 × 100 × 900)
    enriched, depleted, even = chi_square(np.array([10.0, 1, 10]), np.array([10.0, 500, 90]), 100, 900)
    assert enriched == pytest.approx(36.281, abs=0.001)
    assert enriched == pytest.approx(chi2_contingency([[10, 90], [10, 890]], correction=False).statistic)
    assert depleted == even == 0


def test_hierarchy_weights_worked_by_hand():
    hierarchy = Hierarchy(PARENTS.__getitem__)
    assert hierarchy.weights(["leaf"]) == {"leaf": 1, "lower": 1 / 2, "upper": 1 / 4, "top": 1 / 4}
    assert hierarchy.weights(["leaf", "upper"]) == {"leaf": 1, "lower": 1 / 2, "upper": 1, "top": 1 / 2}


def counted(*documents, least=1):
    articles = [article(str(number), *paragraphs) for number, paragraphs in enumerate(documents)]
    return count_grams(Model(), articles, least, SILENT)


def test_grams_are_standardised_and_stay_inside_a_paragraph():
    found = counted(["E. coli zips zips", "the 7"], ["Escherichia coli zipped"])
    assert dict(zip(found.grams.texts, found.counts.toarray().T.tolist(), strict=True)) == {
        "escherichia_coli": [1, 1],
        "escherichia_coli zip": [1, 1],
        "escherichia_coli zip zip": [1, 0],
        "zip": [2, 1],
        "zip zip": [1, 0],
    }
    assert found.lengths.tolist() == [5, 2]
    assert counted(["zip zap"], ["zip zup"], least=2).grams.texts == ["zip"]


def learned(left_out=(), floor=0, **settings):
    found = counted(["zip " * 10 + "zap " * 10], ["zip " * 20 + "zap " * 20], ["zip " * 10 + "zap " * 190])
    hierarchy = Hierarchy(PARENTS.__getitem__)
    weights = [hierarchy.weights(["top"]), hierarchy.weights(["upper"]), {}]
    settings = PaperSettings(**{"least_documents": 2, "least_gram_documents": 1} | settings)
    return learn_informative_terms(found, Support(weights, settings.least_documents), settings, floor, left_out)


def test_a_childs_document_counts_half():
    # Support: 10 + 20/2 = 20 of 20 + 40/2 = 40 words. Background: 10 of 200.
    # 240 × (20×190 − 10×20)² / (30 × 210 × 40 × 200) = 61.7
    scores = learned().of("top")
    assert scores["zip"] == 62
    assert "zap" not in scores


def test_the_settings_bound_a_model():
    assert learned().terms == ["top"]  # `upper` has one document
    assert learned(left_out=[0]).terms == []
    assert learned(floor=61).of("top") == learned(most_informative_terms=1).of("top") == {"zip": 62}
    assert learned(floor=62).terms == learned(least_gram_documents=3).terms == []
