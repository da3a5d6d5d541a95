"""Handing each record of a piece to the reader for its format."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import msgspec

from biopassage.errors import InputError
from biopassage.indexer.readers import bioc_syntax
from biopassage.indexer.readers.bioc import read_bioc
from biopassage.indexer.readers.bioc_model import Collection, Document
from biopassage.indexer.readers.citations import read_medline, read_pubmed, read_pubtator
from biopassage.indexer.readers.formats import RECORD_STARTS, RECORD_TAGS, record_ends, root_of, xml_frame
from biopassage.indexer.readers.jats import read_jats
from biopassage.indexer.readers.jats_markup import parse_jats
from biopassage.indexer.readers.markup import Element, parse_xml
from biopassage.indexer.readers.piece import Notice, Piece
from biopassage.indexer.readers.plain import read_plain
from biopassage.text.article import Article

Outcome = Article | InputError | Notice
_Reader = Callable[[str, str], Article]
"""Reads one record, given its source and name."""

_PUBMED_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation")
_IDS_SHOWN = 10


def read_piece(piece: Piece) -> Iterator[Outcome]:
    try:
        if piece.format == "xml":
            yield from _xml(piece)
        elif piece.format == "json":
            records = bioc_syntax.json_records(piece.data, piece.source)
            yield from _each(piece, [partial(_bioc, *record) for record in records])
        elif piece.format == "pdf":
            from biopassage.indexer.readers.pdf import read_pdf

            yield msgspec.structs.replace(read_pdf(piece.data, piece.source), name=piece.name(0, 1))
        elif piece.format == "text":
            yield from _each(piece, [partial(_decoded, read_plain, piece.data)])
        else:
            read = read_medline if piece.format == "medline" else read_pubtator
            starts = [match.start() for match in RECORD_STARTS[piece.format].finditer(piece.data)]
            spans = pairwise([0, *starts[1:], len(piece.data)])
            yield from _each(piece, [partial(_decoded, read, piece.data[start:end]) for start, end in spans])
    except InputError as error:
        yield error


def _each(piece: Piece, readers: Sequence[_Reader]) -> Iterator[Outcome]:
    if not readers and not piece.partial:
        yield InputError(piece.source, "it holds no article")
    for index, read in enumerate(readers):
        place = piece.place(index, len(readers))
        try:
            article = read(piece.source, "")
        except InputError as error:
            yield InputError(place, error.cause, error.line if place == piece.source else None)
            continue
        article.name = piece.name(index, len(readers), article.name)
        if any(paragraph.text.strip() for paragraph in article.paragraphs):
            yield article
        elif place == piece.source:
            yield InputError(place, "the article has no text")
        else:
            yield Notice(place, f"skipped: {article.id} has no text")


def _decoded(read: Callable[[str, str, str], Article], data: bytes, source: str, name: str) -> Article:
    try:
        return read(data.decode(), source, name)
    except UnicodeDecodeError as error:
        raise InputError(source, "not UTF-8 text; save it as UTF-8", data.count(b"\n", 0, error.start) + 1) from None


def _bioc(header: Collection, record: Element | msgspec.Raw, source: str, name: str) -> Article:
    document: Document
    if isinstance(record, msgspec.Raw):
        document = bioc_syntax.json_document(record, source)
    else:
        document = bioc_syntax.xml_document(record, source)
    return read_bioc(header, document, source, str(document.id or name))


def _xml(piece: Piece) -> Iterator[Outcome]:
    name, _ = root_of(piece.data)
    try:
        root = (parse_jats if name in ("article", "pmc-articleset") else parse_xml)(piece.data, piece.source)
    except InputError:
        if name not in RECORD_TAGS or (len(record_ends(name).findall(piece.data)) < 2 and not piece.partial):
            raise
        yield from _salvage(piece, name)
    else:
        yield from _xml_records(piece, root)


def _salvage(piece: Piece, root: str) -> Iterator[Outcome]:
    """Parse the records one by one, so that only the faulty ones are lost."""
    head, foot = xml_frame(piece.data)
    edges = [len(head), *(tag.end() for tag in record_ends(root).finditer(piece.data, len(head)))]
    records = [piece.data[start:end] + foot for start, end in pairwise(edges)] + [piece.data[edges[-1] :]]
    for index, record in enumerate(records):
        single = msgspec.structs.replace(piece, data=head + record, first=piece.first + index, partial=True)
        try:
            yield from _xml_records(single, parse_xml(single.data, piece.source))
        except InputError as error:
            yield InputError(single.place(0, 1), error.cause)


def _xml_records(piece: Piece, root: Element) -> Iterator[Outcome]:
    readers: list[_Reader]
    if root.tag == "collection":
        header = bioc_syntax.xml_header(root)
        readers = [partial(_bioc, header, document) for document in root.iterchildren("document")]
    elif root.tag in _PUBMED_RECORDS:
        readers = [partial(read_pubmed, root)]
    elif str(root.tag).startswith(("Pubmed", "Medline")):
        readers = [partial(read_pubmed, record) for record in root.iterchildren(*_PUBMED_RECORDS)]
        if deleted := [pmid.text or "" for pmid in root.iterfind("DeleteCitation/PMID")]:
            yield _deletions(piece.source, deleted)
            if not readers:
                return
    else:
        articles = [article for article in root.iter("{*}article") if _is_jats(article)]
        if not articles and root.tag not in RECORD_TAGS:
            raise InputError(piece.source, f"XML, but not JATS, BioC or PubMed: its root element is <{root.tag}>")
        raised = b"<sup><xref" in piece.data or b"</sup></xref>" in piece.data
        readers = [partial(read_jats, article, raised_citations=raised) for article in articles]
        for failure in root.iterchildren("error", "Reply"):  # how NCBI answers for an article that it will not give
            yield InputError(
                piece.source, f"holds an error in place of an article: {failure.get('error') or failure.text}"
            )
    yield from _each(piece, readers)


def _is_jats(article: Element) -> bool:
    """Web pages have `<article>` elements too."""
    return next(article.iterchildren("{*}front", "{*}body"), None) is not None


def _deletions(source: str, pmids: list[str]) -> Notice:
    shown = ", ".join(f"PMID:{pmid}" for pmid in pmids[:_IDS_SHOWN])
    more = f" and {len(pmids) - _IDS_SHOWN:,} more" if len(pmids) > _IDS_SHOWN else ""
    return Notice(source, f"PubMed has deleted {shown}{more} (DeleteCitation); `biopassage remove` removes an article")
