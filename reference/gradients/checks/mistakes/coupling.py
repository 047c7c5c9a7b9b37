"""Known mistakes in the coupling block. Each docstring is the hint that the student reads."""

from .coupling_determinant import *  # noqa: F403
from .coupling_forward import *  # noqa: F403
from .coupling_inverse import *  # noqa: F403
from .coupling_jacobian import *  # noqa: F403
