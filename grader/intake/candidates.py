"""A script or notebook that may hold answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from grader.assignment import Assignment
from grader.intake import limits, names
from grader.intake.limits import Budget
from grader.intake.magics import python_cell, python_lines, written_file
from grader.intake.notebooks import RawCell, read_cells
from grader.intake.written import written_answers
from grader.loading.statements import answered
from grader.submission import Cell
from grader.text import decode, printable, to_text

_BINDING = re.compile(r"\n(?:[ \t]*+(?:def|class) +(\w+)|([\w(][\w, ()]*+)(?::[^=\n]*+)?=)")
_JSON = re.compile(r'\s*\{\s*"')


@dataclass(eq=False)
class Candidate:
    path: str
    cells: tuple[Cell, ...]
    file: str  # where the student's imports would find it
    is_notebook: bool = False
    encoding: str = "utf-8"
    written: dict[str, str] = field(default_factory=dict)  # answers in Markdown cells
    not_code: dict[str, int] = field(default_factory=dict)  # question -> a cell that is never run

    @cached_property
    def text(self) -> str:
        return "".join(f"\n{cell.text}" for cell in self.cells)

    @cached_property
    def bound(self) -> set[str]:
        """The names it seems to define: a quick look, which spares most files a parse."""
        return _bound(self.text)

    @cached_property
    def work(self) -> dict[str, str]:
        """The names that were given real work, each with a text to compare."""
        return answered(self.cells)

    def mentions(self, name: str) -> bool:
        return name in self.text and bool(re.search(rf"\b{name}\b", self.text))


def read_candidates(
    path: str, content: bytes, assignment: Assignment, budget: Budget
) -> list[Candidate]:
    """Content decides between script and notebook, since either gets saved as the other."""
    named_notebook = "ipynb" in names.split_extension(path)[1]
    is_json = b"{" in content[:20] and _JSON.match(to_text(content[:200]))
    if is_json or (named_notebook and b"\ndef " not in b"\n" + content):
        cells = read_cells(content)
        budget.spend(sum(len(cell.text) + 1 if cell.is_code else 1 for cell in cells))
        return list(_notebook(path, cells, assignment))
    budget.spend(len(content))
    text, encoding = decode(content)
    return [Candidate(path, (Cell(python_lines(text)),), path, encoding=encoding)]


def _bound(text: str) -> set[str]:
    found = set()
    for defined, assigned in _BINDING.findall(text):
        found.update([defined] if defined else re.findall(r"\w+", assigned))
    return found


def _notebook(path: str, cells: list[RawCell], assignment: Assignment) -> Iterator[Candidate]:
    code: list[Cell] = []
    scripts: dict[str, list[Cell]] = {}
    skipped: list[RawCell] = []
    for cell in cells:
        if not cell.is_code:
            skipped.append(cell)
        elif (file := written_file(cell.text)) and file[0].endswith(".py"):
            name, body, appends = file
            name = printable(name[-limits.NAME_BYTES :])
            scripts[name] = scripts.get(name, []) if appends else []
            scripts[name].append(Cell(body, cell.number))
        elif (text := python_cell(cell.text)).strip():
            code.append(Cell(text, cell.number))
        else:
            skipped.append(cell)
    questions = {question.name: question.kind for question in assignment.questions}
    written = written_answers(
        cells, [name for name, kind in questions.items() if kind == "written"]
    )
    not_code = {
        name: cell.number
        for cell in skipped
        for name in questions.keys() & _bound(f"\n{cell.text}")
    }
    yield Candidate(path, tuple(code), path, True, written=written, not_code=not_code)
    for name, parts in scripts.items():
        beside = f"{names.folder_of(path)}/{name.removeprefix('./')}".lstrip("/")
        yield Candidate(f"{path} ({name})", tuple(parts), beside)
