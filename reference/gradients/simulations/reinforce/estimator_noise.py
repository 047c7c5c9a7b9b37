"""How noisy the estimator is

One feature, x = 1.5, and policies from nearly never to nearly always choosing a = 1. Lines are
exact and dots are measured on 20,000 draws, so the dots should sit on the lines. Find where the
variance peaks, compare it with the mean at both ends, and see which baseline suits which μ.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

NEEDS = ("probability", "estimator", "exact_gradient", "sample_gradients", "estimator_variance")
X = np.array([1.5])
THETAS = np.linspace(-3, 3, 19)[:, None]
FINE_THETAS = np.linspace(-3, 3, 181)[:, None]
BASELINES, FINE_BASELINES = (0.0, 0.5, 1.0), np.linspace(-0.25, 1.25, 151)
CALLS, DRAWS, STEP = 4, 5000, 1e-2


def run(f: Functions, rng: np.random.Generator) -> Data:
    def variances(theta: np.ndarray, baselines: list[float]) -> list[float]:
        return [f.estimator_variance(theta, X, b).array(1)[0] for b in baselines]

    rows = [measure(f, theta, rng) for theta in THETAS]
    return {name: [row[name] for row in rows] for name in rows[0]} | {
        "best_baseline": [
            FINE_BASELINES[np.argmin(variances(theta, FINE_BASELINES.tolist()))] for theta in THETAS
        ],
        "fine_mu": [f.probability(theta, X).number() for theta in FINE_THETAS],
        "fine_mean": [f.exact_gradient(theta, X).array(1)[0] for theta in FINE_THETAS],
        "fine_variance": [variances(theta, list(BASELINES)) for theta in FINE_THETAS],
    }


def measure(f: Functions, theta: np.ndarray, rng: np.random.Generator) -> Data:
    """With a baseline, the estimates come from finite differences of `probability`."""
    below, mu, above = (f.probability(theta + step, X).number() for step in (-STEP, 0, STEP))
    scores = (np.log([1 - above, above]) - np.log([1 - below, below])) / (2 * STEP)
    actions = (rng.random(CALLS * DRAWS) < mu).astype(int)
    draws = [f.sample_gradients(theta, X, DRAWS, rng).array(DRAWS, 1) for _ in range(CALLS)]
    with_baselines = [np.var((actions - b) * scores[actions]) for b in BASELINES[1:]]
    return {
        "mu": mu,
        "slope": (above - below) / (2 * STEP),
        "defined": np.arange(2) * scores,
        "estimator": [f.estimator(theta, X, a).array(1)[0] for a in (0, 1)],
        "mean": np.mean(draws),
        "variance": [np.var(draws), *with_baselines],
    }


def claims(data: Data) -> Claims:
    mean, variance = data["fine_mean"][::10], data["fine_variance"][::10]
    yield near(
        "`estimator` meets its definition, by finite differences: largest error",
        data["estimator"],
        data["defined"],
        2e-3,
    )
    yield near("`exact_gradient` is the slope of J: largest error", mean, data["slope"], 1e-3)
    yield near("The samples are unbiased: largest error of their mean", data["mean"], mean, 0.02)
    yield near(
        "`estimator_variance` matches the draws, with and without baselines: largest error",
        data["variance"],
        variance,
        0.015,
    )


def draw(figure: Figure, data: Data) -> None:
    left, middle, right = figure.subplots(1, 3)
    left.plot(data["fine_mu"], data["fine_mean"], label="exact")
    left.plot(data["mu"], data["mean"], "o", color="C0", label="measured")
    left.set(title="mean", xlabel="μ", ylabel="mean of g")
    left.legend()
    for i, (b, line, dot) in enumerate(zip(BASELINES, ("-", "--", ":"), "os^", strict=True)):
        middle.plot(data["fine_mu"], data["fine_variance"][:, i], line, label=f"b = {b:g}")
        middle.plot(data["mu"], data["variance"][:, i], dot, color=f"C{i}")
    middle.set(title="variance", xlabel="μ", ylabel="variance of g")
    middle.legend(loc="upper center", ncols=3, columnspacing=0.8, handlelength=1.5)
    middle.set_ymargin(0.15)
    right.plot(data["mu"], data["best_baseline"], "o-")
    right.set(title="baseline with the least variance", xlabel="μ", ylabel="b")
