"""The plugin behind a handout's test_handout.py. pytest never imports the student's files."""

from collections.abc import Callable, Iterator
from typing import Any

import pytest

from grader.errors import InputError
from grader.handout.folder import require_handout
from grader.intake import read_work
from grader.selfcheck.checker import open_checker
from grader.selfcheck.refusals import notes
from grader.selfcheck.view import ONLY_PUBLIC, Report, Row

_REPORT = pytest.StashKey[Report]()


@pytest.fixture(scope="module")
def public_checks(request: pytest.FixtureRequest) -> Iterator[Callable[[str], None]]:
    """Only the exercises of the selected tests are loaded. With -s, the worker is debugged."""
    config = request.config
    selected = [
        item.callspec.params["question"]
        for item in request.session.items
        if isinstance(item, pytest.Function) and "public_checks" in item.fixturenames
    ]
    rows: list[Row] = []
    try:
        handout = require_handout(request.path)
        assignment = handout.assignment
        submission = read_work(handout.root, assignment)
        config.stash[_REPORT] = Report(rows, notes(submission, assignment))
        debug = config.getoption("capture") == "no"
        with (
            open_checker(handout, assignment.select(*map(str, selected)), debug) as checker,
            checker.sitting(submission) as row_of,
        ):

            def check(question: str) -> None:
                rows.append(row := row_of(*assignment.select(question)))
                if row.failed:
                    pytest.fail(row.details, pytrace=False)

            yield check
    except InputError as error:
        pytest.exit(str(error), returncode=2)


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if report := config.stash.get(_REPORT, None):
        partly = [row.question.name for row in report.rows if row.partly_checked and not row.failed]
        lines = [f"Checked only in part: {', '.join(partly)}."] if partly else []
        for line in ("", *report.note_lines, *lines, ONLY_PUBLIC):
            terminalreporter.write_line(line)
