"""Known mistakes in ddpg.py. Each docstring is the hint that the student reads."""

from .ddpg_actor import *  # noqa: F403
from .ddpg_dqn_target import *  # noqa: F403
from .ddpg_explore import *  # noqa: F403
from .ddpg_networks import *  # noqa: F403
from .ddpg_soft_update import *  # noqa: F403
from .ddpg_target import *  # noqa: F403
from .ddpg_theory import *  # noqa: F403
