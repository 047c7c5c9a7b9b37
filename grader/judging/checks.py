"""Checks, and the decorators that tie checks, mistakes and alternatives to a question."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import pytest

from grader.sandbox.calls import Probe

_F = TypeVar("_F", bound=Callable[..., Any])

Subject = Callable[..., Any]  # `student` or `reference`: plain data in, plain data out
FIXTURES = ("student", "reference", "rng")


class Reader(Protocol):
    """Gives meaning, in the judge, to an answer that is a value and not a function."""

    def read(self, value: object, *arguments: Any) -> object: ...

    def understood(self, value: object) -> str: ...


@dataclass(frozen=True, eq=False)
class Check:
    id: str
    title: str
    body: Callable[..., None]
    fixtures: tuple[str, ...]
    parameters: Mapping[str, object]  # from pytest.mark.parametrize
    hidden: bool
    question: str
    weight: float
    probe: Probe | None
    reader: Reader | None


def question(
    name: str, *, weight: float = 1, probe: Probe | None = None, reader: Reader | None = None
) -> Callable[[_F], _F]:
    """Make a pytest function a check of the question `name`."""
    mark: Any = pytest.mark.question(question=name, weight=weight, probe=probe, reader=reader)
    return lambda body: mark(body)


def mistake(name: str, *, masks: Collection[str] = ()) -> Callable[[_F], _F]:
    """Mark a known wrong answer to the question `name`. Its docstring is the hint.

    It is not carried into the questions in `masks`, where it would make wrong answers look right.
    """
    return _answer_to(name, masks=masks)


def alternative(name: str) -> Callable[[_F], _F]:
    """Mark a right answer to the question `name` that is written differently."""
    return _answer_to(name)


def _answer_to(name: str, **attributes: object) -> Callable[[_F], _F]:
    def mark(function: _F) -> _F:
        vars(function).update(attributes, answers=name)
        return function

    return mark
