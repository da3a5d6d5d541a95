"""The answer to one query."""

from collections.abc import Iterator, Sequence
from typing import Literal, overload

from biopassage.query.rows import Hit, Query

Emptiness = Literal["article not indexed", "abstract only", "protein not mentioned", "no evidence"]


class Answer(Sequence[Hit]):
    """A query's rows, best first. A long answer is kept on disk, so iterating it takes little memory."""

    def __init__(
        self,
        query: Query,
        hits: Sequence[Hit] = (),
        notes: Sequence[str] = (),
        empty_because: Emptiness | None = None,
        error: str = "",
    ) -> None:
        self.query = query
        self.notes = tuple(notes)
        """How the query was read, where that may surprise: a merged id, an ambiguous name."""
        self.empty_because = empty_because
        self.error = error
        """In a batch, why this query could not be run. A single query raises instead."""
        self._hits = hits

    def __len__(self) -> int:
        return len(self._hits)

    def __iter__(self) -> Iterator[Hit]:
        return iter(self._hits)

    @overload
    def __getitem__(self, index: int) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Hit]: ...
    def __getitem__(self, index: int | slice) -> Hit | Sequence[Hit]:
        return self._hits[index]

    def __repr__(self) -> str:
        return f"<Answer: {self.error or self.empty_because or f'{len(self)} rows'}>"
