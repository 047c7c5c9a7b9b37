import contextlib
import io
import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from grader.selfcheck.checker import Checker
    from grader.selfcheck.work import Work


_NEW_SCREEN = "\x1b[2J\x1b[H"  # `echo` drops this where there is no terminal


def check(
    targets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH | EXERCISE | QUESTION]...", help="What to check.  [default: everything]"
        ),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again at every save.")] = False,
    debug: Annotated[
        bool, typer.Option("--debug", help="Show prints, stop at breakpoint(), set no time limit.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Run the public checks on your own work, inside a handout."""
    from grader.selfcheck.checker import open_checker
    from grader.selfcheck.work import find_work

    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe has no Greek letters
        sys.stdout.reconfigure(errors="backslashreplace")
    work = find_work(targets or [])
    with open_checker(work.handout, work.questions, debug) as checker:
        status = _watch(work, checker, json) if watch else _once(work, checker, json)
    raise typer.Exit(status)


def _once(work: "Work", checker: "Checker", json: bool) -> int:
    from grader.selfcheck import github

    on_github = github.is_running() and not json
    with github.commands_stopped() if on_github else contextlib.nullcontext():
        report = checker.check(work.read(), work.questions)
        typer.echo(report.json() if json else report.text())
    if on_github:
        github.publish(report, work.folder)
    return report.exit_status


def _watch(work: "Work", checker: "Checker", json: bool) -> int:
    from grader.selfcheck.watching import watch

    with contextlib.suppress(KeyboardInterrupt):
        for report, changed in watch(work, checker):
            text = f"{report.text(changed)}\nWatching for saves. Ctrl-C stops.\n"
            typer.echo(report.json() if json else _NEW_SCREEN + text)
    return 0
