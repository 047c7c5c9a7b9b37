"""What DQN and DDPG share: a replay buffer that keeps every step."""

import numpy as np
import torch
from torch import Tensor

from ._playing import Step


class Buffer:
    def __init__(self, capacity: int) -> None:
        self._capacity, self._size = capacity, 0
        self._columns: list[np.ndarray] = []

    def add(self, step: Step) -> None:
        """One actor's step. A time limit is not stored, because the target must look past it."""
        row = step.states, step.actions, step.rewards, step.next_states, step.terminated
        self._columns = self._columns or [np.repeat(each, self._capacity, axis=0) for each in row]
        for column, each in zip(self._columns, row, strict=True):
            column[self._size] = each[0]
        self._size += 1

    def sample(self, count: int, rng: np.random.Generator) -> list[Tensor]:
        """States, actions, rewards, next states and `terminated`."""
        rows = rng.integers(self._size, size=count)
        return [torch.from_numpy(column.take(rows, axis=0)) for column in self._columns]
