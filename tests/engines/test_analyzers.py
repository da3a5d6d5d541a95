"""The server's analyzers against ours."""

from itertools import islice

import pytest

from biopassage import Corpus
from biopassage.examples import example_files
from biopassage.indexer.sources import read_articles
from biopassage.mappings import analysis
from biopassage.text import tokens
from tests.conftest import new_location
from tests.opensearch import call

AWKWARD = (
    "Ras's s TNFα NF-κB cdc42Δ ΣΔΦ ς 5 µM wild_type 3.5 Ca²⁺ CO₂ Förster Fo\u0308rster İzmir straße ﬁlament "
    "phospho\u00adrylation agreed generalizations 蛋白质 Белок 𝛼𝒙 ½ Ⅳ 5′-end +/- " + "ACGT" * 9000
)


@pytest.fixture(scope="module")
def url(request, tmp_path_factory):
    location = new_location("server", request, tmp_path_factory)
    Corpus(location).index(example_files())
    return location


def assert_same_tokens(url, text):
    for analyzer, ours in ((analysis.WORDS, tokens.words), (analysis.STEMS, tokens.stems)):
        theirs = call("POST", f"{url}/_analyze", {"analyzer": analyzer, "text": text})["tokens"]
        assert [(token["position"], token["token"]) for token in theirs] == list(enumerate(ours(text)))


def test_awkward_text_and_every_folded_character(url):
    assert_same_tokens(url, AWKWARD)
    assert_same_tokens(url, " ".join(f"{character} x{character}y" for character in tokens.FOLDING))


def test_the_example_articles(url):
    for article in read_articles(example_files()):
        assert_same_tokens(url, "\n".join(paragraph.text for paragraph in article.paragraphs))


def test_real_articles(url, public_data):
    chunks = set()
    for article in islice(read_articles([public_data / "corpus" / "elife.tar.xz"]), 40):
        text = "\n".join(paragraph.text for paragraph in article.paragraphs)
        assert_same_tokens(url, text[:5000])
        chunks.update(text.split())
    assert len(chunks) > 30_000
    ordered = sorted(chunks)
    for first in range(0, len(ordered), 2000):  # the server analyses at most 10,000 tokens a request
        assert_same_tokens(url, " ".join(ordered[first : first + 2000]))


@pytest.mark.parametrize(
    "typed",
    [
        {"query_string": {"query": "sirolimus"}},  # Kibana's Lucene syntax
        {"multi_match": {"query": "sirolimus", "type": "best_fields", "lenient": True}},  # KQL with no field
        {"match_phrase": {"text": "sirolimus tripled"}},  # KQL's text: "..."
    ],
)
def test_synonyms_work_for_someone_typing_in_kibana(url, typed):
    hits = call("POST", f"{url}/_search", {"query": typed})["hits"]["hits"]
    assert hits
    assert all("rapamycin" in hit["_source"]["text"].lower() for hit in hits)


def test_names_have_an_unstemmed_field(url):
    def count(field):
        return call("POST", f"{url}/_count", {"query": {"match": {field: "phosphorylation"}}})["count"]

    assert count("text") > 0 == count("text.words")
