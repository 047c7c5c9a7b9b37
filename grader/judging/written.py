"""Finds the text of a written answer, for a person to mark."""

import re

from grader.assignment import Question
from grader.judging import feedback
from grader.judging.answers import value_in
from grader.loading.problems import Problem
from grader.results.model import QuestionResult
from grader.sandbox.session import Session
from grader.submission import Submission

_LONGEST = 100_000


def collect_written(question: Question, submission: Submission, session: Session) -> QuestionResult:
    answer = submission.written.get(question.name) or _variable(question.name, session)
    message = "A person will mark this."
    if isinstance(answer, Problem) and answer.status != "missing":
        message = "It is not a valid Python string, so a person will mark its source text."
        answer = _source_text(question.name, submission)
    text = "" if isinstance(answer, Problem) else answer.strip()[:_LONGEST]
    if not text and not submission.documents:
        return feedback.unanswered(question, Problem("missing", "Not answered yet."))
    return QuestionResult(question.id, "needs_marking", 0, question.points, message, answer=text)


def _variable(name: str, session: Session) -> str | Problem:
    if problem := session.definition(name).problem:
        return problem
    value = value_in(session.value(name))
    return value if isinstance(value, Problem) else str(value)


def _source_text(name: str, submission: Submission) -> str:
    """From the last assignment to `name`, up to the next question's comment or function."""
    pattern = re.compile(rf"^[ \t]*{name}\b.*?(?=\n\n\n(#|def )|\Z)", re.MULTILINE | re.DOTALL)
    home = (source for source in submission.sources if source.path == submission.homes.get(name))
    found = [match[0] for s in home for cell in s.cells for match in pattern.finditer(cell.text)]
    return found[-1] if found else ""
