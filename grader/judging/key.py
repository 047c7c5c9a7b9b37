"""The answer key: solutions and known mistakes, in the form that checks can call."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Protocol

from grader.assignment import Assignment, Question
from grader.errors import InputError
from grader.judging.answers import Answer, LocalFunction, Value
from grader.judging.rewiring import Rewired


@dataclass(frozen=True)
class Mistake:
    name: str
    hint: str
    factor: float | None = None  # where the mistake is the solution times a constant


class Key(Protocol):
    """Staff have the real one. A handout has a recording of it."""

    def solution(self, question: Question) -> Answer: ...

    def mistakes(self, question: Question) -> Mapping[Mistake, Answer]: ...

    def carrying(self, question: Question, earlier: Mapping[str, Mistake]) -> Answer | None:
        """A right answer, calling these mistakes in place of the named earlier functions."""

    def parameters(self, question: Question) -> Sequence[str]: ...


def marked_answers(assignment: Assignment, folder: str, question: Question) -> list[FunctionType]:
    """The functions for `question` in checks/<folder>: "mistakes" or "alternatives"."""
    file = assignment.folder / "checks" / folder / f"{question.exercise}.py"
    if not file.is_file():
        return []
    module = assignment.module(f"checks.{folder}.{question.exercise}")
    marked = [
        function
        for function in vars(module).values()
        if isinstance(function, FunctionType) and "answers" in vars(function)
    ]
    names = {each.name for each in assignment.questions}
    for function in marked:
        if unknown := {vars(function)["answers"], *getattr(function, "masks", ())} - names:
            name = min(unknown)
            raise InputError(f"{file}: {function.__name__} names {name!r}, which is no question.")
    return [function for function in marked if vars(function)["answers"] == question.name]


class LiveKey:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._solution = functools.cache(self._load_solution)
        self._mistakes = functools.cache(self._load_mistakes)
        self._carrying = functools.lru_cache(maxsize=256)(self._build_carrying)

    def solution(self, question: Question) -> Answer:
        return self._solution(question)

    def mistakes(self, question: Question) -> Mapping[Mistake, Answer]:
        return self._mistakes(question)

    def carrying(self, question: Question, earlier: Mapping[str, Mistake]) -> Answer | None:
        return self._carrying(question, tuple(earlier.items()))

    def parameters(self, question: Question) -> Sequence[str]:
        return list(inspect.signature(self.solved(question)).parameters)

    def solved(self, question: Question) -> Any:
        """The solution itself: a function, or the value of a variable."""
        return getattr(self._assignment.module(question.exercise), question.name)

    def _load_solution(self, question: Question) -> Answer:
        solved = self.solved(question)
        return LocalFunction(solved) if question.kind == "function" else Value(solved)

    def _load_mistakes(self, question: Question) -> dict[Mistake, Answer]:
        return {
            Mistake(function.__name__, " ".join((function.__doc__ or "").split())): (
                LocalFunction(function) if question.kind == "function" else Value(function())
            )
            for function in marked_answers(self._assignment, "mistakes", question)
        }

    def _build_carrying(
        self, question: Question, earlier: tuple[tuple[str, Mistake], ...]
    ) -> Answer | None:
        replacements = {}
        for name, mistake in earlier:
            (source,) = (each for each in self._assignment.questions if each.name == name)
            function = self._as_function(source, mistake)
            if function is None or question.name in getattr(function, "masks", ()):
                return None
            replacements[self.solved(source)] = function
        # The solution need not call what the student calls, where an alternative does.
        alternatives = marked_answers(self._assignment, "alternatives", question)
        for right in (self.solved(question), *alternatives):
            if (rewired := Rewired(right, replacements)).uses_a_replacement:
                return LocalFunction(rewired)
        return None

    def _as_function(self, question: Question, mistake: Mistake) -> Callable[..., Any] | None:
        if mistake.factor is not None:
            solved = self.solved(question)
            return lambda *arguments, **named: mistake.factor * solved(*arguments, **named)
        known = self.mistakes(question).get(mistake)
        return known.function if isinstance(known, LocalFunction) else None
