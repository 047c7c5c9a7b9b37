from collections.abc import Callable
from typing import Any

import numpy as np


def with_generator(
    function: Callable[..., Any],
    P: np.ndarray,
    R: np.ndarray,
    policy: np.ndarray,
    start: int,
    horizon: int,
    n: int,
    seed: int,
) -> dict[str, Any]:
    """The argument rng is np.random.default_rng(seed)."""
    result = function(P, R, policy, start, horizon, n, np.random.default_rng(seed))
    assert isinstance(result, tuple | list) and len(result) == 3, (
        "The result should be three arrays: (states, actions, rewards)."
    )
    names = ["array of states", "array of actions", "array of rewards"]
    return dict(zip(names, result, strict=True))
