"""What a marker can change. Each action is one transaction."""

import math

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment import Question, RubricItem
from grader.desk.entries import find_target, typed_comment, typed_deduction, typed_number
from grader.desk.roster import Entry, piles
from grader.errors import InputError
from grader.results.marks import apply_marks, retired_ticks
from grader.results.marks_db import Ledger, authored_rubric
from grader.results.marks_model import PENALTIES, TOTAL, Mark, Marks, validate
from grader.results.model import Result, Run


class MarkForm(Struct):
    """A mark as typed, with the version and basis that the page was showing."""

    version: int
    basis: str
    ticks: list[str] = []
    score: str = ""
    deduction: str = ""
    comment: str = ""
    together: bool = False  # for everyone with the same answer


class RubricForm(Struct):
    points: dict[str, str] = {}  # item -> its new points
    moves: dict[str, str] = {}  # item no longer in the rubric -> the one that takes its ticks


def own_marks(ledger: Ledger, run: Run, student: str) -> Marks:
    """A snapshot of one student's marks."""
    questions = ledger.questions(run)
    marks = {target: ledger.mark(student, target) for target in (*questions, TOTAL, *PENALTIES)}
    return Marks({student: {target: mark for target, mark in marks.items() if mark}}, questions)


def save_mark(
    ledger: Ledger,
    run: Run,
    entries: dict[str, Entry],
    result: Result,
    name: str,
    form: MarkForm,
    by: str,
) -> None:
    marks = own_marks(ledger, run, result.student)
    target = find_target(apply_marks(result, marks), name, marks.questions)
    current = ledger.mark(result.student, name)
    if current.version != form.version:
        raise InputError(f"{current.by} changed this mark after the page was loaded. Reload it")
    if target.verdict and target.basis != form.basis:
        raise InputError("this work was regraded after the page was loaded. Reload it")
    question = marks.questions.get(name)
    offered = (*question.rubric, *retired_ticks(current, question)) if question else ()
    if not set(form.ticks) <= {item.text for item in offered}:
        raise InputError("the rubric changed after the page was loaded. Reload it")
    mark = Mark(
        ticked=tuple(item for item in offered if item.text in form.ticks),
        score=typed_number(form.score),
        deduction=typed_deduction(form.deduction, name),
        comment=typed_comment(form.comment),
        basis=target.basis,
        by=by,
    )
    validate(mark, name, target.maximum, target.written)
    students = [result.student]
    if form.together and question:
        for pile in piles(entries, question, ledger.marks(name)):
            if result.student in (members := [entry.student for entry in pile.members]):
                students = members
    ledger.save(students, name, mark)


def change_rubric(ledger: Ledger, run: Run, question: Question, form: RubricForm, by: str) -> None:
    authored = authored_rubric(next(q for q in run.questions if q.id == question.id))
    for original, item in zip(authored, question.rubric, strict=True):
        points = typed_number(form.points.get(item.text, ""))
        if points is not None and not math.isclose(points, item.points, abs_tol=1e-9):
            if abs(points) > question.points:
                raise InputError(f"an item cannot be worth more than {question.points:g}")
            ledger.set_points(question.id, original, points, by)
    items = {item.text: item for item in question.rubric}
    moves = {old: items[new] for old, new in form.moves.items() if new in items}
    if moves:
        _move_ticks(ledger, question, moves)


def _move_ticks(ledger: Ledger, question: Question, moves: dict[str, RubricItem]) -> None:
    for student, mark in ledger.marks(question.id).items():
        if any(item.text in moves for item in mark.ticked):
            moved = (moves.get(item.text, item) for item in mark.ticked)
            ticked = tuple({item.text: item for item in moved}.values())
            ledger.save([student], question.id, replace(mark, ticked=ticked))
