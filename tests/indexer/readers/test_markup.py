import pytest

from tests.indexer.readers.samples import jats


def test_entities_from_an_unread_dtd_stay_in_the_text(read):
    doctype = '<!DOCTYPE article SYSTEM "absent.dtd" [<!ENTITY beta "own">]>'
    reading = read(doctype + jats("<p>&alpha; &kgr;&Dgr; &ndash; &beta; &amp;alpha; &unheard;</p>"))
    assert reading.texts("body") == ["α κΔ – own &alpha; &unheard;"]


def test_a_dtd_is_never_opened(read, tmp_path):
    (tmp_path / "broken.dtd").write_text("<!ENTITY this would fail to parse")
    assert read(f'<!DOCTYPE article SYSTEM "{(tmp_path / "broken.dtd").as_uri()}">{jats()}').article.pmid == "PMID:1"


@pytest.mark.parametrize("subset", ['<!ENTITY outside SYSTEM "{}/text">', '<!ENTITY % more SYSTEM "{}/dtd"> %more;'])
def test_an_entity_cannot_read_a_file(read, tmp_path, subset):
    (tmp_path / "text").write_text("private")
    (tmp_path / "dtd").write_text('<!ENTITY outside "private">')
    doctype = f"<!DOCTYPE article [{subset.format(tmp_path.as_uri())}]>"
    reading = read(doctype + jats("<p>&outside;</p>"))
    assert "entities that name a file or address are never read" in reading.error
    assert not reading.articles


def test_expanding_entities_are_refused(read):
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    assert "entities expand" in read(f'<!DOCTYPE article [<!ENTITY e0 "ha">{levels}]>{jats("<p>&e9;</p>")}').error


def test_depth_is_limited(read):
    assert read(jats("<sec>" * 250 + "<p>Deep.</p>" + "</sec>" * 250)).texts("body") == ["Deep."]
    assert "limit of 256 levels" in read(jats("<sec>" * 260 + "</sec>" * 260)).error


def test_a_syntax_error_names_its_true_line(read):
    reading = read(jats(meta="<contrib-group>\n\n</contrib-group>", body="\n<p>a</b>"))
    assert "paper.xml, line 4: not well-formed XML" in reading.error


def test_a_declared_encoding_is_followed(read):
    content = '<?xml version="1.0" encoding="ISO-8859-1"?>' + jats("<p>Förster</p>")
    assert read(content.encode("latin-1")).texts("body") == ["Förster"]
