r"""A table stores every Q-value separately. A network shares its weights between states, so that
what it learns in one state can spill over into another. You will compare the two on the smallest
problem that shows the difference: two states, two actions and no discounting ($\gamma = 1$).

- In $s_1$, action $a_1$ gives reward 0 and leads to $s_2$.
- In $s_1$, action $a_2$ gives reward 1 and ends the episode.
- In $s_2$, action $a_1$ gives reward 1 and ends the episode.
- In $s_2$, action $a_2$ gives reward 2 and ends the episode.

The agent has stored all four transitions, and learns from them in two stages, with a learning rate
$0 < \alpha < 1$. In **stage 1** it replays the two transitions from $s_2$ in turn until nothing
changes any more. In **stage 2** it does the same with the two transitions from $s_1$.

Your functions must work for any problem: $S \ge 1$ states and $A \ge 1$ actions, numbered from 0,
values of either sign, $0 \le \alpha \le 1$ and $0 \le \gamma \le 1$. The next state may be the same
as the current one. When `done` is true the episode has ended, and the next state is an arbitrary
placeholder that must not affect the result. Arrays are float64 numpy arrays.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.
"""

import numpy as np


# After a transition $(s, a, r, s')$, Q-learning moves $Q(s, a)$ a fraction $\alpha$ of the way
# towards the target
#
# $$y = r + \gamma \max_{a'} Q(s', a'),$$
#
# or towards $y = r$ if the transition ended the episode.
def tabular_update(
    q: np.ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> np.ndarray:
    """Return the table after one update, as a new (S, A) array. Leave q unchanged.

    q: (S, A), one row per state.
    """
    raise NotImplementedError


# In each state, the greedy policy takes an action with the highest Q-value. If several are tied,
# it chooses among them with equal probability. In the checks, two values are either equal or at
# least 0.0001 apart.
def greedy_policy(q: np.ndarray) -> np.ndarray:
    """Return the probability of each action in each state, shape (S, A).

    q: (S, A), one row per state.
    """
    raise NotImplementedError


# The table starts at zero. What does it hold after stage 1? Give a nested list with one row per
# state: `[[Q(s1, a1), Q(s1, a2)], [Q(s2, a1), Q(s2, a2)]]`.
q_after_s2_answer = None

# What does the table hold after stage 2? Use the same layout.
q_after_s1_answer = None

# Which statements about the table are true? Give the letters of all that are.
#
# - A. After stage 1, the greedy policy is optimal in $s_1$.
# - B. After stage 1, the greedy policy is optimal in $s_2$.
# - C. After stage 2, the greedy policy is optimal in both states.
# - D. After stage 2, the greedy policy always takes the action with the larger immediate reward.
# - E. Running the two stages once each in the opposite order would give the same final table.
optimal_stage_choice = ""


# Now the agent sees a vector $x$ of $D$ features instead of the state. A linear network without
# biases gives $Q(s, a) = w_a \cdot x$, where $w_a$ is row $a$ of the weight matrix.
#
# Semi-gradient Q-learning takes one step of gradient descent, with learning rate $\alpha$, on
# $\frac{1}{2} (y - Q(s, a))^2$. The target $y$ is defined as before and is treated as a constant.
def linear_update(
    w: np.ndarray,
    x: np.ndarray,
    a: int,
    r: float,
    x_next: np.ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> np.ndarray:
    """Return the weights after one update, as a new (A, D) array. Leave w unchanged.

    w: (A, D), one row per action.
    x, x_next: (D,), the features of the state and of the next state: any real numbers.
    """
    raise NotImplementedError


# Replay stored transitions. One sweep goes through the list from first to last and makes one update
# per transition, each starting from the weights that the previous update left.
def replay(
    w: np.ndarray,
    transitions: list[tuple[np.ndarray, int, float, np.ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> np.ndarray:
    """Return the weights after `sweeps` >= 1 sweeps, shape (A, D).

    w: (A, D), the initial weights.
    transitions: a list of one or more (x, a, r, x_next, done), as in linear_update.
    """
    raise NotImplementedError


# In our problem the features are $x(s_1) = (1, 1, 0)$ and $x(s_2) = (0, 1, 1)$, and all six weights
# start at zero. What are they after stage 1? Give a nested list with one row of three weights per
# action, that of $a_1$ first.
w_after_s2_answer = None

# What does the network predict for $s_1$ after stage 1? Give the list `[Q(s1, a1), Q(s1, a2)]`.
q_s1_answer = None

# Which statements about this network are true? Give the letters of all that are.
#
# - A. Any change to the values of $s_1$ in stage 1 comes from bootstrapping: $s_1$ leads to $s_2$.
# - B. After stage 1, the greedy policy is optimal in $s_1$.
# - C. An update in one state can change the values of the other because they share a feature.
# - D. A smaller learning rate would change the values of $s_1$ that stage 1 converges to.
# - E. After stage 2, all four Q-values are correct, as they were with the table.
# - F. Replaying all four transitions in every sweep makes all four Q-values converge to the correct
#   ones, if the learning rate is small enough.
interference_choice = ""


# Can a linear network represent a given table at all? Find weights for which it predicts every
# entry of `q` exactly. Any such weights are accepted.
def exact_weights(features: np.ndarray, q: np.ndarray) -> np.ndarray:
    """Return weights, shape (A, D), under which Q(s, a) = q[s, a] for all s and a.

    features: (S, D), one row per state. S <= D, and the rows are linearly independent.
    q: (S, A), one row per state.
    """
    raise NotImplementedError


# Call a weight matrix *exact* if it gives the four optimal Q-values of our problem, with the
# features above. Which statements are true? Give the letters of all that are.
#
# - A. There is only one exact matrix, because the optimal Q-values are unique.
# - B. Every exact matrix gives the second feature zero weight.
# - C. An exact matrix stays exact if the same number is added to all its entries.
# - D. An exact matrix stays exact if a vector orthogonal to both feature vectors is added to one of
#   its rows.
# - E. Q-learning on all four transitions can reach different matrices from different starts.
uniqueness_choice = ""


# Tabular Q-learning is a special case of the linear network. Choose features for which every call
# of `linear_update` changes the predicted Q-values exactly as `tabular_update` changes a table of
# them, with the same $\alpha$ and $\gamma$. Any such features are accepted.
def tabular_features(n_states: int) -> np.ndarray:
    """Return the features, shape (n_states, n_states), with one row per state."""
    raise NotImplementedError
