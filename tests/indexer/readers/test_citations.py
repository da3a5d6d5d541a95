import pytest

from tests.indexer.readers.samples import many, pubmed_record


def test_pubmed_keeps_labelled_parts_and_reports_deletions(read):
    parts = '<AbstractText Label="METHODS">We <i>looked</i>.</AbstractText>'
    parts += '<AbstractText Label="RESULTS">Yes.</AbstractText>'
    deletion = "<DeleteCitation><PMID>8</PMID><PMID>9</PMID></DeleteCitation>"
    reading = read(f"<PubmedArticleSet>{pubmed_record(1, parts)}{pubmed_record(2, '')}{deletion}</PubmedArticleSet>")
    assert [
        [(each.section, each.headings, each.text) for each in article.paragraphs] for article in reading.articles
    ] == [
        [("title", (), "Made up 1."), ("abstract", ("METHODS",), "We looked."), ("abstract", ("RESULTS",), "Yes.")],
        [("title", (), "Made up 2.")],
    ]
    assert not reading.errors
    assert "deleted PMID:8, PMID:9" in reading.notices[0]


def test_pubmed_ids_are_not_taken_from_the_references(read):
    ids = '<ArticleIdList><ArticleId IdType="{}">{}</ArticleId></ArticleIdList>'
    data = (
        f"<PubmedData>{ids.format('doi', '10.1000/Own')}"
        f"<ReferenceList><Reference>{ids.format('pmc', '5')}</Reference></ReferenceList></PubmedData></PubmedArticle>"
    )
    assert read(pubmed_record(1).replace("</PubmedArticle>", data)).article.public_ids == ["PMID:1", "doi:10.1000/own"]


def test_a_pubmed_book_is_read(read):
    article = read(
        "<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>3</PMID><Book><BookTitle>A book</BookTitle>"
        "<PubDate><Year>1993</Year></PubDate></Book><ArticleTitle>A chapter</ArticleTitle>"
        "<Abstract><AbstractText>Short.</AbstractText></Abstract></BookDocument></PubmedBookArticle></PubmedArticleSet>"
    ).article
    assert (article.pmid, article.journal, article.year) == ("PMID:3", "A book", 1993)
    assert [each.text for each in article.paragraphs] == ["A chapter", "Short."]


def test_medline_fields_are_read(read):
    record = (
        "PMID- 4\nDP  - 2002 Sep\nTI  - Made\n      up.\nAID - x [pii]\nAID - 10.1000/A [doi]\nPMC - PMC6\nJT  - J\n"
    )
    article = read(record, "saved.nbib").article
    assert (article.title, article.journal, article.year) == ("Made up.", "J", 2002)
    assert article.public_ids == ["PMID:4", "PMC6", "doi:10.1000/a"]


@pytest.mark.parametrize("form", ["medline", "pubtator"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_records_read_alike_with_any_line_ending(read, form, ending):
    reading = read(many(form, [1, 2]).replace("\n", ending), "saved.txt")
    assert reading.pmids == [1, 2]
    assert [each.text for each in reading.articles[0].paragraphs] == ["Made up.", "Cdc42 bound Ste20α."]


def test_pubtator_records_without_titles_stay_apart(read):
    reading = read("1|t|\n1|a|One | two.\n2|a|Three.\n")
    assert [(article.pmid, article.paragraphs[0].text) for article in reading.articles] == [
        ("PMID:1", "One | two."),
        ("PMID:2", "Three."),
    ]


def test_a_stray_pubtator_line_is_not_dropped_silently(read):
    reading = read("1|t|One\nwrapped title\n\n2|t|Two\n")
    assert reading.pmids == [2]
    assert "record 1: neither PubTator text" in reading.error
