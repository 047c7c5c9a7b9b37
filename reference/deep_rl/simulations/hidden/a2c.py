"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, at_least, at_most, near

from ..a2c._toy import NOISE
from ..a2c.variance import COUNTS


def four_actors(data: Data) -> Claims:
    """The actors start in phase, so at first their mean swings as widely as they do. Episodes of
    unequal length then pull them apart, and their swings cancel.
    """

    def share(steps: slice) -> float:
        return float(data["mean"][steps].var() / data["updates"][:, steps].var())

    yield at_least(
        "In the first 20 steps the mean keeps an actor's variance: share", share(slice(20)), 0.75
    )
    yield at_most("In the last 20 it has lost most of it: share", share(slice(-20, None)), 0.25)


def variance(data: Data) -> Claims:
    """In phase, averaging removes only the noise. Out of phase it divides the variance by K, just
    as a shuffled replay does. But it leaves the autocorrelation as it was: only shuffling removes
    that.
    """
    counts = np.array(COUNTS)
    for way, words in (("out_of_phase", "Out of phase"), ("shuffled", "Shuffled")):
        variances = data[f"{way}_variance"]
        yield near(
            f"{words}, the variance falls as 1/K: largest relative error",
            variances * counts / variances[0],
            1,
            0.2,
        )
    total = 0.5 + NOISE**2  # a sine's variance, which the actors share, and the noise's
    yield near(
        "In phase, it is σ²(1 + (K − 1)ρ)/K: largest error",
        data["in_phase_variance"],
        total * (1 + (counts - 1) * 0.5 / total) / counts,
        0.01,
    )
    correlations = data["out_of_phase_correlation"]
    yield near(
        "Averaging leaves the autocorrelation alone: largest change",
        correlations,
        correlations[0],
        0.03,
    )
