"""Differentiates the objective beside the function that is being checked."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch


def with_gradient(
    function: Callable[..., Any],
    w: np.ndarray,
    X: np.ndarray,
    P: np.ndarray,
    r: np.ndarray,
    gamma: float,
) -> dict[str, Any]:
    """The arrays are passed as float64 tensors, and the gradient is taken with respect to w."""
    weights = torch.from_numpy(w).requires_grad_()
    value = function(weights, torch.from_numpy(X), torch.from_numpy(P), torch.from_numpy(r), gamma)
    gradient = None
    if isinstance(value, torch.Tensor) and value.requires_grad:
        (gradient,) = torch.autograd.grad(value.sum(), weights, allow_unused=True)
    return {"value": value, "gradient": gradient}
