"""A linear model predicts $X w$ for the targets $y$. $X$ has $n$ rows and $d$ columns."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


# A *residual* is a prediction less its target. Compute them all.
def residuals(X: Array, w: Array, y: Array) -> Array:
    """X is (n, d), w is (d,) and y is (n,). Return (n,)."""
    return X @ w - y


# Compute the mean of the squared residuals.
def squared_error(X: Array, w: Array, y: Array) -> float:
    """The arguments are those of `residuals`. Return one number."""
    return float(np.mean(residuals(X, w, y) ** 2))


# With one point and one feature, the error is $(x w - y)^2$. Differentiate it with respect to $w$.
#
# Symbols: `x`, `w`, `y`.
slope_formula = "2*x*(x*w - y)"

# Which constant prediction has the least squared error for the targets 1, 2 and 9?
best_constant_answer = 4

# One target is moved far from the rest. Which of these are true? Give their letters, as in `"XY"`.
#
# - A. The best constant prediction moves towards it.
# - B. The best constant prediction stays at the median.
# - C. The least squared error grows.
outlier_choice = "AC"

# Why is least squares sensitive to outliers, and what would you use instead?
outlier_written = r"""
The gradient of each term is proportional to its residual, so a distant point pulls hardest.
Under the absolute error, every point pulls equally hard.
"""
