"""Results and progress in a terminal. A student's text cannot move the cursor or set a colour."""

import contextlib
import textwrap
import time
from collections.abc import Callable, Iterator

from grader.results.model import Evidence, QuestionResult
from grader.text import printable

_SECONDS_BETWEEN_REDRAWS = 0.1


def describe(result: QuestionResult) -> str:
    """All that a student is told about one question, as plain text."""
    parts = [result.message, result.hint and f"Hint: {result.hint}", result.note]
    if len(result.checks) > 1:
        parts.append("\n".join(f"{'ok ' if c.passed else 'NOT'} {c.title}" for c in result.checks))
    if result.evidence:
        parts.append(_evidence(result.evidence))
    lines = "\n\n".join(filter(None, parts)).expandtabs().split("\n")
    return "\n".join(map(printable, lines))


def _evidence(evidence: Evidence) -> str:
    sections = {
        "Read as": evidence.understood,
        "Set-up": evidence.setup,
        "Input": "\n".join(_labelled(f"{name} = ", text) for name, text in evidence.inputs.items()),
        "Expected": evidence.expected,
        "Yours": evidence.actual,
        "Where": "\n".join(f"{place}: {place.code}" for place in evidence.trace),
        "Printed": evidence.printed.rstrip(),
    }
    return "\n".join(
        _labelled(f"{label + ':':10}", text) for label, text in sections.items() if text
    )


def _labelled(label: str, text: str) -> str:
    return label + textwrap.indent(text, " " * len(label))[len(label) :]


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `show(done, total)`. It draws without a thread, so it is safe to fork beneath it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, auto_refresh=False, transient=True, disable=hidden
    ) as bar:
        task, drawn = bar.add_task(label, total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal drawn
            bar.update(task, completed=done, total=total)
            if time.monotonic() - drawn > _SECONDS_BETWEEN_REDRAWS:
                drawn = time.monotonic()
                bar.refresh()

        yield show
