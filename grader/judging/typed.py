"""Checks of answers that are typed in as values: formulas, numbers and choices."""

import ast
import contextlib
import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.judging.checks import Reader, Subject, question
from grader.judging.comparison import Mismatch, assert_close, is_close, numbers_in, show
from grader.judging.formulas import MAX_LENGTH, Formula, Undefined, Unreadable, read_formula

Point = dict[str, Any]
_SCALAR_POINTS = 96  # enough to land on every side of a min or max
_DRAWN_POINTS = 6
_FORMULA_TOLERANCE = 1e-7


class UnreadableAnswer(Exception):
    """Not a wrong answer: one that could not be understood."""


def formula(
    name: str,
    /,
    *,
    points: Callable[[np.random.Generator], Point] | None = None,
    aliases: Mapping[str, str] = {},
    **domain: tuple[float, float] | list[float],
) -> Callable[..., None]:
    """A check that compares the formula `name` with the solution at random points."""
    example = points(np.random.default_rng(0)) if points else domain
    matrices = bool(points) and any(np.ndim(value) for value in example.values())
    reader = _FormulaReader(tuple(example), tuple(aliases.items()), matrices)

    def check(student: Subject, reference: Subject, rng: np.random.Generator) -> None:
        """the formula has the right value wherever it is tried"""
        if points and matrices:
            for point in (points(rng) for _ in range(_DRAWN_POINTS)):
                _compare_at(point, student(point), reference(point))
            return
        many = _stack(points, rng) if points else {s: _draw(domain[s], rng) for s in domain}
        actual, expected = student(many), reference(many)
        close = is_close(actual, expected, _FORMULA_TOLERANCE, _FORMULA_TOLERANCE)
        for index in np.flatnonzero(~close):
            point = {symbol: values[index] for symbol, values in many.items()}
            _compare_at(point, actual[index], expected[index])

    return _check(name, reader, check)


def number(name: str, /, *, rtol: float = 1e-4, atol: float = 1e-5) -> Callable[..., None]:
    def check(student: Subject, reference: Subject) -> None:
        """the answer has the right value"""
        actual, expected = student(), reference()
        try:
            assert_close(actual, expected, rtol, atol, "the answer")
        except Mismatch as mismatch:  # the expected value is the whole solution, so it is not shown
            same_shape = actual.shape == expected.shape
            message = "That is not the right value." if same_shape else str(mismatch)
            raise Mismatch(message) from None

    return _check(name, _NumberReader(), check)


def choice(name: str, /, *, options: str) -> Callable[..., None]:
    def check(student: Subject, reference: Subject) -> None:
        """exactly the true statements are chosen"""
        chosen, true = set(student()), set(reference())
        if chosen - true:
            raise Mismatch("At least one statement that you chose is false.")
        if true - chosen:
            raise Mismatch("Nothing that you chose is false, but a true statement is missing.")

    return _check(name, _ChoiceReader(options), check)


def _check(name: str, reader: Reader, body: Callable[..., None]) -> Callable[..., None]:
    return question(name, reader=reader)(body)


def _draw(domain: tuple[float, float] | list[float], rng: np.random.Generator) -> np.ndarray:
    if isinstance(domain, list):
        return rng.permutation(np.resize(np.array(domain, dtype=float), _SCALAR_POINTS))
    return rng.uniform(*domain, size=_SCALAR_POINTS)


def _stack(points: Callable[[np.random.Generator], Point], rng: np.random.Generator) -> Point:
    drawn = [points(rng) for _ in range(_SCALAR_POINTS)]
    return {symbol: np.array([point[symbol] for point in drawn], float) for symbol in drawn[0]}


def _compare_at(point: Point, actual: np.ndarray, expected: np.ndarray) -> None:
    try:
        assert_close(
            actual, expected, _FORMULA_TOLERANCE, _FORMULA_TOLERANCE, "the formula's value"
        )
    except Mismatch as mismatch:
        mismatch.inputs = point
        raise


@dataclass(frozen=True)
class _FormulaReader:
    symbols: tuple[str, ...]
    aliases: tuple[tuple[str, str], ...]
    matrices: bool

    def read(self, value: object, *arguments: Any) -> object:
        try:
            return self._formula(value).evaluate(*arguments)
        except Unreadable as error:
            raise UnreadableAnswer(error.message) from error
        except Undefined as error:
            raise Mismatch(str(error)) from error

    def understood(self, value: object) -> str:
        try:
            return self._formula(value).understood
        except Unreadable as error:
            return error.pointer
        except UnreadableAnswer:
            return ""

    def _formula(self, value: object) -> Formula:
        if not isinstance(value, str | int | float):
            raise UnreadableAnswer('A formula is written as text, between quotes: r"...".')
        return _read_formula(self, str(value))


@functools.lru_cache(maxsize=256)
def _read_formula(reader: _FormulaReader, text: str) -> Formula:
    return read_formula(text, reader.symbols, dict(reader.aliases), reader.matrices)


class _NumberReader:
    def read(self, value: object, *arguments: Any) -> object:
        if isinstance(value, str) and len(value) < MAX_LENGTH:
            with contextlib.suppress(
                ValueError, SyntaxError, TypeError, MemoryError, RecursionError
            ):
                value = ast.literal_eval(value.strip())  # a list between quotes; nothing is run
        if isinstance(value, str):  # such as "1/4"
            return np.asarray(_FormulaReader((), (), matrices=False).read(value, {}))
        if (array := numbers_in(value)) is None:
            raise UnreadableAnswer("Give a number, or a list of numbers with rows of equal length.")
        return array

    def understood(self, value: object) -> str:
        return show(value)


@dataclass(frozen=True)
class _ChoiceReader:
    options: str

    def read(self, value: object, *arguments: Any) -> Sequence[str]:
        parts = value if isinstance(value, list) else [value]
        text = " ".join(part if isinstance(part, str) else "?" for part in parts).upper()
        letters = set(re.sub(r"\b(AND|NONE)\b|[\s,;.&+/()\[\]{}'\"]", "", text))
        if not letters <= set(self.options):
            raise UnreadableAnswer(
                f"Give only the letters of the true statements, out of {', '.join(self.options)}, "
                'in one string. Give "none" if none is true.'
            )
        return sorted(letters)

    def understood(self, value: object) -> str:
        try:
            return ", ".join(self.read(value)) or "none"
        except UnreadableAnswer:
            return show(value)
