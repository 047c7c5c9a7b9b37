"""Known mistakes in a2c.py. Each docstring is the hint that the student reads."""

from .a2c_actors import *  # noqa: F403
from .a2c_autocorrelation import *  # noqa: F403
from .a2c_loss import *  # noqa: F403
from .a2c_returns import *  # noqa: F403
from .a2c_theory import *  # noqa: F403
