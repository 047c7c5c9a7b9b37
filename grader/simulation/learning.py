"""A small network and its optimiser, for experiments that train.

At these sizes the time goes into torch's overhead per operation, not into arithmetic. So the
parameters lie in one flat array, which Adam updates at once and numpy can read.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

_ACTIVATIONS = {"tanh": (torch.tanh, np.tanh), "relu": (torch.relu, lambda x: np.maximum(x, 0))}


class Perceptron(nn.Module):
    """Computes in float32 and answers in float64. `gain` scales the last layer's first weights."""

    def __init__(
        self,
        sizes: Sequence[int],
        activation: Literal["tanh", "relu"],
        rng: np.random.Generator,
        gain: float = 1,
    ) -> None:
        super().__init__()
        self._in_torch, self._in_numpy = _ACTIVATIONS[activation]
        self._layers: list[tuple[nn.Parameter, nn.Parameter]] = []
        for depth, (inputs, outputs) in enumerate(pairwise(sizes), start=2):
            scale = (gain if depth == len(sizes) else 1) / np.sqrt(inputs)
            weight, bias = (
                nn.Parameter(torch.tensor(rng.uniform(-scale, scale, shape)).float())
                for shape in ((outputs, inputs), outputs)
            )
            self.register_parameter(f"weight{depth}", weight)
            self.register_parameter(f"bias{depth}", bias)
            self._layers.append((weight, bias))

    def parameters(self, recurse: bool = True) -> Iterator[nn.Parameter]:
        """torch's own search for them takes longer than a pass through the network."""
        return chain.from_iterable(self._layers)

    def forward(self, x: Tensor) -> Tensor:
        x = x.float()
        for depth, (weight, bias) in enumerate(self._layers):
            x = nn.functional.linear(self._in_torch(x) if depth else x, weight, bias)
        return x.double()

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The same function in numpy, with no gradient: several times quicker for a few rows."""
        x = x.astype(np.float32)
        for depth, (weight, bias) in enumerate(self._layers):
            x = (self._in_numpy(x) if depth else x) @ weight.data.numpy().T + bias.data.numpy()
        return x.astype(float)


class Adam:
    """torch's Adam with its default betas, after clipping the gradient to `max_norm`."""

    def __init__(self, parameters: Iterable[Tensor], max_norm: float = np.inf) -> None:
        self._parameters, self._max_norm = list(parameters), max_norm
        flat = parameters_to_vector(self._parameters).detach()
        vector_to_parameters(flat, self._parameters)  # they are now views of it
        self._flat = flat.numpy()
        self._mean, self._square = np.zeros_like(self._flat), np.zeros_like(self._flat)
        self._steps = 0

    def descend(self, loss: Tensor, rate: float) -> None:
        parts = torch.autograd.grad(loss, self._parameters, materialize_grads=True)
        gradient = np.concatenate([part.numpy() for part in parts], axis=None)
        if (norm := np.sqrt(gradient @ gradient)) > self._max_norm:
            gradient *= self._max_norm / norm
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-8
        self._flat -= rate / (1 - 0.9**self._steps) * self._mean / spread
