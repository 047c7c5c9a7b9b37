"""Builds the networks F and G beside the function that is being checked."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor


def _network(weights: np.ndarray, bias: float) -> Callable[[Any], Tensor]:
    matrix = torch.from_numpy(weights).T

    def network(x: Any) -> Tensor:
        if not isinstance(x, Tensor):
            x = torch.from_numpy(np.array(x, dtype=float))
        output: Tensor = torch.tanh(x) @ matrix.to(x.dtype) + bias
        return output

    return network


def on_inputs(
    function: Callable[..., Any],
    x1: np.ndarray,
    x2: np.ndarray,
    s: np.ndarray,
    W_F: np.ndarray,
    W_G: np.ndarray,
) -> Any:
    """The arrays are passed as tensors, with F(x) = W_F tanh(x) + 1, G(x) = W_G tanh(x) - 0.5."""
    F, G = _network(W_F, 1), _network(W_G, -0.5)
    return function(torch.from_numpy(x1), torch.from_numpy(x2), F, G, torch.from_numpy(s))


def on_outputs(
    function: Callable[..., Any],
    y1: np.ndarray,
    y2: np.ndarray,
    s: np.ndarray,
    W_F: np.ndarray,
    W_G: np.ndarray,
) -> Any:
    """The arrays are passed as tensors, with F(x) = W_F tanh(x) + 1, G(x) = W_G tanh(x) - 0.5."""
    return on_inputs(function, y1, y2, s, W_F, W_G)
