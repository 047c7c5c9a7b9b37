"""The variance of the two estimates

Every episode of a one-state MDP is listed, so these variances are exact. On the left, episodes grow
longer: note the logarithmic scale. On the right there are just two steps, which pay 1 and then a
second reward, whatever the actions. See how the two weightings compare in each.
"""

from itertools import product

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._estimating import LABELS, both_weights

NEEDS = ("trajectory_weights", "per_decision_weights", "estimate_value", "exact_value")
TARGET, BEHAVIOUR = np.array([0.15, 0.85]), np.array([0.5, 0.5])
R, GAMMA = np.array([0.5, 1.0]), 0.9
HORIZONS = range(1, 11)
SECOND_REWARDS = np.linspace(-1.5, 0.5, 21)


def run(f: Functions, rng: np.random.Generator) -> Data:
    def estimates(actions: np.ndarray, rewards: np.ndarray, gamma: float) -> np.ndarray:
        """From each episode alone. The behaviour policy plays them all equally often."""
        return np.array(
            [
                [f.estimate_value(rewards[[i]], c[[i]], gamma).number() for i in range(len(c))]
                for c in both_weights(f, TARGET[actions], BEHAVIOUR[actions])
            ]
        )

    episodes = [np.array(list(product((0, 1), repeat=horizon))) for horizon in HORIZONS]
    by_horizon = [estimates(actions, R[actions], GAMMA) for actions in episodes]
    by_reward = [estimates(episodes[1], np.tile([1, r], (4, 1)), 1.0) for r in SECOND_REWARDS]
    mdp = np.ones((1, 2, 1)), R[None], TARGET[None]
    return {
        "exact": [f.exact_value(*mdp, GAMMA, horizon).array(1) for horizon in HORIZONS],
        "mean": [each.mean(axis=1) for each in by_horizon],
        "variance": [each.var(axis=1) for each in by_horizon],
        "two_step_variance": [each.var(axis=1) for each in by_reward],
    }


def claims(data: Data) -> Claims:
    yield near(
        "Over all episodes, both estimates average to `exact_value`: largest error",
        data["mean"],
        data["exact"],
        1e-4,
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for i, style in enumerate(("o-", "s--")):
        left.semilogy(HORIZONS, data["variance"][:, i], style, label=LABELS[i])
        right.plot(SECOND_REWARDS, data["two_step_variance"][:, i], style)
    left.set(title="longer episodes", xlabel="horizon T", ylabel="variance, for one episode")
    right.set(title="two steps", xlabel="second reward", ylabel="variance, for one episode")
    right.set_xticks(SECOND_REWARDS[::5])
    left.legend()
