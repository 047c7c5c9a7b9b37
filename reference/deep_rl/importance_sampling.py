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
    return np.asarray(np.prod(target_probs / behaviour_probs, axis=1))


# The second weighting uses the fact that a reward cannot depend on what happens after it. The
# weight $c_t$ is the same ratio of probabilities, but for only the part of the episode that has
# been played by the time $r_t$ is received.
def per_decision_weights(target_probs: np.ndarray, behaviour_probs: np.ndarray) -> np.ndarray:
    """Return the weights, shape (N, T): entry (i, t) is c_t in episode i.

    target_probs, behaviour_probs: (N, T) each, as in trajectory_weights.
    """
    columns = [
        trajectory_weights(target_probs[:, : t + 1], behaviour_probs[:, : t + 1])
        for t in range(target_probs.shape[1])
    ]
    return np.stack(columns, axis=1)


# Estimate the expectation under $b$ in the introduction by the plain mean over $N$ episodes. The
# function must accept weights of either kind.
def estimate_value(rewards: np.ndarray, weights: np.ndarray, gamma: float) -> float:
    """Return the estimate, a number.

    rewards: (N, T), one row per episode.
    weights: >= 0. Either (N,), one per episode, or (N, T), one per reward.
    """
    if weights.ndim == 1:
        weights = weights[:, None]
    discounts = gamma ** np.arange(rewards.shape[1])
    return float(np.mean((weights * rewards) @ discounts))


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
    values = np.zeros(len(P))
    for _ in range(horizon):
        values = np.sum(policy * (R + gamma * P @ values), axis=1)
    return values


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
    states = np.full((n, horizon + 1), start)
    actions = np.empty((n, horizon), dtype=int)
    for t in range(horizon):
        actions[:, t] = _draw(policy[states[:, t]], rng)
        states[:, t + 1] = _draw(P[states[:, t], actions[:, t]], rng)
    return states, actions, R[states[:, :-1], actions]


def _draw(probabilities: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """One index from each row of probabilities."""
    return np.asarray(rng.multinomial(1, probabilities).argmax(axis=1))


# Suppose that $b$ can take every action that $\pi$ can. Which statements are true? Give the letters
# of all that are.
#
# - A. The two weightings give estimates with the same expectation.
# - B. The two weightings give estimates with the same variance.
# - C. In every MDP, the per-decision estimate has at most the variance of the trajectory estimate.
# - D. The variance of a trajectory weight can grow exponentially with $T$, while its mean stays 1.
# - E. Dividing by the sum of the trajectory weights instead of by $N$ keeps the estimate unbiased.
# - F. A reward's weight need only correct for the action that earned it, not for earlier actions.
weights_choice = "AD"

# Prove that each of your two weightings satisfies the second equation of the introduction. Say
# where you need an assumption about $b$.
unbiased_written = r"""
An episode $\tau$ has probability $P_\pi(\tau) = \prod_t \pi(a_t|s_t) p(r_t, s_{t+1}|s_t, a_t)$
under $\pi$, and likewise under $b$. The factors $p$ cancel in the ratio, which leaves
$c = \prod_t \rho_t$ with $\rho_t = \pi(a_t|s_t) / b(a_t|s_t)$.

Let $G = \sum_t \gamma^t r_t$. Then $E_b[c G] = \sum_\tau P_b(\tau) c G = \sum_\tau P_\pi(\tau) G
= V(s)$. The sum runs over the episodes that $b$ can produce, so it must include all that $\pi$ can:
we need $b(a|s) > 0$ wherever $\pi(a|s) > 0$.

Given everything up to $s_k$, $E_b[\rho_k] = \sum_a b(a|s_k) \pi(a|s_k) / b(a|s_k) = 1$. For
$k > t$, the reward $r_t$ and the earlier ratios are fixed by then. Removing $\rho_{T-1}$, then
$\rho_{T-2}$ and so on gives $E_b[c r_t] = E_b[\rho_0 \cdots \rho_t r_t]$. Multiplying by $\gamma^t$
and summing over $t$ shows that $c_t = \rho_0 \cdots \rho_t$ is unbiased too.
"""
