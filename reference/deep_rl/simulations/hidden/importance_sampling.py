"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, at_least, at_most

from ..importance_sampling.horizon import SECOND_REWARDS


def horizon(data: Data) -> Claims:
    """Both variances grow exponentially with the horizon, and the per-decision one is usually the
    smaller. Not always: when the second reward cancels the first, a weight that they share cancels
    with them, while two different weights do not.
    """
    trajectory, per_decision = data["variance"].T
    yield at_least(
        "Each further step multiplies the trajectory estimate's variance: smallest factor",
        trajectory[1:] / trajectory[:-1],
        1.49,  # the second moment of one ratio
    )
    yield at_most(
        "With positive rewards, per-decision weights do better: ratio of variances at T = 10",
        per_decision[-1] / trajectory[-1],
        0.25,
    )
    cancelling = data["two_step_variance"][np.abs(SECOND_REWARDS + 1).argmin()]
    yield at_least(
        "With rewards 1 and −1 they do worse: their extra variance",
        cancelling[1] - cancelling[0],
        0.7,
    )
