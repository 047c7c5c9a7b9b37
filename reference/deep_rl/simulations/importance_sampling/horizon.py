"""The variance of the two estimates

In this MDP the action chooses the next of two states. Every episode is listed, so the variances are
exact. On the left, episodes grow longer. On the right there are just two steps, which pay 1 and
then a second reward, whatever the actions. See how the two weightings compare in each.
"""

from itertools import product

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._estimating import LABELS, both_weights

NEEDS = ("trajectory_weights", "per_decision_weights", "estimate_value", "exact_value")
TARGET, BEHAVIOUR = np.array([0.15, 0.85]), np.array([0.5, 0.5])
P, R, GAMMA = np.array([np.eye(2)] * 2), np.array([[0.3, 0.8], [0.6, 1.0]]), 0.9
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
    rewards = [R[np.insert(actions[:, :-1], 0, 0, axis=1), actions] for actions in episodes]
    by_horizon = [estimates(*each, GAMMA) for each in zip(episodes, rewards, strict=True)]
    by_reward = [estimates(episodes[1], np.tile([1, r], (4, 1)), 1.0) for r in SECOND_REWARDS]
    mdp = P, R, np.array([TARGET] * 2)
    return {
        "exact": [f.exact_value(*mdp, GAMMA, horizon).array(2)[:1] for horizon in HORIZONS],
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
