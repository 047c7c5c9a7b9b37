"""Results, format 1. Fields may be added, with defaults; none changes its meaning."""

from typing import Literal

from msgspec import Struct

from grader.assignment import Question, RubricItem
from grader.submission import Location

Status = Literal[
    "passed",
    "wrong",
    "missing",
    "unreadable",
    "error",
    "over_limit",
    "needs_marking",
    "marked",
    "grader_error",
]


class Evidence(Struct, frozen=True, omit_defaults=True):
    """The first failing case, as preformatted text."""

    setup: str = ""  # how the inputs became the call, where a probe was used
    inputs: dict[str, str] = {}
    expected: str = ""
    actual: str = ""
    understood: str = ""  # how a formula was read, or a pointer at what could not be
    trace: tuple[Location, ...] = ()  # innermost last
    printed: str = ""


class CheckResult(Struct, frozen=True):
    title: str
    passed: bool
    score: float
    max_score: float


class Marking(Struct, frozen=True):
    """What a person decided about one question, and the verdict that it stands in for."""

    automatic_status: Status
    automatic_score: float
    ticked: tuple[RubricItem, ...] = ()
    score: float | None = None  # given directly; it outranks the rubric and the checks
    deduction: float = 0
    comment: str = ""  # for an override or a deduction, its reason
    by: str = ""
    at: str = ""


class Adjustment(Struct, frozen=True):
    """A person's change to the total."""

    label: str
    points: float  # negative for a deduction
    reason: str
    by: str = ""
    at: str = ""


class QuestionResult(Struct, frozen=True):
    id: str
    status: Status
    score: float
    max_score: float
    message: str = ""
    mistake: str | None = None
    hint: str = ""
    note: str = ""  # such as a mistake carried from an earlier question at no further cost
    evidence: Evidence | None = None
    defined_at: Location | None = None
    checks: tuple[CheckResult, ...] = ()
    behaviour: str = ""  # equal for wrong answers that behave alike on every case
    answer: str = ""  # the text of a written answer
    marking: Marking | None = None


class Result(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    assignment: str
    student: str
    score: float
    max_score: float
    questions: tuple[QuestionResult, ...]
    name: str = ""
    members: tuple[str, ...] = ()
    group: bool = False
    late: bool = False
    files: tuple[str, ...] = ()  # the sources that were graded
    documents: tuple[str, ...] = ()  # PDFs, kept in the student's `documents` folder
    documents_digest: str = ""
    notes: tuple[str, ...] = ()
    attention: tuple[str, ...] = ()
    protections: tuple[str, ...] = ()  # the confinement really applied
    trusted: bool = False  # graded with --trust-submissions
    submission_digest: str = ""
    engine_digest: str = ""
    check_digests: dict[str, str] = {}  # by exercise
    automatic_score: float | None = None  # the total without human marks, where there are any
    adjustments: tuple[Adjustment, ...] = ()  # `score` is the questions' sum plus these
    review: dict[str, str] = {}  # for staff: question id or "total" -> why its mark is in doubt


class Unplaced(Struct, frozen=True):
    """Something in the download that belongs to no student."""

    path: str
    reason: str


class Run(Struct, frozen=True, kw_only=True):
    """What a results folder knows of the whole class. It holds secrets: staff only."""

    format: Literal[1] = 1
    assignment: str
    assignment_folder: str
    title: str
    seed: str  # an integer, as text because it has 128 bits
    exercises: dict[str, str]  # name -> title
    questions: tuple[Question, ...]
    prompts: dict[str, str] = {}  # the text of each written question, by id
    model_answers: dict[str, str] = {}  # likewise
    layout: str = "folder"
    students: tuple[str, ...] = ()  # the ids in the download
    finished: bool = True  # False while grading, and after a run that was cut short
    unplaced: tuple[Unplaced, ...] = ()
