import pytest

from biopassage.model.folders import Model
from biopassage.text.analysed import AnalysedArticle
from tests.made_up import article


@pytest.fixture(scope="session")
def model(private_folders):
    return Model()


@pytest.fixture(scope="session")
def about():
    """Makes an analysed article of these paragraphs, whose title names a species."""
    return lambda species, *texts: AnalysedArticle(article("made-up", *texts, title=f"A made-up study: {species}"))
