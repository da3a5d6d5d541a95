"""The lines of a vocabulary file, plain or gzipped, without holding it whole."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from biopassage.errors import InputError


def unzipped(file: io.BufferedReader) -> io.BufferedReader:
    """The file itself, or its content if it is gzipped."""
    return io.BufferedReader(gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(b"\x1f\x8b") else file


def text_lines(path: Path, errors: str = "strict") -> Iterator[str]:
    """UTF-8, with any line ends. `errors` is as for `open`."""
    try:
        with path.open("rb") as file:
            yield from io.TextIOWrapper(unzipped(file), "utf-8-sig", errors)
    except UnicodeError as error:
        raise InputError(path, "not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(path, getattr(error, "strerror", None) or f"damaged gzip data: {error}") from error
