"""Canvas: a gradebook file with one assignment's column."""

import re

from grader.errors import InputError
from grader.reports.cells import safe_cell
from grader.reports.lms.grades import Gradebook
from grader.reports.lms.roster import Roster
from grader.reports.lms.tables import Table, fold, write_csv
from grader.reports.pages import points

_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_POINTS_POSSIBLE = "Points Possible"
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")


def is_gradebook(table: Table) -> bool:
    return len(table.columns(["ID", "Section"])) == 2


def from_ids(book: Gradebook, title: str) -> str:
    """Only a Canvas download gives Canvas's own ids; any other id could be a stranger's there."""
    rows = []
    for grade in book.ready:
        for person in map(safe_cell, grade.people):
            ids = [person, "", ""] if book.run.layout == "canvas" else ["", person, person]
            rows.append([safe_cell(grade.name) or person, *ids, "", points(grade.total)])
    return _file(title, book.maximum, rows)


def from_gradebook(book: Gradebook, roster: Roster, title: str) -> tuple[str, float]:
    """Students and maximum as the exported gradebook has them. Also returns that maximum."""
    table = roster.table
    column = _assignment_column(table, title)
    maxima = [row for row in table.rows if fold(_POINTS_POSSIBLE) in map(fold, row.cells)]
    if not maxima:
        raise InputError(
            f"{table.path} has no {_POINTS_POSSIBLE} row. Export it from Canvas again."
        )
    maximum = table.number(maxima[0], column)
    identity = [table.column(name) for name in _IDENTITY[1:]]
    rows = []
    for row, grade in roster.ready:  # a blank would erase a score, so the others are left out
        ids = ["" if position is None else row.cells[position] for position in identity]
        ids[0] = re.sub(r"[.,]0+$", "", ids[0])  # added by a spreadsheet
        excused = row.cells[column].upper() == "EX"
        score = "EX" if excused else points(book.scaled(grade, maximum))
        rows.append([safe_cell(roster.name(row) or row.cells[0]), *ids, score])
    return _file(table.header[column], maximum, rows), maximum


def _assignment_column(table: Table, title: str) -> int:
    matches = [_ASSIGNMENT.fullmatch(header) for header in table.header]
    found = [i for i, m in enumerate(matches) if m and fold(title) in (fold(m[0]), fold(m[1]))]
    if len(found) != 1:
        titles = "; ".join(match[0] for match in matches if match) or "there are none"
        raise InputError(
            f"{table.path} has {len(found) or 'no'} columns called {title!r}. "
            f"Give its column with --column: {titles}."
        )
    return found[0]


def _file(title: str, maximum: float, rows: list[list[str]]) -> str:
    maxima = [f"    {_POINTS_POSSIBLE}", "", "", "", "", points(maximum)]
    # Canvas guesses the separator from the first lines, so no name may hold a semicolon.
    rows = [[name.replace(";", ","), *rest] for name, *rest in rows]
    return write_csv([[*_IDENTITY, title], maxima, *rows])
