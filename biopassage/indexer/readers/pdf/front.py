"""The opening of an article: its abstract, and the authors, addresses and notices around it."""

import re

from biopassage.indexer.readers.pdf.blocks import Type, prose_words
from biopassage.indexer.readers.pdf.floats import Item
from biopassage.indexer.readers.pdf.headings import part_named
from biopassage.indexer.readers.pdf.lines import same_size
from biopassage.indexer.readers.pdf.pieces import Piece

_FRONT_PAGES = 4
_NOTICE = re.compile(
    r"^(?:key ?words?|running (?:title|head)|citation|received|editor)\b|©|\S@\S|creative commons|all rights reserved|"
    r"to whom correspondence|contributed equally|conflicts? of interest|competing interests|was supported (?:in part )?by",
    re.I,
)


def mark_front(items: list[Item], type_: Type) -> None:
    """Mark the abstract, and as `back` what precedes the text. Headings among the authors were none."""
    front = [item for item in items if item.first.page <= _FRONT_PAGES and item.kind in ("body", "heading")]
    names = [part_named(item) if item.kind == "heading" else None for item in front]
    first_named = next((index for index, name in enumerate(names) if name not in (None, "back")), len(front))
    headed = names[first_named : first_named + 1] == ["abstract"]
    start = first_named
    if not headed:
        start = next((index for index in range(first_named) if _is_paragraph(front[index].first, type_)), None) or 0
        while start and front[start - 1].kind == "heading" and first_named == len(front):
            start -= 1
    for item in front[:start]:
        item.kind = "back"
    if headed or (start < first_named and _is_unheaded_abstract(front[start:first_named], names, type_)):
        _mark_abstract(front[start + headed :], type_)
    for item in front:
        if item.first.page <= 2 and len(item.first.words) < 90 and _NOTICE.search(item.first.text):
            item.kind = "back"


def _is_paragraph(piece: Piece, type_: Type) -> bool:
    wordy = len(piece.words) >= 25 and prose_words(piece.text) >= len(piece.words) / 15
    return wordy and piece.size > 0.82 * type_.size and not _NOTICE.search(piece.text)


def _is_unheaded_abstract(opening: list[Item], names: list[str | None], type_: Type) -> bool:
    piece = opening[0].first
    if opening[0].kind != "body" or not _is_paragraph(piece, type_):
        return False
    return "introduction" in names or not _is_body(piece, type_)


def _mark_abstract(items: list[Item], type_: Type) -> None:
    """It runs to the next heading that is not one of its own parts, or until the body's type takes over."""
    opening = next((item.first for item in items if item.kind == "body" and item.first.block.wide), None)
    if opening is None:
        return
    set_apart = not _is_body(opening, type_)
    introductions = [item for item in items if item.kind == "heading" and part_named(item) == "introduction"]
    # A structured abstract has a background of its own; the article's is the later one.
    structured = bool(introductions) and items[0] is introductions[0]
    end = introductions[structured] if len(introductions) > structured else None
    for item, following in zip(items, [*items[1:], items[-1]], strict=True):
        piece = item.first
        if item is end or piece.page > opening.page + 1:
            return
        if item.kind == "heading":
            alike = following.kind == "body" and _alike(following.first, opening)
            if not (alike and (set_apart or (end is not None and (structured or part_named(item))))):
                return
            item.kind = "abstract"
        elif _alike(piece, opening) and (set_apart or end or _is_near(piece, opening)):
            item.kind = "abstract"
        elif _is_body(piece, type_) and piece.prose and not end:
            return


def _is_near(piece: Piece, opening: Piece) -> bool:
    """With no heading to end it, an abstract in the body's type is taken to be one paragraph."""
    return piece is opening or piece.text[0].islower()


def _alike(piece: Piece, other: Piece) -> bool:
    return same_size(piece.size, other.size) and any(word.font == other.font for word in piece.words)


def _is_body(piece: Piece, type_: Type) -> bool:
    return same_size(piece.size, type_.size) and piece.font == type_.font
