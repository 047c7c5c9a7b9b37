"""The whole class: `grades.csv` and `index.html`."""

import csv
import io
import statistics
from typing import NamedTuple

from grader.reports.cells import safe_cell
from grader.reports.pages import environment
from grader.reports.tally import ClassTally, Group
from grader.results.marks import UNDECIDED, automatic
from grader.results.model import QuestionResult, Result, Run
from grader.results.store import Store, write_atomically

_PAGES = environment()
_BINS = 10
_GROUPS_SHOWN = 20
_COLUMNS = ("student", "name", "score", "max_score", "status", "score_so_far", "late", "adjustment")


class _Mistake(NamedTuple):
    students: int
    question: str
    name: str
    hint: str


def write_overview(store: Store) -> None:
    """The caller holds `store.lock()`."""
    run = store.run()
    tally = ClassTally(run)
    grades = io.StringIO()
    # Quoted text cannot spill into a new cell where the spreadsheet splits at semicolons.
    table = csv.writer(grades, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow([*_COLUMNS, *map(safe_cell, tally.questions)])
    for result in store.results():
        tally.add(result)
        table.writerow(_grades(result, run))
    write_atomically(store.folder / "grades.csv", "\ufeff" + grades.getvalue())  # BOM for Excel
    write_atomically(store.folder / "index.html", _class_page(store, run, tally))


def _grades(result: Result, run: Run) -> list[str | float]:
    """Where there is no score yet, the cell says why, and the total stays empty."""
    cells = {q.id: q.status if q.status in UNDECIDED else _plain(q.score) for q in result.questions}
    waiting = next((status for status in reversed(UNDECIDED) if status in cells.values()), "")
    return [
        safe_cell(result.student),
        safe_cell(result.name),
        "" if waiting else _plain(result.score),
        _plain(result.max_score),
        waiting or ("review" if result.review else "final"),
        _plain(result.score),
        "late" if result.late else "",
        _plain(sum(change.points for change in result.adjustments)),
        *(cells.get(question.id, "") for question in run.questions),
    ]


def _plain(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)


def _class_page(store: Store, run: Run, tally: ClassTally) -> str:
    maximum = sum(question.points for question in run.questions)
    scores = [row.score for row in tally.rows if not row.faulty]
    mistakes = [
        _Mistake(count, id, name, question.hints[name])
        for id, question in tally.questions.items()
        for name, count in question.mistakes.items()
    ]
    return _PAGES.get_template("index.html").render(
        title=run.title,
        exercises=run.exercises,
        unplaced=run.unplaced,
        cut_short=not run.finished,
        tally=tally,
        suspects=[question for question in tally.questions.values() if question.suspect],
        maximum=maximum,
        median=statistics.median(scores) if scores else None,
        mean=statistics.fmean(scores) if scores else None,
        histogram=_histogram(scores, maximum),
        mistakes=sorted(mistakes, key=lambda mistake: -mistake.students),
        groups=_unrecognised(store, tally),
        report_url=store.report_url,
    )


def _histogram(scores: list[float], maximum: float) -> list[int]:
    counts = [0] * _BINS
    for score in scores:
        counts[min(_BINS - 1, int(_BINS * score / (maximum or 1)))] += 1
    return counts


def _unrecognised(store: Store, tally: ClassTally) -> list[tuple[Group, QuestionResult]]:
    """The largest groups of like wrong answers, each with the verdict of its first student."""
    groups = [
        (group, id)
        for id, question in tally.questions.items()
        for group in question.behaviours.values()
        if group.count > 1
    ]
    groups.sort(key=lambda entry: -entry[0].count)
    return [
        (group, automatic(verdict))
        for group, id in groups[:_GROUPS_SHOWN]
        if (example := store.result(group.students[0]))
        for verdict in example.questions
        if verdict.id == id
    ]
