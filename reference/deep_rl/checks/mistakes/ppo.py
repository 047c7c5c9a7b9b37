"""Known mistakes in ppo.py. Each docstring is the hint that the student reads."""

from .ppo_clipping import *  # noqa: F403
from .ppo_gain import *  # noqa: F403
from .ppo_loss import *  # noqa: F403
from .ppo_ratio import *  # noqa: F403
from .ppo_theory import *  # noqa: F403
