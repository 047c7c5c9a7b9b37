"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, at_least, near

from ..ppo.clipped_curve import ADVANTAGES, EPSILON, RATIOS
from ..ppo.repeated_ascent import ADVANTAGES as BATCH_ADVANTAGES


def clipped_curve(data: Data) -> Claims:
    """The curve is flat only where the ratio has already moved past the band in the direction that
    the advantage favours. A move the wrong way is always pushed back.
    """
    limited = np.array([np.minimum(RATIOS, 1 + EPSILON), np.maximum(RATIOS, 1 - EPSILON)])
    yield near(
        "ℓ is A min(r, 1 + ε) for A > 0, and A max(r, 1 − ε) for A < 0: largest error",
        data["objective"],
        ADVANTAGES * limited,
        1e-5,
    )
    yield near(
        "The slope is 0 on the flat parts, and A elsewhere: largest error",
        data["slope"],
        ADVANTAGES * (limited == RATIOS),
        1e-5,
    )


def repeated_ascent(data: Data) -> Claims:
    """With clipping, a sample stops pushing at the edge of the band. That is no bound on its ratio:
    through a shared parameter, the other samples carry it far beyond.
    """
    yield near(
        "With separate parameters, every ratio stops at the band's edge: largest distance",
        data["clipped"][-1],
        1 + EPSILON * np.sign(BATCH_ADVANTAGES),
        0.015,
    )
    yield at_least("With a shared one, a ratio leaves the band: largest", data["shared"].max(), 1.6)
