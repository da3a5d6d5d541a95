"""Following the running text through columns and pages, past whatever interrupts it."""

import re

from biopassage.indexer.readers.pdf.blocks import Type, prose_words
from biopassage.indexer.readers.pdf.floats import Item
from biopassage.indexer.readers.pdf.front import is_paragraph
from biopassage.indexer.readers.pdf.headings import LEGENDS, part_named
from biopassage.indexer.readers.pdf.lines import same_size
from biopassage.indexer.readers.pdf.pieces import Piece
from biopassage.text.article import NEVER_EVIDENCE
from biopassage.text.sections import Part

_REFERENCE = re.compile(r"\[?\d{1,3}[.\]]? ?(?:\w+ )?[A-Z][\w'’-]+,? [A-Z]{1,3}\b.*\b(?:19|20)\d\d|[A-Z]\. ?[A-Z]\w+,")
_LONGEST_LETTERING = 8


def follow(items: list[Item], type_: Type) -> list[Item]:
    """The items with each paragraph's pieces joined, and with notes told from the running text."""
    flow = _Flow(type_, figure_pages={item.first.page for item in items if item.kind == "caption"})
    for item in items:
        flow.take(item)
    return flow.items


class _Flow:
    def __init__(self, type_: Type, figure_pages: set[int]) -> None:
        self.items: list[Item] = []
        self._type = type_
        self._figure_pages = figure_pages
        self._part: Part | None = None
        self._legends = False
        self._section_size: float | None = type_.size
        """Methods and references are often set smaller than the body. None until the section's text starts."""
        self._paragraph: Item | None = None

    def take(self, item: Item) -> None:
        if item.kind == "body":
            self._take_text(item)
            return
        if item.kind == "abstract" and self._extends_abstract(item.first):
            return
        if item.kind == "heading":
            self._legends = bool(LEGENDS.fullmatch(item.first.text))
            self._part = part_named(item) or (self._part if item.level > 1 else None)
            self._paragraph = self._section_size = None
        self.items.append(item)

    def _extends_abstract(self, piece: Piece) -> bool:
        above = next((item for item in reversed(self.items) if item.kind == "abstract"), None)
        if above and self._joins(above.last, piece):
            above.pieces.append(piece)
            return True
        return False

    def _take_text(self, item: Item) -> None:
        piece = item.first
        if self._section_size is None and piece.block.wide:
            self._section_size = piece.size
        previous = self.items[-1] if self.items else None
        if previous and previous.kind == "caption" and self._extends_legend(previous, piece):
            previous.pieces.append(piece)
        elif self._is_astray(piece):
            item.astray = True
            self.items.append(item)
        elif not self._is_running(piece):
            self._take_note(item, previous)
        elif self._paragraph and self._joins(self._paragraph.last, piece):
            self._paragraph.pieces.append(piece)
        else:
            self._paragraph = item
            self.items.append(item)

    def _is_astray(self, piece: Piece) -> bool:
        """The columns of a last page, or an unheaded supplement, can bring the text back after the references."""
        if self._part not in NEVER_EVIDENCE or not piece.is_body(self._type) or not is_paragraph(piece):
            return False
        if not same_size(piece.size, self._section_size or 0):
            return True
        return self._part == "reference" and len(piece.words) > 60 and prose_words(piece.text) > len(piece.words) / 10

    def _is_running(self, piece: Piece) -> bool:
        if not (same_size(piece.size, self._type.size) or same_size(piece.size, self._section_size or 0)):
            return False
        if piece.block.wide or (self._paragraph and self._part == "reference"):
            return piece.prose or piece.font == self._type.font or piece.size == self._section_size
        return piece.font == self._type.font and (piece.finished or piece.page not in self._figure_pages)

    def _extends_legend(self, caption: Item, piece: Piece) -> bool:
        """A manuscript gathers its legends at the end, set like the body; a long caption may run over the page."""
        if not (piece.block.wide or piece.finished) or not same_size(piece.size, caption.last.size):
            return False
        if not same_size(piece.size, self._type.size):
            return piece.page > caption.last.page and not caption.last.finished and piece.size != self._section_size
        gathered = self._legends or (self._part in ("reference", "back") and piece.prose)
        text_is_open = self._paragraph is not None and not self._paragraph.last.finished
        return gathered or not (caption.last.finished or text_is_open or not piece.text[0].islower())

    def _take_note(self, item: Item, previous: Item | None) -> None:
        piece = item.first
        after_reference = previous and previous.kind == "reference" and same_size(piece.size, previous.last.size)
        if after_reference or _REFERENCE.match(piece.text[:600]):  # some journals print no heading over them
            item.kind = "reference"
        elif piece.page in self._figure_pages and len(piece.words) <= _LONGEST_LETTERING and not piece.prose:
            return
        else:
            item.kind = "back" if piece.page == 1 and not is_paragraph(piece) else "footnote"
        self.items.append(item)

    def _joins(self, last: Piece, piece: Piece) -> bool:
        if piece.block is last.block or not same_size(piece.size, last.size):
            return False
        if self._part == "reference":
            return piece.indented or piece.text[0].islower()
        if piece.text[0].islower() and not piece.indented:
            return True
        moved = piece.page != last.page or not -piece.size < piece.top - last.bottom < 4 * piece.size
        if not last.finished:
            return last.block.wide and (moved or last.fills_last_line)
        return moved and last.fills_last_line and not piece.indented and piece.words[0].font == last.font
