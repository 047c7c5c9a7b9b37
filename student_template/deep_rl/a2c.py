r"""An agent that learns as it acts sees much the same situation at one step as at the next, so its
successive weight updates resemble each other. DQN breaks this up by drawing transitions at random
from a replay buffer. Advantage actor-critic (A2C) instead runs $K$ actors side by side, each in its
own copy of the environment, and averages their updates.

You will first study that average in a toy model with a single weight $w$. An actor's update
$\Delta w$ is a smooth function of its *phase*, the time since its current episode began, plus a
little noise: say, negative early in an episode and positive late in it. All actors start together,
and episodes vary in length. You will then write the two computations at the heart of A2C.

Time is counted from 0 and sizes are at least 1. Arguments are float64 numpy arrays unless stated.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.
"""

import numpy as np
import torch


# One actor plays episodes back to back. Its phase is 0 at the first step of every episode and grows
# by 1 with each further step of that episode. Compute the phase at each of the first `steps` steps.
def episode_phase(lengths: np.ndarray, steps: int) -> np.ndarray:
    """Return the phases, shape (steps,).

    lengths: integers >= 1, the number of steps in each episode, in the order played.
    steps: 1 <= steps <= sum(lengths), so the record may stop in the middle of an episode.
    """
    raise NotImplementedError


# At each step $t$, actor $k$ proposes the update $\Delta w_t^{(k)}$. A2C applies the mean of the
# $K$ proposals.
def average_updates(updates: np.ndarray) -> np.ndarray:
    """Return the update applied at each step, shape (T,).

    updates: (K, T), one row per actor.
    """
    raise NotImplementedError


# The autocorrelation measures how much a series $x_0, ..., x_{T-1}$ resembles itself $l$ steps
# later. With $d_t = x_t - \bar x$, where $\bar x$ is the mean of the whole series, it is
#
# $$\frac{\sum_{t=0}^{T-1-l} d_t d_{t+l}}{\sum_{t=0}^{T-1} d_t^2}.$$
#
# The series does not wrap around, and neither sum is divided by its number of terms.
def autocorrelation(x: np.ndarray, lag: int) -> float:
    """Return the autocorrelation at this lag, a number.

    x: (T,), not constant, but its values may be as small as 1e-10.
    lag: 0 <= lag < T.
    """
    raise NotImplementedError


# At some step, each of the $K$ updates has variance $\sigma^2$, and any two of them have
# correlation coefficient $\rho$. What is the variance of their mean?
#
# Write a formula in `sigma`, `rho` and `K`, for $\sigma > 0$, $0 \le \rho \le 1$ and $K \ge 1$.
average_variance_formula = r""

# Which statements about parallel actors are true? Give the letters of all that are.
#
# - A. Averaging $K$ independent copies of a series lowers its autocorrelation, as shuffling does.
# - B. While the actors are in phase, the part of the update that depends on the phase survives
#   the averaging.
# - C. Actors that share a random seed and a start state steady the update as well as any others.
# - D. Averaging helps by shrinking the expected update, just as a smaller learning rate would.
# - E. The average becomes steadier over time because episodes differ in length.
# - F. A2C could just as well draw old transitions from a replay buffer, with no correction.
parallel_actors_choice = ""

# Picture, or plot with your functions, the updates of four actors over three episodes each, with a
# mark where each episode starts, and their average on the same axes. Write the caption of this
# figure: what goes wrong with one actor, how the average changes over time, and what exactly A2C
# gains by it.
actors_caption_written = r"""
"""


# All $K$ actors play $T$ steps, and the critic estimates the value of the state that each has
# reached after its last step. The return of one actor from step $t$ is
#
# $$G_t = r_t + \gamma (1 - d_t) G_{t+1},$$
#
# where $G_T$ is that estimate and $d_t$ is 1 if step $t$ ended an episode, and 0 otherwise. After
# such a step the actor starts a new episode at once.
def n_step_returns(
    rewards: np.ndarray, terminated: np.ndarray, bootstrap: np.ndarray, gamma: float
) -> np.ndarray:
    """Return G_0, ..., G_{T-1} for every actor, shape (T, K).

    rewards: (T, K), one column per actor.
    terminated: (T, K), bool: the flags d.
    bootstrap: (K,), the estimates G_T.
    gamma: 0 <= gamma <= 1.
    """
    raise NotImplementedError


# A2C trains the policy and the critic by minimising one loss over a batch of $B$ steps:
#
# $$L = \frac{1}{B} \sum_i \left( -\hat A_i \log \pi_i + c_V (G_i - V_i)^2 - c_H H_i \right).$$
#
# Here $\pi_i$ is the probability of the action taken, $V_i$ the critic's value, $G_i$ the return
# and $H_i$ the policy's entropy. The advantage $\hat A_i = G_i - V_i$ is not standardised, and
# counts as a constant when $L$ is differentiated. The value of $L$ is checked, and so are its
# gradients with respect to `log_probs`, `values` and `entropies`.
def a2c_loss(
    log_probs: torch.Tensor,
    values: torch.Tensor,
    returns: torch.Tensor,
    entropies: torch.Tensor,
    value_coef: float,
    entropy_coef: float,
) -> torch.Tensor:
    """Return L, a scalar tensor.

    log_probs, values, returns, entropies: float64 tensors, (B,) each; returns carry no gradient.
    value_coef, entropy_coef: c_V >= 0 and c_H >= 0.
    """
    raise NotImplementedError
