"""Where semi-gradient steps diverge

The chain of two states, with ε = 0.1. The map is coloured by the size of the weight after 20 calls
of `semi_gradient_step` from w = 1: blue where it has shrunk, red where it has grown. The black
lines, where `growth_factor` has size 1, should divide the two. On the right are runs from the
three marked settings.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._chain import EPSILON, P, R, X

NEEDS = ("semi_gradient_step", "growth_factor")
GAMMAS, ALPHAS = np.meshgrid(np.linspace(0.01, 0.99, 40), np.linspace(0.01, 0.99, 30))
MARKED = (0.75, 1.08, -1.08)  # the settings are marked whose first step comes nearest to these
INSIDE = np.s_[2:-2, 2:-2]  # clear of the edges of the map
STEPS = 20


def run(f: Functions, rng: np.random.Generator) -> Data:
    def path(gamma: float, alpha: float) -> np.ndarray:
        weights = [np.ones(1)]
        for _ in range(STEPS):
            weights.append(f.semi_gradient_step(weights[-1], X, P, R, gamma, alpha).array(1))
        return np.ravel(weights)

    settings = list(zip(GAMMAS.ravel().tolist(), ALPHAS.ravel().tolist(), strict=True))
    paths = np.reshape([path(*setting) for setting in settings], (*GAMMAS.shape, -1))
    factors = [f.growth_factor(alpha, gamma, EPSILON).number() for gamma, alpha in settings]
    marked = [np.abs(paths[INSIDE][..., 1] - first).argmin() for first in MARKED]
    return {
        "first": paths[..., 1],
        "last": paths[..., -1],
        "factor": np.reshape(factors, GAMMAS.shape),
        "marked": [(GAMMAS[INSIDE].flat[i], ALPHAS[INSIDE].flat[i]) for i in marked],
        "runs": paths[INSIDE].reshape(-1, STEPS + 1)[marked],
    }


def claims(data: Data) -> Claims:
    yield near(
        "`growth_factor` predicts the step all over the map: largest error",
        data["first"],
        data["factor"],
        1e-4,
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    size = np.log10(np.abs(data["last"]) + 1e-30)
    image = left.pcolormesh(GAMMAS, ALPHAS, size, cmap="coolwarm", vmin=-4, vmax=4)
    left.contour(GAMMAS, ALPHAS, data["factor"], [-1, 1], colors="black", linestyles="solid")
    figure.colorbar(image, label=f"log₁₀ |w| after {STEPS} steps", extend="both")
    left.set(xlabel="discount γ", ylabel="learning rate α")
    for (gamma, alpha), path, marker in zip(data["marked"], data["runs"], "os^", strict=True):
        left.plot(gamma, alpha, marker, color="white", markeredgecolor="black", markersize=8)
        right.plot(path, marker=marker, label=f"γ = {gamma:.2f}, α = {alpha:.2f}")
    right.set(xlabel="step", ylabel="w", xticks=range(0, STEPS + 1, 5))
    right.legend()
