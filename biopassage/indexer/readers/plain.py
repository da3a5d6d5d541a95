"""An article as plain text or Markdown."""

import re
from collections.abc import Iterator

from biopassage.errors import InputError
from biopassage.indexer import limits
from biopassage.indexer.readers.outline import Outline, squeezed
from biopassage.text.article import Article
from biopassage.text.sections import part_of
from biopassage.text.sentences import sentence_spans

_MARKDOWN_HEADING = re.compile(r"(#{1,6}) +")
_CAPTION = re.compile(r"(Fig(?:ure|\.)?|Table) ?(S?[0-9]{1,3})(?:[.:|] | \| | (?=[A-Z][a-z])|\Z)")
_LONGEST_TITLE = 300
_LONGEST_HEADING = 150
_WIDEST_WRAP = 135


def read_plain(text: str, source: str, name: str) -> Article:
    """Blank lines part the paragraphs; so does each line break, unless the text is wrapped to a width."""
    if len(text) > limits.ARTICLE_CHARACTERS:
        raise InputError(source, f"an article is over the limit of {limits.ARTICLE_CHARACTERS:,} characters")
    outline = Outline(source)
    title = ""
    for number, block in enumerate(_blocks(text)):
        marks = _MARKDOWN_HEADING.match(block)
        block = block[marks.end() :] if marks else block
        if part_of(block):
            outline.heading(block)
        elif number == 0 and _looks_like_title(block):
            title = block
            outline.add(block, "title")
        elif caption := _CAPTION.match(block):
            noun = "Table" if caption[1] == "Table" else "Figure"
            outline.add_float(block, "table_caption" if noun == "Table" else "caption", label=f"{noun} {caption[2]}")
        elif marks or _looks_like_heading(block):
            outline.heading(block, 2)
        else:
            outline.add(block)
            if outline.part == "abstract":  # nothing need mark its end
                outline.close()
    return Article(paragraphs=outline.finish(), source=source, name=name, title=title)


def _looks_like_title(block: str) -> bool:
    return len(block) <= _LONGEST_TITLE and not block.endswith(".") and len(sentence_spans(block)) == 1


def _looks_like_heading(block: str) -> bool:
    return len(block) <= _LONGEST_HEADING and (block[-1].isalnum() or block[-1] == ")") and ". " not in block[6:]


def _blocks(text: str) -> Iterator[str]:
    lines = text.splitlines()
    filled = [line for line in lines if line.strip()]
    unfinished = sum(not line.rstrip().endswith((".", "?", "!")) for line in filled)
    is_wrapped = 2 * unfinished > len(filled) and 10 * sum(len(line) > _WIDEST_WRAP for line in filled) < len(filled)
    run: list[str] = []
    for line in map(squeezed, [*lines, ""]):
        stands_alone = (
            not (line and is_wrapped) or _MARKDOWN_HEADING.match(line) or (line[0].isupper() and part_of(line))
        )
        if not stands_alone:
            run.append(line)
            continue
        yield from filter(None, (" ".join(run), line))
        run = []
