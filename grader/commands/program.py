"""What the staff's `grader` and a handout's have in common."""

import gc
import os
import sys
import traceback
from typing import Annotated

import typer
from typer.core import TyperGroup

from grader import __version__
from grader.errors import InputError
from grader.threads import ONE_CPU_THREAD


def new_app(help: str, group: type[TyperGroup] = TyperGroup) -> typer.Typer:
    return typer.Typer(
        cls=group,
        help=help,
        epilog="Exit status: 0 success, 1 a check failed, 2 bad usage or input, 3 a fault of ours.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def run(app: typer.Typer) -> None:
    os.environ.update(ONE_CPU_THREAD)  # before numpy or torch is imported
    gc.set_threshold(50_000)  # importing torch makes many objects, and little garbage
    try:
        app(prog_name="grader")
    except (InputError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        typer.echo("This is a fault in the grader, not in your work or files.", err=True)
        sys.exit(3)
    finally:
        gc.freeze()  # spares the interpreter a sweep of torch's objects as it exits


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"grader {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass
