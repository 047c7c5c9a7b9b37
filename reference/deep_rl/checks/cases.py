"""Random inputs for the checks, rounded so that a small case can be worked by hand."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

Cases = Iterator[tuple[Any, ...]]  # the arguments of one call after another


def positives(rng: Generator, *shape: int, high: float = 3) -> np.ndarray:
    """Tenths from 0.1 to `high`."""
    return rng.integers(1, round(10 * high) + 1, shape) / 10


def reals(rng: Generator, *shape: int, high: float = 3) -> np.ndarray:
    """Tenths of either sign, never 0."""
    return np.asarray(positives(rng, *shape, high=high) * rng.choice([-1, 1], shape))


def fraction(rng: Generator) -> float:
    """A number well away from 0, 1/2 and 1."""
    return float(rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]))


def distributions(rng: Generator, *shape: int, zeros: bool = False) -> np.ndarray:
    """Twentieths that sum to 1 along the last axis, and are positive unless `zeros` is set."""
    size = shape[-1]
    chances = rng.dirichlet(np.full(size, 0.4 if zeros else 1.0), shape[:-1])
    floor = 0 if zeros else 1
    return np.asarray((floor + rng.multinomial(20 - floor * size, chances)) / 20)


def flags(pattern: str) -> np.ndarray:
    """True for each "x" and False for each "."."""
    return np.array([letter == "x" for letter in pattern])


def new_seed(rng: Generator) -> int:
    return int(rng.integers(2**62))
