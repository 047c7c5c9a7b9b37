"""Many steps on one batch

Gradient ascent on a batch of six samples, each line one sample's ratio. The grey band is 1 ± ε. In
the first two panels each sample has a parameter of its own. In the third they also share one. See
where the ratios go with and without clipping, and whether they keep to the band.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from grader.simulation import Claims, Data, Figure, Functions, at_least, at_most

NEEDS = ("probability_ratio", "ppo_loss")
EPSILON, STEPS, RATE = 0.2, 120, 0.03
ADVANTAGES = np.array([1.2, 0.8, 0.5, -0.5, -0.8, -1.2])
SHARED = np.array([0.5, 2.5, 1.0, -0.3, -2.0, -0.5])  # how each log-probability depends on it
PANELS = {"unclipped": "no clipping", "clipped": "ppo_loss", "shared": "ppo_loss, shared parameter"}


def run(f: Functions, rng: np.random.Generator) -> Data:
    n, advantages = len(ADVANTAGES), torch.tensor(ADVANTAGES)
    old = torch.tensor(rng.uniform(-3, -2, n))

    def unclipped(log_probs: Tensor) -> Tensor:
        return -(f.probability_ratio(log_probs, old).tensor(n) * advantages).mean()

    def clipped(log_probs: Tensor) -> Tensor:
        timesteps = torch.zeros(n, dtype=torch.int64)
        loss = f.ppo_loss(log_probs, old, advantages, timesteps, 0.9, EPSILON)
        # Once every sample is clipped, a right loss may be a constant that torch cannot trace.
        return loss.tensor() if loss.has_gradient else 0 * log_probs.sum()

    def ratios(loss: Callable[[Tensor], Tensor], features: np.ndarray) -> list[np.ndarray]:
        theta, path = torch.zeros(len(features), dtype=torch.float64, requires_grad=True), []
        for _ in range(STEPS):
            log_probs = old + theta @ torch.tensor(features)
            path.append(f.probability_ratio(log_probs, old).array(n))
            (gradient,) = torch.autograd.grad(loss(log_probs), theta, materialize_grads=True)
            theta = (theta - RATE * gradient).detach().requires_grad_()
        return path

    return {
        "unclipped": ratios(unclipped, np.eye(n)),
        "clipped": ratios(clipped, np.eye(n)),
        "shared": ratios(clipped, np.vstack([0.2 * np.eye(n), SHARED])),
    }


def claims(data: Data) -> Claims:
    moves = {name: data[name][-1] - 1 for name in PANELS}
    yield at_least(
        "`ppo_loss` moves each ratio the way that its advantage points: smallest move",
        moves["clipped"] * np.sign(ADVANTAGES),
        0.1,
    )
    yield at_most(
        "Clipping holds the policy back: its largest move, as a share of that without",
        np.abs(moves["clipped"]).max() / np.abs(moves["unclipped"]).max(),
        0.25,
    )


def draw(figure: Figure, data: Data) -> None:
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (name, title) in zip(panels, PANELS.items(), strict=True):
        axes.axhspan(1 - EPSILON, 1 + EPSILON, color="0.92")
        rising = axes.plot(data[name][:, ADVANTAGES > 0], "C0-")
        falling = axes.plot(data[name][:, ADVANTAGES < 0], "C1--")
        axes.set(title=title, xlabel="gradient step")
    panels[0].set(ylabel="ratio r")
    panels[0].legend([rising[0], falling[0]], ["A > 0", "A < 0"])
