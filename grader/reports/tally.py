"""What the class page says, gathered in one pass that keeps a line per student and no results."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.assignment import Question
from grader.reports.pages import tone
from grader.results.marks import UNDECIDED, automatic, pending_points
from grader.results.model import QuestionResult, Result, Run

LISTED = 100  # students named under one heading of "needs attention"
_FEW_PASS = 0.15  # a question passed by at most this share of ...
_ENOUGH_ATTEMPTS = 5  # ... at least this many attempts is itself suspect
_NAMED_PER_GROUP = 5

FAULTS = "Grader errors"
REVIEWS = "Marks to review"
SUBMISSIONS = "Submissions to look at"


class Row(NamedTuple):
    student: str
    name: str
    late: bool
    score: float
    pending: float
    faulty: bool
    flagged: bool
    exercises: tuple[float | None, ...]  # None while nothing in it has a score
    mistakes: str


@dataclass(slots=True)
class Group:
    """Students with something in common; only the first few are remembered."""

    count: int = 0
    students: tuple[str, ...] = ()

    def add(self, student: str) -> None:
        self.count += 1
        if len(self.students) < _NAMED_PER_GROUP:
            self.students += (student,)


@dataclass
class QuestionTally:
    question: Question
    tones: Counter[str] = field(default_factory=Counter)
    points: float = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    hints: dict[str, str] = field(default_factory=dict)
    behaviours: defaultdict[str, Group] = field(default_factory=lambda: defaultdict(Group))

    def add(self, student: str, verdict: QuestionResult) -> None:
        self.tones[tone(verdict)] += 1
        self.points += verdict.score
        if verdict.mistake:
            self.mistakes[verdict.mistake] += 1
            self.hints.setdefault(verdict.mistake, verdict.hint)
        elif verdict.behaviour and automatic(verdict).status == "wrong":
            self.behaviours[verdict.behaviour].add(student)

    @property
    def decided(self) -> int:
        return self.tones.total() - self.tones["wait"]

    @property
    def attempts(self) -> int:
        return self.decided - self.tones["none"]

    @property
    def suspect(self) -> bool:
        """Nearly everyone failed it, or it was found in nobody's work."""
        if self.question.kind == "written" or not self.question.points:
            return False
        tried = self.attempts if self.attempts >= _ENOUGH_ATTEMPTS else self.decided
        return tried >= _ENOUGH_ATTEMPTS and self.tones["good"] <= _FEW_PASS * tried


class ClassTally:
    def __init__(self, run: Run) -> None:
        self._exercises = list(run.exercises)
        self.questions = {question.id: QuestionTally(question) for question in run.questions}
        self.rows: list[Row] = []
        self.unmarked = 0
        self.concerns: dict[str, list[tuple[str, str]]] = {FAULTS: [], REVIEWS: [], SUBMISSIONS: []}
        self.concern_counts: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        scores: defaultdict[str, float] = defaultdict(float)
        for verdict in result.questions:
            if verdict.id in self.questions:
                self.questions[verdict.id].add(result.student, verdict)
            if verdict.status not in UNDECIDED:
                scores[verdict.id.partition(".")[0]] += verdict.score
            self.unmarked += verdict.status == "needs_marking"
        faults = [q for q in result.questions if q.status == "grader_error"]
        concerns = {
            FAULTS: f"{', '.join(q.id for q in faults)}: {faults[0].message}" if faults else "",
            REVIEWS: " ".join(f"{target}: {why}" for target, why in result.review.items()),
            SUBMISSIONS: " ".join(result.attention),
        }
        for heading, text in concerns.items():
            if text:
                self.concern_counts[heading] += 1
                if len(self.concerns[heading]) < LISTED:
                    self.concerns[heading].append((result.student, text))
        self.rows.append(
            Row(
                student=result.student,
                name=result.name,
                late=result.late,
                score=result.score,
                pending=pending_points(result),
                faulty=bool(faults),
                flagged=any(concerns.values()),
                exercises=tuple(scores.get(name) for name in self._exercises),
                mistakes=" ".join(f"{q.id}:{q.mistake}" for q in result.questions if q.mistake),
            )
        )
