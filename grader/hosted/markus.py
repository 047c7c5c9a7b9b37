"""The protocol of MarkUs's custom tester: one JSON object on stdout for each test."""

import contextlib
import io
import json
from pathlib import Path

from grader.assignment import Assignment
from grader.hosted.judging import grade_folder, verdict_and_hint
from grader.reports.terminal import describe
from grader.results.model import QuestionResult

BUNDLE, SCRIPT, DETAILED_SCRIPT = "grader.bundle", "run_grader.sh", "run_grader_with_details.sh"
_UPLOADED = BUNDLE, SCRIPT, DETAILED_SCRIPT


def run(assignment: Assignment, folder: Path, details: bool) -> None:
    """`folder` holds the student's files and ours, side by side."""
    with contextlib.redirect_stdout(io.StringIO()):  # a check's print could pass for a result
        graded = grade_folder(assignment, folder, ours=_UPLOADED, private=folder)
    for result in graded.results:
        output = describe(result) if details else verdict_and_hint(result)
        _print_test(result.id, output, _status(result), result.score, result.max_score)
    if remarks := "\n".join(filter(None, (graded.remarks, f"Seed: {graded.seed}" * details))):
        _print_test("Notes", remarks, "pass", 0, 0)


def _status(result: QuestionResult) -> str:
    if result.status == "passed":
        return "pass"
    return "partial" if result.score else "fail"


def _print_test(name: str, output: str, status: str, earned: float, total: float) -> None:
    marks = {"marks_earned": earned, "marks_total": total}
    print(json.dumps({"name": name, "output": output, **marks, "status": status, "time": None}))
