"""Send marks out to spreadsheets, one for each marker."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.assignment import Question
from grader.desk.entries import exact, find_target, handle
from grader.desk.sheet_format import COLUMNS, EDITABLE, Key, target_code
from grader.errors import InputError
from grader.reports.cells import safe_cell
from grader.results.marks import apply_marks, load_marks, score_of
from grader.results.marks_db import open_ledger
from grader.results.marks_model import PENALTIES, TOTAL, Mark
from grader.results.model import Result, Run
from grader.results.store import Store

_Row = list[str | float | None]
_MAX_ANSWER = 30_000  # a spreadsheet's cell holds 32,767 characters
_WIDTHS = (14, 28, 70, 45, 7, 7, 10, 40, 8)
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def send_out(store: Store, path: Path, only: Sequence[str] = (), split: int = 1) -> list[Path]:
    """Rows for the written questions, or for the targets in `only`, dealt into `split` files."""
    write = {".csv": _write_csv, ".xlsx": _write_xlsx}.get(path.suffix.lower())
    if write is None:
        raise InputError(f"{path.name} should end in .xlsx or .csv.")
    paths = [path.with_stem(f"{path.stem}-{n + 1}") for n in range(split)] if split > 1 else [path]
    for each in paths:
        if each.exists():
            raise InputError(f"{each} exists and may hold someone's marks. Choose another name.")
    run, marks = store.run(), load_marks(store)
    names = _targets(run, only)
    with open_ledger(store) as ledger:
        questions = ledger.questions(run)
        current = {name: ledger.marks(name) for name in names}
    students = [
        [
            _row(store, result, name, current[name].get(result.student, Mark()), questions)
            for name in names
        ]
        for result in (apply_marks(result, marks) for result in store.results())
    ]
    for n, each in enumerate(paths):
        share = students[len(students) * n // split : len(students) * (n + 1) // split]
        write(each, (row for column in zip(*share, strict=True) for row in column))
    return paths


def _targets(run: Run, only: Sequence[str]) -> list[str]:
    names = [] if only else [q.id for q in run.questions if q.kind == "written"]
    for name in only:
        found = [q.id for q in run.questions if name in (q.id, q.name)]
        if not found and name not in (TOTAL, *PENALTIES):
            raise InputError(f"--only takes a question, neatness, lateness or total, not {name!r}.")
        names += found or [name]
    if not names:
        raise InputError("there are no written questions. Say what to mark with --only.")
    return list(dict.fromkeys(names))


def _row(
    store: Store, result: Result, name: str, mark: Mark, questions: dict[str, Question]
) -> _Row:
    target = find_target(result, name, questions)
    score = mark.score
    if mark.ticked and score is None:
        score = score_of(replace(mark, deduction=0), questions[name])
    if target.verdict is None:
        about = f"Deduct up to {target.maximum:g} percent." if name in PENALTIES else ""
        about += f" The total is now {result.score:g}." + " Handed in late." * result.late
    elif target.written:
        files = [store.document(result.student, file) for file in result.documents]
        places = [f"See {file.relative_to(store.folder)}" for file in files]
        about = "\n".join([target.verdict.answer, *places])
    else:
        about = f"Now {target.verdict.score:g}. {target.verdict.message}"
    if len(about) > _MAX_ANSWER:
        about = f"{about[:_MAX_ANSWER]}\n[Cut short: read the rest in `grader mark`.]"
    rubric = questions[name].rubric if name in questions else ()
    who = handle(result.assignment, result.student)
    return [
        cell_text(result.student),
        cell_text(name),
        cell_text(about.strip()),
        cell_text("\n".join(f"({item.points:g}) {item.text}" for item in rubric)),
        target.maximum,
        score,
        mark.deduction or None,
        cell_text(mark.comment),
        str(Key(who, target_code(name), mark.version, target.basis, exact(score))),
    ]


def cell_text(text: str) -> str:
    return safe_cell(_UNSTORABLE.sub("\ufffd", text))


def _write_csv(path: Path, rows: Iterator[_Row]) -> None:
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        table.writerow(COLUMNS)
        table.writerows(rows)


def _write_xlsx(path: Path, rows: Iterator[_Row]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    plain = Font(name="Calibri", size=11)
    book.add_named_style(NamedStyle("heading", font=Font(name="Calibri", size=11, bold=True)))
    book.add_named_style(NamedStyle("given", font=plain, alignment=wrapped))
    tint = PatternFill("solid", fgColor="FFF8DC")
    book.add_named_style(NamedStyle("editable", font=plain, alignment=wrapped, fill=tint))
    sheet = book.create_sheet("Marks")
    sheet.freeze_panes = "B2"
    for number, width in enumerate(_WIDTHS, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def styled(value: str | float | None, style: str) -> object:
        cell = WriteOnlyCell(sheet, value)
        cell.style = style
        return cell

    sheet.append([styled(column, "heading") for column in COLUMNS])
    styles = ["editable" if column in EDITABLE else "given" for column in COLUMNS[:-1]]
    for *values, key in rows:
        sheet.append([*map(styled, values, styles), key])
    book.save(path)
