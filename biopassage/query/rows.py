"""What a curator asks, and the one shape of row that every command answers with."""

from typing import Literal

from msgspec import Struct

from biopassage.engines.tree import Filters
from biopassage.text.article import Kind, Section

Task = Literal["search", "evidence", "suggest", "methods"]
Format = Literal["table", "jsonl", "tsv", "bioc"]
System = Literal["best", "paper"]
Flag = Literal["approximate", "negated", "hedged", "background"]
"""The protein matched only an approximate alias; the passage denies, doubts, or cites others' work."""


class Query(Struct, frozen=True, kw_only=True):
    """One question: a command's options, or a row of a batch table."""

    id: str | int = 1
    articles: tuple[str, ...] = ()
    protein: str = ""
    aliases: tuple[str, ...] = ()
    taxon: str = ""
    go: str = ""
    method: str = ""
    text: str = ""
    """For `search`."""
    filters: Filters = Filters()
    name_proteins: bool = True
    """Whether to fill each row's `mentions`. An answer comes sooner without."""


class Reason(Struct, frozen=True):
    """Words that counted towards a row. `start` and `end` are in the paragraph's text, like the row's own."""

    kind: Literal["protein", "term", "cue"]
    matched: str
    """The alias or term as the vocabulary or model has it."""
    start: int
    end: int
    weight: float


class Passage(Struct, kw_only=True):
    """What a finder reports about a stretch of one article."""

    paragraph: int
    start: int
    end: int
    score: float
    protein: str = ""
    term: str = ""
    term_name: str = ""
    why: tuple[Reason, ...] = ()
    flags: tuple[Flag, ...] = ()
    evidence_code: str = ""
    """For GO, the likeliest of IDA, IMP, IGI, IPI and IEP."""


class Hit(Struct, frozen=True, kw_only=True):
    """A result row. `text` is `paragraph_text[start:end]`, counted in code points."""

    query: str | int
    article: str
    source: str
    title: str
    paragraph: int
    kind: Kind
    section: Section
    label: str
    page: int | None
    start: int
    end: int
    text: str
    protein: str
    term: str
    term_name: str
    mentions: tuple[str, ...]
    score: float
    evidence_code: str
    flags: tuple[Flag, ...]
    why: tuple[Reason, ...]
