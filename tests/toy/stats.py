"""Statistics of a vector $x$ with at least one entry."""

import numpy as np


# The mean of $x$.
def mean(x):
    """Return one number."""
    return np.sum(x) / len(x)


# Shift $x$ so that its mean is 0.
def centre(x):
    """Return a vector."""
    return x - mean(x)


# The sum of $x$.
def total(x):
    """Return one number."""
    return np.sum(x)
