"""Gradescope's protocol: read `submission/`, and write `results/results.json`."""

import json
from pathlib import Path

from grader.assignment import Assignment
from grader.hosted.judging import grade_folder, verdict_and_hint
from grader.reports.terminal import describe


def run(assignment: Assignment, root: Path) -> None:
    graded = grade_folder(assignment, root / "submission", private=root / "source")
    for result in graded.results:  # stdout, because a test that is not yet visible hides the total
        if result.status != "passed":
            print(f"{result.id}: {result.status}\n{describe(result)}\n")
    results = {
        "score": round(sum(result.score for result in graded.results), 4),
        "output": graded.remarks,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "after_due_date",
        "extra_data": {"seed": str(graded.seed)},
        "tests": [
            {
                "name": result.id,
                "score": result.score,
                "max_score": result.max_score,
                "status": "passed" if result.status == "passed" else "failed",
                "output": verdict_and_hint(result),
            }
            for result in graded.results
        ],
    }
    (root / "results" / "results.json").write_text(json.dumps(results), encoding="utf-8")
