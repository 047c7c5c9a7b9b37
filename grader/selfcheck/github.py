"""A report for GitHub Actions: annotations on the student's lines, and a step summary."""

import contextlib
import os
import re
import secrets
from collections.abc import Iterator
from pathlib import Path

from grader.reports.terminal import describe
from grader.selfcheck.view import Report, Row

_MOST_ANNOTATIONS = 10  # GitHub drops any more
_LONGEST_MESSAGE = 4000
_LONGEST_SUMMARY = 200_000  # characters; a file over 1 MiB would not be shown at all


def is_running() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


@contextlib.contextmanager
def commands_stopped() -> Iterator[None]:
    """Nothing printed in here can be a workflow command, whatever a student put in it."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}", flush=True)
    try:
        yield
    finally:
        print(f"\n::{token}::", flush=True)


def publish(report: Report, folder: Path) -> None:
    """`folder` is where the paths of the student's files start."""
    checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    for row in report.failures[:_MOST_ANNOTATIONS]:
        print(_annotation(row, Path(os.path.relpath(folder, checkout))))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(_summary(report))


def _annotation(row: Row, folder: Path) -> str:
    trace = row.result.evidence.trace if row.result.evidence else ()
    properties = {"title": f"{row.question.id}: {row.verdict}"}
    message = describe(row.result)
    if place := trace[-1] if trace else row.result.defined_at:
        properties["file"] = (folder / place.file).as_posix()
        if place.cell is None:
            properties["line"] = str(place.line)
        else:  # a cell's lines are not the lines of the notebook's file
            message = f"{place}\n{message}"
    listed = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in properties.items())
    return f"::error {listed}::{_escaped(message[:_LONGEST_MESSAGE])}"


def _escaped(text: str, more: str = "") -> str:
    text = re.sub(f"[%\r\n{more}]", lambda found: f"%{ord(found[0]):02X}", text)
    return text.replace("##[", "## [")  # the older form of a command counts anywhere in a line


def _summary(report: Report) -> str:
    table = [f"| `{row.question.id}` | {row.verdict} |" for row in report.rows]
    parts = ["## Public checks", report.summary]
    parts.append("\n".join(["| Question | Verdict |", "|---|---|", *table]))
    attempts = [row.details for row in report.failures if row.result.status != "missing"]
    room = _LONGEST_SUMMARY
    for text in filter(None, ["\n".join(report.note_lines), *attempts]):
        quoted = "\n".join(f"    {line}" for line in text[:_LONGEST_MESSAGE].splitlines())
        if (room := room - len(quoted)) >= 0:
            parts += ["---", quoted]  # an indented block, which no text inside it can close
    return "\n\n".join(parts) + "\n"
