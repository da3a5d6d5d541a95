"""The bodies of the API's requests and replies, beyond the library's own cards and annotations."""

from dataclasses import dataclass
from typing import Literal

from biopassage.curation.annotation import Annotation, Verdict
from biopassage.curation.cards import Card
from biopassage.engines.base import Record
from biopassage.text.article import Article, Kind, Section
from biopassage.vocab.species import species_name


@dataclass
class Failure:
    error: str


@dataclass
class Status:
    index: str
    articles: int
    decisions_file: str
    accepted: int
    rejected: int
    assigned_by: str
    sections: tuple[Section, ...]
    evidence_codes: dict[str, str]


@dataclass
class Listed:
    id: str
    title: str
    journal: str
    year: int | None
    species: list[str]
    full_text: bool


@dataclass
class Listing:
    total: int
    articles: list[Listed]


@dataclass
class Dropped:
    summary: str
    articles: list[Listed]
    """The first 50."""
    failures: list[str]


@dataclass
class Block:
    """A paragraph. Its number is its place in the list; offsets count code points."""

    text: str
    kind: Kind
    section: Section
    sentences: tuple[tuple[int, int], ...]
    depth: int
    label: str
    page: int | None


@dataclass
class Text:
    id: str
    public_ids: list[str]
    title: str
    journal: str
    year: int | None
    full_text: bool
    indexed: bool
    """False for the decisions file's copy of an article that has left the index."""
    paragraphs: list[Block]
    decisions: list[Card]
    blank: Annotation
    """The start of a new annotation in it."""


@dataclass
class Found:
    cards: list[Card]
    notes: tuple[str, ...]
    empty_because: str | None


@dataclass
class Decided:
    total: int
    cards: list[Card]


@dataclass
class Deciding:
    annotation: Annotation
    verdict: Verdict = "accepted"
    revision: int | None = None
    """That of the decision to change; none for a new one."""


@dataclass
class Changed:
    change: int


@dataclass
class ExportCheck:
    written: int
    left_out: list[str]
    unchecked: list[str]
    methods_left_out: int


Shown = Literal["all", "accepted", "rejected", "unfinished"]
"""`unfinished` are accepted, but break a rule."""


def listed(record: Record) -> Listed:
    species = [*map(species_name, record.species)]
    return Listed(record.id, record.title, record.journal, record.year, species, record.full_text)


def text_of(article: Article, indexed: bool, decisions: list[Card], blank: Annotation) -> Text:
    blocks = [
        Block(p.text, p.kind, p.section, p.sentences, len(p.headings), p.label, p.page) for p in article.paragraphs
    ]
    about = article.id, article.public_ids, article.title, article.journal, article.year, article.full_text
    return Text(*about, indexed, blocks, decisions, blank)
