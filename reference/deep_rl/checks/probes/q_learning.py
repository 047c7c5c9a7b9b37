import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

Function = Callable[..., Any]


def with_sound_lstsq(function: Function, features: np.ndarray, q: np.ndarray) -> Any:
    # The default driver of torch.linalg.lstsq fails at random where leading columns are dependent.
    torch = sys.modules.get("torch")
    if torch and not isinstance(torch.linalg.lstsq, functools.partial):
        torch.linalg.lstsq = functools.partial(torch.linalg.lstsq, driver="gelsd")
    return function(features, q)


def watching_q(
    function: Function,
    q: np.ndarray,
    s: int,
    a: int,
    r: float,
    s_next: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> dict[str, Any]:
    """The table q is read again after the call."""
    return {"new table": function(q, s, a, r, s_next, done, alpha, gamma), "q after the call": q}


def watching_w(
    function: Function,
    w: np.ndarray,
    x: np.ndarray,
    a: int,
    r: float,
    x_next: np.ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> dict[str, Any]:
    """The weights w are read again after the call."""
    return {"new weights": function(w, x, a, r, x_next, done, alpha, gamma), "w after the call": w}


def one_step_per_state(function: Function, n_states: int, changes: np.ndarray) -> dict[str, Any]:
    """From zero weights, each state s gets the update that adds changes[s] to its table entry."""
    result = function(n_states)
    features = np.array(result.tolist() if hasattr(result, "tolist") else result, dtype=float)
    assert features.shape == (n_states, n_states), (
        f"The features should have shape {(n_states, n_states)}, not {features.shape}."
    )
    return {"Q-values afterwards": features @ (changes @ features)}
