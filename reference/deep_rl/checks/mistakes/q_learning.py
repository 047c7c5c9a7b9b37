"""Known mistakes in q_learning.py. Each docstring is the hint that the student reads."""

from .q_learning_features import *  # noqa: F403
from .q_learning_greedy import *  # noqa: F403
from .q_learning_linear import *  # noqa: F403
from .q_learning_replay import *  # noqa: F403
from .q_learning_tabular import *  # noqa: F403
from .q_learning_theory import *  # noqa: F403
