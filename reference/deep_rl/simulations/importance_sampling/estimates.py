"""Both estimates centre on the truth

In a random MDP with three states, the target policy's value is estimated 1,000 times, each time
from 20 episodes of the behaviour policy. Both histograms should balance on the solid line from
`exact_value`, and not on the dotted one, which is the behaviour policy's own value.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._estimating import LABELS, both_weights

NEEDS = (
    "trajectory_weights",
    "per_decision_weights",
    "estimate_value",
    "exact_value",
    "sample_episodes",
)
GAMMA, HORIZON, EPISODES, REPEATS = 0.9, 4, 20, 1000
TARGET = np.array([[0.25, 0.75], [0.3, 0.7], [0.8, 0.2]])
BEHAVIOUR = np.array([[0.5, 0.5], [0.6, 0.4], [0.45, 0.55]])
R = np.array([[0.0, 1.0], [0.5, 2.0], [1.5, -0.5]])


def run(f: Functions, rng: np.random.Generator) -> Data:
    P, n = rng.dirichlet(np.ones(3), (3, 2)), EPISODES * REPEATS
    played = f.sample_episodes(P, R, BEHAVIOUR, 0, HORIZON, n, rng).parts(3)
    states = played[0].indices(3, n, HORIZON + 1)[:, :-1]
    actions, rewards = played[1].indices(2, n, HORIZON), played[2].array(n, HORIZON)
    batches = np.arange(n).reshape(REPEATS, EPISODES)
    return {
        "estimates": [
            [f.estimate_value(rewards[rows], weights[rows], GAMMA).number() for rows in batches]
            for weights in both_weights(f, TARGET[states, actions], BEHAVIOUR[states, actions])
        ],
        "target": f.exact_value(P, R, TARGET, GAMMA, HORIZON).array(3)[0],
        "behaviour": f.exact_value(P, R, BEHAVIOUR, GAMMA, HORIZON).array(3)[0],
        "unweighted": f.estimate_value(rewards, np.ones(n), GAMMA).number(),
    }


def claims(data: Data) -> Claims:
    yield near(
        "With weights of 1, the episodes give the behaviour policy's value: error",
        data["unweighted"],
        data["behaviour"],
        0.06,
    )
    for label, estimates in zip(LABELS, data["estimates"], strict=True):
        yield near(
            f"The {label} estimates centre on the exact value: error in standard errors",
            (estimates.mean() - data["target"]) / (estimates.std() / np.sqrt(REPEATS)),
            0,
            4.5,
        )


def draw(figure: Figure, data: Data) -> None:
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for i, (axes, estimates) in enumerate(zip(panels, data["estimates"], strict=True)):
        axes.hist(estimates[np.isfinite(estimates)], 40, color=f"C{i}", alpha=0.6)
        axes.axvline(data["target"], color="black", label="target's value")
        axes.axvline(data["behaviour"], color="black", linestyle=":", label="behaviour's value")
        axes.plot(estimates.mean(), 0, "k^", markersize=9, clip_on=False, label="mean estimate")
        axes.set(title=f"{LABELS[i]} weights", xlabel="estimate")
    panels[0].set(ylabel="number of estimates")
    panels[1].legend()
