"""Baird's counterexample

Seven states all lead to the seventh and no reward is ever paid, so every true value is 0, which
these eight features can represent exactly. Yet semi-gradient steps drive the weights away, as on
the left. On the right, a table takes steps of the same size from the same values, and stays tame.
"""

import numpy as np
import torch

from grader.simulation import Claims, Data, Figure, Functions, at_least, at_most, near

NEEDS = ("semi_gradient_step", "tabular_step", "objective")
GAMMA, ALPHA, STEPS = 0.99, 0.01 / 7, 1000
X = np.column_stack([np.diag([2.0] * 6 + [1]), [1] * 6 + [2]])
P, R = np.eye(7)[[6] * 7], np.zeros(7)
START = np.array([1.0] * 6 + [10, 1])


def run(f: Functions, rng: np.random.Generator) -> Data:
    weights, table = [START], [X @ START]
    for _ in range(STEPS):
        weights.append(f.semi_gradient_step(weights[-1], X, P, R, GAMMA, ALPHA).array(8))
        table.append(f.tabular_step(table[-1], P, R, GAMMA, ALPHA).array(7))
    w = torch.tensor(START, requires_grad=True)
    loss = f.objective(w, *map(torch.tensor, (X, P, R)), GAMMA).tensor()
    (gradient,) = torch.autograd.grad(loss, w, materialize_grads=True)
    return {"weights": weights, "table": table, "gradient": gradient.numpy()}


def claims(data: Data) -> Claims:
    weights = data["weights"]
    yield near(
        "The first step descends `objective`: largest gap from its gradient",
        (weights[0] - weights[1]) / ALPHA,
        data["gradient"],
        0.01,
    )
    yield at_least("The weights diverge: the last one, which began at 1", weights[-1, -1], 300)
    yield at_most(
        "The table does not: its largest value, which began at 12", np.abs(data["table"]), 12.001
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for column, line, label in ((0, "-", "w₁ to w₆"), (6, "--", "w₇"), (7, ":", "w₈")):
        left.plot(data["weights"][:, column], line, label=label)
    left.set(title="with shared features", xlabel="step", ylabel="weight")
    left.legend()
    for column, line, label in ((0, "-", "states 1 to 6"), (6, "--", "state 7")):
        right.plot(data["table"][:, column], line, label=label)
    right.set(title="with a table", xlabel="step", ylabel="value")
    right.legend()
