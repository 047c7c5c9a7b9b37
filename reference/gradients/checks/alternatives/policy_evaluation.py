"""Right answers about policy evaluation, written in other ways."""

import numpy as np
import torch
from torch import Tensor

from grader.judging import alternative

from ...policy_evaluation import Array, bellman_operator


@alternative("bellman_operator")
def bellman_in_float32(v: Array, P: Array, r: Array, gamma: float) -> object:
    v32, P32, r32 = (np.asarray(array, dtype=np.float32) for array in (v, P, r))
    return r32 + gamma * np.einsum("ij,j->i", P32, v32)


@alternative("bellman_operator")
def bellman_by_loops(v: Array, P: Array, r: Array, gamma: float) -> object:
    states = range(len(v))
    return np.array([r[i] + gamma * sum(P[i][j] * v[j] for j in states) for i in states])


@alternative("true_values")
def values_by_inverse_in_float32(P: Array, r: Array, gamma: float) -> object:
    return np.linalg.inv((np.eye(len(r)) - gamma * P).astype(np.float32)) @ r.astype(np.float32)


@alternative("true_values")
def values_by_iterating_until_close(P: Array, r: Array, gamma: float) -> object:
    v = np.zeros_like(r)
    while not np.allclose(new := bellman_operator(v, P, r, gamma), v, rtol=0, atol=1e-6):
        v = new
    return new.tolist()


@alternative("true_values")
def values_by_summing_1000_rewards(P: Array, r: Array, gamma: float) -> object:
    total, reward = np.zeros_like(r), r
    for _ in range(1000):
        total, reward = total + reward, gamma * P @ reward
    return total


@alternative("tabular_step")
def tabular_blend_in_float32(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    target = torch.tensor(r).float() + gamma * torch.tensor(P).float() @ torch.tensor(v).float()
    return torch.lerp(torch.tensor(v).float(), target, alpha)


@alternative("tabular_step")
def tabular_in_place(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    target = bellman_operator(v, P, r, gamma)
    for state in range(len(v)):
        v[state] = (1 - alpha) * v[state] + alpha * target[state]
    return v


@alternative("objective")
def objective_in_float32(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    values = X.float() @ w.float()
    with torch.no_grad():
        target = r.float() + gamma * P.float() @ values
    return torch.nn.functional.mse_loss(values, target, reduction="sum") / 2


@alternative("objective")
def objective_by_loops(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    frozen = w.detach().clone()
    return sum((r[i] + gamma * P[i] @ X @ frozen - X[i] @ w) ** 2 for i in range(len(r))) / 2


@alternative("objective")
def objective_by_norm(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    return torch.linalg.vector_norm(r + gamma * P @ X @ w.data - X @ w) ** 2 / 2


@alternative("semi_gradient_step")
def step_by_autograd_in_float32(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    weights, features = torch.tensor(w).float().requires_grad_(), torch.tensor(X).float()
    target = torch.tensor(r + gamma * P @ X @ w).float()
    (gradient,) = torch.autograd.grad((target - features @ weights).square().sum() / 2, weights)
    return weights - alpha * gradient


@alternative("semi_gradient_step")
def step_by_loops_in_place(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    errors = [r[i] + gamma * P[i] @ X @ w - X[i] @ w for i in range(len(r))]
    for features, error in zip(X, errors, strict=True):
        w += alpha * error * features
    return w


@alternative("update_formula")
def update_in_python() -> str:
    return "w - alpha * X.T @ (X @ w - r - gamma * P @ X @ w_bar)"


@alternative("update_formula")
def update_unicode() -> str:
    return "w + αXᵀ(r + γPXw̄ − Xw)"


@alternative("update_formula")
def update_latex() -> str:
    return r"w_{t+1} = w_t + \alpha X^\top \left(r + (\gamma P - I) X w_t\right)"


@alternative("projected_step")
def projection_by_normal_equations_in_float32(
    w: Array, X: Array, P: Array, r: Array, gamma: float
) -> object:
    features, target = X.astype(np.float32), (r + gamma * P @ X @ w).astype(np.float32)
    return np.linalg.inv(features.T @ features) @ features.T @ target


@alternative("projected_step")
def projection_by_pseudoinverse(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    target = bellman_operator(X @ w, P, r, gamma)
    return [float(row @ target) for row in np.linalg.pinv(X)]


@alternative("growth_factor")
def growth_in_float32(alpha: float, gamma: float, epsilon: float) -> object:
    return np.float32(1 - 5 * alpha) + np.float32(alpha * gamma) * np.float32(6 - 3 * epsilon)


@alternative("growth_factor")
def growth_by_loop(alpha: float, gamma: float, epsilon: float) -> object:
    next_feature = epsilon * 1 + (1 - epsilon) * 2
    return 1 + alpha * sum(feature * (gamma * next_feature - feature) for feature in (1, 2))


@alternative("growth_formula")
def growth_plain() -> str:
    return "1 - 5*alpha + 6*alpha*gamma - 3*alpha*gamma*eps"


@alternative("growth_formula")
def growth_unicode() -> str:
    return "A = 1 − α(5 − 3γ(2 − ε))"


@alternative("growth_formula")
def growth_latex() -> str:
    return r"1 + \alpha \left( \gamma (6 - 3\epsilon) - 5 \right)"


@alternative("diverging_setting")
def setting_that_overshoots() -> object:
    return [0.9, 0.1, 0.5]


@alternative("diverging_setting")
def setting_that_barely_grows() -> object:
    return np.array([0.001, 0.84, 0.01], dtype=np.float32)


@alternative("contraction_choice")
def contraction_in_another_order() -> str:
    return "D, A"
