"""Known mistakes in importance_sampling.py. Each docstring is the hint that the student reads."""

from .importance_sampling_episodes import *  # noqa: F403
from .importance_sampling_estimate import *  # noqa: F403
from .importance_sampling_exact import *  # noqa: F403
from .importance_sampling_per_decision import *  # noqa: F403
from .importance_sampling_theory import *  # noqa: F403
from .importance_sampling_trajectory import *  # noqa: F403
