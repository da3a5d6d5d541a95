"""Articles as BioC XML, with each hit as an annotation.

An annotation's offset is its passage's offset plus its place in the passage in code points, as in the public corpora.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import BinaryIO, NamedTuple

from lxml import etree

from biopassage.indexer.readers.bioc_model import (
    Annotation,
    Collection,
    Document,
    Infons,
    Location,
    Passage,
    Relation,
    Sentence,
    unpacked,
)
from biopassage.query.rows import Hit
from biopassage.text.article import Article, Kind, Paragraph, Section

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# PMC's names, which other BioC tools know.
_TYPES: dict[Kind, str] = {"title": "front", "body": "paragraph", "caption": "fig_caption", "reference": "ref"}
_SECTION_TYPES: dict[Section, str] = {"introduction": "INTRO", "discussion": "DISCUSS", "supplement": "SUPPL"}


class Marked(NamedTuple):
    """A stretch of a paragraph that is to be an annotation."""

    paragraph: int
    start: int
    end: int
    text: str
    infons: Infons


def write_bioc(articles_with_hits: Iterable[tuple[Article, Sequence[Hit]]], file: BinaryIO) -> None:
    """An article read from BioC keeps all that its document held."""
    marked = (
        (article, [Marked(hit.paragraph, hit.start, hit.end, hit.text, _hit_infons(hit)) for hit in hits])
        for article, hits in articles_with_hits
    )
    write_marked(marked, file, keep_annotations=True)


def write_marked(articles: Iterable[tuple[Article, list[Marked]]], file: BinaryIO, *, keep_annotations: bool) -> None:
    """Write one collection, an article at a time."""
    started = False
    for article, marks in articles:
        collection = unpacked(article) if article.bioc else Collection("biopassage", documents=[_document(article)])
        if not started:
            _write_header(collection, file)
            started = True
        document = collection.documents[0]
        for block in () if keep_annotations else _blocks(document):
            block.annotations, block.relations = [], []
        for mark, identifier in zip(marks, _free_ids(document), strict=False):
            annotation = Annotation(identifier, _present(mark.infons), text=mark.text)
            _annotate(document.passages[mark.paragraph], annotation, mark)
        file.write(etree.tostring(_document_element(document), encoding="utf-8", pretty_print=True))
    if not started:
        _write_header(Collection("biopassage"), file)
    file.write(b"</collection>\n")


def _document(article: Article) -> Document:
    passages = []
    offset = 0
    for paragraph in article.paragraphs:
        passages.append(Passage(offset, _passage_infons(paragraph), paragraph.text))
        offset += len(paragraph.text) + 1
    if passages:
        passages[0].infons |= _present(
            {
                "article-id_pmid": article.pmid.removeprefix("PMID:"),
                "article-id_pmc": article.pmcid,
                "article-id_doi": article.doi.removeprefix("doi:"),
                "journal-title": article.journal,
                "year": article.year,
            }
        )
    return Document(passages, article.id)


def _passage_infons(paragraph: Paragraph) -> Infons:
    role = _TYPES.get(paragraph.kind, paragraph.kind)
    if role == "heading":
        role = f"{'abstract_' * (paragraph.section == 'abstract')}title_{min(len(paragraph.headings) + 1, 9)}"
    elif role == "footnote" and paragraph.label:
        role = "table_footnote"
    section = _SECTION_TYPES.get(paragraph.section, paragraph.section.upper())
    infons = _present({"type": role, "section_type": section, "page": paragraph.page})
    # An empty label is stated too, or a reader would number the figure by counting.
    return infons | {"label": paragraph.label} if role.startswith(("fig", "table")) else infons


def _hit_infons(hit: Hit) -> Infons:
    if hit.term.startswith("MI:"):
        own = {"type": "ExperimentalMethod", "PSIMI": hit.term.removeprefix("MI:"), "gene": hit.protein}
    elif hit.term.startswith("GO:"):
        term = f"{hit.term_name}|{hit.term}"
        own = {"type": "GOA", "gene": hit.protein, "go-term": term, "goevidence": hit.evidence_code}
    else:
        own = {"type": "Passage", "gene": hit.protein}
    return own | {"score": f"{hit.score:.6g}", "query": hit.query, "flags": "|".join(hit.flags)}


def _present(infons: Infons) -> Infons:
    return {key: value for key, value in infons.items() if value not in (None, "")}


def _blocks(document: Document) -> list[Document | Sentence]:
    return [document, *document.passages, *(each for passage in document.passages for each in passage.sentences)]


def _free_ids(document: Document) -> Iterator[str]:
    blocks = _blocks(document)
    taken = {str(each.id) for block in blocks for group in (block.annotations, block.relations) for each in group}
    return (identifier for identifier in map(str, count()) if identifier not in taken)


def _annotate(passage: Passage, annotation: Annotation, hit: Marked) -> None:
    """A passage that holds sentences may not hold annotations: the first sentence that the hit touches takes it."""
    blocks: list[tuple[Sentence, int, int]] = []
    if not passage.text:
        spans = zip(passage.sentences, passage.sentence_spans(), strict=True)
        blocks = [(sentence, start, end) for sentence, (start, end) in spans if start < hit.end and hit.start < end]
    blocks = blocks or [(passage, 0, hit.end)]
    for block, start, end in blocks:
        first = max(hit.start, start)
        annotation.locations.append(Location(block.offset + first - start, min(hit.end, end) - first))
    blocks[0][0].annotations.append(annotation)


def _write_header(collection: Collection, file: BinaryIO) -> None:
    root = etree.Element("collection")
    for tag, value in (("source", collection.source), ("date", collection.date), ("key", collection.key)):
        _add(root, tag, value or "")
    _add_infons(root, collection.infons)
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n')
    file.write(etree.tostring(root, encoding="utf-8", pretty_print=True).removesuffix(b"</collection>\n"))


def _document_element(document: Document) -> etree._Element:
    element = etree.Element("document")
    _add(element, "id", "" if document.id is None else document.id)
    # PubTator's JSON has its ids in fields that the XML lacks.
    pmid, _, pmcid = document.pubtator_id.removesuffix("None").partition("|")
    _add_infons(element, _present({"pmid": document.pmid or pmid, "pmcid": document.pmcid or pmcid}) | document.infons)
    for passage in document.passages:
        _add_block(_add(element, "passage"), passage, passage.sentences)
    _add_annotations(element, document.annotations)
    _add_relations(element, document.relations)
    return element


def _add_block(element: etree._Element, block: Sentence, sentences: Sequence[Sentence] = ()) -> None:
    _add_infons(element, block.infons)
    _add(element, "offset", block.offset)
    if block.text:
        _add(element, "text", block.text)
    for sentence in sentences:
        _add_block(_add(element, "sentence"), sentence)
    _add_annotations(element, block.annotations)
    _add_relations(element, block.relations)


def _add_annotations(parent: etree._Element, annotations: list[Annotation]) -> None:
    for annotation in annotations:
        element = _add(parent, "annotation", id=annotation.id)
        _add_infons(element, annotation.infons)
        for location in annotation.locations:
            _add(element, "location", offset=location.offset, length=location.length)
        _add(element, "text", annotation.text or "")


def _add_relations(parent: etree._Element, relations: list[Relation]) -> None:
    for relation in relations:
        element = _add(parent, "relation", id=relation.id)
        _add_infons(element, relation.infons)
        for node in relation.nodes:
            _add(element, "node", refid=node.refid, role=node.role)


def _add_infons(parent: etree._Element, infons: Infons) -> None:
    for key, value in infons.items():
        _add(parent, "infon", value, key=key)


def _add(parent: etree._Element, tag: str, value: object = None, **attributes: object) -> etree._Element:
    element = etree.SubElement(parent, tag, {name: _xml_text(each) for name, each in attributes.items()})
    if value is not None:
        element.text = _xml_text(value)
    return element


def _xml_text(value: object) -> str:
    """A space stands for each character that XML forbids, so that no offset moves."""
    return _FORBIDDEN.sub(" ", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
