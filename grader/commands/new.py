import shlex
from pathlib import Path
from typing import Annotated

import typer


def new(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="A new or empty folder.")],
) -> None:
    """Start an assignment of your own, from a small one that works."""
    from grader.handout.packing import ENGINE, copy_files, staged

    with staged(folder) as building:
        copy_files(ENGINE / "handout" / "starter", ["**/*"], building)
    name = shlex.quote(str(folder))
    typer.echo(
        f"Wrote an assignment to {folder}. Its README.md says what to edit. Then run:\n"
        f"  grader audit {name}\n  grader release {name} --out {shlex.quote(f'{folder}-handout')}"
    )
