"""Projecting all the way

The same chain, but with `projected_step` in place of a gradient step. The left panel shows one step
from w = 1 in the plane of the two values: the new values should be the point of the line nearest to
the target. On the right the step is repeated. Compare the discounts with the map above.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._chain import P, R, X

NEEDS = ("bellman_operator", "projected_step")
GAMMAS = (0.2, 0.6, 0.85, 0.97)
CANDIDATES = np.linspace(-3, 3, 6001)
STEPS = 12


def run(f: Functions, rng: np.random.Generator) -> Data:
    paths = np.ones((len(GAMMAS), STEPS + 1, 1))
    for path, gamma in zip(paths, GAMMAS, strict=True):
        for t in range(STEPS):
            path[t + 1] = f.projected_step(path[t], X, P, R, gamma).array(1)
    targets = [f.bellman_operator(X[:, 0], P, R, gamma).array(2) for gamma in GAMMAS]
    return {"paths": paths[..., 0], "targets": targets}


def claims(data: Data) -> Claims:
    distances = np.linalg.norm(data["targets"][:, None] - np.outer(CANDIDATES, X), axis=2)
    yield near(
        "`projected_step` finds the weight that a search finds nearest: largest gap",
        data["paths"][:, 1],
        CANDIDATES[distances.argmin(axis=1)],
        2e-3,
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    target, projected = data["targets"][-1], X[:, 0] * data["paths"][-1, 1]
    left.axline((0.8, 1.6), tuple(X[:, 0]), color="0.6", label="values that a weight can give")
    left.plot(*np.transpose([X[:, 0], target, projected]), ":", color="black", linewidth=1)
    left.plot(*X, "o", markersize=8, label="old values")
    left.plot(*target, "s", markersize=8, label="target")
    left.plot(*projected, "^", markersize=8, label="new values")
    left.set(title=f"one step, γ = {GAMMAS[-1]}", xlabel="first value", ylabel="second value")
    left.set_aspect("equal", adjustable="datalim")
    left.legend(loc="lower right")
    for path, gamma, marker in zip(data["paths"], GAMMAS, "os^D", strict=True):
        right.plot(path, marker=marker, label=f"γ = {gamma}")
    right.set(title="repeated steps", xlabel="step", ylabel="w")
    right.legend()
