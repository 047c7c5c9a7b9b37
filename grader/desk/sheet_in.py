"""Take marks back from spreadsheets. Only edited cells count, and conflicts are reported."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.desk.actions import own_marks
from grader.desk.entries import (
    find_target,
    handle,
    typed_comment,
    typed_deduction,
    typed_number,
)
from grader.desk.sheet_format import COLUMNS, EDITABLE, Key, target_code
from grader.errors import InputError
from grader.reports.cells import safe_cell
from grader.reports.lms.tables import Row, Table, fold, read_table
from grader.results.marks import apply_marks, score_of
from grader.results.marks_db import Ledger, open_ledger
from grader.results.marks_model import PENALTIES, TOTAL, Mark, validate
from grader.results.store import Store
from grader.text import printable

_Cells = dict[str, str]
_SPREADSHEET_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#N/A", "#ERROR!", "#DIV/0!")


@dataclass
class Receipt:
    saved: int = 0
    unchanged: int = 0
    problems: list[str] = field(default_factory=list)


def take_in(store: Store, paths: Sequence[Path], by: str, overwrite: bool = False) -> Receipt:
    """Save every sound row, and say what is wrong with each of the others."""
    tables = [_read(path) for path in paths]
    receipt = Receipt()
    importer = _Importer(store, overwrite)
    with open_ledger(store, write=True) as ledger:
        for table in tables:
            columns = {title: n for title in COLUMNS if (n := table.column(title)) is not None}
            for row in table.rows:
                cells = {title: _unescaped(row.cells[n]) for title, n in columns.items()}
                try:
                    saved = importer.merge(ledger, cells, f"{by} ({table.path.name})")
                except InputError as error:
                    receipt.problems.append(_problem(table, row, cells, error))
                else:
                    receipt.saved += saved
                    receipt.unchanged += not saved
    return receipt


class _Importer:
    def __init__(self, store: Store, overwrite: bool) -> None:
        self._store, self._overwrite = store, overwrite
        self._run = run = store.run()
        with open_ledger(store) as ledger:
            self._questions = ledger.questions(run)
        self._by_handle = {handle(run.assignment, r.student): r.student for r in store.results()}
        self._students = set(self._by_handle.values())
        names = {q.name: q.id for q in run.questions} | {q.id: q.id for q in run.questions}
        names |= {name: name for name in (TOTAL, *PENALTIES)}
        self._targets = {fold(name): target for name, target in names.items()} | names

    def merge(self, ledger: Ledger, cells: _Cells, by: str) -> bool:
        """A three-way merge of the row with the mark as it was sent and as it is now."""
        if not cells.get("key") and not any(map(cells.get, EDITABLE)):
            return False
        key = Key.parse(cells["key"]) if cells.get("key") else None
        student, name = self._identify(cells, key)
        if not key and name in PENALTIES:
            _require_percent(cells.get("deduction", ""), name)
        sent = ledger.mark(student, name, as_of=key.version) if key else Mark()
        wanted = _edited(sent, typed_number(key.mark) if key else None, cells, name)
        if wanted.decision == sent.decision:
            return False
        result = self._store.result(student)
        assert result
        if name == TOTAL:
            result = apply_marks(result, own_marks(ledger, self._run, student))
        target = find_target(result, name, self._questions)
        validate(wanted, name, target.maximum, target.written)
        current, question = ledger.mark(student, name), self._questions.get(name)
        score = current.score
        if question and current.ticked:
            score = score_of(replace(current, deduction=0), question)
        if wanted.decision in (current.decision, replace(current, ticked=(), score=score).decision):
            return False
        if current.decision != sent.decision and not self._overwrite:
            theirs = "changed this mark" if score is None else f"gave {score:g}"
            raise InputError(f"conflict: {current.by} {theirs} at {current.at[:16]} UTC")
        if wanted.score != sent.score or not sent:  # otherwise its old basis stands, doubts and all
            wanted = replace(wanted, basis=key.basis if key else target.basis)
        ledger.save([student], name, replace(wanted, by=by))
        return True

    def _identify(self, cells: _Cells, key: Key | None) -> tuple[str, str]:
        name = self._targets.get(cells["question"]) or self._targets.get(fold(cells["question"]))
        if name is None:
            raise InputError("there is no such question")
        typed = cells["student"]
        student = self._by_handle.get(key.handle, "") if key else typed
        if student not in self._students:
            raise InputError("there is no such student in these results")
        if key and (key.target != target_code(name) or not self._could_be(typed, student)):
            raise InputError("its key belongs to another row; leave the key of an added row empty")
        return student, name

    def _could_be(self, typed: str, student: str) -> bool:
        """A spreadsheet may have made a number or a date of the id, but not another student's."""
        return typed == student or typed not in self._students


def _read(path: Path) -> Table:
    table = read_table(path, COLUMNS)
    for titles in (("student",), ("question",), EDITABLE):
        if table.column(*titles) is None:
            raise InputError(f"{path} has no {titles[0]!r} column. Start from `grader sheet out`.")
    for title in COLUMNS:
        if [*map(fold, table.header)].count(fold(title)) > 1:
            raise InputError(f"{path} has two {title!r} columns. Delete one.")
    if table.column("mark") is None and table.column("out of") is not None:
        raise InputError(f"{path} has lost its 'mark' column. Give it that title again.")
    return table


def _require_percent(deduction: str, target: str) -> None:
    """A row that was sent out states its unit. In an added one, 5 could be meant as points."""
    if typed_deduction(deduction, target) and "%" not in deduction:
        raise InputError(f"{target} is in percent: write it as 20%. For points, deduct from total")


def _edited(mark: Mark, sent_score: float | None, cells: _Cells, target: str) -> Mark:
    """`mark` with the changes that the row's cells make to it."""
    if "mark" in cells and (score := typed_number(cells["mark"])) != sent_score:
        if score is None:
            raise InputError("the mark was erased; to remove a mark, use `grader mark`")
        mark = replace(mark, score=score, ticked=())
    if "deduction" in cells:
        mark = replace(mark, deduction=typed_deduction(cells["deduction"], target))
    comment = typed_comment(cells.get("comment", mark.comment))
    if comment in _SPREADSHEET_ERRORS:
        raise InputError(f"the comment became {comment}; retype it without a leading =, + or -")
    return mark if _same_text(comment, mark.comment) else replace(mark, comment=comment)


def _same_text(returned: str, sent: str) -> bool:
    """Saving as plain CSV turns letters such as γ into question marks, which is no edit."""
    return len(returned) == len(sent) and all(
        new == old or (new == "?" and not old.isascii())
        for new, old in zip(returned, sent, strict=True)
    )


def _unescaped(cell: str) -> str:
    return cell[1:] if safe_cell(cell[1:]) == cell else cell


def _problem(table: Table, row: Row, cells: _Cells, error: InputError) -> str:
    about = f"{cells['student'][:60]}, {cells['question'][:60]}"
    return printable(str(table.error(row, f"{about}: {error}")))
