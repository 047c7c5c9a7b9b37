"""Lay human marks over automatic results, and take them off again."""

import hashlib

from msgspec.structs import replace

from grader.assignment import Question, RubricItem
from grader.results.marks_db import has_marks, open_ledger
from grader.results.marks_model import PENALTIES, TOTAL, Mark, Marks
from grader.results.model import Adjustment, Marking, QuestionResult, Result
from grader.results.store import Store

UNDECIDED = ("needs_marking", "grader_error")  # statuses whose 0 is not a score


def load_marks(store: Store) -> Marks:
    """The rubrics are those of the saved run, so a regrade saves its run first."""
    if not has_marks(store):
        return Marks()
    students: dict[str, dict[str, Mark]] = {}
    with open_ledger(store) as ledger:
        for target in ledger.targets():
            for student, mark in ledger.marks(target).items():
                if mark:
                    students.setdefault(student, {})[target] = mark
        return Marks(students, ledger.questions(store.run()))


def apply_marks(result: Result, marks: Marks) -> Result:
    """The final result. Marks that `result` already carries are replaced."""
    result = without_marks(result)
    own = marks.students.get(result.student)
    if not own:
        return result
    graded = {q.id for q in result.questions} & marks.questions.keys()
    review = {
        target: "This is no longer a question; its mark is kept but not counted."
        for target in own
        if target not in {*graded, TOTAL, *PENALTIES}
    }
    questions = []
    for verdict in result.questions:
        if verdict.id in graded and (mark := own.get(verdict.id)):
            question = marks.questions[verdict.id]
            if reason := doubt(mark, question, basis(result, verdict, question)):
                review[verdict.id] = reason
            verdict = _marked(verdict, mark, question)
        questions.append(verdict)
    marked = replace(result, questions=tuple(questions))
    total = own.get(TOTAL, Mark())
    if total.gives_score and total.basis != total_basis(marked):
        review[TOTAL] = "The questions' scores have changed since the total was set."
    adjustments = _adjustments(marked, own)
    return replace(
        marked,
        score=_tidy(subtotal(marked) + sum(change.points for change in adjustments)),
        automatic_score=result.score,
        adjustments=adjustments,
        review=review,
    )


def without_marks(result: Result) -> Result:
    """The result as the judge gave it."""
    if result.automatic_score is None:
        return result
    return replace(
        result,
        questions=tuple(map(automatic, result.questions)),
        score=result.automatic_score,
        automatic_score=None,
        adjustments=(),
        review={},
    )


def automatic(verdict: QuestionResult) -> QuestionResult:
    if (marking := verdict.marking) is None:
        return verdict
    return replace(
        verdict, status=marking.automatic_status, score=marking.automatic_score, marking=None
    )


def subtotal(result: Result) -> float:
    return _tidy(sum(verdict.score for verdict in result.questions))


def pending_points(result: Result) -> float:
    return _tidy(sum(q.max_score for q in result.questions if q.status in UNDECIDED))


def basis(result: Result, verdict: QuestionResult, question: Question) -> str:
    """A digest of what a mark rests on: a written answer, or else the automatic verdict."""
    if question.kind == "written":
        return _digest(" ".join(verdict.answer.split()), result.documents_digest)
    verdict = automatic(verdict)
    return _digest(verdict.status, f"{verdict.score:.6f}")


def total_basis(result: Result) -> str:
    return _digest(f"{subtotal(result):.6f}")


def doubt(mark: Mark, question: Question, current_basis: str) -> str:
    """Why a person should look at this mark again; empty if nobody need."""
    if not mark:
        return ""
    if mark.basis != current_basis:
        changed = "answer" if question.kind == "written" else "automatic verdict"
        return f"The {changed} has changed since it was marked."
    if retired_ticks(mark, question):
        return "A ticked item is no longer in the rubric; it keeps its points."
    if mark.score is not None and mark.score > question.points:
        return "The mark is more than the question is now worth."
    return ""


def retired_ticks(mark: Mark, question: Question) -> list[RubricItem]:
    texts = {item.text for item in question.rubric}
    return [item for item in mark.ticked if item.text not in texts]


def ticks(mark: Mark, question: Question) -> tuple[RubricItem, ...]:
    """The ticked items, in the rubric's present order and at its present points."""
    texts = {item.text for item in mark.ticked}
    current = (item for item in question.rubric if item.text in texts)
    return (*current, *retired_ticks(mark, question))


def score_of(mark: Mark, question: Question, otherwise: float = 0) -> float:
    """`otherwise` is what the deduction comes off if the mark itself gives no score."""
    if mark.score is not None:
        otherwise = mark.score
    elif mark.ticked:
        otherwise = sum(item.points for item in ticks(mark, question))
    return _tidy(max(0, min(otherwise, question.points) - mark.deduction))


def _marked(verdict: QuestionResult, mark: Mark, question: Question) -> QuestionResult:
    marking = Marking(
        automatic_status=verdict.status,
        automatic_score=verdict.score,
        ticked=ticks(mark, question),
        score=mark.score,
        deduction=mark.deduction,
        comment=mark.comment,
        by=mark.by,
        at=mark.at,
    )
    if mark.gives_score or (mark.deduction and verdict.status not in UNDECIDED):
        verdict = replace(verdict, status="marked", score=score_of(mark, question, verdict.score))
    return replace(verdict, marking=marking)


def _adjustments(result: Result, own: dict[str, Mark]) -> tuple[Adjustment, ...]:
    """An override first, then deductions, which stop at zero."""
    changes: list[Adjustment] = []
    running = subtotal(result)

    def move(label: str, score: float, mark: Mark) -> None:
        nonlocal running
        points = _tidy(max(0, min(score, result.max_score)) - running)
        changes.append(Adjustment(label, points, mark.comment, mark.by, mark.at))
        running += points

    if total := own.get(TOTAL):
        if total.score is not None:
            move(f"Total set to {total.score:g}", total.score, total)
        if total.deduction or total.score is None:
            move("Deduction" if total.deduction else "Comment", running - total.deduction, total)
    for name in PENALTIES:
        if mark := own.get(name):
            lost = result.max_score * mark.deduction / 100
            move(f"{name.capitalize()} ({mark.deduction:g}%)", running - lost, mark)
    return tuple(changes)


def _tidy(points: float) -> float:
    return round(points, 6) + 0.0  # adding zero turns -0.0 into 0.0


def _digest(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
