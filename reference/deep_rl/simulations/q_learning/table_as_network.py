"""A network that is a table

A table, and a network on your `tabular_features`, learn from the same 300 random transitions among
four states. Lines are the table's values and dots are the network's: every dot should lie on its
line. On the right is the gap between the two, beside that of a network on random features.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

NEEDS = ("tabular_update", "linear_update", "tabular_features")
STATES, ACTIONS, STEPS, ALPHA, GAMMA = 4, 2, 300, 0.3, 0.9


def run(f: Functions, rng: np.random.Generator) -> Data:
    features = [f.tabular_features(STATES).array(STATES, STATES), rng.random((STATES, STATES)) / 2]
    rewards = rng.normal(size=(STATES, ACTIONS))
    table, weights = np.zeros((STEPS, STATES, ACTIONS)), np.zeros((2, STEPS, ACTIONS, STATES))
    for t in range(1, STEPS):
        s, a, s_next = rng.integers([STATES, ACTIONS, STATES]).tolist()
        r, rest = float(rewards[s, a]), (bool(rng.random() < 0.2), ALPHA, GAMMA)
        table[t] = f.tabular_update(table[t - 1], s, a, r, s_next, *rest).array(STATES, ACTIONS)
        for w, x in zip(weights, features, strict=True):
            w[t] = f.linear_update(w[t - 1], x[s], a, r, x[s_next], *rest).array(ACTIONS, STATES)
    yours, random = (x @ w.mT for w, x in zip(weights, features, strict=True))
    return {"table": table, "network": yours, "random": random}


def claims(data: Data) -> Claims:
    yield near(
        "The network equals the table after every update: largest gap",
        data["network"],
        data["table"],
        1e-4,
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for s in range(STATES):
        left.plot(data["table"][:, s, 0], color=f"C{s}")
        left.plot(data["network"][:, s, 0], "o", color=f"C{s}", markevery=12)
    left.set(xlabel="update", ylabel="Q(s, a₁), for each state")
    for name, style, label in (
        ("network", "k-", "tabular_features"),
        ("random", "C4--", "random features"),
    ):
        right.plot(np.abs(data[name] - data["table"]).max(axis=(1, 2)), style, label=label)
    right.set(xlabel="update", ylabel="largest gap from the table")
    right.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
