import math
import random
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from grader.judging import alternative


@alternative("trajectory_weights")
def weights_in_log_space(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    with np.errstate(divide="ignore"):
        logs = np.log(target_probs.astype(np.float32)) - np.log(behaviour_probs.astype(np.float32))
    return np.exp(logs.sum(axis=1))


@alternative("trajectory_weights")
def ratio_of_products(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    return [math.prod(p) / math.prod(b) for p, b in zip(target_probs, behaviour_probs, strict=True)]


@alternative("per_decision_weights")
def running_product_in_float32(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    return np.cumprod(target_probs.astype(np.float32) / behaviour_probs.astype(np.float32), axis=1)


@alternative("per_decision_weights")
def running_sum_of_logs(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    return np.exp(np.cumsum(np.log(target_probs + 1e-300) - np.log(behaviour_probs), axis=1))


@alternative("per_decision_weights")
def running_product_by_loop(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    target_probs /= behaviour_probs
    return [list(accumulate(ratios, mul)) for ratios in target_probs]


@alternative("estimate_value")
def estimate_by_horner(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    total = 0.0
    for episode, weight in zip(rewards, weights, strict=True):
        value = 0.0
        for term in (episode * weight)[::-1]:
            value = term + gamma * value
        total += value
    return total / len(rewards)


@alternative("estimate_value")
def estimate_in_float32(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    terms = (rewards.T.astype(np.float32) * weights.T.astype(np.float32)).mean(axis=1)
    return np.float32(gamma) ** np.arange(len(terms), dtype=np.float32) @ terms


@alternative("exact_value")
def value_by_matrix_powers(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    chain = np.einsum("sa,san->sn", policy, P).astype(np.float32)
    reward = np.sum(policy * R, axis=1, dtype=np.float32)
    return sum(np.linalg.matrix_power(gamma * chain, t) @ reward for t in range(horizon))


@alternative("exact_value")
def value_by_loops(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    values = [0.0] * len(P)
    for _ in range(horizon):
        values = [
            sum(
                policy[s, a] * p * (R[s, a] + gamma * values[s2])
                for (a, s2), p in np.ndenumerate(P[s])
            )
            for s in range(len(P))
        ]
    return values


@alternative("sample_episodes")
def episodes_by_choice(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    states, actions, rewards = (
        np.zeros((n, horizon + 1)),
        np.zeros((n, horizon)),
        np.zeros((n, horizon)),
    )
    for i in range(n):
        states[i, 0] = s = start
        for t in range(horizon):
            actions[i, t] = a = rng.choice(len(policy[s]), p=policy[s])
            rewards[i, t] = R[s, a]
            states[i, t + 1] = s = rng.choice(len(P), p=P[s, a])
    return states, actions, rewards


@alternative("sample_episodes")
def episodes_by_gumbel_in_float32(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    def draw(chances: ndarray) -> Any:
        with np.errstate(divide="ignore"):
            return np.argmax(np.log(chances) + np.random.gumbel(size=chances.shape), axis=1)

    states, actions = [np.full(n, start)], []
    for _ in range(horizon):
        actions.append(draw(policy[states[-1]]))
        states.append(draw(P[states[-1], actions[-1]]))
    return np.transpose(states), np.transpose(actions), R.astype(np.float32)[states[:-1], actions].T


@alternative("sample_episodes")
def episodes_by_joint_draws(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    pairs = list(np.ndindex(P.shape[1:]))
    joint = (policy[:, :, None] * P).reshape(len(P), -1).tolist()
    episodes = []
    for _ in range(n):
        states, actions, rewards = [start], [], []
        for _ in range(horizon):
            ((a, s_next),) = random.choices(pairs, joint[states[-1]])
            rewards.append(float(R[states[-1], a]))
            actions.append(a)
            states.append(s_next)
        episodes.append((states, actions, rewards))
    return list(zip(*episodes, strict=True))
