"""Writing answers in the format and to the place that the user chose."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from biopassage.engines.base import Engine, Store
from biopassage.errors import UsageError
from biopassage.files import replacing
from biopassage.output.rows import hit_tsv_lines, json_lines
from biopassage.output.table import table_lines
from biopassage.query.answer import Answer
from biopassage.query.rows import Format, Hit
from biopassage.text.article import Article

_BY_SUFFIX: dict[str, Format] = {".jsonl": "jsonl", ".ndjson": "jsonl", ".tsv": "tsv", ".xml": "bioc", ".bioc": "bioc"}
_WIDEST = 120


def chosen_format(path: Path | None, form: Format | None) -> Format:
    """With no `form`, the file's suffix decides, else it is a table."""
    return form or _BY_SUFFIX.get(path.suffix.lower() if path else "", "table")


def write_answers(answers: Answer | Iterable[Answer], store: Store, path: Path | None, form: Format | None) -> None:
    """`store` is where the answers came from."""
    form = chosen_format(path, form)
    several = not isinstance(answers, Answer)
    answers = [answers] if isinstance(answers, Answer) else answers
    with output_file(path) as file:
        if form == "bioc":
            from biopassage.output.bioc import write_bioc  # the one format that needs lxml

            write_bioc(_by_article(answers, store), file)
            return
        if form == "table":
            colour = (file.isatty() or bool(not path and os.environ.get("FORCE_COLOR"))) and not os.environ.get(
                "NO_COLOR"
            )
            lines = table_lines(answers, min(shutil.get_terminal_size((100, 0)).columns, _WIDEST), colour, several)
        elif form in ("jsonl", "tsv"):
            lines = (json_lines if form == "jsonl" else hit_tsv_lines)(chain.from_iterable(answers))
        else:
            raise UsageError(f"there is no format {form!r}; the formats are table, jsonl, tsv and bioc")
        for line in lines:
            file.write(line.encode())


@contextmanager
def output_file(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces `path` once it is whole."""
    if path is None or str(path) == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as file:
            yield file
    else:
        with replacing(path) as draft, draft.open("wb") as file:
            yield file


def _by_article(answers: Iterable[Answer], store: Store) -> Iterator[tuple[Article, list[Hit]]]:
    """The articles that have rows, and also those that were named, so that BioC in is BioC out."""
    hits: dict[str, list[Hit]] = {} if isinstance(store, Engine) else {record.id: [] for record in store.all_records()}
    named: set[str] = set()
    for answer in answers:
        named.update(answer.query.articles)
        for hit in answer:
            hits.setdefault(hit.article, []).append(hit)
    for typed in sorted(named):
        for record in store.named(typed):
            hits.setdefault(record.id, [])
    return ((article, hits[article.id]) for article in store.articles(hits))
