"""Both engines against a plain reading of the query tree."""

import random

import pytest

from biopassage.engines.embedded import snapshot
from biopassage.engines.opening import open_engine
from biopassage.engines.positions import article_number, position
from biopassage.engines.server import reading, splitting
from biopassage.engines.server.settings import ServerSettings
from biopassage.engines.tree import AnyOf, BoolQuery, Candidate, Filters
from biopassage.indexer.pipeline import index_articles
from biopassage.model.folders import Model
from biopassage.text import tokens
from biopassage.vocab.species import species_of
from tests.conftest import ENGINES, new_location
from tests.made_up import article, paragraph

WORDS = ["Ras", "binds", "binding", "s", "actin", "β", "kinases", "agreed", "cdc42", "wild_type"]


def random_articles():
    rng = random.Random(1)

    def prose():
        return " ".join(f"The {' '.join(rng.choices(WORDS, k=rng.randint(1, 6)))} ends." for _ in range(3))

    return [
        article(
            f"made-up-{number}",
            *(
                paragraph(prose(), rng.choice(["body", "caption"]), rng.choice(["results", "methods"]))
                for _ in range(4)
            ),
            title=rng.choice(["A study of mice", "A study of zebrafish", "A study"]),
            year=rng.choice([2001, 2010, 2020, None]),
        )
        for number in range(25)
    ]


ARTICLES = random_articles()


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    location = new_location(request.param, request, tmp_path_factory)
    engine = open_engine(location, Model(), ServerSettings(shards=3))
    for half in (ARTICLES[:12], ARTICLES[12:]):  # two commits make two segments
        index_articles(engine, half)
    return engine


def random_query(rng):
    level = rng.choice(["paragraph", "sentence"])

    def clause():
        field = rng.choice(["stems", "words"]) if level == "paragraph" else "stems"
        texts = (" ".join(rng.choices(WORDS, k=rng.randint(1, 2))) for _ in range(rng.choice([0, 1, 1, 2, 3, 7])))
        return AnyOf(
            tuple(tuple(getattr(tokens, field)(text)) for text in texts), field, rng.choice([0, 1, 2, 999_983])
        )

    return BoolQuery(
        level=level,
        must=tuple(clause() for _ in range(rng.choice([0, 0, 1, 2]))),
        should=tuple(clause() for _ in range(rng.randint(0, 5))),
        minimum_should=rng.choice([0, 0, 1, 2, 3]),
        articles=rng.choice([(), (), (), ("made-up-3", "made-up-20", "absent")]),
        filters=rng.choice(
            [
                *[Filters()] * 3,
                Filters(kinds=("caption",), sections=("results",)),
                Filters(species=(10090,), first_year=2010),
                Filters(last_year=2010),
            ]
        ),
    )


def meets(clause, text):
    spaced = f" {' '.join(getattr(tokens, clause.field)(text))} "
    return any(f" {' '.join(phrase)} " in spaced for phrase in clause.phrases)


def passages(query):
    for each in ARTICLES:
        if each.id in (query.articles or [each.id]) and query.filters.allow_article(species_of(each), each.year):
            for number, block in enumerate(each.paragraphs):
                spans = enumerate(block.sentences) if query.level == "sentence" else [(None, (0, len(block.text)))]
                if query.filters.allow_paragraph(block.kind, block.section):
                    yield from ((each.id, number, sentence, block.text[start:end]) for sentence, (start, end) in spans)


def expected(query):
    found = []
    for *place, text in passages(query):
        met = [clause for clause in query.should if meets(clause, text)]
        if all(meets(clause, text) for clause in query.must) and len(met) >= query.needed_should:
            found.append(Candidate(*place, sum(clause.weight for clause in [*query.must, *met])))
    return sorted(found, key=lambda c: (-c.score, article_number(c.article), position(c.paragraph, c.sentence)))


@pytest.mark.parametrize("limits", ["real", "tiny"])
def test_matches_scores_and_order_are_exact(engine, limits, monkeypatch):
    if limits == "tiny":  # so that pages end inside ties, and queries must be split
        monkeypatch.setattr(snapshot, "_FIRST_PAGE", 3)
        monkeypatch.setattr(snapshot, "_ARTICLES_PER_PAGE", 7)
        monkeypatch.setattr(reading, "_FIRST_PAGE", 20)
        monkeypatch.setattr(reading, "_LARGEST_PAGE", 30)
        monkeypatch.setattr(splitting, "MOST_PHRASES", 6)
    rng = random.Random(limits)
    answered = 0
    for _ in range(40):
        query = random_query(rng)
        wanted = expected(query)
        assert list(engine.find(query)) == wanted, query
        assert list(engine.find_articles(query)) == sorted({c.article for c in wanted}, key=article_number)
        answered += bool(wanted)
    assert answered > 10


def test_more_clauses_than_the_server_allows(engine):
    absent = [AnyOf(((f"absent{number}", "x"),), weight=1) for number in range(1500)]
    query = BoolQuery(level="sentence", should=(AnyOf((("actin",),), weight=5), *absent, AnyOf((("ra",),), weight=3)))
    found = list(engine.find(query))
    assert found == expected(BoolQuery(level="sentence", should=(query.should[0], query.should[-1])))
    assert found[0].score == 8


def test_more_than_ten_thousand_hits(index_articles):
    engine = index_articles([article("long", *["Actin moves. " * 105] * 100)])
    found = list(engine.find(BoolQuery(level="sentence", must=(AnyOf((("actin",),), weight=1),))))
    assert [(c.paragraph, c.sentence) for c in found] == [(p, s) for p in range(100) for s in range(105)]


def test_articles_come_back_whole_and_in_the_order_asked(engine):
    assert list(engine.articles(["made-up-20", "absent", "made-up-3"])) == [ARTICLES[20], ARTICLES[3]]
    assert [record.id for record in engine.all_records()] == sorted(each.id for each in ARTICLES)
    totals = engine.totals()
    assert (totals.articles, totals.paragraphs, totals.sentences) == (25, 100, 300)
    assert totals.full_texts == sum(each.full_text for each in ARTICLES)


def test_weights_that_floats_cannot_add_are_refused():
    with pytest.raises(ValueError, match="weights"):
        BoolQuery(level="sentence", should=(AnyOf((("a",),), weight=2**24),))
