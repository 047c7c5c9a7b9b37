"""An experiment's hold on the functions under study, inside the worker.

Any right answer must do: one that changes its arguments, or returns lists or float32. A result that
cannot be used raises AssertionError, which the worker reports as the reason for the skip.
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.sandbox import probes, wire
from grader.simulation.claims import Data

if TYPE_CHECKING:
    from torch import Tensor


@dataclass(frozen=True)
class Returned:
    """What a function gave, to be read as what the experiment expects."""

    name: str
    value: Any

    @property
    def has_gradient(self) -> bool:
        return bool(getattr(self.value, "requires_grad", False))

    def number(self) -> float:
        return float(self.array())

    def array(self, *shape: int) -> np.ndarray:
        try:
            plain = isinstance(self.value, np.ndarray)
            array = np.asarray(self.value if plain else wire.decode(wire.encode(self.value)))
        except ValueError:
            array = np.asarray(None)
        self._require(array.dtype.kind in "fiub", "something other than an array of numbers")
        self._require_shape(array.shape, shape)
        return array.astype(float)

    def indices(self, count: int, *shape: int) -> np.ndarray:
        array = self.array(*shape)
        self._require(
            np.isin(array, range(count)).all().item(), f"indices outside 0 to {count - 1}"
        )
        return array.astype(int)

    def tensor(self, *shape: int) -> "Tensor":
        """For a result that the experiment differentiates."""
        self._require(self.has_gradient, "a result with no gradient")
        self._require_shape(tuple(self.value.shape), shape)
        tensor: Tensor = self.value
        return tensor

    def parts(self, count: int) -> list["Returned"]:
        parts = list(self.value) if np.iterable(self.value) else []
        self._require(len(parts) == count, f"something other than {count} results")
        return [Returned(self.name, part) for part in parts]

    def _require_shape(self, actual: tuple[int, ...], shape: tuple[int, ...]) -> None:
        if actual != shape:
            self._require(False, f"shape {actual} where {shape} was expected")

    def _require(self, condition: bool, otherwise: str) -> None:
        if not condition:
            raise AssertionError(f"`{self.name}` returned {otherwise}.")


class Functions:
    """`f.name(*arguments)` calls that function on its own copies of the arguments."""

    def __init__(self, namespace: object) -> None:
        self._namespace = namespace

    def __getattr__(self, name: str) -> Callable[..., Returned]:
        function = getattr(self._namespace, name)
        return lambda *arguments: Returned(name, function(*map(_own_copy, arguments)))


def conduct(namespace: object, address: str, seed: int) -> Data:
    """The probe behind every experiment."""
    data: Data = probes.find(address)(Functions(namespace), np.random.default_rng(seed))
    return {name: np.asarray(values, dtype=float) for name, values in data.items()}


def _own_copy(argument: Any) -> Any:
    if isinstance(argument, np.ndarray):
        return argument.copy()
    if isinstance(argument, list):
        return copy.deepcopy(argument)
    return argument.clone() if hasattr(type(argument), "clone") else argument
