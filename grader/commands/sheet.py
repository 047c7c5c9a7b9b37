"""`grader sheet`: marks out to spreadsheets, and back."""

import getpass
from pathlib import Path
from typing import Annotated

import typer

from grader.commands.mark import Marker, Results, update_reports
from grader.errors import InputError

sheet = typer.Typer(
    name="sheet",
    help="Share the marking among several people through spreadsheets.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@sheet.command("out")
def send(
    folder: Results,
    file: Annotated[Path, typer.Argument(help="A new .xlsx or .csv file.")],
    split: Annotated[int, typer.Option(min=1, max=200, help="Deal the class into N files.")] = 1,
    only: Annotated[
        list[str] | None,
        typer.Option(help="A question, neatness, lateness or total; may be repeated."),
    ] = None,
) -> None:
    """Write the written answers and their marks to a spreadsheet."""
    from grader.desk.sheet_out import send_out
    from grader.results.store import Store

    for path in send_out(Store.existing(folder), file, only or (), split):
        typer.echo(f"Wrote {path}")
    typer.echo("Fill in mark, deduction and comment, then run `grader sheet in`.")


@sheet.command("in")
def receive(
    folder: Results,
    files: Annotated[list[Path], typer.Argument(help="The filled-in spreadsheets.")],
    by: Marker = "",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="In a conflict, take the spreadsheet's mark.")
    ] = False,
) -> None:
    """Save the marks in spreadsheets. Conflicts and bad marks are listed, not saved."""
    from grader.desk.sheet_in import take_in
    from grader.results.store import Store

    receipt = take_in(Store.existing(folder), files, by or getpass.getuser(), overwrite)
    for problem in receipt.problems:
        typer.echo(problem, err=True)
    typer.echo(f"Marks saved: {receipt.saved}. Rows unchanged: {receipt.unchanged}.")
    update_reports(folder)
    if receipt.problems:
        raise InputError(
            f"rows not saved: {len(receipt.problems)}. Correct them and run this again; "
            "--overwrite settles conflicts for the spreadsheet."
        )
