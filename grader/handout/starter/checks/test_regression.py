"""Students get this file, so it must not compute an answer: it asks `reference` instead."""

from collections.abc import Iterator

from numpy import ndarray
from numpy.random import Generator

from grader.judging import Subject, assert_close, choice, formula, number, question


def problems(rng: Generator) -> Iterator[list[ndarray]]:
    """X, w and y. The smallest come first, since the first failure is the one shown."""
    for n, d in (1, 1), (2, 1), (2, 3), (3, 3), (6, 2):
        yield [rng.uniform(-3, 3, shape).round(1) for shape in ((n, d), d, n)]


@question("residuals")
def test_residuals(student: Subject, reference: Subject, rng: Generator) -> None:
    """each row gets its own residual"""
    for case in problems(rng):
        assert_close(student(*case), reference(*case))


@question("squared_error")
def test_squared_error(student: Subject, reference: Subject, rng: Generator) -> None:
    """the error is right for any number of rows"""
    for case in problems(rng):
        assert_close(student(*case), reference(*case))


test_slope_formula = formula("slope_formula", x=(-2, 2), w=(-2, 2), y=(-2, 2))
test_best_constant_answer = number("best_constant_answer")
test_outlier_choice = choice("outlier_choice", options="ABC")
