"""The two weightings, side by side."""

import numpy as np

from grader.simulation import Functions

LABELS = ("trajectory", "per-decision")


def both_weights(f: Functions, target: np.ndarray, behaviour: np.ndarray) -> list[np.ndarray]:
    return [
        f.trajectory_weights(target, behaviour).array(len(target)),
        f.per_decision_weights(target, behaviour).array(*target.shape),
    ]
