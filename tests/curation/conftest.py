import pytest

from biopassage.model.folders import Model
from tests.made_up_decisions import ARTICLE, corpus_of


@pytest.fixture(scope="package")
def model():
    return Model()


@pytest.fixture
def corpus(model):
    return corpus_of(ARTICLE, model=model)


@pytest.fixture
def review(corpus, tmp_path):
    return corpus.review(tmp_path / "decisions.sqlite")
