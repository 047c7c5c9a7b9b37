"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, at_least, at_most, near

from ..policy_evaluation._chain import EPSILON
from ..policy_evaluation.convergence import GAMMA, RATES
from ..policy_evaluation.divergence import ALPHAS
from ..policy_evaluation.divergence import GAMMAS as MAP_GAMMAS
from ..policy_evaluation.full_projection import GAMMAS


def convergence(data: Data) -> Claims:
    """T is a contraction in the maximum norm, so every step multiplies the largest error by at most
    1 − α(1 − γ), whatever the chain.
    """
    errors, factors = data["errors"], 1 - np.array(RATES)[:, None] * (1 - GAMMA)
    yield at_most(
        "Each step shrinks the error by 1 − α(1 − γ) or better: largest excess",
        errors[:, 1:] - factors * errors[:, :-1],
        1e-4,
    )


def divergence(data: Data) -> Claims:
    """There are two divergent regions. On the right, 3γ(2 − ε) > 5 makes A > 1, and no learning
    rate helps. At the upper left, A < −1: the steps overshoot and swing ever wider, which a smaller
    learning rate cures.
    """
    factor = 1 + ALPHAS * (3 * MAP_GAMMAS * (2 - EPSILON) - 5)
    size = np.abs(data["last"])
    yield near("A = 1 + α(3γ(2 − ε) − 5): largest error", data["first"], factor, 1e-4)
    yield at_least("The weight grows wherever A > 1: smallest final size", size[factor > 1], 1)
    yield at_least("It grows wherever A < −1 too: smallest final size", size[factor < -1], 1)
    yield at_most("It shrinks everywhere else: largest final size", size[np.abs(factor) < 1], 1)


def full_projection(data: Data) -> Claims:
    """ΠT multiplies the weight by 3γ(2 − ε)/5, so it is no contraction once γ is large: the
    projection can carry the values further out than they began. Divergence by overshoot, as at
    γ = 0.2 on the map, is gone.
    """
    paths = data["paths"]
    factors = 3 * np.array(GAMMAS) * (2 - EPSILON) / 5
    yield near("A step multiplies w by 3γ(2 − ε)/5: largest error", paths[:, 1], factors, 1e-4)
    yield at_least("At γ = 0.97 full projection diverges too: final w", paths[-1, -1], 3)
    yield near("At γ = 0.2 it converges: final |w|", paths[0, -1], 0, 1e-6)
