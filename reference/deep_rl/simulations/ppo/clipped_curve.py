"""The clipped objective

`clipped_objective` against the ratio, with ε = 0.2, for an advantage of each sign. The grey band is
1 ± ε. Find where each curve leaves the unclipped line rA, and where its slope, on the right, is 0.
"""

import numpy as np
import torch

from grader.simulation import Claims, Data, Figure, Functions, at_most, near

NEEDS = ("clipped_objective", "clip_bound")
EPSILON, ADVANTAGES = 0.2, np.array([[1.5], [-1.5]])
RATIOS = np.linspace(0.005, 1.995, 200)  # none is at a kink


def run(f: Functions, rng: np.random.Generator) -> Data:
    ratio = torch.tensor(np.tile(RATIOS, 2), requires_grad=True)
    advantages = torch.tensor(np.repeat(ADVANTAGES, len(RATIOS)))
    objective = f.clipped_objective(ratio, advantages, EPSILON).tensor(len(ratio))
    (slope,) = torch.autograd.grad(objective.sum(), ratio, materialize_grads=True)
    return {
        "objective": objective.detach().numpy().reshape(2, -1),
        "slope": slope.numpy().reshape(2, -1),
        "bound": f.clip_bound(advantages, EPSILON).array(len(ratio)).reshape(2, -1),
    }


def claims(data: Data) -> Claims:
    unclipped = RATIOS * ADVANTAGES
    yield at_most("ℓ is never above rA: largest excess", data["objective"] - unclipped, 1e-5)
    yield near(
        "ℓ is the lesser of rA and `clip_bound`: largest gap",
        data["objective"],
        np.minimum(unclipped, data["bound"]),
        1e-5,
    )


def draw(figure: Figure, data: Data) -> None:
    *panels, right = figure.subplots(1, 3)
    for i, (axes, line) in enumerate(zip(panels, ("-", "--"), strict=True)):
        label = f"A = {ADVANTAGES[i, 0]:g}".replace("-", "−")
        axes.plot(RATIOS, RATIOS * ADVANTAGES[i], "k:", linewidth=1, label="rA")
        axes.plot(RATIOS, data["objective"][i], line, color=f"C{i}", linewidth=2.5, label="ℓ")
        axes.set(title=label, ylabel="objective")
        axes.legend()
        right.plot(RATIOS, data["slope"][i], line, color=f"C{i}", linewidth=2, label=label)
    right.set(title="slope", ylabel="dℓ/dr")
    right.legend(loc="upper left", bbox_to_anchor=(0, 0.9))
    for axes in (*panels, right):
        axes.axvspan(1 - EPSILON, 1 + EPSILON, color="0.92", zorder=0)
        axes.set(xlabel="ratio r")
