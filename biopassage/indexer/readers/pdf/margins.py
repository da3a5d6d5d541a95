"""What is printed around the text: line numbers, running heads, page numbers and download stamps."""

import re
from collections import defaultdict
from itertools import pairwise

from msgspec import Struct

from biopassage.indexer.readers.pdf.labels import caption_label
from biopassage.indexer.readers.pdf.lines import Line, lines_of
from biopassage.indexer.readers.pdf.words import Document, Sheet, Word

_MARGIN = 0.13
"""The share of a page's height, at its top and at its bottom, where running heads lie."""
_FEWEST_TURNED_WORDS = 40
"""Fewer words than this at right angles to the rest are an axis or a stamp, rather than a table."""
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d{1,5}[-– ]*(?:(?:of|/) ?\d+)?", re.I)


class Trimmed(Struct):
    sheets: list[list[Line]]
    """The lines of the text itself."""
    margins: list[Line]


def trim(document: Document) -> Trimmed:
    numbers = _line_numbers(document.sheets)
    sheets = [
        (sheet, lines_of([word for word in sheet.words if id(word) not in numbers], sheet.page))
        for sheet in document.sheets
    ]
    repeated = _repeated(sheets, document.pages)
    trimmed = Trimmed([], [])
    for sheet, lines in sheets:
        stray = not sheet.main and len(sheet.words) < _FEWEST_TURNED_WORDS
        outer = {line for line in lines if stray or line in repeated or _is_page_number(line, lines, sheet)}
        trimmed.margins += [line for line in lines if line in outer]
        if len(outer) < len(lines):
            trimmed.sheets.append([line for line in lines if line not in outer])
    return trimmed


def _line_numbers(sheets: list[Sheet]) -> set[int]:
    """The identities of the words that number lines. A numbered column on a page or two is a table's."""
    found = [_counting_down_the_side(sheet.words) for sheet in sheets]
    if sum(map(bool, found)) < 0.4 * sum(len(sheet.words) > 100 for sheet in sheets):
        return set()
    numbers = [word for words in found for word in words]
    places = {(round(word.right), word.size) for word in numbers}
    for sheet, words in zip(sheets, found, strict=True):
        if not words:  # a page of a line or two has too few to count
            numbers += [
                word for word in sheet.words if word.text.isdecimal() and (round(word.right), word.size) in places
            ]
    return set(map(id, numbers))


def _counting_down_the_side(words: list[Word]) -> list[Word]:
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 6]
    text = [word for word in words if not word.text.isdecimal()]
    if len(numbers) < 3 or not text:
        return []
    spare = len(text) // 100  # a running head may reach further out than the text
    left = sorted(word.left for word in text)[spare]
    right = sorted(word.right for word in text)[-1 - spare]
    found = []
    for side in ([word for word in numbers if word.right < left], [word for word in numbers if word.left > right]):
        side.sort(key=lambda word: word.base)
        steps = [int(below.text) - int(above.text) for above, below in pairwise(side)]
        if max(steps.count(1), steps.count(5)) >= max(2, 0.7 * len(steps)):
            found += side
    return found


def _repeated(sheets: list[tuple[Sheet, list[Line]]], pages: int) -> set[Line]:
    """Lines that recur at one height, but for their numbers: on some pages in a margin, or on most anywhere."""
    places = defaultdict(list)
    for sheet, lines in sheets:
        for line in lines:
            in_margin = _in_margin(line, sheet)
            if (in_margin or len(line.text) > 12) and not caption_label(line.text):
                places[_NUMBER.sub("", line.text).strip() if in_margin else line.text, in_margin].append(line)
    repeated = set()
    for (_, in_margin), lines in places.items():
        needed = max(2, min(4, pages / 4)) if in_margin else max(3, 0.6 * pages)
        if len(lines) >= needed:
            pages_at = defaultdict(set)
            for line in lines:
                for height in range(round(line.base) - 1, round(line.base) + 2):
                    pages_at[height].add(line.page)
            repeated |= {line for line in lines if len(pages_at[round(line.base)]) >= needed}
    # A short last line, such as "shown).", can recur by chance; a running head stands clear of the text.
    return {line for _, lines in sheets for line in _clear_of_text(lines, repeated)}


def _clear_of_text(lines: list[Line], repeated: set[Line]) -> list[Line]:
    text = defaultdict(list)
    for line in lines:
        if line not in repeated:
            text[round(line.left), line.size, line.font].append(line.base)
    return [
        line
        for line in lines
        if line in repeated
        and not any(abs(base - line.base) < 1.4 * line.size for base in text[round(line.left), line.size, line.font])
    ]


def _is_page_number(line: Line, lines: list[Line], sheet: Sheet) -> bool:
    outermost = min(line.base - lines[0].base, lines[-1].base - line.base) < 2
    return outermost and _in_margin(line, sheet) and bool(_PAGE_NUMBER.fullmatch(line.text))


def _in_margin(line: Line, sheet: Sheet) -> bool:
    return not _MARGIN * sheet.height < line.base < (1 - _MARGIN) * sheet.height
