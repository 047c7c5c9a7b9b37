"""Inputs for the checks. Each generator starts with cases small enough to work by hand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

Case = tuple[Any, ...]


def numbers(rng: Generator, *shape: int, limit: float = 2) -> np.ndarray:
    """Non-zero numbers of either sign, with one decimal."""
    sizes = np.arange(1, 10 * limit + 1) / 10
    return rng.choice(np.concatenate([-sizes, sizes]), shape)


def fraction(rng: Generator) -> float:
    """A number strictly between 0 and 1, with two decimals."""
    return int(rng.integers(5, 96)) / 100


def _floats(*values: Any) -> list[np.ndarray]:
    return [np.array(value, dtype=float) for value in values]


def _block(rng: Generator, *shape: int) -> Case:
    h = shape[-1]
    halves = numbers(rng, *shape), numbers(rng, *shape)
    return *halves, numbers(rng, h, limit=1), numbers(rng, h, h), numbers(rng, h, h, limit=1)


def batches(rng: Generator) -> Iterator[Case]:
    """Two halves (B, h), the vector s, and the weights of F and G."""
    yield tuple(_floats([[2]], [[0]], [1], [[1]], [[1]]))
    yield tuple(_floats([[2]], [[1]], [0.5], [[2]], [[-1]]))
    yield tuple(_floats([[0], [3]], [[-1], [2]], [0], [[-1]], [[2]]))
    yield tuple(_floats([[1, -2]], [[0.5, 1]], [1, -0.5], [[1, 2], [0, -1]], [[0, 1], [-1, 0.5]]))
    for shape in (2, 2), (3, 1), (1, 3), (2, 3), (3, 2), (3, 3), (5, 4):
        yield _block(rng, *shape)
    yield tuple(-np.abs(array) for array in _block(rng, 2, 2))
    yield tuple(_floats([[1], [-2]], [[3], [-3]], [-3], [[1]], [[6]]))  # far from the identity


def points(rng: Generator) -> Iterator[Case]:
    """As `batches`, but each half is one point (h,). They are few, as each costs many calls."""
    yield tuple(_floats([2], [0], [1], [[3]], [[0.5]]))
    yield tuple(_floats([0], [-1], [0], [[2]], [[-1]]))
    yield tuple(_floats([1, -2], [0.5, 1], [1, -0.5], [[1, 2], [0, -1]], [[0, 1], [-1, 0.5]]))
    for h in 1, 2, 3:
        yield _block(rng, h)


def policy(rng: Generator, size: int, logit: float) -> Case:
    """Random theta and x, whose dot product is within 0.02 of `logit`."""
    theta, x = numbers(rng, size, limit=1), numbers(rng, size, limit=3)
    x[0] = np.copysign(max(abs(x[0]), 1.5), x[0])
    theta[0] = np.round((logit - theta[1:] @ x[1:]) / x[0], 2)
    return theta, x


def policies(rng: Generator) -> Iterator[Case]:
    """theta and x."""
    yield tuple(_floats([0], [2]))
    yield tuple(_floats([0.5], [2]))
    yield tuple(_floats([0.5], [-3]))
    yield tuple(_floats([1, -1], [2, 0]))
    yield tuple(_floats([-1, -0.5], [-0.5, -3]))
    yield tuple(_floats([1, 2], [0, 0]))
    for size in 1, 2, 3, 5:
        yield policy(rng, size, rng.uniform(-3, 3))
    for logit in -7, 7, -14.9, 14.9:
        yield policy(rng, 3, logit)


class Chain(NamedTuple):
    v: np.ndarray
    w: np.ndarray
    X: np.ndarray
    P: np.ndarray
    r: np.ndarray
    gamma: float
    alpha: float


def chain(rng: Generator, states: int, features: int) -> Chain:
    X = numbers(rng, states, features)
    while np.linalg.cond(X) > 5:  # so that float32 arithmetic stays accurate
        X = numbers(rng, states, features)
    P = rng.multinomial(10, rng.dirichlet(np.ones(states), states)) / 10
    v, w, r = numbers(rng, states, limit=5), numbers(rng, features), numbers(rng, states)
    return Chain(v, w, X, P, r, fraction(rng), fraction(rng))


def _chain(v: Any, w: Any, X: Any, P: Any, r: Any, gamma: float, alpha: float) -> Chain:
    return Chain._make([*_floats(v, w, X, P, r), gamma, alpha])


def chains(rng: Generator) -> Iterator[Chain]:
    absorbing, mixing = [[0.2, 0.8], [0, 1]], [[0.1, 0.9], [0.6, 0.4]]
    cycle = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
    yield _chain([4], [3], [[2]], [[1]], [1], 0.5, 0.1)
    yield _chain([1, 3], [2], [[1], [-2]], absorbing, [1, -2], 0.5, 0.1)
    yield _chain([2, -1], [1, -1], [[1, 2], [-1, 1]], mixing, [3, 1], 0.9, 0.2)
    yield _chain([0, 0], [0], [[1], [3]], mixing, [0.01, 0.03], 0.99, 1.0)
    yield _chain([-1, -2, -4], [-1, -2], [[1, 0], [1, 1], [0, 0]], cycle, [-1, -3, -2], 0.8, 0.3)
    yield chain(rng, 2, 2)._replace(gamma=0.0)
    yield chain(rng, 3, 1)._replace(r=np.zeros(3))
    for states, features in (3, 2), (3, 3), (4, 2), (6, 3):
        yield chain(rng, states, features)
    yield chain(rng, 4, 3)._replace(gamma=0.99)


def settings(rng: Generator) -> Iterator[Case]:
    """alpha, gamma and epsilon."""
    yield from [(0.1, 0.5, 0.2), (0.5, 0.5, 0.5), (0.9, 0.1, 0.9), (0.2, 0.99, 0.01)]
    for _ in range(8):
        yield fraction(rng), fraction(rng), fraction(rng)
