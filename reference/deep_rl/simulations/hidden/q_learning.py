"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, at_least, near

from ..q_learning.both_stages import SWEEPS
from ..q_learning.interference import MIDDLES

OPTIMAL = [[2, 1], [1, 2]]


def both_stages(data: Data) -> Claims:
    """The table changes only in the state that is replayed, and ends up optimal. The network's
    states share a feature: stage 1 already makes it prefer the wrong action in s₁, and stage 2
    spoils what it had learned about s₂.
    """
    table, network = data["values"]
    yield near(
        "The table is [[0, 0], [1, 2]] after stage 1, then [[2, 1], [1, 2]]: largest error",
        table[[SWEEPS, -1]],
        [[[0, 0], [1, 2]], OPTIMAL],
        1e-3,
    )
    yield near(
        "In s₁ the table is undecided and then right, the network wrong and then right: largest"
        " error in π(a₁ | s₁)",
        data["policies"][:, :, 0, 0],
        [[0.5, 1.0], [0.0, 1.0]],
        1e-3,
    )
    yield near(
        "The weights are [[0, ½, ½], [0, 1, 1]] after stage 1: largest error",
        data["weights"],
        [[0, 0.5, 0.5], [0.0, 1.0, 1.0]],
        1e-3,
    )
    yield near(
        "Stage 2 spoils the network's Q(s₂, a₁) to 1.75: error", network[-1, 1, 0], 1.75, 1e-3
    )


def interference(data: Data) -> Claims:
    """What is learned in s₂ spills into s₁ in proportion to the features' overlap, and not at all
    when c = 0. Replaying all four transitions together repairs it: both starts reach the optimal
    values, though with different weights.
    """
    yield near(
        "s₁ gets the share c²/(1 + c²) of the values of s₂: largest error",
        data["in_s1"],
        np.outer(MIDDLES**2 / (1 + MIDDLES**2), OPTIMAL[1]),
        1e-3,
    )
    yield near("Joint replay reaches the table's values: final gap", data["gaps"][:, -1], 0, 1e-3)
    yield at_least(
        "The weights that do so are not unique: distance between the two",
        np.linalg.norm(np.subtract(*data["final_weights"])),
        1,
    )
