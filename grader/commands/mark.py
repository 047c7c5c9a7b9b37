"""`grader mark`: the marker's desk."""

import getpass
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import InputError

Results = Annotated[Path, typer.Argument(metavar="DIR", help="A folder made by `grader grade`.")]
Marker = Annotated[str, typer.Option(help="Who is marking. Default: your login.")]


def mark(
    folder: Results,
    by: Marker = "",
    names: Annotated[bool, typer.Option("--names", help="Show whose answer it is.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    update: Annotated[
        bool, typer.Option("--update", help="Only bring the reports up to date with the marks.")
    ] = False,
) -> None:
    """Mark written answers, and enter overrides and deductions, in a browser."""
    from grader.results.store import Store

    store = Store.existing(folder)
    if not update:
        from grader.desk.server import serve
        from grader.desk.state import Desk

        serve(Desk(store, by or getpass.getuser(), names), port, browser, _announce)
    update_reports(folder)


def update_reports(folder: Path) -> None:
    from grader.reports.refresh import refresh
    from grader.results.store import Store

    store = Store(folder)
    try:
        with store.lock(wait=10):
            refresh(store)
    except InputError as error:
        later = f"The marks are saved; `grader mark --update {folder}` puts them in the reports."
        raise InputError(f"{error} {later}") from error
    typer.echo(f"The reports and grades in {folder} are up to date with the marks.")
    if not store.run().finished:
        typer.echo("Grading was cut short, so students may be missing. Run `grader grade` again.")


def _announce(url: str) -> None:
    typer.echo(f"The desk is open at {url}\nEvery action is saved at once. Ctrl-C closes the desk.")
