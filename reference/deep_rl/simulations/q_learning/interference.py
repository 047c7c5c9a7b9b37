"""Other features, another order

On the left the features are x(s₁) = (1, c, 0) and x(s₂) = (0, c, 1), and only stage 1 is run: see
what the network then predicts for s₁. On the right c = 1, and every sweep replays all four
transitions, from two starts: see how its Q-values compare with a table trained in the same way.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._problem import ENTRIES, FEATURES, FROM_S1, FROM_S2, network_sweeps, table_sweep

NEEDS = ("tabular_update", "linear_update", "replay", "exact_weights")
MIDDLES = np.linspace(0, 2, 11)
SWEEPS = 80
STARTS = {"from zero": np.zeros((2, 3)), "from elsewhere": np.array([[1.0, -1, 2], [0, 2, -1]])}


def run(f: Functions, rng: np.random.Generator) -> Data:
    in_s1 = []
    for c in MIDDLES:
        x = FEATURES * [1, c, 1]
        in_s1.append(network_sweeps(f, np.zeros((2, 3)), x, FROM_S2, SWEEPS) @ x[0])
    table, paths = np.zeros((2, 2)), [[start] for start in STARTS.values()]
    for _ in range(SWEEPS):
        table = table_sweep(f, table, 2 * (FROM_S1 + FROM_S2))  # so that it settles first
        for path in paths:
            path.append(network_sweeps(f, path[-1], FEATURES, FROM_S1 + FROM_S2))
    arbitrary = rng.normal(size=(2, 2))
    return {
        "in_s1": in_s1,
        "table": table,
        "gaps": [[np.abs(FEATURES @ w.T - table).max() for w in path] for path in paths],
        "final_weights": [path[-1] for path in paths],
        "misfit": FEATURES @ f.exact_weights(FEATURES, arbitrary).array(2, 3).T - arbitrary,
    }


def claims(data: Data) -> Claims:
    yield near("`exact_weights` represents a random table: largest error", data["misfit"], 0, 1e-4)


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for values, entry, style in zip(data["in_s1"].T, ENTRIES[:2], ("o-", "s--"), strict=True):
        left.plot(MIDDLES, values, style, label=entry)
    left.set(title="after stage 1", xlabel="c", ylabel="Q-value")
    left.legend()
    for gaps, start, style in zip(data["gaps"], STARTS, ("C2-", "C4--"), strict=True):
        right.semilogy(gaps, style, label=start)
    right.set(
        title="all four transitions", xlabel="sweep", ylabel="largest gap from the final table"
    )
    right.legend()
