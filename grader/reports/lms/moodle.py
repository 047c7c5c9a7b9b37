"""Moodle: the TA's own grading worksheet filled in, and a zip of feedback files."""

import html
import io
import re
import zipfile
from pathlib import Path

from grader.errors import InputError
from grader.reports.lms.grades import Column, Grade, Gradebook
from grader.reports.lms.options import By
from grader.reports.lms.roster import TITLES, Roster, match
from grader.reports.lms.tables import Row, Table, fold, read_table, write_csv
from grader.reports.pages import points
from grader.results.store import Store

# English, French. Moodle wants the first four back exactly as it spells them.
_ID = ("Identifier", "Identifiant")
_GRADE = ("Grade", "Note")
_MODIFIED = ("Last modified (grade)", "Dernière modification (note)")
_COMMENT = ("Feedback comments", "Feedback par commentaires")
_MAXIMUM = ("Maximum grade", "Note maximale")
_OPEN = ("Grade can be changed", "La note peut être modifiée")
_GROUP = ("Group", "Groupe")
_OTHER_IDS = (
    *("ID number", "Username", "Email address"),
    *("Numéro d'identification", "Nom d'utilisateur", "Adresse de courriel"),
)
_OUR_COMMENT = re.compile(r"(?:<p>)?Autograded: .*?feedback\.html\.(?:</p>)?", re.DOTALL)


def read_worksheet(path: Path, book: Gradebook) -> Roster:
    table = read_table(path, [*TITLES, *_ID, *_GRADE, *_MODIFIED])
    for titles in (_ID, _GRADE, _MODIFIED, _MAXIMUM):
        if table.column(*titles) is None:
            raise InputError(
                f"{path} has no column {titles[0]!r} or {titles[1]!r}. Download the grading "
                "worksheet with Moodle in English or French, from an assignment graded in points."
            )
    identifier = table.columns(_ID)[0]
    rows = [row for row in table.rows if re.fullmatch(r"\D+\d+", row.cells[identifier])]
    table = Table(path, table.header, rows)  # without notes typed under it
    others = [] if book.run.layout == "moodle" else table.columns(_OTHER_IDS)
    return _by_team(table, book.grades) or match(table, book.grades, [identifier, *others])


def _by_team(table: Table, grades: list[Grade]) -> Roster | None:
    """A team's download has the group's id, which could also be some participant's number."""
    column = table.column(*_GROUP)
    if column is None:
        return None
    teams: dict[str, list[Row]] = {}
    for row in table.rows:
        teams.setdefault(_team_key(row.cells[column]), []).append(row)
    placed: dict[int, Grade] = {}
    unlisted = []
    for grade in grades:
        rows = teams.get(_team_key(grade.name), []) if grade.name else []
        if rows and rows[0].line in placed:
            raise table.error(rows[0], f"two teams are called {grade.name!r}; rename one")
        placed |= {row.line: grade for row in rows}
        unlisted += [] if rows else [grade.student]
    return Roster(table, table.columns(_ID)[0], placed, unlisted) if placed else None


def _team_key(name: str) -> str:
    """As Moodle writes the name in a zip."""
    return " ".join(re.sub(r"""[&<>"`|':\\/]""", "", name).replace("_", " ").casefold().split())


def maximum(roster: Roster) -> float:
    """What the assignment is marked out of in Moodle."""
    table = roster.table
    maxima = {table.number(row, table.columns(_MAXIMUM)[0]) for row in table.rows}
    if len(maxima) > 1:
        raise InputError(f"the rows of {table.path} disagree about the maximum grade.")
    return maxima.pop()


def locked(roster: Roster) -> list[Row]:
    column = roster.table.column(*_OPEN)
    rows = [row for row, _ in roster.ready]
    return [] if column is None else [r for r in rows if fold(r.cells[column]) in ("no", "non")]


def named_otherwise(roster: Roster) -> list[str]:
    """Rows that share no word with the name on the work, as when a team's number is mistaken."""
    if roster.table.column(*_GROUP) is not None:
        return []
    return [
        f"{roster.describe(row)} gets the grade of {grade.name}"
        for row, grade in roster.ready
        if (listed := _words(roster.name(row))) and grade.name and not listed & _words(grade.name)
    ]


def _words(name: str) -> set[str]:
    return set(map(fold, _team_key(name).split()))


def worksheet_file(book: Gradebook, roster: Roster) -> str:
    table, out_of = roster.table, maximum(roster)
    score, limit = table.columns(_GRADE)[0], table.columns(_MAXIMUM)[0]
    comment = table.column(*_COMMENT)
    exercises = book.columns(By.EXERCISE, [])
    rows = {row.line: list(row.cells) for row in table.rows}
    for row, grade in roster.ready:
        cells = rows[row.line]
        decimal_mark = "," if "," in cells[limit] else "."
        cells[score] = f"{book.scaled(grade, out_of):.2f}".replace(".", decimal_mark)
        if comment is not None:  # what a person wrote there stays
            theirs = _OUR_COMMENT.sub("", cells[comment])
            cells[comment] = theirs + _comment(book, grade, exercises)
    spelled = {fold(title): title for title in (*_ID, *_GRADE, *_MODIFIED, *_COMMENT)}
    header = [spelled.get(fold(title), title) for title in table.header]
    # To Moodle's parser, a backslash before a quotation mark escapes it.
    body = ([re.sub(r'\\(?="|\Z)', "&#92;", cell) for cell in row] for row in rows.values())
    lines = [header, *body]
    if comment == 0:  # Moodle ignores comments in the first column
        lines = [[*cells[1:], cells[0]] for cells in lines]
    return "\ufeff" + write_csv(lines)


def _comment(book: Gradebook, grade: Grade, exercises: list[Column]) -> str:
    parts = [f"{c.title} {points(grade.score(c))}/{points(c.maximum)}" for c in exercises]
    if grade.adjustment:
        parts.append(f"adjustment {points(grade.adjustment)}")
    if len(book.questions) < len(book.run.questions):
        parts.append("written answers not counted yet")
    summary = f"{points(grade.total)}/{points(book.maximum)} ({', '.join(parts)})"
    return f"<p>Autograded: {html.escape(summary)}. See feedback.html.</p>"


def feedback_zip(store: Store, book: Gradebook, roster: Roster) -> bytes:
    reports = {}
    for row, grade in roster.ready:
        from_download = book.run.layout == "moodle" and grade.student.isdigit()
        identifier = row.cells[roster.table.columns(_ID)[0]]
        number = grade.student if from_download else re.sub(r"\D", "", identifier)
        name = " ".join(re.findall(r"[^\W_]+", grade.name)) or "Participant"
        folder = f"{name}_{number}_assignsubmission_file_"
        reports[f"{folder}/feedback.html"] = store.student_folder(grade.student) / "report.html"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, report in reports.items():
            archive.write(report, name)
    return content.getvalue()
