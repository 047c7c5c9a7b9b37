"""The tabular update converges

`tabular_step` on a random chain of six states, with γ = 0.9, starting from zero. On the left every
value should settle on its dotted line from `true_values`. On the right the error should fall in a
straight line, which on this scale means by the same factor at each step.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, at_most, near

NEEDS = ("bellman_operator", "true_values", "tabular_step", "semi_gradient_step")
STATES, GAMMA, STEPS = 6, 0.9, 100
RATES = (0.25, 0.5, 1.0)


def run(f: Functions, rng: np.random.Generator) -> Data:
    P, r = rng.dirichlet(np.full(STATES, 0.3), STATES), rng.permutation(np.linspace(-1, 2, STATES))
    true = f.true_values(P, r, GAMMA).array(STATES)
    paths = np.zeros((len(RATES), STEPS + 1, STATES))
    weights = np.zeros((STEPS + 1, STATES))
    for t in range(STEPS):
        for path, alpha in zip(paths, RATES, strict=True):
            path[t + 1] = f.tabular_step(path[t], P, r, GAMMA, alpha).array(STATES)
        step = f.semi_gradient_step(weights[t], np.eye(STATES), P, r, GAMMA, RATES[1])
        weights[t + 1] = step.array(STATES)
    return {
        "true": true,
        "backed_up": f.bellman_operator(true, P, r, GAMMA).array(STATES),
        "paths": paths,
        "errors": np.abs(paths - true).max(axis=2),
        "weights": weights,
    }


def claims(data: Data) -> Claims:
    yield near(
        "T leaves the true values alone: largest move", data["backed_up"], data["true"], 1e-3
    )
    errors = data["errors"]
    yield at_most(
        "The steps approach the true values: share of the error left, at the slowest rate",
        errors[:, -1] / errors[:, 0],
        0.1,
    )
    yield near(
        "With X = I, the semi-gradient steps are the tabular ones: largest gap",
        data["weights"],
        data["paths"][1],
        1e-3,
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for state, true in enumerate(data["true"]):
        left.plot(data["paths"][1, :, state], color=f"C{state}")
        left.axhline(true, color=f"C{state}", linestyle=":", linewidth=1)
    left.set(title=f"the six values, α = {RATES[1]}", xlabel="step", ylabel="value")
    for errors, alpha, line in zip(data["errors"], RATES, ("-", "--", ":"), strict=True):
        right.plot(errors, line, label=f"α = {alpha:g}")
    right.set(title="distance to go", xlabel="step", ylabel="largest error", yscale="log")
    right.legend()
