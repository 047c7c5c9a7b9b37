from collections.abc import Callable
from typing import Any

import numpy as np
import torch

Function = Callable[..., Any]


def ratio_with_gradients(
    function: Function, log_probs: np.ndarray, old_log_probs: np.ndarray
) -> dict[str, Any]:
    """The arrays are passed as tensors with gradients; the result's sum is differentiated."""
    return _differentiate(function, {"log_probs": log_probs, "old_log_probs": old_log_probs})


def on_tensor(function: Function, advantages: np.ndarray, epsilon: float) -> Any:
    """The advantages are passed as a float64 tensor."""
    return function(torch.tensor(advantages), epsilon)


def objective_with_gradient(
    function: Function, ratio: np.ndarray, advantages: np.ndarray, epsilon: float
) -> dict[str, Any]:
    """The arrays are passed as tensors; the result's sum is differentiated by ratio."""
    return _differentiate(function, {"ratio": ratio}, torch.tensor(advantages), epsilon)


def loss_with_gradients(
    function: Function,
    log_probs: np.ndarray,
    old_log_probs: np.ndarray,
    advantages: np.ndarray,
    timesteps: np.ndarray,
    gamma: float,
    epsilon: float,
) -> dict[str, Any]:
    """The arrays are passed as tensors; all but timesteps carry a gradient."""
    arrays = {"log_probs": log_probs, "old_log_probs": old_log_probs, "advantages": advantages}
    return _differentiate(function, arrays, torch.tensor(timesteps), gamma, epsilon)


def _differentiate(function: Function, arrays: dict[str, np.ndarray], *rest: Any) -> dict[str, Any]:
    """A gradient that never arrives counts as zero, which is sometimes right."""
    leaves = {name: torch.from_numpy(array).requires_grad_() for name, array in arrays.items()}
    value = function(*(leaf.clone() for leaf in leaves.values()), *rest)
    if getattr(value, "requires_grad", False):
        value.sum().backward()
    return {"value": value} | {
        f"gradient for {name}": np.zeros(leaf.shape) if leaf.grad is None else leaf.grad
        for name, leaf in leaves.items()
    }
