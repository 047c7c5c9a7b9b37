from typing import Any

import numpy as np
import torch
from numpy import ndarray
from torch import Tensor

from grader.judging import alternative


@alternative("probability_ratio")
def ratio_by_division_in_float32(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    return log_probs.float().exp() / old_log_probs.detach().float().exp()


@alternative("probability_ratio")
def ratio_in_place(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    log_probs -= torch.tensor(old_log_probs.tolist(), dtype=log_probs.dtype)
    return log_probs.exp_()


@alternative("surrogate_gain")
def gain_under_new_policy_in_float32(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    factors = gamma ** np.arange(len(state_probs)), state_probs, new_policy, advantages
    return np.einsum("t,ts,sa,sa->", *(factor.astype(np.float32) for factor in factors))


@alternative("surrogate_gain")
def gain_by_loops(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    total = 0.0
    for (t, s), p in np.ndenumerate(state_probs):
        for old, new, advantage in zip(old_policy[s], new_policy[s], advantages[s], strict=True):
            total += gamma**t * p * old * (new / old) * advantage
    return total


@alternative("clip_bound")
def bound_by_cases(advantages: Tensor, epsilon: float) -> Any:
    return [(1 + epsilon) * a if a >= 0 else (1 - epsilon) * a for a in advantages.tolist()]


@alternative("clip_bound")
def bound_as_maximum_in_float32(advantages: Tensor, epsilon: float) -> Any:
    return torch.maximum((1 + epsilon) * advantages.float(), (1 - epsilon) * advantages.float())


@alternative("clipped_objective")
def objective_by_clamp(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    return torch.min(ratio * advantages, torch.clamp(ratio, 1 - epsilon, 1 + epsilon) * advantages)


@alternative("clipped_objective")
def objective_by_sign_in_float32(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    r, a = ratio.float(), advantages.float()
    return a * torch.where(a > 0, r.clamp(max=1 + epsilon), r.clamp(min=1 - epsilon))


@alternative("clipped_objective")
def objective_by_loop(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    pairs = zip(ratio, advantages, strict=True)
    return torch.stack([min(r * a, a + epsilon * abs(a)) for r, a in pairs])


@alternative("ppo_loss")
def loss_as_max_in_float32(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    ratio = (log_probs.float() - old_log_probs.detach().float()).exp()
    costs = -advantages.detach().float()
    losses = torch.max(ratio * costs, ratio.clamp(1 - epsilon, 1 + epsilon) * costs)
    return (gamma**timesteps * losses).mean()


@alternative("ppo_loss")
def loss_by_loop(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    total = torch.zeros(())
    for i, t in enumerate(timesteps.tolist()):
        ratio = torch.exp(log_probs[i] - old_log_probs[i].item())
        advantage = gamma**t * advantages[i].item()
        total = total - min(ratio * advantage, advantage + epsilon * abs(advantage))
    return total / len(timesteps)


@alternative("positive_formula")
def positive_from_definition() -> str:
    return "min(r*A, min(max(r, 1 - epsilon), 1 + epsilon)*A)"


@alternative("positive_formula")
def positive_in_unicode() -> str:
    return "min(rA, (1 + ε)A)"


@alternative("positive_formula")
def positive_in_latex() -> str:
    return r"\ell = A \cdot \min\left(r, 1 + \epsilon\right)"


@alternative("negative_formula")
def negative_as_min() -> str:
    return "min(A*r, A - epsilon*A)"


@alternative("negative_formula")
def negative_in_unicode() -> str:
    return "A·max(1 − ε, r)"


@alternative("negative_formula")
def negative_in_latex() -> str:
    return r"\min\left(r A, (1 - \varepsilon) A\right)"
