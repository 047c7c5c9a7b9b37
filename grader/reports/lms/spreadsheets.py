"""Grades for people to read, as CSV or xlsx."""

import io
import re

from grader.reports.cells import safe_cell
from grader.reports.lms.grades import Column, Gradebook
from grader.reports.lms.roster import Roster
from grader.reports.lms.tables import write_csv

_Rows = list[list[str | float]]
_WIDEST = 40
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def grade_rows(book: Gradebook, columns: list[Column], roster: Roster | None) -> _Rows:
    """One row per person. Whoever has no grade has no number, and a status that says why."""
    header = ["student", "name", "score", "max_score", "status", "late", "adjustment"]
    maximum = _number(sum(question.points for question in book.questions))
    done = "final" if len(book.questions) == len(book.run.questions) else "automatic part"
    listed = roster.names() if roster else {}
    rows: _Rows = []
    for grade in book.grades:
        late = "late" if grade.late else ""
        numbers = map(_number, [grade.adjustment, *map(grade.score, columns)])
        graded: list[str | float] = [_number(grade.total), maximum, done, late, *numbers]
        cells = ["", maximum, grade.obstacle, late] if grade.obstacle else graded
        rows += [[id, listed.get(id) or grade.name, *cells] for id in grade.people]
    if roster:
        rows += [
            [row.cells[roster.column], roster.name(row), "", maximum, "no submission"]
            for row in roster.absent
        ]
    header += [column.title for column in columns]
    return [[*header], *(row + [""] * (len(header) - len(row)) for row in rows)]


def _number(value: float) -> float:
    return int(value) if value == int(value) else round(value, 6)


def csv_file(rows: _Rows) -> str:
    safe = ([safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return "\ufeff" + write_csv(safe, quote_text=True)  # Excel needs the mark to read UTF-8


def xlsx_file(rows: _Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Grades")
    sheet.freeze_panes = "C2"
    for position, column in enumerate(zip(*rows, strict=True), 1):
        width = min(_WIDEST, 2 + max(len(str(cell)) for cell in column))
        sheet.column_dimensions[get_column_letter(position)].width = width

    def text(value: str) -> object:
        cell = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", value))
        cell.data_type = "s"  # never a formula, and an id keeps its leading zeros
        if safe_cell(value) != value:
            cell.quotePrefix = True  # nor once somebody edits the cell
        if len(value) > _WIDEST:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        return cell if value else None

    for row in rows:
        sheet.append([text(cell) if isinstance(cell, str) else cell for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
