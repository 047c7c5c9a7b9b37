"""What is asked of every function that draws random numbers."""

from typing import Any

from numpy.random import Generator

from grader.judging import Subject, assert_close

from .cases import new_seed


def assert_fresh_draws(
    student: Subject, reference: Subject, case: tuple[Any, ...], rng: Generator
) -> None:
    """Two seeds must give two results. `case` holds the arguments before the seed."""
    seeds = new_seed(rng), new_seed(rng)
    assert _repeats(student, case, seeds) == _repeats(reference, case, seeds), (
        "Two calls with different generators gave the same draws."
    )


def _repeats(subject: Subject, case: tuple[Any, ...], seeds: tuple[int, int]) -> bool:
    first, second = (subject(*case, seed) for seed in seeds)
    try:
        assert_close(first, second)
    except AssertionError:
        return False
    return True
