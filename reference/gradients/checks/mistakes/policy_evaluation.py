"""Known mistakes in policy evaluation. Each docstring is the hint that the student reads."""

from .policy_evaluation_divergence import *  # noqa: F403
from .policy_evaluation_objective import *  # noqa: F403
from .policy_evaluation_semi_gradient import *  # noqa: F403
from .policy_evaluation_tabular import *  # noqa: F403
from .policy_evaluation_true_values import *  # noqa: F403
