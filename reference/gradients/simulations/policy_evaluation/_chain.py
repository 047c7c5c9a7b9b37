"""The exercise's chain of two states."""

import numpy as np

EPSILON = 0.1
X = np.array([[1.0], [2.0]])
P = np.array([[EPSILON, 1 - EPSILON]] * 2)
R = np.zeros(2)
