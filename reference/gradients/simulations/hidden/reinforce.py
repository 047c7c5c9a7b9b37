"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, at_least, near


def estimator_noise(data: Data) -> Claims:
    """With no baseline the variance peaks at μ = 1/4, not 1/2. It vanishes at both ends, but near
    μ = 0 the squared mean vanishes faster, so noise swamps the signal. The baseline 1 − μ, rather
    than the mean reward μ, gives the least variance.
    """
    mu, variance = data["fine_mu"], data["fine_variance"][:, 0]
    yield near("The variance peaks at μ = 1/4: error", mu[variance.argmax()], 0.25, 0.01)
    yield near(
        "Variance ÷ mean² is (1 − μ)/μ: largest relative error",
        variance / data["fine_mean"] ** 2 * mu / (1 - mu),
        1,
        1e-3,
    )
    best = data["best_baseline"]
    yield near("The best baseline is 1 − μ: largest error", best, 1 - data["mu"], 0.01)


def learning(data: Data) -> Claims:
    """Learning is slow at both ends, where the gradient vanishes. Only near μ = 0 is it also
    erratic: a run stands still until it happens on a reward, so runs take off at very different
    times. Near μ = 1 the steps are small but reliable.
    """
    first_gains = data["exact"][:, 1] - data["exact"][:, 0]
    yield at_least(
        "The first steps gain more from μ = 1/2 than from either end: ratio",
        first_gains[2] / first_gains[[0, 3]],
        10,
    )
    spread = np.std(data["sampled"], axis=1).max(axis=1)
    yield at_least(
        "Runs from the lowest start scatter more than those from the highest: difference in the"
        " largest standard deviation of μ",
        spread[0] - spread[3],
        0.2,
    )
