"""Two stages, with a table and with a network

The four Q-values while the agent replays the transitions from s₂, and then, after the grey line,
those from s₁. Watch which values move in each stage, and compare the two panels. The titles give
the chance that `greedy_policy` takes a₁ in s₁ after each stage.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._problem import ENTRIES, FEATURES, FROM_S1, FROM_S2, network_sweeps, table_sweep

NEEDS = ("tabular_update", "greedy_policy", "linear_update", "replay")
SWEEPS = 50  # in each stage
LEARNERS = ("table", "network")


def run(f: Functions, rng: np.random.Generator) -> Data:
    tables, weights = [np.zeros((2, 2))], [np.zeros((2, 3))]
    for transitions in [FROM_S2] * SWEEPS + [FROM_S1] * SWEEPS:
        tables.append(table_sweep(f, tables[-1], transitions))
        weights.append(network_sweeps(f, weights[-1], FEATURES, transitions))
    values = np.array([tables, [FEATURES @ w.T for w in weights]])
    ends = values[:, [SWEEPS, -1]]
    return {
        "values": values,
        "weights": weights[SWEEPS],
        "policies": [[f.greedy_policy(q).array(2, 2) for q in stages] for stages in ends],
    }


def claims(data: Data) -> Claims:
    table, network = data["values"]
    yield near(
        "Each stage settles: largest change in its last sweep",
        np.diff(data["values"], axis=1)[:, [SWEEPS - 1, -1]],
        0,
        1e-3,
    )
    yield near(
        "After stage 1, table and network agree on the state that was replayed: largest gap",
        network[SWEEPS, 1],
        table[SWEEPS, 1],
        1e-3,
    )


def draw(figure: Figure, data: Data) -> None:
    panels = figure.subplots(1, 2, sharey=True)
    for i, axes in enumerate(panels):
        paths = data["values"][i].reshape(-1, 4).T
        for path, entry, line in zip(paths, ENTRIES, ("-", "-.", "--", ":"), strict=True):
            axes.plot(path, line, label=entry, linewidth=2)
        axes.axvline(SWEEPS, color="0.7", zorder=0)
        first, second = data["policies"][i, :, 0, 0]
        axes.set(
            title=f"{LEARNERS[i]}: π(a₁ | s₁) = {first:.2g}, then {second:.2g}", xlabel="sweep"
        )
    panels[0].set(ylabel="Q-value")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
