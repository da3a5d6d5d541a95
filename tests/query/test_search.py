import pytest

from biopassage import Corpus, Filters
from biopassage.errors import UsageError
from tests.made_up import write_jats


def matched(corpus, hit):
    text = corpus.article(hit.article).paragraphs[hit.paragraph].text
    assert text[hit.start : hit.end] == hit.text
    return {text[reason.start : reason.end].lower() for reason in hit.why}


def test_a_synonym_is_found_but_never_in_a_reference(examples):
    answer = examples.search("sirolimus")
    assert [(hit.article, hit.section) for hit in answer] == [("example-mtor", "results"), ("example-mtor", "methods")]
    assert matched(examples, answer[0]) == {"rapamycin"}
    assert answer.notes == ("sirolimus: also searching rapamycin",)


def test_species_have_one_form(examples):
    assert "e. coli" in matched(examples, examples.search("Escherichia coli")[0])


def test_words_are_stemmed_and_all_needed(examples):
    [hit] = examples.search("depleting fibronectin")
    assert matched(examples, hit) == {"depleted", "fibronectin"}


def test_a_quoted_phrase_is_literal(examples):
    assert len(examples.search('"parallel bundle"')) == 1
    assert examples.search("“bundles parallel”").empty_because == "no evidence"
    assert not examples.search('"sirolimus"')


def test_some_words_will_do_when_no_paragraph_has_all(examples):
    answer = examples.search("fibronectin aardvark")
    assert (len(answer), answer.notes[-1]) == (1, "no paragraph holds every word; these hold some")


@pytest.mark.parametrize("text", ["fibronectin^ {", "+(fibronectin", '/fibronectin.*/ "', "-fibronectin\\"])
def test_text_is_never_syntax(examples, text):
    assert any("fibronectin" in hit.text for hit in examples.search(text))


def test_wildcards_match_nothing_and_size_is_limited(examples):
    assert not examples.search("fibro*")
    for text in ("*", "word " * 501):
        with pytest.raises(UsageError):
            examples.search(text)


def test_filters(examples):
    def articles(**scope):
        return {hit.article for hit in examples.search("actin", top=50, **scope)}

    assert articles() == {"example-cdc42", "example-bem1"}
    assert articles(articles="example-bem1") == articles(filters=Filters(species=(4932,))) == {"example-bem1"}
    assert articles(filters=Filters(first_year=2020)) == {"example-cdc42"}
    assert articles(filters=Filters(sections=("introduction",))) == {"example-cdc42"}
    assert examples.search("actin", articles="PMID:1").empty_because == "article not indexed"


def test_spans_count_code_points(location, tmp_path):
    corpus = Corpus(location)
    corpus.index(write_jats(tmp_path / "a.xml", "𝛼𝛽 and 😀 come first. Then β-catenin follows."))
    [hit] = corpus.search("beta catenin")
    assert (hit.start, hit.text) == (21, "Then β-catenin follows.")
    assert "β-catenin" in matched(corpus, hit)


def test_a_hyphenated_name_stays_together_with_or_without_its_hyphen(tmp_path):
    corpus = Corpus(tmp_path / "index")
    corpus.index(write_jats(tmp_path / "a.xml", "Zorb-2 rose.", "Zorb2 fell.", "Zorb-21 rose in 2 mice."))
    for typed in ("Zorb-2", "zorb2"):
        assert {hit.text for hit in corpus.search(typed)} == {"Zorb-2 rose.", "Zorb2 fell."}
