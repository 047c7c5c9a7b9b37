"""Known mistakes about REINFORCE. Each docstring is the hint that the student reads."""

from .reinforce_estimator import *  # noqa: F403
from .reinforce_sampling import *  # noqa: F403
from .reinforce_variance import *  # noqa: F403
