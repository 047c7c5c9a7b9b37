from collections.abc import Callable
from typing import Any

import numpy as np
import torch


def loss_with_gradients(
    function: Callable[..., Any],
    log_probs: np.ndarray,
    values: np.ndarray,
    returns: np.ndarray,
    entropies: np.ndarray,
    value_coef: float,
    entropy_coef: float,
) -> dict[str, Any]:
    """The arrays are passed as float64 tensors; all but returns carry a gradient."""
    arrays = {"log_probs": log_probs, "values": values, "entropies": entropies}
    leaves = {name: torch.from_numpy(array).requires_grad_() for name, array in arrays.items()}
    first, second, fourth = (leaf.clone() for leaf in leaves.values())
    loss = function(first, second, torch.tensor(returns), fourth, value_coef, entropy_coef)
    if getattr(loss, "requires_grad", False):
        loss.sum().backward()
    return {"value": loss} | {
        f"gradient for {name}": np.zeros(leaf.shape) if leaf.grad is None else leaf.grad
        for name, leaf in leaves.items()
    }
