"""`marks.sqlite`. Rows are only ever added: the newest counts, and the rest are the history."""

import contextlib
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.assignment import Question, RubricItem
from grader.errors import InputError
from grader.results.marks_model import Mark
from grader.results.model import Run
from grader.results.store import Store

FILE = "marks.sqlite"
SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS marks (
    version INTEGER PRIMARY KEY, student TEXT NOT NULL, target TEXT NOT NULL,
    ticked TEXT NOT NULL, score REAL, deduction REAL NOT NULL, comment TEXT NOT NULL,
    basis TEXT NOT NULL, marker TEXT NOT NULL, saved_at TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS marks_by_target ON marks (target, student);
CREATE TABLE IF NOT EXISTS rubric_points (
    version INTEGER PRIMARY KEY, question TEXT NOT NULL, item TEXT NOT NULL,
    authored REAL NOT NULL, points REAL NOT NULL, marker TEXT NOT NULL, saved_at TEXT NOT NULL
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_MARK = "ticked, score, deduction, comment, basis, marker, saved_at, version"
_TICKS = msgspec.json.Decoder(tuple[RubricItem, ...])


class Ledger:
    """The database, inside one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._now = datetime.now(UTC).isoformat(timespec="milliseconds")

    def targets(self) -> list[str]:
        return [target for (target,) in self._db.execute("SELECT DISTINCT target FROM marks")]

    def marks(self, target: str) -> dict[str, Mark]:
        """The newest mark of each student. One that was cleared is there, and false."""
        rows = self._db.execute(
            f"SELECT student, {_MARK} FROM marks WHERE version IN"
            " (SELECT max(version) FROM marks WHERE target = ? GROUP BY student)",
            (target,),
        )
        return {student: _mark(*fields) for student, *fields in rows}

    def mark(self, student: str, target: str, as_of: int | None = None) -> Mark:
        """The newest mark, or the one in force at version `as_of`."""
        row = self._db.execute(
            f"SELECT {_MARK} FROM marks WHERE target = ? AND student = ?"
            " AND version <= coalesce(?, version) ORDER BY version DESC LIMIT 1",
            (target, student, as_of),
        ).fetchone()
        return _mark(*row) if row else Mark()

    def save(self, students: Iterable[str], target: str, mark: Mark) -> None:
        ticked = msgspec.json.encode(mark.ticked).decode()
        fields = (ticked, mark.score, mark.deduction, mark.comment, mark.basis, mark.by, self._now)
        self._db.executemany(
            "INSERT INTO marks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((student, target, *fields) for student in students),
        )

    def questions(self, run: Run) -> dict[str, Question]:
        """The run's questions, with the points that markers gave to rubric items.

        A change of points lapses when the author changes that item in `assignment.toml`.
        """
        rows = self._db.execute(
            "SELECT question, item, authored, points FROM rubric_points ORDER BY version"
        )
        changed = {(question, RubricItem(item, old)): new for question, item, old, new in rows}
        questions = {}
        for question in run.questions:
            rubric = tuple(
                replace(item, points=changed.get((question.id, item), item.points))
                for item in authored_rubric(question)
            )
            questions[question.id] = replace(question, rubric=rubric)
        return questions

    def set_points(self, question: str, authored: RubricItem, points: float, by: str) -> None:
        self._db.execute(
            "INSERT INTO rubric_points VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (question, authored.text, authored.points, points, by, self._now),
        )


def authored_rubric(question: Question) -> list[RubricItem]:
    """Items are known by their text, so that order is free; a repeated text gets a number."""
    seen: Counter[str] = Counter()
    items = []
    for item in question.rubric:
        seen[item.text] += 1
        suffix = f" ({seen[item.text]})" if seen[item.text] > 1 else ""
        items.append(replace(item, text=item.text + suffix))
    return items


def has_marks(store: Store) -> bool:
    return (store.folder / FILE).exists()


@contextlib.contextmanager
def open_ledger(store: Store, write: bool = False) -> Iterator[Ledger]:
    """One transaction: all of it is on disk at the end, or none. Only writing makes the file."""
    path = store.folder / FILE
    location = path if write or has_marks(store) else ":memory:"
    try:
        with contextlib.closing(sqlite3.connect(location, timeout=30, isolation_level=None)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise InputError(f"{path} was written by a newer grader. Upgrade this one.")
            if version == 0:
                db.executescript(_SCHEMA)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield Ledger(db)
            db.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        raise InputError(f"cannot use {path}: {error}") from error


def _mark(ticked: str, *rest: Any) -> Mark:
    return Mark(_TICKS.decode(ticked), *rest)
