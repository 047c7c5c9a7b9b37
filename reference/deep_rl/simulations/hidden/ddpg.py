"""Conclusions that give answers away. Each function is named after its experiment."""

from grader.simulation import Claims, Data, near

from ..ddpg.targets import GAMMA, OUTDATED_BY, SIGMAS


def targets(data: Data) -> Claims:
    """Only the target actor gives the maximum, and gives it every time. Noise with mean 0 still
    lowers the target, because any move from a peak is downhill, and it adds variance. A stored
    action does both, and is too low even without noise.
    """
    bias, variance = data["bias"].T, data["variance"].T
    noisy = 2 * GAMMA**2 * SIGMAS**4
    stored = noisy + (2 * GAMMA * OUTDATED_BY * SIGMAS) ** 2
    yield near("The target actor's target never varies: largest variance", variance[0], 0, 1e-9)
    yield near("Noise lowers it by γσ²: largest error", bias[1], -GAMMA * SIGMAS**2, 0.03)
    yield near(
        "An action that is δ out of date lowers it by γ(σ² + δ²): largest error",
        bias[2],
        -GAMMA * (SIGMAS**2 + OUTDATED_BY**2),
        0.04,
    )
    yield near(
        "Their variances are 2γ²σ⁴ and 2γ²σ⁴ + 4γ²δ²σ²: largest error",
        variance[1:],
        [noisy, stored],
        0.08,
    )
