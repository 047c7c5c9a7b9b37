"""A small network and its optimiser, for experiments that train.

At these sizes the time goes into torch's overhead per operation, not into arithmetic. So the
parameters lie in one flat array, which Adam updates all at once, in numpy.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters


class _Activation(NamedTuple):
    in_torch: Callable[[Tensor], Tensor]
    in_numpy: Callable[[np.ndarray], np.ndarray]
    slope: Callable[[np.ndarray], np.ndarray]  # from its output


_ACTIVATIONS = {
    "tanh": _Activation(torch.tanh, np.tanh, lambda y: 1 - y**2),
    "relu": _Activation(torch.relu, lambda x: np.maximum(x, 0), lambda y: y > 0),
}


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
        self._activation = _ACTIVATIONS[activation]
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
            x = nn.functional.linear(self._activation.in_torch(x) if depth else x, weight, bias)
        return x.double()

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The same function in numpy, with no gradient."""
        return self._pass(x)[-1].astype(float)

    def squared_error_gradient(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Of mean((network(x) − y)²), flattened. Much quicker than autograd."""
        *inputs, output = self._pass(x)
        error, parts = (output - y.astype(np.float32)) * (2 / y.size), list[np.ndarray]()
        for depth, layer_input in reversed(list(enumerate(inputs))):
            parts[:0] = error.T @ layer_input, error.sum(axis=0)
            if depth:
                weight = self._layers[depth][0].data.numpy()
                error = np.dot(error, weight) * self._activation.slope(layer_input)
        return np.concatenate(parts, axis=None)

    def _pass(self, x: np.ndarray) -> list[np.ndarray]:
        """Each layer's input, and then the output."""
        seen = [x.astype(np.float32)]
        for depth, (weight, bias) in enumerate(self._layers, start=1):
            x = seen[-1] @ weight.data.numpy().T + bias.data.numpy()
            seen.append(x if depth == len(self._layers) else self._activation.in_numpy(x))
        return seen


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
        self.step(np.concatenate([part.numpy() for part in parts], axis=None), rate)

    def step(self, gradient: np.ndarray, rate: float) -> None:
        if (norm := np.sqrt(gradient @ gradient)) > self._max_norm:
            gradient *= self._max_norm / norm
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-8
        self._flat -= rate / (1 - 0.9**self._steps) * self._mean / spread
