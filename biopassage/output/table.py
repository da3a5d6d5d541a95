"""Rows for a person: each passage wrapped under its score and place, with what matched highlighted."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from biopassage.output.safety import printable
from biopassage.query.answer import Answer
from biopassage.query.rows import Hit

_MARGIN = " " * 12
_STYLES = {"protein": "1;36", "term": "1;33", "cue": "4", "place": "1", "title": "2"}
_WORD = re.compile(r"\S+")


def table_lines(answers: Iterable[Answer], width: int, colour: bool, name_queries: bool) -> Iterator[str]:
    """Without `colour`, the matched names and terms stand «between marks»."""
    width = max(width - len(_MARGIN), 30)
    for answer in answers:
        if answer and name_queries:
            yield printable(f"Query {answer.query.id}") + "\n"
        if answer:
            yield "  #  score  passage\n"
        for rank, hit in enumerate(answer, 1):
            lines = [_styled(line, "place", colour) for line in textwrap.wrap(printable(_place(hit)), width)]
            if hit.title and hit.kind != "title":
                lines.append(_styled(textwrap.shorten(printable(hit.title), width, placeholder="…"), "title", colour))
            lines += _wrapped(_highlighted_words(hit, colour), width)
            if hit.term.startswith("MI:") and hit.mentions:  # they tie a method to its interaction
                named = textwrap.wrap(printable(f"Proteins: {', '.join(hit.mentions)}"), width)
                lines += [_styled(line, "title", colour) for line in named]
            yield (
                f"{rank:>3} {hit.score:>6.{2 if abs(hit.score) < 1000 else 0}f}  " + f"\n{_MARGIN}".join(lines) + "\n\n"
            )


def _place(hit: Hit) -> str:
    where = [hit.section, hit.label or (hit.kind if hit.kind not in ("body", hit.section) else "")]
    page = f"page {hit.page}" if hit.page else ""
    parts = [
        hit.article,
        *where,
        page,
        hit.protein,
        f"{hit.term} {hit.term_name}".strip(),
        hit.evidence_code,
        *hit.flags,
    ]
    return " · ".join(filter(None, parts))


def _styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and style else text


def _highlighted_words(hit: Hit, colour: bool) -> Iterator[tuple[str, int]]:
    """Each word as it is shown, with the columns that it takes."""
    text = printable(hit.text)
    kinds = [""] * (len(text) + 1)  # the spare one stands before the first character and after the last
    for kind in ("cue", "term", "protein") if colour else ("term", "protein"):
        for reason in hit.why:
            if reason.kind == kind:
                for at in range(max(reason.start, hit.start), min(reason.end, hit.end)):
                    kinds[at - hit.start] = kind
    for word in _WORD.finditer(text):
        shown = ""
        for style, run in groupby(range(*word.span()), kinds.__getitem__):
            first, *_, last = [*run] * 2
            piece = _styled(text[first : last + 1], style, colour)
            marked = style and not colour
            shown += "«" if marked and not kinds[first - 1] else ""
            shown += f"{piece}»" if marked and not kinds[last + 1] else piece
        yield shown, len(word[0] if colour else shown)


def _wrapped(words: Iterable[tuple[str, int]], width: int) -> Iterator[str]:
    line: list[str] = []
    used = 0
    for word, columns in words:
        if line and used + columns > width:
            yield " ".join(line)
            line, used = [], 0
        line.append(word)
        used += columns + 1
    yield " ".join(line)
