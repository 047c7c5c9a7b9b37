import enum
from pathlib import Path
from typing import Annotated

import typer

from grader.commands.options import AssignmentName


class Audience(enum.StrEnum):
    students = enum.auto()
    gradescope = enum.auto()
    markus = enum.auto()


def release(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    audience: Annotated[
        Audience, typer.Option("--for", help="A platform's bundle holds the solutions.")
    ] = Audience.students,
) -> None:
    """Make the student handout, or the bundle for a hosted autograder."""
    from grader.assignment import load_assignment

    loaded = load_assignment(assignment)
    if audience is Audience.students:
        from grader.handout.release import release_handout

        release_handout(loaded, out)
        typer.echo(
            f"Wrote the handout to {out}. The solutions pass its checks, the templates fail them, "
            "and no leak was found."
        )
    else:
        from grader.hosted.bundles import release_bundle

        release_bundle(loaded, audience.value, out)
        typer.echo(f"Wrote the bundle to {out}. It holds the solutions. See {out / 'README.md'}")
