"""Runs the part of one script or notebook that some names need, one statement at a time."""

import __future__

import ast
import contextlib
import functools
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from types import CodeType
from typing import Any

from msgspec import Struct

from grader.loading.needs import Needs, global_reads
from grader.loading.problems import Problem, explain, locate, register
from grader.loading.statements import Broken, Statement, defined_name, is_stub, split
from grader.submission import Location, Source

_LONGEST_LITERAL = 2000

Watch = Callable[[Location], AbstractContextManager[None]]


class Definition(Struct, frozen=True, array_like=True):
    """What became of a question's name when its file was loaded."""

    location: Location | None = None
    problem: Problem | None = None
    uses: tuple[str, ...] = ()  # the other questions that it refers to
    literal: str | float | None = None  # a short value comes along, which saves asking for it


class Script:
    def __init__(self, source: Source, questions: Collection[str]) -> None:
        self._source, self._questions = source, questions
        self.unloaded: dict[str, Problem] = {}
        self._bound_by: dict[str, Statement] = {}
        pieces = list(split(source.cells))
        self._broken = [piece for piece in pieces if isinstance(piece, Broken)]
        statements = [piece for piece in pieces if isinstance(piece, Statement)]
        self._statements = self._without_stale_stubs(statements)
        self._code = functools.cache(self._compile)
        nodes = [statement.node for statement in self._statements]
        self._needs = Needs(nodes, functools.cache(self._reads))

    def run(
        self,
        namespace: dict[str, Any],
        wanted: Collection[str],
        watch: Watch,
        fatal: Mapping[Location, Problem],
    ) -> None:
        """Statements that might hang run inside `watch`. Those in `fatal` ended an earlier try."""
        self.unloaded |= {each.name: self._syntax_error(each) for each in self._broken if each.name}
        for index in self._needs.statements_for(wanted):
            statement = self._statements[index]
            if _is_harmless(statement.node):
                problem = self._execute(index, namespace, contextlib.nullcontext())
            else:
                where = self._locate(statement)
                problem = fatal.get(where) or self._execute(index, namespace, watch(where))
            for name in self._needs.effects[index].binds:
                if problem:
                    self.unloaded[name] = problem
                else:
                    self._bound_by[name] = statement

    def definition(self, name: str, namespace: Mapping[str, Any]) -> Definition:
        statement = self._bound_by.get(name)
        location = self._locate(statement) if statement else None
        if name in namespace and not (statement and is_stub(statement.node)):
            uses = self._needs.used_by(name).intersection(self._questions) - {name}
            return Definition(location, None, tuple(sorted(uses)), _literal(namespace[name]))
        if name in self.unloaded:
            return Definition(location, self.unloaded[name])
        if statement:
            return Definition(location, Problem("missing", "Not answered yet."))
        for broken in self._broken:
            if name in broken.text:
                return Definition(problem=self._syntax_error(broken))
        message = f"There is no `{name}` at the top level of {self._source.path}."
        return Definition(problem=Problem("missing", message))

    def _without_stale_stubs(self, statements: list[Statement]) -> list[Statement]:
        """A blank of the template never replaces an answer, wherever it stands."""
        names = [defined_name(statement.node) for statement in statements]
        stubs = [
            name in self._questions and is_stub(statement.node)
            for name, statement in zip(names, statements, strict=True)
        ]
        answered = {name for name, stub in zip(names, stubs, strict=True) if not stub}
        return [
            statement
            for statement, name, stub in zip(statements, names, stubs, strict=True)
            if not (stub and name in answered)
        ]

    def _execute(
        self, index: int, namespace: dict[str, Any], watch: AbstractContextManager[None]
    ) -> Problem | None:
        if isinstance(code := self._code(index), Problem):
            return code
        try:
            with watch:
                exec(code, namespace)
        except BaseException as error:
            return explain(error, self.unloaded)
        return None

    def _compile(self, index: int) -> CodeType | Problem:
        statement = self._statements[index]
        file_name = register(self._source, statement.cell)
        # Annotations stay unevaluated: a type that is missing here must not cost the function.
        flags = __future__.annotations.compiler_flag
        try:
            code: CodeType = compile(ast.Module([statement.node], []), file_name, "exec", flags)
        except SyntaxError as error:  # such as `return` outside a function
            where = locate(file_name, error.lineno or statement.line)
            return Problem("error", f"SyntaxError: {error.msg}", (where,))
        except (RecursionError, MemoryError):
            return Problem("error", "The code is nested too deeply.", (self._locate(statement),))
        return code

    def _reads(self, index: int) -> set[str]:
        code = self._code(index)
        return set() if isinstance(code, Problem) else global_reads(code)

    def _locate(self, piece: Statement | Broken) -> Location:
        return locate(register(self._source, piece.cell), piece.line)

    def _syntax_error(self, broken: Broken) -> Problem:
        return Problem("error", broken.error, (self._locate(broken),))


def _literal(value: object) -> str | float | None:
    if type(value) is str and value.isascii() and len(value) < _LONGEST_LITERAL:
        return value
    return value if type(value) is float else None


def _is_harmless(node: ast.stmt) -> bool:
    """Whether running it certainly neither hangs nor crashes."""
    match node:
        case ast.FunctionDef(args=parameters, decorator_list=[]):
            defaults = [*parameters.defaults, *filter(None, parameters.kw_defaults)]
            return all(isinstance(default, ast.Constant) for default in defaults)
        case ast.Import([ast.alias(name)]):
            return name in sys.modules
        case ast.ImportFrom(str(module), names, level=0) if module in sys.modules:
            return all(alias.name in vars(sys.modules[module]) for alias in names)
        case ast.Assign([ast.Name()], ast.Constant()):
            return True
    return False
