from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.commands.options import AssignmentName, Jobs, Trusted, cores

if TYPE_CHECKING:
    from grader.batch import Summary


def grade(
    assignment: AssignmentName,
    submissions: Annotated[
        Path, typer.Argument(help="A folder or archive with one entry per student.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The results folder.")],
    jobs: Jobs = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Fix the cases.  [default: drawn once, kept in DIR]")
    ] = None,
    trusted: Trusted = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Grade a class. Run it again to resume, or to regrade what changed."""
    from grader.assignment import load_assignment
    from grader.batch import grade_class
    from grader.reports.terminal import progress_bar

    loaded = load_assignment(assignment)
    with progress_bar("Grading") as progress:
        summary = grade_class(
            loaded,
            submissions,
            out,
            jobs=jobs or cores(),
            seed=seed,
            trusted=trusted,
            scheduler=scheduler,
            progress=progress,
        )
    _print_summary(summary, out)
    if any(turn.grader_errors for turn in summary.turns):
        raise typer.Exit(3)


def _print_summary(summary: "Summary", out: Path) -> None:
    from grader.text import counted

    turns, maximum = summary.turns, sum(question.points for question in summary.run.questions)
    unchanged = sum(not turn.reason for turn in turns)
    mean = sum(turn.score for turn in turns) / len(turns)
    typer.echo(
        f"Graded {counted(len(turns), 'student')}"
        + f" ({unchanged} unchanged)" * bool(unchanged)
        + f": mean {mean:.1f} of {maximum:g}."
    )
    _print_list(
        "Scores that moved",
        [
            f"{turn.student}: {turn.earlier_score:g} -> {turn.score:g}, as "
            f"{turn.reason or 'the marks changed'} ({', '.join(turn.moved)})"
            for turn in turns
            if turn.earlier_score is not None and turn.moved
        ],
    )
    _print_list("Not placed", [f"{each.path}: {each.reason}" for each in summary.run.unplaced])
    _print_list("Grader errors, not zeros", [turn.student for turn in turns if turn.grader_errors])
    _print_list("To look at on the class page", [t.student for t in turns if t.needs_attention])
    if unmarked := sum(turn.unmarked for turn in turns):
        typer.echo(f"Written answers to mark: {unmarked}. Run: grader mark {out}")
    typer.echo(f"Open {out / 'index.html'}")


def _print_list(heading: str, lines: list[str]) -> None:
    from grader.text import printable

    if lines:
        typer.echo(f"{heading} ({len(lines)}):")
    for line in lines:
        typer.echo(f"  {printable(line)}")
