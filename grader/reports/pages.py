"""What every HTML page shares: escaping templates, and the words for statuses and questions."""

import re

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.results.model import QuestionResult

_LABELS = {
    "passed": "Passed",
    "wrong": "Wrong",
    "missing": "Not answered",
    "unreadable": "Could not be read",
    "error": "Raised an error",
    "over_limit": "Over a limit",
    "needs_marking": "Awaiting marking",
    "marked": "Marked",
    "grader_error": "Not graded: our fault",
}


def environment(*packages: str) -> Environment:
    """Loads from the `templates` folder of each package, then from ours."""
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "grader.reports")]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(points=points, prose=prose, label=label, tone=tone)
    return pages


def points(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def prose(text: str) -> Markup:
    """Escaped text in which `backticks` are set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def label(verdict: QuestionResult) -> str:
    if verdict.status == "wrong" and verdict.score > 0:
        return "Partly right"
    return _LABELS[verdict.status]


def tone(verdict: QuestionResult) -> str:
    """The class that colours a question."""
    if verdict.status in ("needs_marking", "grader_error"):
        return "wait"
    if verdict.status == "missing":
        return "none"
    if verdict.status == "passed" or 0 < verdict.max_score <= verdict.score:
        return "good"
    return "part" if verdict.score > 0 else "bad"
