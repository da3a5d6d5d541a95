"""Finding the documents in BioC JSON without parsing it."""

import re

from biopassage.errors import InputError
from biopassage.indexer import limits

# Skips to the next brace or "passages" key that is outside any string.
_STEP = re.compile(rb'(?:[^"{}]++|(?!"passages"\s*+(?::|\Z))"(?:[^"\\]++|\\.)*+")*+(\{|\}|"passages"\s*+:)', re.DOTALL)
_LIST = re.compile(rb'"(?:documents|PubTator3)"\s*:\s*\[\s*\Z')
_COMMA = re.compile(rb"\s{0,200}+,?\s{0,200}+")


def check_json_size(data: bytes, source: str) -> None:
    if len(data) > limits.RECORD_MARKS and sum(map(data.count, b",[{")) > limits.RECORD_MARKS:
        raise InputError(source, f"an article is over the limit of {limits.RECORD_MARKS:,} JSON values")


class JsonScanner:
    """Finds BioC documents, the objects that have passages, whatever holds them: lists, collections or lines."""

    def __init__(self) -> None:
        self.used = 0
        """Where the last whole document ended."""
        self._position = 0
        self._starts: list[int] = []
        self._document_depth = 0
        self._found_any = False
        self._head = b""

    @property
    def depth(self) -> int:
        return len(self._starts)

    def documents(self, data: bytes) -> list[bytes]:
        """The documents that have ended since the last call, each inside a copy of its collection's header."""
        found = []
        starts = self._starts
        while step := _STEP.match(data, self._position):
            mark, self._position = step[1], step.end()
            if mark == b"{":
                starts.append(self._position - 1)
                if len(starts) > limits.XML_DEPTH:
                    break
            elif mark != b"}":
                self._document_depth = self._document_depth or len(starts)
            elif starts:
                if len(starts) == self._document_depth or self._follows_document(data):
                    found.append(self._framed(data))
                    self.used, self._document_depth, self._found_any = self._position, 0, True
                starts.pop()
        return found

    def rest(self, data: bytes) -> bytes:
        """Drop what has been used."""
        used, self.used = self.used, 0
        self._position -= used
        self._starts[:] = [start - used for start in self._starts]
        return data[used:]

    def _follows_document(self, data: bytes) -> bool:
        """An object without passages among documents is a faulty one, which must not vanish."""
        start = self._starts[-1]
        return self._found_any and start >= self.used and _COMMA.fullmatch(data, self.used, start) is not None

    def _framed(self, data: bytes) -> bytes:
        start = self._starts[-1]
        if self.depth == 1:
            self._head = b""
        elif self._starts[-2] >= self.used:  # the first document of its collection
            head = data[self._starts[-2] : start]
            self._head = head if _LIST.search(head) else b""
        return self._head + data[start : self._position] + (b"]}" if self._head else b"")
