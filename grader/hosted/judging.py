"""Judges one submission on fresh cases, and words the result for before and after the deadline."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader.assignment import Assignment, bundled
from grader.intake import Entry, read_submission
from grader.intake.files import flatten, list_folder
from grader.judging.judge import Judge
from grader.judging.key import LiveKey
from grader.judging.plugin import collect
from grader.results.model import QuestionResult
from grader.sandbox.confinement import required_plan
from grader.sandbox.launchers import launchers
from grader.sandbox.probes import setup_for
from grader.submission import Student
from grader.text import printable

_VERDICTS = {
    "passed": "Passed.",
    "wrong": "Wrong on a hidden case.",
    "error": "It raised an error or crashed. Try `grader check` in your handout.",
    "over_limit": "It went over a limit of time, memory or size.",
    "missing": "Not answered yet.",
    "unreadable": "It could not be read. Try `grader check` in your handout.",
}


class Ungraded(Exception):
    """A fault of ours. No score may be posted, since the platform would count it."""


@dataclass(frozen=True)
class Graded:
    seed: int
    results: list[QuestionResult]
    remarks: str  # about the files, for the student


def grade_folder(
    assignment: Assignment, folder: Path, *, ours: Collection[str] = (), private: Path
) -> Graded:
    """`ours` names the files in `folder` that are no student's. Workers cannot read `private`."""
    tree = {name: node for name, node in list_folder(folder).items() if name not in ours}
    submission = read_submission(Entry(Student("submission"), "", tuple(flatten(tree))), assignment)
    questions = [question for question in assignment.questions if question.kind != "written"]
    plan = required_plan([assignment.folder, private, *bundled().values()])
    seed = secrets.randbits(128)
    with launchers(setup_for(assignment, questions), plan) as (launcher,):
        judge = Judge(collect(assignment, questions), LiveKey(assignment), seed)
        results, _ = judge.grade(submission, questions, launcher)
    if faulty := [result.id for result in results if result.status == "grader_error"]:
        raise Ungraded(f"the grader failed on {', '.join(faulty)}, with the seed {seed}")
    remarks = [printable(note) for note in submission.notes]
    if written := [q.name for q in assignment.questions if q.kind == "written"]:
        remarks.append(f"Marked by a person, and not counted here: {', '.join(written)}.")
    return Graded(seed, results, "\n".join(remarks))


def verdict_and_hint(result: QuestionResult) -> str:
    """Only the staff's own words: a message, even a student's exception, can quote a case."""
    parts = _VERDICTS[result.status], result.hint and f"Hint: {result.hint}", result.note
    return "\n\n".join(filter(None, parts))
