"""The opening of an article: its abstract, and the authors, addresses and notices around it."""

import re
from itertools import pairwise

from biopassage.indexer.readers.pdf.blocks import Type
from biopassage.indexer.readers.pdf.floats import Item
from biopassage.indexer.readers.pdf.headings import part_named
from biopassage.indexer.readers.pdf.lines import same_size
from biopassage.indexer.readers.pdf.pieces import Piece
from biopassage.text.article import NEVER_EVIDENCE

_FRONT_PAGES = 4
_NOTICE = re.compile(
    r"^(?:key ?words?|running (?:title|head)|citation|cite this|received|editor|edited by|funding|copyright|"
    r"data availability|author contributions|competing interests|conflicts? of interest|abbreviations)\b|"
    r"©|\w@\w+\.\w|creative commons|all rights reserved|to whom correspondence|contributed equally|"
    r"this (?:work|study|research) was (?:supported|funded)",
    re.I,
)
_ABSTRACT_PART = re.compile(r"[A-Z][\w/ ]{2,35}:")


def mark_front(items: list[Item], type_: Type) -> None:
    """Mark the abstract, and as `back` what precedes the text. Headings among the authors were none."""
    front = [item for item in items if item.first.page <= _FRONT_PAGES and item.kind in ("body", "heading")]
    names = [part_named(item) if item.kind == "heading" else None for item in front]
    first_named = next((index for index, name in enumerate(names) if name not in (None, "back")), len(front))
    # A "Summary" that follows much of the text closes a short paper.
    before = sum(
        len(item.first.words) for item in front[:first_named] if item.first.is_body(type_) and item.first.prose
    )
    headed = names[first_named : first_named + 1] == ["abstract"] and before < 400
    start = first_named
    if not headed:
        fallback = first_named if first_named < len(front) else 0
        start = next((index for index in range(first_named) if is_paragraph(front[index].first)), fallback)
        while start and front[start - 1].kind == "heading" and first_named == len(front):
            start -= 1
    for item in front[:start]:
        item.kind = "footnote" if is_paragraph(item.first) else "back"  # highlights may precede the abstract
    if headed or (start < first_named and _is_unheaded_abstract(front[start], "introduction" in names, type_)):
        _mark_abstract(front[start + headed :], type_)
    if items and items[-1].first.page > _FRONT_PAGES:
        _mark_early_notes(front)
    for item in front:
        if (
            item.first.page <= 2
            and _is_notice(item.first)
            and not (item.first.prose and item.first.is_body(type_) and len(item.first.words) > 40)
        ):
            item.kind = "back"


def _mark_early_notes(front: list[Item]) -> None:
    """A heading such as "Funding" in a side bar opens no section: the text runs on past it."""
    for item, following in pairwise(front):
        if item.kind == "heading" and item.first.page <= 2 and part_named(item) in NEVER_EVIDENCE:
            item.kind = "back"
            following.kind = "back" if following.kind == "body" else following.kind


def is_paragraph(piece: Piece) -> bool:
    """Whether it is the authors' prose, rather than their names and addresses, or the publisher's small print."""
    small_words = sum(word.text.islower() for word in piece.words)
    return len(piece.words) >= 15 and small_words > len(piece.words) / 2 and piece.prose and not _is_notice(piece)


def _is_notice(piece: Piece) -> bool:
    return len(piece.words) < 120 and bool(_NOTICE.search(piece.text))


def _is_unheaded_abstract(item: Item, before_introduction: bool, type_: Type) -> bool:
    piece = item.first
    long = item.kind == "body" and is_paragraph(piece) and len(piece.words) >= 30
    return long and (before_introduction or not piece.is_body(type_))


def _mark_abstract(items: list[Item], type_: Type) -> None:
    """It runs to the next heading that is not one of its own parts, or until the body's type takes over."""
    opening = next((item.first for item in items if item.kind == "body" and item.first.block.wide), None)
    if opening is None:
        return
    set_apart = not opening.is_body(type_)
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
        elif piece.is_body(type_) and piece.prose and not end:
            return


def _is_near(piece: Piece, opening: Piece) -> bool:
    """With no heading to end it, an abstract in the body's type is one block, or a run of labelled parts."""
    return piece.block is opening.block or piece.text[0].islower() or bool(_ABSTRACT_PART.match(piece.text))


def _alike(piece: Piece, other: Piece) -> bool:
    return same_size(piece.size, other.size) and any(word.font == other.font for word in piece.words)
