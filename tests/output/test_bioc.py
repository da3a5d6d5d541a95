import io
import json

import bioc
import bioc.biocjson
from hypothesis import given
from hypothesis import strategies as st

from biopassage.output.bioc import write_bioc
from biopassage.query.rows import Hit
from biopassage.text.article import Article, Paragraph
from tests.indexer.readers.samples import bioc_document, jats, reader_in


def hit_on(article, number, quote, **fields):
    start = article.paragraphs[number].text.index(quote)
    blank = dict.fromkeys(["source", "title", "label", "protein", "term", "term_name", "evidence_code"], "")
    place = {"paragraph": number, "start": start, "end": start + len(quote), "text": quote, "page": None}
    rest = {"kind": "body", "section": "results", "mentions": (), "flags": (), "why": (), "score": 0.5, "query": 1}
    return Hit(article=article.id, **blank | place | rest | fields)


def written(*pairs):
    file = io.BytesIO()
    write_bioc(iter(pairs), file)
    return file.getvalue()


def loaded(*pairs):
    return bioc.biocxml.load(io.BytesIO(written(*pairs)))


def test_each_kind_of_hit_becomes_its_annotation(tmp_path):
    article = reader_in(tmp_path)(jats("<p>TNFα rose. Cdc42 bound Ste20.</p>")).article
    go = {"term": "GO:0005515", "term_name": "protein binding", "protein": "CDC42", "evidence_code": "IPI"}
    hits = [hit_on(article, 1, "Cdc42 bound Ste20.", **fields) for fields in ({"term": "MI:0018"}, go, {})]
    collection = loaded((article, hits), (article, []))
    bioc.validate(collection)
    annotations = collection.documents[0].passages[1].annotations
    common = {"score": "0.5", "query": "1"}
    assert [each.infons for each in annotations] == [
        {"type": "ExperimentalMethod", "PSIMI": "0018"} | common,
        {"type": "GOA", "gene": "CDC42", "go-term": "protein binding|GO:0005515", "goevidence": "IPI"} | common,
        {"type": "Passage"} | common,
    ]
    assert [(each.id, each.locations[0].offset) for each in annotations] == [("0", 19), ("1", 19), ("2", 19)]
    assert not collection.documents[1].passages[1].annotations


def test_bioc_input_keeps_all_that_it_held(tmp_path):
    relation = '<relation id="1"><infon key="type">Binds</infon><node refid="0" role="bait"/></relation></document>'
    document = bioc_document(7, "Cdc42\n  bound&#13; Ste20α.").replace("</document>", relation)
    content = (
        f'<collection><source>Ours</source><date>1</date><key>k</key><infon key="a">b</infon>{document}</collection>'
    )
    article = reader_in(tmp_path)(content).article
    output = loaded((article, [hit_on(article, 1, "Ste20α.", term="MI:0018")]))
    added = output.documents[0].passages[1].annotations.pop()
    assert (added.id, added.locations[0].offset, added.locations[0].length) == ("2", 23, 7)
    assert bioc.biocjson.toJSON(output) == bioc.biocjson.toJSON(bioc.biocxml.loads(content))


def test_a_hit_across_sentences_has_a_location_in_each(tmp_path):
    sentences = [{"offset": 50, "text": "One."}, {"offset": 55, "text": "Two."}, {"offset": 900, "text": "Three."}]
    passage = {"offset": 50, "infons": {"valid": True}, "sentences": sentences}
    article = reader_in(tmp_path)(json.dumps({"id": "d", "passages": [passage]})).article
    (output,) = loaded((article, [hit_on(article, 0, "Two. Three.")])).documents[0].passages
    assert (output.text or "", output.infons) == ("", {"valid": "true"})
    assert [(place.offset, place.length) for place in output.sentences[1].annotations[0].locations] == [
        (55, 4),
        (900, 6),
    ]


def test_output_reads_back_as_the_same_article(tmp_path):
    read = reader_in(tmp_path)
    body = (
        "<p>Known.</p><sec><title>Results</title><sec><title>Binding</title><p>It did.</p>"
        "<fig><label>Figure 3</label><caption><p>A blot.</p></caption></fig></sec></sec>"
    )
    meta = "<abstract><sec><title>Methods</title><p>Short.</p></sec></abstract>"
    article = read(jats(body, meta=meta, rest="<back><ack><p>Thanks.</p></ack></back>")).article
    again = read(written((article, []))).article
    assert again.paragraphs == article.paragraphs
    assert again.public_ids == article.public_ids


def test_pubtators_ids_survive(tmp_path):
    read = reader_in(tmp_path)
    article = read(json.dumps({"_id": "12|PMC3", "id": "3", "passages": [{"text": "Made up."}]})).article
    assert read(written((article, []))).article.public_ids == ["PMID:12", "PMC3"]


def test_no_articles_make_an_empty_collection():
    assert loaded().documents == []


@given(st.text(st.one_of(st.sampled_from("\0\x0c\r\n<&]>\uffff\ud800😀"), st.characters())))
def test_no_character_breaks_the_xml_or_shifts_an_offset(noise):
    paragraphs = [Paragraph(f"a{noise}", "title", "title", ()), Paragraph(f"a{noise}<Cdc42>", "body", "other", ())]
    article = Article(paragraphs=paragraphs, source="", name=f"a{noise}")
    passage = loaded((article, [hit_on(article, 1, "<Cdc42>", query=noise)])).documents[0].passages[1]
    start = passage.annotations[0].locations[0].offset - passage.offset
    assert (passage.offset, passage.text[start:]) == (len(noise) + 2, "<Cdc42>")
