"""A run of the public checks, and how it reads in a terminal or a notebook."""

import itertools
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import msgspec
from typer import style

from grader.assignment import Question
from grader.reports.terminal import describe
from grader.results.model import QuestionResult
from grader.text import printable

ONLY_PUBLIC = "Only the public checks ran. Final grading draws other cases."
_FAILURES = {
    "wrong": "wrong",
    "error": "raised an error",
    "over_limit": "over a limit",
    "unreadable": "could not be read",
    "grader_error": "could not be judged",
    "missing": "not answered yet",
}


@dataclass(frozen=True)
class Row:
    question: Question
    result: QuestionResult
    partly_checked: bool

    @property
    def failed(self) -> bool:
        return self.result.status in _FAILURES

    @property
    def verdict(self) -> str:
        if self.failed:
            return _FAILURES[self.result.status]
        if self.result.status == "needs_marking":
            return "answered; a person will mark it"
        return "passed as far as the handout can tell" if self.partly_checked else "passed"

    @property
    def details(self) -> str:
        place = self.result.defined_at
        where = f" ({printable(str(place))})" if place and self.failed else ""
        body = describe(self.result)
        repeats = body.rstrip(".").lower() == self.verdict
        return f"{self.question.id}: {self.verdict}{where}\n\n{'' if repeats else body}".rstrip()


@dataclass(frozen=True)
class Report:
    rows: Sequence[Row]
    notes: Collection[str]

    @property
    def failures(self) -> list[Row]:
        """Attempts come before blanks: that is where the student is working."""
        failed = [row for row in self.rows if row.failed]
        return sorted(failed, key=lambda row: row.result.status == "missing")

    @property
    def exit_status(self) -> int:
        if any(row.result.status == "grader_error" for row in self.rows):
            return 3
        return int(bool(self.failures))

    @property
    def summary(self) -> str:
        done = sum(not row.failed for row in self.rows)
        partly = sum(row.partly_checked and not row.failed for row in self.rows)
        form = f", {partly} of them (?) checked only in part" if partly else ""
        return f"{done} of {len(self.rows)} done{form}. {ONLY_PUBLIC}"

    @property
    def note_lines(self) -> list[str]:
        return [f"Note: {printable(note)}" for note in self.notes]

    def json(self) -> bytes:
        return msgspec.json.encode([row.result for row in self.rows])

    def text(self, focus: Collection[str] = ()) -> str:
        """With colours. A failure in one of the exercises in `focus` is the one explained."""
        notes = "\n".join(style(line, fg="yellow") for line in self.note_lines)
        if len(self.rows) == 1:
            parts = [_details(self.rows[0]), notes, ONLY_PUBLIC]
        else:
            failures = sorted(self.failures, key=lambda row: row.question.exercise not in focus)
            first = _details(failures[0]) if failures else ""
            parts = ["\n".join(self._progress()), first, notes, self.summary]
        return "\n\n".join(filter(None, parts))

    def _progress(self) -> Iterator[str]:
        width = max(len(row.question.exercise) for row in self.rows)
        for exercise, group in itertools.groupby(self.rows, lambda row: row.question.exercise):
            rows = list(group)
            done = f"{sum(not row.failed for row in rows)}/{len(rows)}"
            wrong = [row.question.name for row in rows if _colour(row) == "red"]
            marks = "".join(map(_mark, rows))
            to_fix = f"  to fix: {', '.join(wrong)}" if wrong else ""
            yield f"{exercise:{width}} {done:>5}  {marks}{to_fix}"


def _colour(row: Row) -> str | None:
    return None if row.result.status == "missing" else "red" if row.failed else "green"


def _mark(row: Row) -> str:
    marks = {None: ".", "red": "x", "green": "?" if row.partly_checked else "+"}
    return style(marks[_colour(row)], fg=_colour(row))


def _details(row: Row) -> str:
    heading, _, rest = row.details.partition("\n\n")
    lines = style(heading, fg=_colour(row), bold=True), textwrap.indent(rest, "  ")
    return "\n".join(filter(None, lines))
