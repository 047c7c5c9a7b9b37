"""Builds a random generator beside the function that is being checked."""

from collections.abc import Callable
from typing import Any

import numpy as np


def repeatedly(
    function: Callable[..., Any], theta: np.ndarray, x: np.ndarray, n: int, calls: int, seed: int
) -> list[Any]:
    """The function is called `calls` times, with the same rng = np.random.default_rng(seed)."""
    rng = np.random.default_rng(seed)
    return [function(theta.copy(), x.copy(), n, rng) for _ in range(calls)]
