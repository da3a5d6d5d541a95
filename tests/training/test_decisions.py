import msgspec
import pytest

from biopassage import Corpus
from biopassage.errors import InputError
from biopassage.model.folders import Model
from biopassage.training.decisions import go_gold_from, method_gold_from
from biopassage.training.go import GoSources
from tests.made_up import article, paragraph, write_jats
from tests.made_up_decisions import ACTIN, ARTICLE, CDC42, GTPASE, MEMBRANE, PULLED, annotation, corpus_of, sentence


@pytest.fixture(scope="module")
def model():
    return Model()


def test_only_accepted_positive_annotations_are_gold_and_an_article_is_there_once(model, tmp_path):
    review = corpus_of(ARTICLE, model=model).review(path := tmp_path / "decisions")
    review.decide(annotation())
    review.decide(annotation(term=MEMBRANE, negated=True))
    review.decide(annotation(term=GTPASE), "rejected")
    longer = msgspec.structs.replace(ARTICLE, paragraphs=[paragraph("New."), *ARTICLE.paragraphs])
    corpus_of(longer, model=model).review(path).decide(annotation(quotes=(sentence(2, 0, longer),)))
    (gold,) = go_gold_from(path, model)
    assert gold.article.paragraphs == longer.paragraphs
    assert [(each.gene.id, each.term, each.paragraph) for each in gold.annotations] == [
        (CDC42, ACTIN, 1),
        (CDC42, ACTIN, 2),
    ]
    with GoSources(decisions=path).read(model=model) as data:
        assert (data.gold, [text.terms for text in data.texts]) == ([gold], [{ACTIN}])
    with pytest.raises(InputError, match="no decision on a method"):
        method_gold_from(path)


def test_a_paragraph_that_nobody_reviewed_does_not_count_against_a_method(model, tmp_path):
    review = corpus_of(ARTICLE, model=model).review(path := tmp_path / "decisions")
    review.decide(annotation(term="MI:0096", quotes=(sentence(1, 0),)))
    (gold,) = method_gold_from(path)
    assert [each.number for each in gold.analysed.paragraphs] == [1]
    assert [(label.method, label.quote) for label in gold.labels] == [("MI:0096", PULLED)]


def test_train_methods_learns_from_a_verdict(cli, model, tmp_path):
    corpus, source = corpus_of(ARTICLE, model=model), write_jats(tmp_path / "new.xml", PULLED)
    scores = {}
    for verdict in ("accepted", "rejected"):
        review = corpus.review(path := tmp_path / f"{verdict}.sqlite")
        review.decide(review.cards(corpus.methods(top=1))[0].annotation, verdict)
        outcome = cli("train", "methods", "--decisions", path, "-o", tmp_path / verdict)
        assert outcome.status == 0, outcome.err
        scores[verdict] = Corpus.from_files(source, model=tmp_path / verdict).methods(top=1)[0].score
    assert scores["rejected"] < scores["accepted"]


def test_train_go_learns_a_word_from_decisions_alone(cli, model, tmp_path):
    texts = {ACTIN: "Cells were grown. Loss of CDC42 made zorbles.", "GO:0006281": "Cells were grown. CDC42 was quiet."}
    made = [
        (article(f"a{n}{term[3:]}", text, title=f"{term} {n}"), term) for n in range(6) for term, text in texts.items()
    ]
    review = corpus_of(*(each for each, _ in made), model=model).review(path := tmp_path / "decisions")
    for each, term in made:
        review.decide(annotation(each, term=term))
    settings = "--least-documents", 3, "--least-chi-square", 3, "--least-sum", 3, "--least-matches", 1
    outcome = cli("train", "go", "--decisions", path, "-o", tmp_path / "model", *settings)
    assert "12  articles with accepted decisions" in outcome.out
    assert "`--system best` keeps its default model" in outcome.err
    assert "zorbl" in cli("terms", ACTIN, "--model", tmp_path / "model").out
    assert "zorbl" not in cli("terms", ACTIN).out
