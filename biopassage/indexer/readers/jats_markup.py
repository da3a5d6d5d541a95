"""Preparing JATS so that the text of each block can be taken in one call."""

import re
from itertools import islice

from lxml import etree

from biopassage.errors import InputError
from biopassage.indexer.readers.formats import root_of
from biopassage.indexer.readers.markup import Element, parse_xml, text_of
from biopassage.indexer.readers.outline import squeezed

FLOATS = ("fig", "table-wrap", "supplementary-material", "media", "array", "chem-struct-wrap")
GROUPS = ("fig-group", "table-wrap-group", "boxed-text")
_HOSTS = frozenset({*GROUPS, "article", "body", "back", "sec", "app", "ack", "abstract", "floats-group", "floats-wrap"})

_UNREAD = ("sub-article", "ref-list", "contrib-group")
_UNREAD_TAGS = [(re.compile(rb"<%s(?:\s[^<>]*)?(?<!/)>" % tag.encode()), b"</%s>" % tag.encode()) for tag in _UNREAD]

_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_HIDDEN = ("alt-text", "long-desc", "permissions", f"{_MATHML}annotation", f"{_MATHML}annotation-xml")
_SET_APART = ("break", "hr", "disp-formula", "list", "def-list", "disp-quote", "fn", "statement", "preformat", "code")
_TEX_BODY = re.compile(r"\\begin\{document\}(.*?)(?:\\end\{document\}|\Z)", re.DOTALL)


def parse_jats(data: bytes, source: str) -> Element:
    """The root element. Reference lists, peer review and authors are half of a file, so most are never parsed."""
    try:
        return parse_xml(_without_unread(data), source)
    except InputError:
        return parse_xml(data, source)  # the cut was wrong, as in nested lists, or the error needs its true line


def _without_unread(data: bytes) -> bytes:
    has_comments = data.find(b"<!", root_of(data)[1]) >= 0
    for opening, closing in _UNREAD_TAGS:
        kept = []
        position = 0
        while (start := opening.search(data, position)) and (end := data.find(closing, start.end())) > 0:
            if has_comments and _ends_in_comment(data[position : start.start()]):
                break
            kept.append(data[position : start.start()])
            position = end + len(closing)
        if kept:
            data = b"".join([*kept, data[position:]])
    return data


def _ends_in_comment(data: bytes) -> bool:
    return data.rfind(b"<!--") > data.rfind(b"-->") or data.rfind(b"<![CDATA[") > data.rfind(b"]]>")


def flatten(article: Element) -> None:
    """Drop what is not the article's text, move floats out of paragraphs, and keep neighbouring blocks' words apart."""
    if article.tag != "article":
        _drop_namespace(article)
    etree.strip_elements(article, *_UNREAD, "response", *_HIDDEN, with_tail=False)
    for element in reversed(list(article.iter(*FLOATS, *GROUPS, *_SET_APART, "tex-math"))):
        tag = element.tag
        if tag == "tex-math":
            _simplify_tex(element)
        elif tag in _SET_APART:
            _set_apart(element)
        else:
            _lift(element)


def space_citations(article: Element) -> None:
    """Keep a raised citation from joining the word before it, which would turn Cdc42 into Cdc4212."""
    for citation in (*article.iterfind(".//sup[xref]"), *article.iterfind(".//xref[sup]")):
        previous = citation.getprevious()
        parent = citation.getparent()
        before = parent.text if previous is None and parent is not None else _text_up_to_next(previous)
        if before and before[-1].isalnum() and (citation.tag == "xref" or not citation.text):
            citation.text = " " + (citation.text or "")


def _text_up_to_next(element: Element | None) -> str:
    return "" if element is None else element.tail or text_of(element)


def _drop_namespace(article: Element) -> None:
    namespace = str(article.tag).removesuffix("article")
    for element in article.iter(f"{namespace}*"):
        element.tag = str(element.tag).removeprefix(namespace)


def _simplify_tex(formula: Element) -> None:
    parent = formula.getparent()
    if parent is not None and any(other.tag == f"{_MATHML}math" for other in islice(parent, 4)):
        formula.text = ""
    elif body := _TEX_BODY.search(formula.text or ""):
        formula.text = body[1].strip().strip("$")


def _set_apart(block: Element) -> None:
    for element in (block, *block.iterchildren("label", "title", "list-item", "def-item", "p", "attrib")):
        for part in (element, *element) if element.tag in ("list-item", "def-item") else (element,):
            _pad(part)


def _lift(block: Element) -> None:
    """Move a float to just after the paragraph or caption that holds it."""
    parent = block.getparent()
    if parent is None or parent.tag in _HOSTS or (block.tag == "media" and parent.tag in FLOATS):
        return
    anchor = parent
    while (above := anchor.getparent()) is not None and above.tag not in _HOSTS:
        anchor = above
    gap = block.makeelement("gap")
    gap.tail, block.tail = " " + (block.tail or ""), None
    block.addprevious(gap)
    anchor.addnext(block)


def table_rows(block: Element) -> list[str]:
    """The rows of the tables in a float, with bars between the cells."""
    rows = list(block.iter("tr", "{*}row"))
    if not rows:
        return []
    inner = {row for row in rows if next(row.iterancestors("tr", "{*}row"), None) is not None}
    for element in (*block.iter("p"), *(cell for row in inner for cell in row)):
        _pad(element)
    lines = (" | ".join(map(text_of, row)) for row in rows if row not in inner)
    return [squeezed(line) for line in lines if line.strip(" |")]


def _pad(element: Element) -> None:
    element.text = " " + (element.text or "")
    element.tail = " " + (element.tail or "")
