from collections import deque
from typing import Any

import numpy as np
import torch
from numpy import ndarray
from torch import Tensor, nn

from grader.judging import alternative


@alternative("episode_phase")
def phase_by_counter(lengths: ndarray, steps: int) -> Any:
    phases, episode, phase = [], 0, 0
    for _ in range(steps):
        if phase == lengths[episode]:
            episode, phase = episode + 1, 0
        phases.append(phase)
        phase += 1
    return phases


@alternative("episode_phase")
def phase_by_search(lengths: ndarray, steps: int) -> Any:
    starts, t = np.cumsum(lengths) - lengths, np.arange(steps)
    return (t - starts[np.searchsorted(starts, t, side="right") - 1]).astype(np.float32)


@alternative("average_updates")
def average_by_loop(updates: ndarray) -> Any:
    return tuple(sum(column) / len(column) for column in zip(*updates.tolist(), strict=True))


@alternative("average_updates")
def average_in_float32(updates: ndarray) -> Any:
    return torch.tensor(updates, dtype=torch.float32).mean(dim=0)


@alternative("autocorrelation")
def correlation_by_loop(x: ndarray, lag: int) -> Any:
    x -= sum(x) / len(x)
    return sum(x[t] * x[t + lag] for t in range(len(x) - lag)) / sum(d * d for d in x)


@alternative("autocorrelation")
def correlation_by_fft_in_float32(x: ndarray, lag: int) -> Any:
    d = x.astype(np.float32) - x.astype(np.float32).mean()
    sums = np.fft.irfft(np.abs(np.fft.rfft(d, 2 * len(d))) ** 2)
    return sums[lag] / sums[0]


@alternative("average_variance_formula")
def variance_expanded() -> str:
    return "sigma**2/K + (K - 1)/K * rho * sigma**2"


@alternative("average_variance_formula")
def variance_in_unicode() -> str:
    return "ρσ² + (1 − ρ)σ²/K"


@alternative("average_variance_formula")
def variance_in_latex() -> str:
    return r"\frac{\sigma^2}{K^2} \left( K + K (K - 1) \rho \right)"


@alternative("n_step_returns")
def returns_by_forward_sums(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    def from_step(t: int, k: int) -> Any:
        total, discount = 0.0, 1.0
        for u in range(t, len(rewards)):
            total += discount * rewards[u, k]
            if terminated[u, k]:
                return total
            discount *= gamma
        return total + discount * bootstrap[k]

    return [[from_step(t, k) for k in range(len(bootstrap))] for t in range(len(rewards))]


@alternative("n_step_returns")
def returns_in_float32(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    returns = deque([bootstrap.astype(np.float32)])
    for reward, ended in zip(rewards[::-1].astype(np.float32), terminated[::-1], strict=True):
        returns.appendleft(reward + gamma * returns[0] * ~ended)
    return np.array(returns)[:-1]


@alternative("n_step_returns")
def returns_in_place(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    for t in range(len(rewards) - 1, -1, -1):
        bootstrap[terminated[t]] = 0
        rewards[t] += gamma * bootstrap
        bootstrap[:] = rewards[t]
    return rewards


@alternative("a2c_loss")
def loss_in_float32(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    policy = -torch.dot(log_probs.float(), (returns - values.data).float()) / len(values)
    critic = nn.functional.mse_loss(values.float(), returns.float())
    return policy + value_coef * critic - entropy_coef * entropies.float().mean()


@alternative("a2c_loss")
def loss_by_loop(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    total = torch.zeros(())
    for log_prob, value, target, entropy in zip(log_probs, values, returns, entropies, strict=True):
        total = total - log_prob * (target - value).item()
        if value_coef:
            total = total + value_coef * (value - target) ** 2
        if entropy_coef:
            total = total - entropy_coef * entropy
    return total / len(values)
