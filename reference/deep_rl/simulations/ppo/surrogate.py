"""The surrogate identity

In a random MDP the new policy moves step by step away from the old one. The solid line is the
discounted sum of advantages that it really collects, from `exact_value`. Given the new policy's
state distributions, `surrogate_gain` should lie on that line. Given the old policy's, which are all
that PPO has, it should be right only near the start.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, at_most, near

NEEDS = ("surrogate_gain", "exact_value")
STATES, GAMMA, HORIZON = 3, 0.9, 10
SHARES = np.linspace(0, 1, 21)
OLD = np.array([[0.7, 0.3], [0.8, 0.2], [0.6, 0.4]])
FURTHEST = np.array([[0.05, 0.95]] * STATES)
ADVANTAGES = np.array([[0.3], [1.0], [2.0]]) * OLD[:, ::-1] * [-1, 1]  # 0 on average under OLD
DRIFT = np.eye(STATES)[[[0, 1], [0, 2], [1, 2]]]  # one action leads down, the other up


def run(f: Functions, rng: np.random.Generator) -> Data:
    P = 0.85 * DRIFT + 0.15 * rng.dirichlet(np.ones(STATES), (STATES, 2))

    def gain(new: np.ndarray, walker: np.ndarray) -> float:
        chain = np.einsum("sa,san->sn", walker, P)
        state_probs = np.array([np.linalg.matrix_power(chain, t)[0] for t in range(HORIZON)])
        return f.surrogate_gain(state_probs, OLD, new, ADVANTAGES, GAMMA).number()

    policies = [OLD + share * (FURTHEST - OLD) for share in SHARES]
    return {
        "collected": [
            f.exact_value(P, ADVANTAGES, new, GAMMA, HORIZON).array(STATES)[0] for new in policies
        ],
        "new_states": [gain(new, new) for new in policies],
        "old_states": [gain(new, OLD) for new in policies],
    }


def claims(data: Data) -> Claims:
    yield near(
        "With the new policy's states the identity is exact: largest error",
        data["new_states"],
        data["collected"],
        1e-4,
    )
    yield at_most(
        "With the old policy's it is close at first: relative error, 5% of the way",
        np.abs(data["old_states"][1] / data["collected"][1] - 1),
        0.1,
    )


def draw(figure: Figure, data: Data) -> None:
    axes = figure.subplots()
    axes.plot(SHARES, data["collected"], "k-", linewidth=1, label="really collected")
    axes.plot(SHARES, data["new_states"], "o", markersize=6, label="surrogate, new policy's states")
    axes.plot(SHARES, data["old_states"], "s--", label="surrogate, old policy's states")
    axes.set(xlabel="share of the way from the old policy to a distant one", ylabel="gain")
    axes.legend()
