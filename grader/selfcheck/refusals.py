"""What final grading would refuse or skip in a submission, whether or not it costs a question."""

import ast
import functools
import sys
from collections.abc import Iterator

from grader.assignment import Assignment
from grader.loading.statements import Broken, split
from grader.submission import Location, Source, Submission

_NEED_THE_MACHINE = {"subprocess", "multiprocessing", "socket", "http", "urllib"}
_MOST = 8


def notes(submission: Submission, assignment: Assignment) -> list[str]:
    own = {part for source in submission.sources for part in source.module.split(".")}
    allowed = frozenset({*assignment.packages, *sys.stdlib_module_names, *own})
    found = [note for source in submission.sources for note in _notes(source, allowed)]
    more = [f"... and {len(found) - _MOST} more."] if len(found) > _MOST else []
    return [*submission.notes, *found[:_MOST], *more]


@functools.lru_cache(maxsize=32)
def _notes(source: Source, allowed: frozenset[str]) -> list[str]:
    found = []
    for piece in split(source.cells):
        if isinstance(piece, Broken):
            objections = [(piece.line, f"{piece.error}. Grading skips this statement.")]
        else:
            objections = list(_objections(piece.node, allowed))
        for line, objection in objections:
            found.append(f"{Location(source.path, line, piece.cell.number)}: {objection}")
    return found


def _objections(statement: ast.stmt, allowed: frozenset[str]) -> Iterator[tuple[int, str]]:
    for node in ast.walk(statement):
        match node:
            case ast.Import(aliases):
                modules = [alias.name for alias in aliases]
            case ast.ImportFrom(str(module), level=0):
                modules = [module]
            case ast.Call(ast.Name("input")):
                yield node.lineno, "nobody answers input() in grading, so no answer may need it."
                continue
            case _:
                continue
        for name in (module.partition(".")[0] for module in modules):
            if name not in allowed:
                yield node.lineno, f"grading does not allow `{name}`, so no answer may need it."
            elif name in _NEED_THE_MACHINE:
                yield node.lineno, "grading has no network and starts no processes."
