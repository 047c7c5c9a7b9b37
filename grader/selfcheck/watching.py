"""`grader check --watch`: at each save, judges again the exercises that the save can affect."""

from collections.abc import Iterator

import watchfiles

from grader.assignment import Question
from grader.handout.folder import SUPPORT
from grader.selfcheck.checker import Checker
from grader.selfcheck.view import Report, Row
from grader.selfcheck.work import Work
from grader.submission import Submission

_QUIET_MS = 5  # after a change; a save that takes longer only causes a second run
_LOOK_UP_MS = 100  # how soon the first run starts, once the watch is in place


def watch(work: Work, checker: Checker) -> Iterator[tuple[Report, set[str]]]:
    """Each new report, with the exercises that were judged for it."""
    rows: dict[Question, Row] = {}
    seen: dict[str, object] = {}
    earlier: Submission | None = None
    for changes in _changes(work):
        if (earlier and not changes) or not work.path.exists():  # some editors save by renaming
            continue
        if (submission := work.read()) == earlier:
            continue
        exercises = {question.exercise for question in work.questions}
        now = {exercise: _inputs(submission, exercise, work) for exercise in exercises}
        stale = {exercise for exercise in now if now[exercise] != seen.get(exercise)}
        report = checker.check(submission, [q for q in work.questions if q.exercise in stale])
        rows |= {row.question: row for row in report.rows}
        earlier, seen = submission, now
        yield Report(list(rows.values()), report.notes), stale
        checker.get_ready()


def _changes(work: Work) -> Iterator[object]:
    return watchfiles.watch(
        work.folder,
        watch_filter=watchfiles.DefaultFilter(
            ignore_dirs=[*watchfiles.DefaultFilter.ignore_dirs, SUPPORT]
        ),
        step=_QUIET_MS,
        rust_timeout=_LOOK_UP_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )


def _inputs(submission: Submission, exercise: str, work: Work) -> object:
    """All that the verdicts of `exercise` can depend on."""
    names = [question.name for question in work.handout.assignment.select(exercise)]
    homes = [submission.homes.get(name) for name in names]
    used = [source for source in submission.sources if source.path in homes]
    for source in used:
        text = "\n".join(cell.text for cell in source.cells)
        used += [
            other
            for other in submission.sources
            if other not in used and any(part in text for part in other.module.split("."))
        ]
    written = [submission.written.get(name) for name in names]
    return homes, used, written, submission.data, bool(submission.documents), submission.refusal
