from pathlib import Path
from typing import Annotated

import typer

from grader.commands.options import AssignmentName


def template(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Write just the student templates. `release` makes the whole handout."""
    from grader import templates
    from grader.assignment import load_assignment
    from grader.errors import require_empty

    loaded = load_assignment(assignment)
    scripts = {each.name: templates.template(loaded, each).script() for each in loaded.exercises}
    require_empty(out)
    out.mkdir(parents=True, exist_ok=True)
    for name, script in scripts.items():
        (out / f"{name}.py").write_text(script, encoding="utf-8", newline="\n")
    typer.echo(f"Wrote {len(scripts)} templates to {out}")
