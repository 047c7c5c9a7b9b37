import numpy as np

from grader.judging import mistake

from ...regression import Array, residuals


@mistake("residuals")
def drops_the_sign(X: Array, w: Array, y: Array) -> Array:
    """No residual of yours is negative. What if a prediction is too low?"""
    return np.abs(residuals(X, w, y))


@mistake("squared_error")
def sums(X: Array, w: Array, y: Array) -> float:
    """Your error grows with the number of rows. Should twice the data be twice as bad?"""
    return float(np.sum(residuals(X, w, y) ** 2))


@mistake("slope_formula")
def forgets_inner_derivative() -> str:
    """That is the slope with respect to the prediction. How does the prediction depend on w?"""
    return "2*(x*w - y)"


@mistake("outlier_choice")
def confuses_mean_and_median() -> str:
    """The median is best for another loss. Set the derivative of this one to 0."""
    return "B"
