"""Tells random results from repeatable ones."""

from typing import Any

from numpy.random import Generator

from grader.judging import Subject, assert_close

from .cases import new_seed


def assert_fresh_draws(
    student: Subject, reference: Subject, case: tuple[Any, ...], rng: Generator
) -> None:
    """Two seeds must give two results. `case` holds the arguments before the seed."""
    seeds = new_seed(rng), new_seed(rng)
    actual, expected = (
        [subject(*case, seed) for seed in seeds] for subject in (student, reference)
    )
    assert differ(*actual) == differ(*expected), "Two different generators gave the same draws."


def differ(first: Any, second: Any) -> bool:
    try:
        assert_close(first, second)
    except AssertionError:
        return True
    return False
