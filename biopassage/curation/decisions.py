"""The decisions file: SQLite, outside the index, in which no change ever overwrites another."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from os import environ
from pathlib import Path

import msgspec

from biopassage.curation.annotation import Annotation, Decision, Verdict
from biopassage.errors import BiopassageError, InputError
from biopassage.files import data_folder
from biopassage.text.article import Article

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"bpdc")
_SECONDS_TO_WAIT = 15
_NOT_OURS = "not a biopassage decisions file"
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE articles (digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
    # `follows` is the change that stood when this one was made. A withdrawal has no verdict.
    """CREATE TABLE changes (
        number INTEGER PRIMARY KEY, decision INTEGER NOT NULL, follows INTEGER, made TEXT NOT NULL, verdict TEXT,
        annotation TEXT NOT NULL, article TEXT NOT NULL REFERENCES articles, suggestion TEXT,
        undone INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX by_decision ON changes (decision)",
    "CREATE INDEX by_suggestion ON changes (suggestion)",
    """CREATE VIEW decisions AS SELECT * FROM changes AS this WHERE verdict IS NOT NULL
        AND number = (SELECT max(number) FROM changes WHERE decision = this.decision AND NOT undone)""",
)
_decode = msgspec.json.Decoder(Annotation).decode


class Conflict(BiopassageError):
    """A decision was changed elsewhere since the caller read it."""

    def __init__(self) -> None:
        super().__init__("this was changed in another tab or window meanwhile; that change was kept")


class Decisions:
    """`path` is by default BIOPASSAGE_DECISIONS, else in the data folder. The file is made by the first decision.

    Any number of threads and processes may use it at once. A change is on disk when its call returns.
    """

    def __init__(self, path: Path | str | None = None) -> None:
        given = path or environ.get("BIOPASSAGE_DECISIONS")
        self.path = Path(given).expanduser() if given else data_folder() / "decisions.sqlite"

    def all(self) -> list[Decision]:
        """As they stand, oldest first."""
        with self._open() as db:
            return _select(db, "1")

    def accepted(self) -> list[Decision]:
        return [decision for decision in self.all() if decision.verdict == "accepted"]

    def get(self, decision: int) -> Decision | None:
        with self._open() as db:
            return next(iter(_select(db, "decision = ?", decision)), None)

    def article(self, decision: Decision) -> Article:
        """The file's own copy of the article, as it was when the quotes were taken."""
        with self._open() as db:
            sql = "SELECT content FROM articles JOIN changes ON article = digest WHERE number = ?"
            (content,) = db.execute(sql, [decision.revision]).fetchone()
            return msgspec.json.decode(zlib.decompress(content), type=Article)

    def by_article(self, decisions: Iterable[Decision]) -> Iterator[tuple[Article, list[Decision]]]:
        """Each copy of an article, with those of the decisions whose quotes are placed in it."""
        with self._open() as db:
            digests = dict(db.execute("SELECT number, article FROM changes"))
        groups: dict[str, list[Decision]] = {}
        for decision in decisions:
            groups.setdefault(digests[decision.revision], []).append(decision)
        return ((self.article(group[0]), group) for group in groups.values())

    def put(self, verdict: Verdict, annotation: Annotation, article: Article, revision: int | None = None) -> Decision:
        """Record a new decision, or with `revision`, change the one that stands at it."""
        content = msgspec.json.encode(msgspec.structs.replace(article, source=""))
        digest = hashlib.sha256(content).hexdigest()
        offered = annotation.suggestion and msgspec.json.encode([annotation.article, annotation.suggestion])
        suggestion = hashlib.sha256(offered).hexdigest() if offered else None
        with self._open(write=True) as db:
            if revision is not None:
                decision = _standing_at(db, revision)
            elif _select(db, "suggestion = ?", suggestion):
                raise Conflict
            else:
                (decision,) = db.execute("SELECT coalesce(max(decision), 0) + 1 FROM changes").fetchone()
            db.execute("INSERT OR IGNORE INTO articles VALUES (?, ?)", [digest, zlib.compress(content)])
            values = decision, revision, _now(), verdict, msgspec.json.encode(annotation).decode(), digest, suggestion
            db.execute("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)", values)
            return _select(db, "decision = ?", decision)[0]

    def withdraw(self, revision: int) -> int:
        """Take back the decision that stands at this revision. Gives the change's number, for `undo`."""
        with self._open(write=True) as db:
            _standing_at(db, revision)
            sql = """INSERT INTO changes SELECT NULL, decision, number, ?, NULL, annotation, article, suggestion, 0
                FROM changes WHERE number = ?"""
            return db.execute(sql, [_now(), revision]).lastrowid or 0

    def undo(self, change: int) -> None:
        """Only a decision's latest change can be undone. It stays in the file, for `redo`."""
        with self._open(write=True) as db:
            _standing_at(db, change)
            _mark(db, change, undone=True)

    def redo(self, change: int) -> None:
        with self._open(write=True) as db:
            found = db.execute("SELECT decision, follows FROM changes WHERE number = ? AND undone", [change]).fetchone()
            if not found or _latest(db, found[0]) != found[1]:
                raise Conflict
            _mark(db, change, undone=False)

    @contextmanager
    def _open(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. Reading a file that is not there yet reads an empty one in memory."""
        try:
            size = self.path.stat().st_size if self.path.exists() else 0
            if size == 1 or self.path.is_dir():  # SQLite takes a file of one byte for an empty one
                raise InputError(self.path, _NOT_OURS)
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            place = self.path if write or size else ":memory:"
            with closing(sqlite3.connect(place, timeout=_SECONDS_TO_WAIT, isolation_level=None)) as db:
                # With the rollback journal the one file holds everything, so a copy of it is a backup.
                db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._prepare(db)
                yield db
                db.execute("COMMIT" if write else "ROLLBACK")
        except sqlite3.Error as error:
            foreign = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB
            raise InputError(self.path, _NOT_OURS if foreign else f"cannot use the decisions file: {error}") from error
        except (OSError, msgspec.DecodeError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or f"it is damaged ({error})"
            raise InputError(self.path, f"cannot use the decisions file: {cause}") from error

    def _prepare(self, db: sqlite3.Connection) -> None:
        sql = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        application, version, tables = db.execute(sql).fetchone()
        if not (application or version or tables):
            for statement in _SCHEMA:
                db.execute(statement)
        elif application != _APPLICATION_ID:
            raise InputError(self.path, _NOT_OURS)
        elif version != FORMAT:
            cause = f"it is in format {version} and this release reads format {FORMAT}; upgrade biopassage to use it"
            raise InputError(self.path, cause)


def existing_decisions(path: Path | str | None) -> Decisions:
    """For commands that only read: a mistyped name must not pass for a file with no decisions."""
    decisions = Decisions(path)
    if not decisions.path.exists():
        raise InputError(decisions.path, "no decisions file is there; `biopassage serve` makes one as you review")
    return decisions


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _select(db: sqlite3.Connection, condition: str, *values: object) -> list[Decision]:
    sql = f"SELECT decision, number, made, verdict, annotation FROM decisions WHERE {condition} ORDER BY decision"
    return [
        Decision(id=decision, revision=number, decided=made, verdict=verdict, annotation=_decode(annotation))
        for decision, number, made, verdict, annotation in db.execute(sql, values)
    ]


def _latest(db: sqlite3.Connection, decision: int) -> int | None:
    sql = "SELECT max(number) FROM changes WHERE decision = ? AND NOT undone"
    number: int | None = db.execute(sql, [decision]).fetchone()[0]
    return number


def _standing_at(db: sqlite3.Connection, change: int) -> int:
    """The decision whose latest change this is."""
    found = db.execute("SELECT decision FROM changes WHERE number = ?", [change]).fetchone()
    if not found or _latest(db, found[0]) != change:
        raise Conflict
    return int(found[0])


def _mark(db: sqlite3.Connection, change: int, *, undone: bool) -> None:
    db.execute("UPDATE changes SET undone = ? WHERE number = ?", [undone, change])
    if len(_select(db, "suggestion = (SELECT suggestion FROM changes WHERE number = ?)", change)) > 1:
        raise Conflict  # the suggestion has been decided anew since
