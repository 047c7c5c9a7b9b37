"""`grader export`: files for an LMS or a spreadsheet."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader.commands.mark import Results
from grader.reports.lms.options import By, Options, System


def export(
    folder: Results,
    to: Annotated[System, Option(case_sensitive=False, help="Where the grades are going.")],
    worksheet: Annotated[
        Path | None, Option(help="The grading worksheet downloaded from Moodle.")
    ] = None,
    roster: Annotated[
        Path | None, Option(help="A class list or Canvas gradebook; shows who did not submit.")
    ] = None,
    out: Annotated[Path | None, Option(help="The file to write. Default: in DIR/export.")] = None,
    by: Annotated[
        By | None, Option(help="One column per what. Default: exercise in MarkUs, else question.")
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="TITLE", help="The LMS's title for a column; repeat it for each one."),
    ] = None,
    automatic_only: Annotated[
        bool, Option("--automatic-only", help="Count no written answer, marked or not.")
    ] = False,
    partial: Annotated[
        bool, Option("--partial", help="Leave out, and list, whoever cannot be exported yet.")
    ] = False,
) -> None:
    """Write the grades for MarkUs, Moodle, Canvas or a spreadsheet."""
    from grader.reports.lms import export as exports
    from grader.results.store import Store
    from grader.text import printable

    options = Options(to, out, worksheet, roster, by, column or [], automatic_only, partial)
    outcome = exports.export(Store.existing(folder), options)
    files = " and ".join(map(str, outcome.files))
    count = f"{outcome.exported} grade{'' if outcome.exported == 1 else 's'}"
    for line in (f"Exported {count} to {files}.", *outcome.remarks):
        typer.echo(printable(line))
