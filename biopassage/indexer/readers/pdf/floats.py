"""Captions, tables and the lettering of figures: what stands apart from the running text."""

import re
from collections import defaultdict

from biopassage.indexer.readers.pdf.blocks import Type
from biopassage.indexer.readers.pdf.grids import Grid
from biopassage.indexer.readers.pdf.labels import caption_label
from biopassage.indexer.readers.pdf.lines import same_size
from biopassage.indexer.readers.pdf.pieces import Piece
from biopassage.text.article import Kind

_PANEL = re.compile(r"\(?[A-Za-z](?:\)|,|\.|[–-][A-Za-z]\b| and [A-Za-z]\b)")


class Item:
    """A paragraph in the making. It starts as body text, until something shows it to be otherwise."""

    def __init__(self, piece: Piece, kind: Kind = "body", label: str = "") -> None:
        self.pieces = [piece]
        self.first = piece
        self.kind = kind
        self.label = label
        self.level = 0
        self.astray = False
        """Whether it is body text that comes after the heading of the references or the like."""

    @property
    def last(self) -> Piece:
        return self.pieces[-1]


def items_of(pieces: list[Piece], type_: Type) -> list[Item]:
    """In reading order, with each caption whole and each table labelled."""
    items: list[Item] = []
    captions: dict[int, list[Item]] = defaultdict(list)
    text: Piece | None = None
    for piece in pieces:
        on_page = captions[piece.page]
        if isinstance(piece.block, Grid):
            items.append(Item(piece, "table"))
        elif (label := caption_label(piece.text)) and not _is_citation(piece, text, type_):
            items.append(Item(piece, "table_caption" if "Table" in label[0] else "caption", label[0]))
            on_page.append(items[-1])
        elif on_page and _continues(on_page[-1], piece, type_):
            on_page[-1].pieces.append(piece)
        else:
            items.append(Item(piece))
            text = piece if piece.prose and same_size(piece.size, type_.size) else text
    return _with_tables_labelled(items, captions)


def _is_citation(piece: Piece, text: Piece | None, type_: Type) -> bool:
    """Whether a column opens with the end of a sentence such as "...is shown in / Figure 2. We then"."""
    plain = piece.words[0].font == type_.font and same_size(piece.size, type_.size)
    return plain and text is not None and bool(re.search(r"(?:\b(?:in|see|and|of|from|to)|[(,;])$", text.text[-9:]))


def _continues(caption: Item, piece: Piece, type_: Type) -> bool:
    last = caption.last
    beneath = piece.overlaps(last) and -2 < piece.top - last.bottom < 1.2 * piece.size
    label = caption_label(last.text) if last is caption.first else None
    if label and not label[1]:  # so far there is only the label
        return piece.block is last.block or (beneath and piece.block.wide)
    if same_size(piece.size, type_.size) or piece.size > type_.size:
        return piece.block is last.block and (bool(_PANEL.match(piece.text)) or last.font != type_.font != piece.font)
    if piece.block is last.block or (beneath and piece.prose and caption.kind == "caption"):
        return True
    in_next_column = piece.left > last.right and (abs(piece.top - last.block.top) < piece.size or not last.finished)
    return caption.kind == "caption" and in_next_column and piece.prose and same_size(piece.size, last.size)


def _with_tables_labelled(items: list[Item], captions: dict[int, list[Item]]) -> list[Item]:
    kept: list[Item] = []
    table: Item | None = None
    for item in items:
        if item.kind == "table":
            grid, on_page = item.first, captions[item.first.page]
            above = [caption for caption in on_page if caption.first.top < grid.top and caption.first.overlaps(grid)]
            nearest = max(above, key=lambda caption: caption.first.top, default=None)
            if nearest and nearest.kind == "table_caption":
                item.label = nearest.label
            elif any(caption.kind == "caption" for caption in on_page):
                continue  # a figure's lettering
            elif on_page:
                item.label = min(on_page, key=lambda caption: abs(caption.first.top - grid.bottom)).label
            elif table and table.first.page == grid.page - 1:
                item.label = table.label
            table = item
        kept.append(item)
    return kept
