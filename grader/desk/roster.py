"""The class as the desk sees it: who gave which answer, and which answers are marked together."""

import os
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.assignment import Question
from grader.desk.entries import handle
from grader.errors import InputError
from grader.results.marks import UNDECIDED, automatic, basis, doubt
from grader.results.marks_model import Mark
from grader.results.model import Result, Run, Status
from grader.results.store import Store

_NO_MARK = Mark()


class Entry(NamedTuple):
    handle: str
    student: str
    name: str
    answers: dict[str, tuple[str, Status]]  # written question -> basis, automatic status
    flagged: bool  # a grader error, or a mark in doubt


@dataclass(slots=True)
class Pile:
    """Students with the same answer, unmarked or last marked together, who are marked as one.

    Someone who was marked apart therefore stays apart.
    """

    members: list[Entry]
    mark: Mark
    doubt: str
    unscored: bool

    @property
    def handle(self) -> str:
        return self.members[0].handle

    @property
    def open(self) -> bool:
        return self.unscored or bool(self.doubt)


class Roster:
    """Follows the results folder, rereading only the files that have changed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._known: dict[tuple[str, int, int], Entry] = {}  # by path, inode and time of change

    def entries(self, run: Run) -> dict[str, Entry]:
        """By handle, and in that order, which is unrelated to the order of names."""
        with self._lock:
            self._known = {
                stamp: self._known.get(stamp) or self._read(stamp[0], run)
                for stamp in self._stamps()
            }
            return dict(sorted((entry.handle, entry) for entry in self._known.values()))

    def _stamps(self) -> list[tuple[str, int, int]]:
        # Plain strings: this runs on every request, and pathlib would triple its cost.
        students = self._store.folder / "students"
        stamps = []
        for folder in os.scandir(students) if students.is_dir() else ():
            path = f"{folder.path}/result.json"
            try:
                status = os.stat(path)  # noqa: PTH116
            except (FileNotFoundError, NotADirectoryError):
                continue
            stamps.append((path, status.st_ino, status.st_mtime_ns))
        return stamps

    def _read(self, path: str, run: Run) -> Entry:
        try:
            result = msgspec.json.decode(Path(path).read_bytes(), type=Result)
        except msgspec.DecodeError as error:
            raise InputError(f"{path} is damaged: {error}") from error
        written = {q.id: q for q in run.questions if q.kind == "written"}
        return Entry(
            handle=handle(run.assignment, result.student),
            student=result.student,
            name=result.name,
            answers={
                q.id: (basis(result, q, written[q.id]), automatic(q).status)
                for q in result.questions
                if q.id in written
            },
            flagged=bool(
                result.review or any(q.status == "grader_error" for q in result.questions)
            ),
        )


def piles(entries: dict[str, Entry], question: Question, marks: dict[str, Mark]) -> list[Pile]:
    found: dict[Hashable, Pile] = {}
    id = question.id
    for entry in entries.values():
        if answer := entry.answers.get(id):
            mark = marks.get(entry.student) or _NO_MARK
            key = (answer, mark.decision, mark.basis, mark.at)
            if key not in found:
                unscored = answer[1] in UNDECIDED and not mark.gives_score
                found[key] = Pile([], mark, doubt(mark, question, answer[0]), unscored)
            found[key].members.append(entry)
    return list(found.values())


class Progress(NamedTuple):
    done: int  # in students, not piles
    total: int
    doubted: int

    @property
    def open(self) -> bool:
        return self.done < self.total


def progress(all_piles: list[Pile]) -> Progress:
    return Progress(
        done=sum(len(pile.members) for pile in all_piles if not pile.open),
        total=sum(len(pile.members) for pile in all_piles),
        doubted=sum(len(pile.members) for pile in all_piles if pile.doubt),
    )
