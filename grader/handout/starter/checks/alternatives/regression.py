import numpy as np

from grader.judging import alternative

from ...regression import Array


@alternative("squared_error")
def by_norm(X: Array, w: Array, y: Array) -> float:
    return float(np.linalg.norm(y - X.dot(w)) ** 2 / len(y))
