"""What an assignment's checks import. See docs/authoring.md."""

from grader.judging.checks import Subject, alternative, mistake, question
from grader.judging.comparison import as_array, assert_close, assert_same_distribution
from grader.judging.typed import choice, formula, number

__all__ = [
    "Subject",
    "alternative",
    "as_array",
    "assert_close",
    "assert_same_distribution",
    "choice",
    "formula",
    "mistake",
    "number",
    "question",
]
