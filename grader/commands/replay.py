from pathlib import Path
from typing import Annotated

import typer

from grader.commands.options import Trusted
from grader.errors import InputError


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")],
    student: Annotated[str, typer.Argument(help="The student's id.")],
    question: Annotated[
        str | None, typer.Argument(help="A question or exercise.  [default: all that failed]")
    ] = None,
    assignment: Annotated[
        str | None, typer.Option(help="The assignment, if its folder has moved.")
    ] = None,
    trusted: Trusted = False,
) -> None:
    """Run one student's work again on the cases that graded it. Nothing is changed."""
    from grader.assignment import load_assignment
    from grader.batch.replaying import replay_student
    from grader.reports.terminal import describe
    from grader.results.marks import without_marks
    from grader.results.store import Store

    store = Store.existing(folder)
    if (stored := store.result(student)) is None:
        raise InputError(f"{folder} has no student with the id {student!r}. See its grades.csv.")
    run = store.run()
    moved = not Path(run.assignment_folder).is_dir()
    loaded = load_assignment(assignment or (run.assignment if moved else run.assignment_folder))
    before = {verdict.id: verdict for verdict in without_marks(stored).questions}
    marked = {verdict.id: verdict.score for verdict in stored.questions if verdict.marking}
    failed = [each.id for each in before.values() if each.status not in ("passed", "needs_marking")]
    if not question and not failed:
        typer.echo("No question failed.")
        return
    asked = loaded.select(*[question] if question else failed)
    for result in replay_student(loaded, store, student, asked, trusted):
        was = before.get(result.id)
        same = was and (was.status, was.score) == (result.status, result.score)
        note = "as graded" if same else "NOT as graded; `grader grade` would update it"
        heading = f"{result.id}: {result.status}, {result.score:g} of {result.max_score:g} ({note})"
        typer.secho(heading, bold=True)
        if result.id in marked:
            typer.echo(f"With a person's mark, it stands at {marked[result.id]:g}.")
        typer.echo(f"{describe(result)}\n")
