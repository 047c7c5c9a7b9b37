"""Runs `grader export` on results made by hand: a function worth 6 and a written answer worth 4."""

import csv
import io

from msgspec.structs import replace
from reports.classroom import RUN, code, make_store, result
from typer.testing import CliRunner

from grader.cli import app


def right(student, **fields):
    return result(student, answer="", **fields)


def wrong(student, **fields):
    return result(student, code("wrong"), answer="", **fields)


def graded(folder, *results, layout="folder"):
    return make_store(folder, *results, run=replace(RUN, layout=layout))


def export(store, *arguments):
    """What the command printed."""
    command = ["export", str(store.folder), *map(str, arguments)]
    outcome = CliRunner().invoke(app, command, catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def rows(store, name):
    text = (store.folder / "export" / name).read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def saved(folder, content, name="list.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
