r"""We want the value of a *target* policy $\pi$, but our episodes were played by a *behaviour*
policy $b$. An episode has $T$ steps: at step $t = 0, ..., T-1$ the agent is in state $s_t$, takes
action $a_t$, receives reward $r_t$ and moves to $s_{t+1}$. The value we are after is

$$V(s) = E_\pi \left[ \sum_{t=0}^{T-1} \gamma^t r_t \mid s_0 = s \right].$$

Importance sampling multiplies each reward by a weight $c_t$, computed from the episode, such that

$$E_b \left[ \sum_{t=0}^{T-1} \gamma^t c_t r_t \mid s_0 = s \right] = V(s).$$

You will derive two such weightings, and build what you need to test them on a small Markov decision
process (MDP) with $S$ states and $A$ actions, none of the states terminal.

Sizes are at least 1, and $0 \le \gamma \le 1$. Arrays are float64 numpy arrays unless stated.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.
"""

import numpy as np


# The first weighting gives all rewards of an episode the same weight: the probability of the whole
# episode under $\pi$, divided by its probability under $b$, both given $s_0$. Write out the two
# probabilities and simplify. Probabilities may be as small as 1e-13, and weights may be 0, tiny
# or very large: do not clip, smooth or normalise either.
def trajectory_weights(target_probs: np.ndarray, behaviour_probs: np.ndarray) -> np.ndarray:
    """Return the weight of each of N episodes, shape (N,).

    target_probs: (N, T), >= 0. Entry (i, t) is pi(a_t | s_t) for the action taken in episode i.
    behaviour_probs: (N, T), > 0. Likewise b(a_t | s_t).
    """
    raise NotImplementedError


# The second weighting uses the fact that a reward cannot depend on what happens after it. The
# weight $c_t$ is the same ratio of probabilities, but for only the part of the episode that has
# been played by the time $r_t$ is received.
def per_decision_weights(target_probs: np.ndarray, behaviour_probs: np.ndarray) -> np.ndarray:
    """Return the weights, shape (N, T): entry (i, t) is c_t in episode i.

    target_probs, behaviour_probs: (N, T) each, as in trajectory_weights.
    """
    raise NotImplementedError


# Estimate the expectation under $b$ in the introduction by the plain mean over $N$ episodes. The
# function must accept weights of either kind.
def estimate_value(rewards: np.ndarray, weights: np.ndarray, gamma: float) -> float:
    """Return the estimate, a number.

    rewards: (N, T), one row per episode.
    weights: >= 0. Either (N,), one per episode, or (N, T), one per reward.
    """
    raise NotImplementedError


# To judge an estimate you need the truth. When the MDP is known, $V$ can be computed without any
# sampling. Compute it for episodes of $T$ = `horizon` steps, from every start state.
def exact_value(
    P: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float, horizon: int
) -> np.ndarray:
    """Return the expected discounted sum of `horizon` rewards from each state, shape (S,).

    P: (S, A, S). P[s, a, s2] is the probability that action a in state s leads to state s2.
    R: (S, A). R[s, a] is the reward for taking action a in state s.
    policy: (S, A). policy[s, a] is the probability of taking action a in state s.
    horizon: >= 1.
    """
    raise NotImplementedError


# Play `n` independent episodes of `horizon` steps with the given policy, each from the state
# `start`. Only the distribution of the episodes is checked, so you may draw in any order and by
# any method. Take the randomness from `rng`, and set no seed of your own.
def sample_episodes(
    P: np.ndarray,
    R: np.ndarray,
    policy: np.ndarray,
    start: int,
    horizon: int,
    n: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (states, actions, rewards), with one row per episode.

    P, R, policy: as in exact_value. Some probabilities may be 0.
    states: integers, (n, horizon + 1): s_0, ..., s_T.
    actions: integers, (n, horizon): a_0, ..., a_{T-1}.
    rewards: (n, horizon): r_0, ..., r_{T-1}, not discounted.
    """
    raise NotImplementedError


# Suppose that $b$ can take every action that $\pi$ can. Which statements are true? Give the letters
# of all that are.
#
# - A. The two weightings give estimates with the same expectation.
# - B. The two weightings give estimates with the same variance.
# - C. In every MDP, the per-decision estimate has at most the variance of the trajectory estimate.
# - D. The variance of a trajectory weight can grow exponentially with $T$, while its mean stays 1.
# - E. Dividing by the sum of the trajectory weights instead of by $N$ keeps the estimate unbiased.
# - F. A reward's weight need only correct for the action that earned it, not for earlier actions.
weights_choice = ""

# Prove that each of your two weightings satisfies the second equation of the introduction. Say
# where you need an assumption about $b$.
unbiased_written = r"""
"""
