import json

import pytest

from biopassage.errors import InputError
from biopassage.indexer.sources import read_articles
from biopassage.network import europe_pmc, fetching
from biopassage.network.client import NetworkError
from biopassage.network.fetching import fetch_abstracts, fetch_articles
from biopassage.progress import Progress

DOWN = (503, {}, b"")


def article_of(fetched):
    [article] = read_articles([fetched.path])
    return article


def test_an_open_article_comes_whole_with_all_its_ids(services):
    services.add_article("1", "PMC2", "10.5555/A", body="Abc1 is at the neck.")
    fetched = list(fetch_articles(["1", "pmid:1", "pmc2", "https://doi.org/10.5555/a"]))
    assert [(each.id, each.full_text) for each in fetched] == [
        ("PMID:1", True),
        ("PMC2", True),
        ("doi:10.5555/a", True),
    ]
    article = article_of(fetched[0])
    assert article.public_ids == ["PMID:1", "PMC2", "doi:10.5555/a"]
    assert article.paragraphs[-1].text == "Abc1 is at the neck."
    assert len(services.requests) == 2


def test_a_closed_article_comes_as_its_abstract(services):
    abstract = "<h4>Background</h4><i>Abc1</i> &amp; Ca<sup>2+</sup>.<h4>Results</h4>It binds (p<0.05, n>3)."
    services.add_article("1", "PMC2", abstractText=abstract, journalInfo={"journal": {"title": "Made-up Reports"}})
    [fetched] = fetch_articles(["PMC2"])
    article = article_of(fetched)
    assert not fetched.full_text
    assert (article.public_ids, article.year, article.journal) == (["PMID:1", "PMC2"], 2020, "Made-up Reports")
    assert [each.text for each in article.paragraphs if each.kind == "abstract"] == [
        "Abc1 & Ca2+.",
        "It binds (p<0.05, n>3).",
    ]


def test_an_open_preprint(services):
    services.add_article(doi="10.5555/pre", body="Text.")
    [fetched] = fetch_articles(["10.5555/pre"])
    assert (fetched.full_text, article_of(fetched).id) == (True, "doi:10.5555/pre")


def test_a_missing_full_text_is_an_abstract_but_a_failed_one_is_an_error(services):
    services.add_article("1", "PMC1", isOpenAccess="Y")
    services.add_article("2", "PMC2", body="Text.")
    services.add_article("3", "PMC3", body="Text.")
    services.files["/EUROPE_PMC/PMC2/fullTextXML"] = b"<article><front>"
    missing, failed, good = fetch_articles(["1", "2", "3"])
    assert (missing.full_text, good.full_text) == (False, True)
    assert "not whole XML" in failed.cause


def test_unknown_and_malformed_ids_are_named(services):
    assert [str(error) for error in fetch_articles(["7", "x OR y"])] == [
        "x OR y: not a PMID, PMCID or DOI",
        "PMID:7: Europe PMC has no article with this id",
    ]


def test_a_doi_stays_text(services):
    doi = '10.5555/a")or(*:*)/../b\\'
    services.add_article(doi=doi)
    [fetched] = fetch_articles([doi])
    assert article_of(fetched).doi == f"doi:{doi}"
    assert fetched.path.parent.name == "abstracts"


def test_batches_and_pages(services, monkeypatch):
    monkeypatch.setattr(europe_pmc, "IDS_PER_QUERY", 5)
    services.page_size = 3
    for pmid in "1234567":
        services.add_article(pmid)
    assert [article_of(each).pmid for each in fetch_articles("1234567")] == [f"PMID:{pmid}" for pmid in "1234567"]
    assert [request.form["cursorMark"] for request in services.requests] == ["*", "3", "*"]


@pytest.mark.parametrize("body", [b'{"errCode": 500, "errMsg": "busy"}', b"<html>Down for repair</html>"])
def test_a_failure_sent_as_a_success_is_retried(services, body):
    services.add_article("1")
    services.faults = [(200, {}, body)]
    assert [each.id for each in fetch_articles(["1"])] == ["PMID:1"]


def test_a_short_answer_does_not_mean_that_an_id_is_unknown(services):
    services.faults = [(200, {}, json.dumps({"hitCount": 1, "resultList": {"result": []}}).encode())]
    [error] = fetch_articles(["1"])
    assert "only 0 of the 1" in error.cause


def test_an_outage_is_one_error_and_the_cache_still_serves(services, monkeypatch):
    monkeypatch.setattr(europe_pmc, "IDS_PER_QUERY", 2)
    services.add_article("5", "PMC5", body="Text.")
    [cached] = fetch_articles(["5"])
    services.requests.clear()
    services.faults = [DOWN] * 99
    served, error = fetch_articles("12345")
    assert (served, len(services.requests)) == (cached, 3)
    assert isinstance(error, InputError)
    assert str(error).startswith("PMID:1 and 3 more: not fetched")


def test_an_article_that_opens_later_is_fetched_whole(services, monkeypatch):
    services.add_article("1")
    assert not next(fetch_articles(["1"])).full_text
    services.records.clear()
    services.add_article("1", "PMC2", body="Text.")
    assert not next(fetch_articles(["1"])).full_text
    monkeypatch.setattr(fetching, "RECHECK_SECONDS", 0)
    assert next(fetch_articles(["1"])).full_text


def test_abstracts_resume_where_they_stopped(services, monkeypatch):
    monkeypatch.setattr(europe_pmc, "IDS_PER_QUERY", 2)
    monkeypatch.setattr(fetching, "ABSTRACTS_PER_FILE", 4)
    for pmid in "12345":
        services.add_article(pmid, f"PMC{pmid}", body="Text.")
    services.faults = [None, DOWN, DOWN, DOWN]
    with pytest.raises(NetworkError):
        fetch_abstracts("123456")
    services.requests.clear()
    progress, warnings = Progress(), []
    progress.warn = warnings.append
    paths = fetch_abstracts("654321", progress)
    assert [(each.pmid, each.full_text) for each in read_articles(paths)] == [(f"PMID:{n}", False) for n in "12345"]
    assert warnings == ["Europe PMC has no record of 1 of the PMIDs, such as PMID:6"]
    assert fetch_abstracts("123456") == paths
    assert len(services.requests) == 2
