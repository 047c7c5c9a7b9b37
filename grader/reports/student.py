"""One student's `report.html`: self-contained, with no script, seed or model answer."""

from typing import NamedTuple

from grader.reports.pages import environment, tone
from grader.results.marks import UNDECIDED, pending_points, subtotal
from grader.results.model import QuestionResult, Result, Run

_PAGES = environment()


class _Exercise(NamedTuple):
    title: str
    score: float
    max_score: float
    decided: bool  # whether any of its questions has a score yet
    discussed: list[QuestionResult]  # shown first and in full
    passed: list[QuestionResult]  # with nothing to say about them


def render_report(result: Result, run: Run) -> str:
    by_exercise: dict[str, list[QuestionResult]] = {}
    for verdict in result.questions:
        by_exercise.setdefault(verdict.id.partition(".")[0], []).append(verdict)
    exercises = [
        _Exercise(
            title=run.exercises.get(name, name),
            score=sum(verdict.score for verdict in verdicts),
            max_score=sum(verdict.max_score for verdict in verdicts),
            decided=any(verdict.status not in UNDECIDED for verdict in verdicts),
            discussed=[verdict for verdict in verdicts if not _simply_passed(verdict)],
            passed=[verdict for verdict in verdicts if _simply_passed(verdict)],
        )
        for name, verdicts in by_exercise.items()
    ]
    return _PAGES.get_template("report.html").render(
        title=run.title,
        parts={question.id: question.part for question in run.questions},
        result=result,
        exercises=exercises,
        subtotal=subtotal(result),
        pending=pending_points(result),
        faulty=any(verdict.status == "grader_error" for verdict in result.questions),
        first_failure=next(
            (q for q in result.questions if q.max_score and tone(q) in ("bad", "part")), None
        ),
    )


def _simply_passed(verdict: QuestionResult) -> bool:
    return verdict.status == "passed" and not (verdict.note or verdict.hint or verdict.marking)
