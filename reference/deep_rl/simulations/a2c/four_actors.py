"""Four actors and their mean update

Each of the upper rows is one actor's update Δw, with a vertical line wherever `episode_phase` says
that an episode starts. The bottom row is `average_updates` of the four. Compare the size of its
swings at the start with their size later on.
"""

import numpy as np

from grader.simulation import Claims, Data, Figure, Functions, near

from ._toy import updates

NEEDS = ("episode_phase", "average_updates")
LENGTHS = np.array([[23, 22, 45], [30, 30, 40], [27, 26, 40], [34, 33, 30]])
STEPS = 90


def run(f: Functions, rng: np.random.Generator) -> Data:
    phases = np.array([f.episode_phase(lengths, STEPS).array(STEPS) for lengths in LENGTHS])
    proposed = updates(phases, rng)
    return {"phases": phases, "updates": proposed, "mean": f.average_updates(proposed).array(STEPS)}


def claims(data: Data) -> Claims:
    starts = [np.isin(np.arange(STEPS), [0, *np.cumsum(lengths)]) for lengths in LENGTHS]
    yield near(
        "The phase is 0 just where an episode starts: steps that disagree",
        np.sum((data["phases"] == 0) != starts),
        0,
        0,
    )
    yield near(
        "The actors' departures from the mean cancel at every step: largest remainder",
        np.sum(data["updates"] - data["mean"], axis=0),
        0,
        1e-4,
    )


def draw(figure: Figure, data: Data) -> None:
    figure.set_figheight(4.8)
    *rows, bottom = figure.subplots(5, sharex=True, sharey=True, height_ratios=[1, 1, 1, 1, 1.8])
    for k, axes in enumerate(rows):
        axes.plot(data["updates"][k], color=f"C{k}")
        starts = np.flatnonzero(data["phases"][k] == 0)
        axes.vlines(starts, 0, 1, transform=axes.get_xaxis_transform(), color="0.3", linewidth=1)
        axes.set(ylabel=f"actor {k + 1}")
        bottom.plot(data["updates"][k], color=f"C{k}", alpha=0.25, linewidth=1)
    bottom.plot(data["mean"], color="black", linewidth=2)
    bottom.set(xlabel="time step", ylabel="mean")
    figure.supylabel("update Δw", fontsize="medium")
