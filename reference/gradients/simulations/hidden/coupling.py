"""Conclusions that give answers away. Each function is named after its experiment."""

import numpy as np

from grader.simulation import Claims, Data, near

from ..coupling.jacobian import H


def jacobian(data: Data) -> Claims:
    """y₂ ignores x₁, so the lower left block is zero, and both diagonal blocks are diagonal. The
    matrix is triangular: however dense the upper right block, it never enters the determinant.
    """
    outside = data["jacobian"] * (1 - np.eye(2 * H))
    outside[:H, H:] = 0
    yield near(
        "All but the diagonal and the upper right block is 0: largest entry", outside, 0, 1e-3
    )
