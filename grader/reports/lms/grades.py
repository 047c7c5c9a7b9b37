"""The numbers to export, and who has none yet."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.assignment import Question
from grader.errors import InputError
from grader.reports.lms.options import By
from grader.results.model import Result, Run
from grader.results.store import Store


class Column(NamedTuple):
    title: str
    questions: tuple[str, ...]  # ids
    maximum: float


@dataclass(frozen=True, eq=False)
class Grade:
    student: str
    name: str
    people: tuple[str, ...]  # the ids that receive it: a group's members, or else the student
    late: bool
    flagged: bool
    scores: dict[str, float]  # by question id
    total: float  # after overrides and deductions
    obstacle: str  # why it cannot be exported yet

    def score(self, column: Column) -> float:
        return sum(self.scores.get(question, 0) for question in column.questions)

    @property
    def adjustment(self) -> float:
        return round(self.total - sum(self.scores.values()), 6) + 0.0


@dataclass(frozen=True)
class Gradebook:
    run: Run
    questions: list[Question]  # those that count
    grades: list[Grade]
    replaced: list[str]  # results kept from an earlier download, whose people have a newer one

    @property
    def maximum(self) -> float:
        """Of the whole assignment, even where only a part of it counts."""
        return sum(question.points for question in self.run.questions)

    @property
    def ready(self) -> list[Grade]:
        return [grade for grade in self.grades if not grade.obstacle]

    def scaled(self, grade: Grade, maximum: float) -> float:
        """For an LMS that marks the assignment out of `maximum`."""
        return min(grade.total * maximum / self.maximum, maximum) if self.maximum else 0

    def columns(self, by: By, titles: list[str]) -> list[Column]:
        """`titles`, if there are any, rename the columns in order."""
        groups: dict[str, list[Question]] = {}
        for question in self.run.questions:
            title = {By.TOTAL: self.run.title, By.EXERCISE: question.exercise}.get(by, question.id)
            groups.setdefault(title, []).append(question)
        columns = [
            Column(title, tuple(q.id for q in group), sum(q.points for q in group))
            for title, group in groups.items()
            if any(question.points and question in self.questions for question in group)
        ]
        if titles and (len(titles) != len(columns) or len(set(titles)) != len(titles)):
            own = ", ".join(column.title for column in columns)
            raise InputError(f"give --column once for each of: {own}; and no title twice.")
        renamed = zip(columns, titles, strict=False)
        return [column._replace(title=title) for column, title in renamed] or columns


def read_gradebook(store: Store, automatic_only: bool) -> Gradebook:
    run = store.run()
    if not run.finished:
        raise InputError(f"grading into {store.folder} was cut short. Run `grader grade` again.")
    questions = [q for q in run.questions if not (automatic_only and q.kind == "written")]
    counted = {question.id for question in questions}
    grades = [_grade(result, counted, automatic_only) for result in store.results()]
    if not grades:
        raise InputError(f"nobody has been graded in {store.folder} yet.")
    replaced = _replaced(grades, set(run.students))
    standing = [grade for grade in grades if grade.student not in replaced]
    return Gradebook(run, questions, sorted(standing, key=lambda grade: grade.student), replaced)


def _replaced(grades: list[Grade], present: set[str]) -> list[str]:
    current = {person for grade in grades if grade.student in present for person in grade.people}
    return [
        grade.student
        for grade in grades
        if grade.student not in present and current.intersection(grade.people)
    ]


def _grade(result: Result, counted: set[str], automatic_only: bool) -> Grade:
    verdicts = [verdict for verdict in result.questions if verdict.id in counted]
    scores = {verdict.id: verdict.score for verdict in verdicts}
    statuses = {verdict.status for verdict in verdicts if verdict.max_score}
    doubts = result.review.keys() & counted if automatic_only else result.review
    obstacles = {
        "a grader error": "grader_error" in statuses,
        "results older than the assignment": scores.keys() != counted,
        "unmarked answers": "needs_marking" in statuses,
        "marks to review": bool(doubts),
    }
    return Grade(
        student=result.student,
        name=result.name,
        people=result.members or (result.student,),
        late=result.late,
        flagged=bool(result.attention),
        scores=scores,
        total=round(sum(scores.values()), 6) if automatic_only else result.score,
        obstacle=next((reason for reason, applies in obstacles.items() if applies), ""),
    )
