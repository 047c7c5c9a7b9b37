"""Judges one student's stored work again, with the run's seed."""

from collections.abc import Sequence

from grader.assignment import Assignment, Question
from grader.batch.grading import plan_for
from grader.results.model import QuestionResult
from grader.results.store import Store
from grader.sandbox.launchers import launchers
from grader.sandbox.probes import setup_for


def replay_student(
    assignment: Assignment, store: Store, student: str, asked: Sequence[Question], trusted: bool
) -> list[QuestionResult]:
    # Whole exercises, because a mistake in an earlier question can be carried into these.
    questions = assignment.select(*(question.exercise for question in asked))
    plan = plan_for(assignment, trusted, store.folder)
    with launchers(setup_for(assignment, questions), plan) as (launcher,):
        from grader.batch.judges import judge_for

        judge = judge_for(assignment, int(store.run().seed))
        results, _ = judge.grade(store.submission(student), questions, launcher)
    return [
        result for result, question in zip(results, questions, strict=True) if question in asked
    ]
