"""Which pieces are headings, and how they nest."""

import re
from collections import Counter

from biopassage.indexer.readers.pdf.blocks import Type
from biopassage.indexer.readers.pdf.floats import Item
from biopassage.indexer.readers.pdf.lines import make_line, same_size
from biopassage.indexer.readers.pdf.pieces import Piece
from biopassage.text.sections import Part, part_of

LEGENDS = re.compile(
    r"(?:supplementa(?:ry|l) )?(?:(?:figure|table) (?:legends|captions)|legends(?: to figures)?)", re.I
)
_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,3})\.? (?:\| )?[A-Z]")
_KEYWORDS = re.compile(r"key ?words?\b", re.I)
_SPACED_OUT = re.compile(r"(?:[A-Za-z] ){5,}[A-Za-z]")
_MAIN_PARTS = ("introduction", "results", "discussion", "methods")
_Style = tuple[int, str, bool]


def heading_text(text: str) -> str:
    """
    >>> heading_text("a b s t r a c t"), heading_text("2 | RESULTS"), heading_text("■ METHODS")
    ('abstract', '2 RESULTS', 'METHODS')
    """
    return text.replace(" ", "") if _SPACED_OUT.fullmatch(text) else text.replace(" | ", " ").lstrip("■▪● ")


def part_named(item: Item) -> Part | None:
    return part_of(heading_text(item.first.text))


def mark_headings(items: list[Item], type_: Type) -> list[Item]:
    items = [part for item in items for part in _without_run_in(item)]
    following: Item | None = None
    for item in reversed(items):
        if item.kind == "body":
            if _is_heading(item, following, type_):
                item.kind = "heading"
            if item.kind == "heading" or item.first.block.wide:
                following = item
    return items


def set_levels(headings: list[Item]) -> None:
    """A heading's numbering gives its level, else its style does: the main sections' style is the top one."""
    styles = Counter(_style(item) for item in headings if part_named(item) in _MAIN_PARTS)
    top = max(styles, key=lambda style: (style[0], style[2], styles[style]), default=None)
    topics = [_style(item) for item in headings if not part_named(item)]
    # In a manuscript, the topics within a section may be set just like the sections.
    styled = top is not None and ("results" not in map(part_named, headings) or topics.count(top) <= len(topics) / 2)
    below: list[_Style] = []
    after_abstract = False
    for item in headings:
        style, named, number = _style(item), part_named(item), _NUMBER.match(item.first.text)
        if after_abstract:  # whose own parts are no longer headings
            item.level = 1
        elif number and ("." in number[1] or named or style == top):
            item.level = number[1].count(".") + 1
        elif named == "methods" and style != top and styles[style] == 1 and style in topics:
            item.level = 2  # "Materials" within the methods
        elif named or LEGENDS.fullmatch(item.first.text) or (styled and style == top):
            item.level = 1
        else:
            below = (
                below[: below.index(style)] if style in below else [outer for outer in below if outer[0] >= style[0]]
            )
            below.append(style)
            item.level = len(below) + 1
        after_abstract = named == "abstract"
        if item.level == 1:
            below = []


def _style(item: Item) -> _Style:
    word = item.first.words[0]
    return (
        round(2 * item.first.size),
        word.font if item.first.font == word.font else item.first.font,
        item.first.text.isupper(),
    )


def _is_heading(item: Item, following: Item | None, type_: Type) -> bool:
    piece = item.first
    if len(piece.lines) > 4 or len(piece.words) > 35 or not re.search(r"[^\W\d]{3}|\w \w \w", piece.text):
        return False
    if _KEYWORDS.match(piece.text):
        return False
    larger = piece.size > 1.06 * type_.size
    distinct = larger or piece.font != type_.font or piece.text.isupper()
    if part_named(item) or LEGENDS.fullmatch(piece.text):
        return (distinct or not piece.finished) and (larger or not piece.text[0].islower())
    if following is None or piece.text.endswith((",", ";")) or not _leads(piece, following):
        return False
    if piece.size < 0.85 * type_.size:  # as in methods that are set small
        return piece.font != following.first.font and same_size(piece.size, following.first.size) and not piece.finished
    if not larger and following.kind == "body" and following.first.font == piece.font and not piece.text.isupper():
        return bool(_NUMBER.match(piece.text)) and not piece.finished and len(piece.lines) == 1
    starts_well = not piece.words[0].text.islower() or not piece.words[0].text.isalpha() or larger
    return distinct and starts_well and not (piece.finished and len(piece.lines) > 2)


def _leads(piece: Piece, following: Item) -> bool:
    """Whether text starts right beneath the piece, as it does not beneath a label in a figure."""
    below = following.first
    if following.kind == "body" and re.match(r"[a-z]+ [a-z]+ ", below.text) and not below.indented:
        return False
    aligned = abs(piece.left - below.block.left) < 3 * piece.size
    centred = abs(piece.left + piece.right - below.block.left - below.block.right) < 3 * piece.size
    if below.page == piece.page and below.top > piece.top:
        return below.top - piece.bottom < 4 * piece.size and (aligned or centred or following.kind == "heading")
    return len(piece.words) > 1 and piece.size >= 0.95 * below.size and below.page - piece.page <= 1


def _without_run_in(item: Item) -> list[Item]:
    """Split "Acknowledgments. We thank" into two. An abstract's own parts, and topics, stay in their paragraphs."""
    piece, words = item.first, item.first.lines[0].words
    if item.kind == "body" and len(piece.words) > 12:
        for count in range(1, min(5, len(words))):
            lead, rest = make_line(words[:count], piece.page), make_line(words[count:], piece.page)
            marked = lead.font != words[count].font or lead.text.endswith(":") or lead.text.isupper()
            if marked and not rest.text[0].islower() and _may_run_in(part_of(lead.text), piece):
                heading = Item(Piece([lead], piece.block), "heading")
                return [heading, Item(Piece([rest, *piece.lines[1:]], piece.block))]
    return [item]


def _may_run_in(part: Part | None, piece: Piece) -> bool:
    return part == "abstract" if piece.page <= 2 else part in ("back", "reference")
