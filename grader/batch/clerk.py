"""One student's turn: read the work, have what changed judged, and store the result."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader.assignment import Assignment, Question
from grader.batch.digests import digest
from grader.errors import InputError
from grader.intake import Entry, read_submission
from grader.reports.student import render_report
from grader.results.marks import apply_marks, without_marks
from grader.results.marks_model import Marks
from grader.results.model import QuestionResult, Result, Run
from grader.results.store import Store
from grader.submission import Submission

Grade = Callable[[Submission, Sequence[Question]], tuple[list[QuestionResult], tuple[str, ...]]]


@dataclass(frozen=True)
class Turn:
    student: str
    score: float
    reason: str  # why it was graded; empty where the stored result still held
    earlier_score: float | None
    moved: tuple[str, ...]  # ids of the questions whose score changed
    grader_errors: int
    unmarked: int
    needs_attention: bool


@dataclass(frozen=True)
class Clerk:
    assignment: Assignment
    store: Store
    run: Run
    marks: Marks
    trusted: bool
    engine_digest: str
    check_digests: dict[str, str]

    def take(self, entry: Entry, grade: Grade) -> Turn:
        submission = read_submission(entry, self.assignment)
        stored = None
        with contextlib.suppress(InputError):  # a damaged result is simply made again
            stored = self.store.result(submission.student.id)
        result = self._blank(submission)
        reason, kept = self._still_valid(stored, result)
        if stale := [question for question in self.assignment.questions if question.id not in kept]:
            judged, protections = grade(submission, stale)
            kept |= {verdict.id: verdict for verdict in judged}
        else:
            protections = stored.protections if stored else ()
        verdicts = tuple(kept[question.id] for question in self.assignment.questions)
        score = round(sum(verdict.score for verdict in verdicts), 4)
        result = replace(result, questions=verdicts, score=score, protections=protections)
        result = apply_marks(result, self.marks)
        report = self.store.student_folder(result.student) / "report.html"
        if result != stored or not report.exists():
            self.store.save_submission(submission)
            self.store.save_result(result, render_report(result, self.run))
        return _turn(result, stored, reason if stale else "")

    def _blank(self, submission: Submission) -> Result:
        student = submission.student
        return Result(
            assignment=self.assignment.name,
            student=student.id,
            score=0,
            max_score=round(sum(question.points for question in self.assignment.questions), 4),
            questions=(),
            name=student.name,
            members=student.members,
            group=student.group,
            late=student.late,
            files=tuple(source.path for source in submission.sources),
            documents=tuple(submission.documents),
            documents_digest=digest(submission.documents) if submission.documents else "",
            notes=submission.notes,
            attention=submission.attention,
            trusted=self.trusted,
            submission_digest=digest(submission),
            engine_digest=self.engine_digest,
            check_digests=self.check_digests,
        )

    def _still_valid(
        self, stored: Result | None, now: Result
    ) -> tuple[str, dict[str, QuestionResult]]:
        """What has changed since `stored`, and the verdicts that this leaves standing."""
        if stored is None:
            return "new", {}
        if stored.submission_digest != now.submission_digest:
            return "the submission changed", {}
        if stored.engine_digest != now.engine_digest:
            return "the grader changed", {}
        if stored.trusted != now.trusted:
            return "the confinement changed", {}
        verdicts = without_marks(stored).questions
        changed = {name for name, _ in now.check_digests.items() - stored.check_digests.items()}
        failed = {each.id.partition(".")[0] for each in verdicts if each.status == "grader_error"}
        kept = {v.id: v for v in verdicts if v.id.partition(".")[0] not in changed | failed}
        return "the checks or the seed changed" if changed else "a grader error was retried", kept


def _turn(result: Result, stored: Result | None, reason: str) -> Turn:
    before = {verdict.id: verdict.score for verdict in stored.questions} if stored else {}
    statuses = [verdict.status for verdict in result.questions]
    return Turn(
        student=result.student,
        score=result.score,
        reason=reason,
        earlier_score=stored.score if stored else None,
        moved=tuple(v.id for v in result.questions if before.get(v.id, 0) != v.score),
        grader_errors=statuses.count("grader_error"),
        unmarked=statuses.count("needs_marking"),
        needs_attention=bool(result.attention or result.review),
    )
