"""The exercise's toy model: an update is a smooth function of the phase, plus noise."""

import numpy as np

TYPICAL_LENGTH, NOISE = 30, 0.2


def updates(phases: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Negative early in an episode, and positive late in it."""
    return rng.normal(-np.sin(2 * np.pi * phases / TYPICAL_LENGTH), NOISE, phases.shape)
