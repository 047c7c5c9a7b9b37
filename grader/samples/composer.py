"""Writes an answer of the assignment's own as the self-contained code that a student would."""

import __future__

import ast
import copy
import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import resolve_name

from grader.assignment import Assignment, Question
from grader.judging.key import marked_answers
from grader.loading.needs import global_reads
from grader.loading.statements import defined_name
from grader.templates import template

_Place = tuple[str, str]  # a module of the assignment, and a top-level name in it


@dataclass(frozen=True)
class Variant:
    """One answer to a question."""

    question: Question
    label: str
    place: _Place
    replacing: Mapping[str, str] = field(default_factory=dict)  # solution's name -> other source


class Composer:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._top_level = functools.cache(self._read)
        self._given = {name for exercise in assignment.exercises for name in exercise.given}
        self.templates = {each.name: template(assignment, each) for each in assignment.exercises}

    def solution(self, question: Question) -> Variant:
        return Variant(question, "solution", (question.exercise, question.name))

    def variants(self, question: Question, folder: str) -> list[Variant]:
        """Those in checks/<folder>: "mistakes" or "alternatives"."""
        return [
            Variant(question, each.__name__, (each.__module__.partition(".")[2], each.__name__))
            for each in marked_answers(self._assignment, folder, question)
        ]

    def code(self, variant: Variant, linked: bool = False) -> str:
        """The answer, with private copies of all that it uses.

        If `linked`, it calls the exercise's other questions by their own names instead.
        """
        question = variant.question
        if question.kind != "function":
            module, name = variant.place
            value = getattr(self._assignment.module(module), name)
            return f"{question.name} = {value() if callable(value) else value!r}"
        names, parts = {variant.place: question.name}, list[str]()
        if linked:
            others = self._assignment.select(question.exercise)
            names = {(q.exercise, q.name): q.name for q in others if q != question} | names
        self._write(variant.place, variant, names, parts)
        return "\n\n\n".join(dict.fromkeys(parts))

    def helpers(self, question: Question) -> list[str]:
        """The private functions that the solution of `question` calls."""
        nodes = self._top_level(question.exercise)
        return [
            name
            for name in sorted(_reads(nodes[question.name]))
            if name.startswith("_") and isinstance(nodes.get(name), ast.FunctionDef)
        ]

    def _write(
        self, place: _Place, variant: Variant, names: dict[_Place, str], parts: list[str]
    ) -> None:
        node = self._definition(place, variant)
        renamed = {place[1]: names[place]}
        for name in sorted(_reads(node) & self._top_level(place[0]).keys() - self._given):
            origin = self._origin((place[0], name))
            found = self._top_level(origin[0])[origin[1]]
            if isinstance(found, ast.Import | ast.ImportFrom):
                if (line := ast.unparse(found)) not in self._imports(variant.question):
                    parts.append(line)
                continue
            if origin not in names:
                names[origin] = f"_{origin[1].strip('_')}_{len(names)}_for_{variant.question.name}"
                self._write(origin, variant, names, parts)
            renamed[name] = names[origin]
        for each in ast.walk(node):
            if isinstance(each, ast.Name):
                each.id = renamed.get(each.id, each.id)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.name = names[place]
        parts.append(ast.unparse(node))

    def _definition(self, place: _Place, variant: Variant) -> ast.stmt:
        """A copy that says nothing of being a mistake; the answer has the template's docstring."""
        other = variant.replacing.get(place[1]) if place[0] == variant.question.exercise else None
        node = ast.parse(other).body[0] if other else self._top_level(place[0])[place[1]]
        node = copy.deepcopy(node)
        if isinstance(node, ast.FunctionDef):
            marks = ("mistake(", "alternative(")
            node.decorator_list = [
                d for d in node.decorator_list if not ast.unparse(d).startswith(marks)
            ]
            node.body = node.body[bool(ast.get_docstring(node)) :] or [ast.Pass()]
            solved = self._top_level(variant.question.exercise)[variant.question.name]
            if place == variant.place and isinstance(solved, ast.FunctionDef):
                node.body[:0] = solved.body[: bool(ast.get_docstring(solved))]
            for parameter in node.args.args if place[0] != variant.question.exercise else ():
                parameter.annotation = node.returns = None
        return node

    def _origin(self, place: _Place) -> _Place:
        """Follow relative imports to where a name is defined."""
        node = self._top_level(place[0])[place[1]]
        if not (isinstance(node, ast.ImportFrom) and node.level):
            return place
        package = f"_.{place[0]}".rpartition(".")[0]
        module = resolve_name("." * node.level + (node.module or ""), package)
        return self._origin((module.removeprefix("_."), node.names[0].name))

    def _imports(self, question: Question) -> list[str]:
        return self.templates[question.exercise].imports.splitlines()

    def _read(self, module: str) -> dict[str, ast.stmt]:
        path = self._assignment.folder.joinpath(*module.split(".")).with_suffix(".py")
        nodes: dict[str, ast.stmt] = {}
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    nodes[alias.asname or alias.name.partition(".")[0]] = single = copy.copy(node)
                    single.names = [alias]
            elif name := defined_name(node):
                nodes[name] = node
        return nodes


def _reads(node: ast.stmt) -> set[str]:
    module = ast.fix_missing_locations(ast.Module([node], []))
    return global_reads(compile(module, "", "exec", __future__.annotations.compiler_flag))
