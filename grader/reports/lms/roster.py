"""Which row of a class list each grade belongs to. Only ids decide."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.reports.lms.grades import Grade
from grader.reports.lms.tables import Row, Table, fold, read_table

ID_TITLES = (
    *("id", "student id", "student number", "student no", "sid", "id number", "identifier"),
    *("user name", "user id", "login", "login id", "sis user id", "sis login id", "netid"),
    *("utorid", "github username", "group name", "identifiant", "matricule", "numéro étudiant"),
    *("numéro d'identification", "nom d'utilisateur", "email", "email address", "courriel"),
    *("adresse de courriel", "student", "group"),
)
_FULL_NAMES = ("full name", "name", "student name", "nom complet", "student")
_NAME_PARTS = ("first name", "given name", "prénom", "last name", "surname", "family name", "nom")
TITLES = (*ID_TITLES, *_FULL_NAMES, *_NAME_PARTS)
_NOT_A_STUDENT = re.compile(r"(?i)points possible|student, test")  # Canvas adds these
_ROUNDED = re.compile(r"(?i)\d[.,]\d+E\+\d+")


@dataclass(frozen=True)
class Roster:
    table: Table
    column: int  # where the ids are
    grades: dict[int, Grade]  # by line
    unlisted: list[str]  # ids that have a grade but no row

    @property
    def ready(self) -> list[tuple[Row, Grade]]:
        pairs = ((row, self.grades.get(row.line)) for row in self.table.rows)
        return [(row, grade) for row, grade in pairs if grade and not grade.obstacle]

    @property
    def absent(self) -> list[Row]:
        rows = [row for row in self.table.rows if row.line not in self.grades]
        people = [row for row in rows if fold(row.cells[self.column] + self.name(row))]
        return [row for row in people if not any(map(_NOT_A_STUDENT.fullmatch, row.cells))]

    def name(self, row: Row) -> str:
        table = self.table
        parts, whole = table.columns(_NAME_PARTS), table.columns(_FULL_NAMES)
        columns = parts if len(parts) > 1 else whole[:1] or parts
        return " ".join(row.cells[column] for column in columns if column != self.column).strip()

    def names(self) -> dict[str, str]:
        """By the id that the results use."""
        return {
            person: self.name(row)
            for row in self.table.rows
            if row.line in self.grades
            for person in self.grades[row.line].people
            if _key(person) == _key(row.cells[self.column]) or person in row.cells
        }

    def describe(self, row: Row) -> str:
        id, name = row.cells[self.column], self.name(row)
        return f"{id} ({name})" if id and name else id or name


def read_roster(path: Path, grades: list[Grade], layout: str) -> Roster:
    table = read_table(path, TITLES)
    if layout == "canvas" and table.column("section") is not None:
        return match(table, grades, table.columns(["id"]) or table.columns(ID_TITLES))
    return match(table, grades, table.columns(ID_TITLES) or range(len(table.header)))


def match(table: Table, grades: list[Grade], columns: Iterable[int]) -> Roster:
    """By whichever of `columns` holds most of the ids."""
    rosters = [_match_by(table, grades, column) for column in columns]
    best = min(rosters, key=lambda roster: len(roster.unlisted))
    for row in table.rows:
        if best.unlisted and (lost := next(filter(_ROUNDED.fullmatch, row.cells), None)):
            raise table.error(row, f"a spreadsheet has rounded an id to {lost}; use the original")
    if not best.grades:
        raise InputError(
            f"no id in {table.path} is that of a graded student, such as {grades[0].student!r}. "
            "Is it this assignment's? It needs a column of ids, with a title such as `id`."
        )
    for other in rosters:
        if len(other.unlisted) == len(best.unlisted) and other.grades != best.grades:
            first, second = (table.header[r.column] or r.column + 1 for r in (best, other))
            raise InputError(
                f"in {table.path}, columns {first} and {second} both hold the students' ids, "
                "in different rows. Clear the wrong one."
            )
    return functools.reduce(_completed_by_email, rosters, best)


def _completed_by_email(roster: Roster, other: Roster) -> Roster:
    """Gradescope names a student by email where it has no id, so one class can need two columns."""
    grades, unlisted = dict(roster.grades), list(roster.unlisted)
    for row in roster.table.rows:
        own, theirs = row.cells[roster.column], row.cells[other.column]
        if row.line in grades or row.line not in other.grades or "@" not in own + theirs:
            continue
        for person in other.grades[row.line].people:
            if _key(person) == _key(theirs) and person in unlisted:
                grades[row.line] = other.grades[row.line]
                unlisted.remove(person)
    return Roster(roster.table, roster.column, grades, unlisted)


def _match_by(table: Table, grades: list[Grade], column: int) -> Roster:
    rows = defaultdict(list)
    for row in table.rows:
        rows[_key(row.cells[column])].append(row)
    claimants = defaultdict(list)
    for grade in grades:
        for person in grade.people:
            claimants[_key(person)].append((person, grade))
    placed: dict[int, Grade] = {}
    unlisted = []
    for key, rivals in claimants.items():
        spellings = {row.cells[column] for row in rows[key]}
        for person, grade in rivals:
            # Where 007 and 7 are different people, only the exact id will do.
            alone = len(rivals) == 1 and len(spellings) == 1
            own = [row for row in rows[key] if alone or row.cells[column] == person]
            placed |= {row.line: grade for row in own}
            if not own:
                unlisted.append(person)
    return Roster(table, column, placed, unlisted)


def _key(id: str) -> str:
    """Spreadsheets drop leading zeros, add ".0" or protect an id as ="007"; Moodle adds a word."""
    id = unicodedata.normalize("NFC", id).casefold()
    number = re.fullmatch(r"""(?:participant\s*|'|=")?0*(\d+)(?:[.,]0+)?"?""", id)
    return number[1] if number else id
