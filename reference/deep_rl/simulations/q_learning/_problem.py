"""The exercise's problem of two states, and the two ways of learning it."""

from collections.abc import Sequence

import numpy as np

from grader.simulation import Functions

Transition = tuple[
    int, int, float, int, bool
]  # s, a, r, s_next, done; after an end, s_next is junk

FROM_S1: list[Transition] = [(0, 0, 0.0, 1, False), (0, 1, 1.0, 1, True)]
FROM_S2: list[Transition] = [(1, 0, 1.0, 1, True), (1, 1, 2.0, 1, True)]
FEATURES = np.array([[1.0, 1, 0], [0, 1, 1]])
ALPHA, GAMMA = 0.2, 1.0
ENTRIES = ("Q(s₁, a₁)", "Q(s₁, a₂)", "Q(s₂, a₁)", "Q(s₂, a₂)")


def table_sweep(f: Functions, q: np.ndarray, transitions: Sequence[Transition]) -> np.ndarray:
    for transition in transitions:
        q = f.tabular_update(q, *transition, ALPHA, GAMMA).array(2, 2)
    return q


def network_sweeps(
    f: Functions, w: np.ndarray, x: np.ndarray, transitions: Sequence[Transition], sweeps: int = 1
) -> np.ndarray:
    seen = [(x[s], a, r, x[s_next], done) for s, a, r, s_next, done in transitions]
    return f.replay(w, seen, ALPHA, GAMMA, sweeps).array(2, 3)
