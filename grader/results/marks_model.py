"""Human marks as plain data, and the rules that a mark must keep."""

from msgspec import Struct

from grader.assignment import Question, RubricItem
from grader.errors import InputError

# A mark's target is a question id (which has a dot) or one of these.
TOTAL = "total"
PENALTIES = {"neatness": 10, "lateness": 100}  # the most that may go, in % of the maximum
MAX_COMMENT = 10_000


class Mark(Struct, frozen=True):
    """One decision about one target of one student. `Mark()` is the absence of any."""

    ticked: tuple[RubricItem, ...] = ()  # with the points that they were worth when ticked
    score: float | None = None
    deduction: float = 0  # points; for one of the PENALTIES, a percentage
    comment: str = ""
    basis: str = ""  # a digest of what the marker was looking at
    by: str = ""
    at: str = ""
    version: int = 0  # rises with every save in the folder

    @property
    def decision(self) -> tuple[frozenset[str], float | None, float, str]:
        """Equal for two marks that say the same, whoever made them."""
        ticks = frozenset(item.text for item in self.ticked)
        return ticks, self.score, self.deduction, self.comment

    @property
    def gives_score(self) -> bool:
        return self.score is not None or bool(self.ticked)

    def __bool__(self) -> bool:
        return self.gives_score or bool(self.deduction or self.comment)


class Marks(Struct, frozen=True):
    """Every current mark of a folder, and its questions with the rubrics now in force."""

    students: dict[str, dict[str, Mark]] = {}  # student -> target -> mark
    questions: dict[str, Question] = {}


def validate(mark: Mark, target: str, maximum: float, written: bool) -> None:
    """Refuse a mark that is out of range, or that changes a score without saying why."""
    if target in PENALTIES and mark.gives_score:
        raise InputError(f"{target} takes a deduction in percent, not a mark")
    if mark.score is not None and not 0 <= mark.score <= maximum:
        raise InputError(f"the mark {mark.score:g} is not between 0 and {maximum:g}")
    limit = PENALTIES.get(target, maximum)
    if not 0 <= mark.deduction <= limit:
        unit = "%" if target in PENALTIES else ""
        raise InputError(f"the deduction {mark.deduction:g} is not between 0 and {limit:g}{unit}")
    if not mark.comment and (mark.deduction or (mark.gives_score and not written)):
        raise InputError("an override or a deduction needs a reason, as its comment")
    if len(mark.comment) > MAX_COMMENT:
        raise InputError(f"the comment is longer than {MAX_COMMENT:,} characters")
