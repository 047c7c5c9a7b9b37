"""MarkUs: a marks file with one column per criterion, and those criteria."""

import math
import re

from grader.reports.cells import safe_cell
from grader.reports.lms.grades import Column, Grade, Gradebook
from grader.reports.lms.tables import write_csv
from grader.reports.pages import points


def marks_file(book: Gradebook, columns: list[Column]) -> str:
    """With no byte order mark and no other column: MarkUs rejects a header it does not know."""
    header = ["Group name", *(column.title for column in columns)]
    maxima = ["", *(points(_maximum(column)) for column in columns)]
    rows = [
        [_group_name(person), *map(points, _marks(grade, columns))]
        for grade in book.ready
        for person in grade.people
    ]
    return write_csv([header, maxima, *rows])


def criteria_file(columns: list[Column]) -> str:
    import yaml

    settings = {"type": "flexible", "description": "", "ta_visible": True, "peer_visible": False}
    criteria = {column.title: settings | {"max_mark": _maximum(column)} for column in columns}
    return yaml.safe_dump(criteria, sort_keys=False, allow_unicode=True)


def _maximum(column: Column) -> float:
    return math.ceil(round(column.maximum * 10, 6)) / 10  # MarkUs keeps one decimal


def _group_name(id: str) -> str:
    """A name that MarkUs allows is a key and cannot be a formula, even if it starts with "-"."""
    return id if re.fullmatch(r"[\w -]+", id) else safe_cell(re.sub(r"[;\t]", " ", id))


def _marks(grade: Grade, columns: list[Column]) -> list[float]:
    """They add up to the total: the file has no place for a change to it, so each takes a share."""
    scores = [grade.score(column) for column in columns]
    change = grade.total - sum(scores)
    pairs = list(zip(scores, columns, strict=True))
    room = [score if change < 0 else column.maximum - score for score, column in pairs]
    marks: list[float] = []
    exact = 0.0
    for (score, column), share in zip(pairs, room, strict=True):
        exact += score + (change * share / sum(room) if share else 0)
        marks.append(min(max(0.0, round(exact - sum(marks), 2)), column.maximum))
    return marks
