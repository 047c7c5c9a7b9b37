"""The `grader` command."""

import os
import sys
import traceback
from typing import Annotated

import typer

from grader import __version__
from grader.commands import audit, demo, grade, replay, template
from grader.commands.export import export
from grader.commands.mark import mark
from grader.commands.sheet import sheet
from grader.errors import InputError
from grader.threads import ONE_CPU_THREAD

app = typer.Typer(
    help="Grade machine-learning assignments. New here? Run `grader demo`.",
    epilog="Exit status: 0 success, 1 a check failed, 2 bad usage or input, 3 a fault of ours.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(grade.grade)
app.command()(replay.replay)
app.command()(audit.audit)
app.command()(template.template)
app.command()(mark)
app.command()(export)
app.add_typer(sheet)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"grader {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    os.environ.update(ONE_CPU_THREAD)  # before numpy or torch is imported
    try:
        app(prog_name="grader")
    except (InputError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        typer.echo("This is a fault in the grader, not in your work or files.", err=True)
        sys.exit(3)
