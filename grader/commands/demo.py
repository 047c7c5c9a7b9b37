from pathlib import Path
from typing import Annotated

import typer

from grader.commands.grade import grade
from grader.commands.options import AssignmentName, Jobs

_MARKER = ".grader-demo"


def demo(
    assignment: AssignmentName = "gradients",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to put it all.")] = Path("demo"),
    jobs: Jobs = None,
) -> None:
    """Make a synthetic class of 30, grade it, and say what to open."""
    from grader.assignment import load_assignment
    from grader.errors import require_empty
    from grader.samples.demo import write_demo_class
    from grader.sandbox.confinement import best_plan

    loaded = load_assignment(assignment)
    if not (out / _MARKER).exists():
        require_empty(out)
    out.mkdir(parents=True, exist_ok=True)
    (out / _MARKER).touch()
    submissions, results = out / loaded.name / "submissions", out / loaded.name / "results"
    if not submissions.exists():  # a second run keeps any edits, and shows a regrade
        write_demo_class(loaded, submissions)
    typer.echo(f"A synthetic class is in {submissions}")
    # The code is our own, so the demo also runs where it cannot be confined.
    grade(assignment, submissions, results, jobs, trusted=best_plan([]).files == "unconfined")
    typer.echo(f"or one student's report, such as {results / 'students/s001/report.html'}")
