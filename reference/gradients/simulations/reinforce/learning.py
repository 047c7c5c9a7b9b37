"""Learning from several starts

Gradient ascent on one sample per step, with no baseline. Thin lines are single runs, and the thick
line follows the exact gradient from the same start. Compare how long each start takes to get going,
and how far the runs stray from the thick line.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, at_least, near

NEEDS = ("probability", "exact_gradient", "sample_gradients")
X = np.ones(1)
STARTS = (-4.5, -2.5, 0.0, 3.0)
RUNS, STEPS, RATE, EVERY = 16, 500, 0.4, 5


def run(f: Functions, rng: np.random.Generator) -> Data:
    def ascend(start: float, exact: bool) -> list[float]:
        theta, path = np.array([start]), []
        for step in range(STEPS):
            if step % EVERY == 0:
                path.append(f.probability(theta, X).number())
            if exact:
                gradient = f.exact_gradient(theta, X).array(1)
            else:
                gradient = f.sample_gradients(theta, X, 1, rng).array(1, 1)[0]
            theta = np.clip(theta + RATE * gradient, -15, 15)
        return path

    return {
        "exact": [ascend(start, exact=True) for start in STARTS],
        "sampled": [[ascend(start, exact=False) for _ in range(RUNS)] for start in STARTS],
    }


def claims(data: Data) -> Claims:
    exact, sampled = data["exact"], data["sampled"]
    yield at_least("The exact gradient learns from every start: final μ", exact[:, -1], 0.95)
    yield near(
        "From the three higher starts, the median run ends where the exact one does: largest gap",
        np.median(sampled[1:, :, -1], axis=1),
        exact[1:, -1],
        0.003,
    )


def draw(figure: Figure, data: Data) -> None:
    panels, steps = figure.subplots(1, len(STARTS), sharey=True), np.arange(0, STEPS, EVERY)
    for axes, exact, sampled in zip(panels, data["exact"], data["sampled"], strict=True):
        runs = axes.plot(steps, sampled.T, color="C0", linewidth=0.7, alpha=0.6)
        (thick,) = axes.plot(steps, exact, color="C1", linewidth=2.5)
        axes.set(title=f"from μ = {exact[0]:.2g}", xlabel="step")
    panels[0].set(ylabel="μ, the expected reward")
    panels[-1].legend([runs[0], thick], ["sampled", "exact"], loc="lower right")
