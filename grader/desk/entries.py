"""What the page and the spreadsheet share: students' handles, typed numbers, and targets."""

import hashlib
import re
from typing import NamedTuple

from grader.assignment import Question
from grader.errors import InputError
from grader.results.marks import basis, total_basis
from grader.results.marks_model import PENALTIES, TOTAL
from grader.results.model import QuestionResult, Result


class Target(NamedTuple):
    """Something of one student's that can be marked, as it stands now."""

    maximum: float
    basis: str = ""
    written: bool = False
    verdict: QuestionResult | None = None


def find_target(result: Result, name: str, questions: dict[str, Question]) -> Target:
    """`result` carries its present marks, since an override of the total rests on them."""
    if name in PENALTIES:
        return Target(PENALTIES[name])
    if name == TOTAL:
        return Target(result.max_score, total_basis(result))
    verdict = next((verdict for verdict in result.questions if verdict.id == name), None)
    if verdict is None or name not in questions:
        raise InputError(f"there is no question {name!r}")
    question = questions[name]
    written = question.kind == "written"
    return Target(question.points, basis(result, verdict, question), written, verdict)


def handle(assignment: str, student: str) -> str:
    """A lasting name for a student that does not tell the marker who it is."""
    return hashlib.sha256(ascii((assignment, student)).encode()).hexdigest()[:12]


def exact(number: float | None) -> str:
    """A number for editing: what `typed_number` reads back."""
    return "" if number is None else f"{number:.10f}".rstrip("0").rstrip(".")


def typed_number(text: str) -> float | None:
    """A mark as people type it, with a point or a comma; None if it is blank."""
    text = text.strip().replace("−", "-")
    if not text:
        return None
    if not re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,2})?", text):
        raise InputError(f"{text[:40]!r} is not a number")
    return float(text.replace(",", ".")) + 0.0


def typed_deduction(text: str, target: str) -> float:
    """Written with or without its minus sign, and for a penalty with or without its %."""
    if "%" in text and target not in PENALTIES:
        raise InputError("this deduction is in points; only neatness and lateness are in percent")
    return abs(typed_number(text.strip().removesuffix("%")) or 0)


def typed_comment(text: str) -> str:
    return "\n".join(text.strip().splitlines())
