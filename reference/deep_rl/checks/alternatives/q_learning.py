from typing import Any

import numpy as np
import torch
from numpy import ndarray

from grader.judging import alternative

from ...q_learning import (
    linear_update,
)


@alternative("tabular_update")
def table_as_lists(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    table = q.tolist()
    table[s][a] = (1 - alpha) * table[s][a] + alpha * (
        r + (0 if done else gamma * max(table[s_next]))
    )
    return table


@alternative("tabular_update")
def table_in_float32(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    table = q.astype(np.float32)
    table[s, a] -= alpha * (table[s, a] - r - gamma * (1 - done) * table[s_next].max())
    return table


@alternative("greedy_policy")
def policy_by_loop(q: ndarray) -> Any:
    return [[(value == max(row)) / row.count(max(row)) for value in row] for row in q.tolist()]


@alternative("greedy_policy")
def policy_by_closeness_in_float32(q: ndarray) -> Any:
    q = q.astype(np.float32)
    best = np.isclose(q, q.max(axis=1)[:, None]).astype(np.float32)
    return best / best.sum(axis=1)[:, None]


@alternative("linear_update")
def weights_by_loop(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    def value(row: list[float], features: ndarray) -> Any:
        return sum(weight * feature for weight, feature in zip(row, features, strict=True))

    rows = w.tolist()
    error = r - value(rows[a], x)
    if not done:
        error += gamma * max(value(row, x_next) for row in rows)
    rows[a] = [weight + alpha * error * feature for weight, feature in zip(rows[a], x, strict=True)]
    return rows


@alternative("linear_update")
def weights_in_float32(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    w, x, x_next = (array.astype(np.float32) for array in (w, x, x_next))
    error = r + gamma * (not done) * (w @ x_next).max() - (w @ x)[a]
    return w + np.outer(np.arange(len(w)) == a, alpha * error * x)


@alternative("replay")
def replay_in_place(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    for x, a, r, x_next, done in transitions * sweeps:
        w[a] += alpha * (r + (0 if done else gamma * max(w @ x_next)) - w[a] @ x) * x
    return w


@alternative("replay")
def replay_in_float32(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    for step in range(sweeps * len(transitions)):
        w = linear_update(w, *transitions[step % len(transitions)], alpha, gamma).astype(np.float32)
    return w


@alternative("exact_weights")
def weights_by_gram_matrix_in_float32(features: ndarray, q: ndarray) -> Any:
    features, q = features.astype(np.float32), q.astype(np.float32)
    return q.T @ np.linalg.inv(features @ features.T) @ features


@alternative("exact_weights")
def weights_by_torch(features: ndarray, q: ndarray) -> Any:
    return torch.linalg.lstsq(torch.tensor(features), torch.tensor(q)).solution.T


@alternative("exact_weights")
def weights_with_null_component(features: ndarray, q: ndarray) -> Any:
    null_space = np.linalg.svd(features)[2][len(features) :]
    return [np.linalg.lstsq(features, column)[0] + 5 * null_space.sum(axis=0) for column in q.T]


@alternative("tabular_features")
def shuffled_signed_features(n_states: int) -> Any:
    return [[(-1) ** s * (s + i == n_states - 1) for i in range(n_states)] for s in range(n_states)]


@alternative("tabular_features")
def rotated_features_in_float32(n_states: int) -> Any:
    return np.linalg.qr(np.random.normal(size=(n_states, n_states)))[0].astype(np.float32)
