"""More actors, or a shuffled replay

Three ways to average K updates: actors whose episodes all have one length, actors whose episodes
differ, and K draws from a shuffled record. On the left, see how far each lowers the variance. On
the right, see what each does to the likeness between one update and the next.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, at_least, near

from ._toy import TYPICAL_LENGTH, updates

NEEDS = ("episode_phase", "average_updates", "autocorrelation")
COUNTS = (1, 2, 4, 8, 16)
WAYS = {"in_phase": "in phase", "out_of_phase": "out of phase", "shuffled": "shuffled replay"}
STEPS, SETTLING, EPISODES = 30_000, 1000, 2100


def run(f: Functions, rng: np.random.Generator) -> Data:
    def play(lengths: np.ndarray) -> np.ndarray:
        total = SETTLING + STEPS
        return updates(np.array([f.episode_phase(row, total).array(total) for row in lengths]), rng)

    shape = max(COUNTS), EPISODES
    in_phase = play(np.full(shape, TYPICAL_LENGTH))[:, SETTLING:]
    out_of_phase = play(TYPICAL_LENGTH + rng.integers(-12, 13, shape))[:, SETTLING:]
    shuffled = rng.permuted(out_of_phase, axis=1)
    data = {}
    for way, proposed in zip(WAYS, (in_phase, out_of_phase, shuffled), strict=True):
        means = [f.average_updates(proposed[:count]).array(STEPS) for count in COUNTS]
        data[f"{way}_variance"] = np.var(means, axis=1)
        data[f"{way}_correlation"] = np.array([f.autocorrelation(x, 1).number() for x in means])
    return data


def claims(data: Data) -> Claims:
    yield at_least(
        "One actor's successive updates resemble each other: autocorrelation",
        data["out_of_phase_correlation"][0],
        0.8,
    )
    yield near(
        "Shuffled ones do not: largest autocorrelation", data["shuffled_correlation"], 0, 0.03
    )


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for (way, label), style in zip(WAYS.items(), ("o-", "s-", "^--"), strict=True):
        left.loglog(COUNTS, data[f"{way}_variance"], style, label=label)
        right.semilogx(COUNTS, data[f"{way}_correlation"], style)
    left.set_yscale("log", base=2)
    left.yaxis.set_major_formatter("{x:.3g}")
    left.set(ylabel="variance of the mean update")
    right.set(ylabel="its autocorrelation at lag 1")
    left.legend()
    for axes in (left, right):
        axes.set(xlabel="K, the number of updates averaged")
        axes.set_xticks(COUNTS, map(str, COUNTS))
        axes.set_xticks([], minor=True)
