"""Splits source text into top-level statements, whether or not all of it is valid Python."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from grader.submission import Cell

_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_UNFINISHED = re.compile(r"never closed|unterminated triple|unexpected EOF")
_DEFINES = re.compile(r"^\s*(?:(?:def|class)\s+(\w+)|(\w+)\s*(?::[^=\n]*)?=)", re.MULTILINE)
_MOST_PIECES_JOINED = 200  # lines at the margin inside one string or bracket; keeps this linear


@dataclass(frozen=True, eq=False)
class Statement:
    cell: Cell
    line: int
    node: ast.stmt


@dataclass(frozen=True, eq=False)
class Broken:
    """Text that does not parse, and the name that it was meant to define."""

    cell: Cell
    line: int
    text: str
    error: str
    name: str | None


def split(cells: Iterable[Cell]) -> Iterator[Statement | Broken]:
    for cell in cells:
        whole = _parse(cell.text)
        if isinstance(whole, SyntaxError):
            yield from _recover(cell)
        else:
            yield from _statements(cell, whole)


def defined_name(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return None


def is_stub(node: ast.stmt) -> bool:
    """Whether this is a blank of the template, or as good as one."""
    match node:
        case ast.FunctionDef(body=body):
            return all(_does_nothing(line) for line in body)
        case ast.Assign(value=ast.Constant(value)) | ast.AnnAssign(value=ast.Constant(value)):
            return value is None or value is ... or (isinstance(value, str) and not value.strip())
    return False


def answered(cells: Iterable[Cell]) -> dict[str, str]:
    """Each name that was given real work, with a text that is equal for equal definitions."""
    answers = {}
    for statement in split(cells):
        if isinstance(statement, Broken):
            if statement.name:
                answers[statement.name] = statement.text.strip()
        elif (name := defined_name(statement.node)) and not is_stub(statement.node):
            try:
                answers[name] = ast.dump(statement.node)
            except (RecursionError, ValueError):  # absurdly nested, or an enormous integer
                answers[name] = statement.cell.text
    return answers


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def _parse(text: str) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as "\m" in a LaTeX string
            return ast.parse(text)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "the code is nested too deeply")


def _statements(cell: Cell, module: ast.Module) -> Iterator[Statement]:
    for node in module.body:
        if isinstance(node, ast.Import):  # `import pandas, numpy` must still give numpy
            for alias in node.names:
                yield Statement(cell, node.lineno, ast.copy_location(ast.Import([alias]), node))
        else:
            yield Statement(cell, node.lineno, node)


def _recover(cell: Cell) -> Iterator[Statement | Broken]:
    """Cut the text where lines start at the margin, and parse the pieces one by one."""
    lines = cell.text.split("\n")
    cuts = _cuts(lines)
    piece = 0
    while piece < len(cuts) - 1:
        start, text = cuts[piece], "\n".join(lines[cuts[piece] : cuts[piece + 1]])
        parsed, used = _parse_from(lines, cuts[piece : piece + _MOST_PIECES_JOINED])
        if isinstance(parsed, SyntaxError):
            found = _DEFINES.search(text)
            name = found and (found[1] or found[2])
            reason = re.sub(r" (\(detected at line \d+\)|on line \d+)", "", parsed.msg)
            error = f"{type(parsed).__name__}: {reason}"
            yield Broken(cell, start + (parsed.lineno or 1), text, error, name)
        else:
            yield from _statements(cell, ast.increment_lineno(parsed, start))
        piece += used


def _cuts(lines: list[str]) -> list[int]:
    cuts, decorated = [0], False
    for number, line in enumerate(lines):
        if _STARTS_STATEMENT.match(line):
            if number and not decorated:
                cuts.append(number)
            decorated = line.startswith("@")
    return [*cuts, len(lines)]


def _parse_from(lines: list[str], cuts: list[int]) -> tuple[ast.Module | SyntaxError, int]:
    """The first piece, joined with as many more as it takes to close its strings and brackets."""
    errors = []
    for used, end in enumerate(cuts[1:], start=1):
        parsed = _parse("\n".join(lines[cuts[0] : end]))
        if not isinstance(parsed, SyntaxError):
            return parsed, used
        errors.append(parsed)
        if not _UNFINISHED.search(parsed.msg):
            break
    return errors[0], 1
