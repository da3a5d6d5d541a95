import random

import pytest

from biopassage.model.folders import Model
from biopassage.training import word_vectors
from biopassage.vocab.word_vectors import PART, WordVectors
from tests.made_up import article

TOPICS = [["drought", "thirst", "leaf", "root", "soil"], ["spindle", "aster", "pole", "motor", "furrow"]]


def test_words_that_keep_the_same_company_lie_close(tmp_path, monkeypatch):
    monkeypatch.setattr(word_vectors, "DIMENSIONS", 2)
    chance, counts = random.Random(0), word_vectors.Cooccurrence()
    for number in range(200):
        counts.add_article(article("a", "The " + " and ".join(chance.sample(TOPICS[number % 2], 3))))
    for name in "ab":
        word_vectors.write_word_vectors(counts, tmp_path / name, {})
    assert (tmp_path / "a" / PART).read_bytes() == (tmp_path / "b" / PART).read_bytes()
    vectors = Model(tmp_path / "a").load(WordVectors)
    drought, thirst, aster, the = vectors.vectors(vectors.rows(["drought", "thirst", "aster", "the"]))
    assert (drought @ thirst, drought @ aster) == pytest.approx((1, -1), abs=0.05)
    assert not the.any()
