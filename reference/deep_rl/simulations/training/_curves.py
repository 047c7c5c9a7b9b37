"""The figure of every training run."""

import numpy as np

from grader.simulation import Data, Figure

WINDOW = 10


def running_mean(data: Data) -> np.ndarray:
    return np.convolve(data["returns"], np.ones(WINDOW) / WINDOW, mode="valid")


def draw(figure: Figure, data: Data) -> None:
    axes = figure.subplots()
    steps = data["steps"]
    axes.plot(steps, data["returns"], ".", color="0.6", markersize=4, label="one episode")
    axes.plot(steps[WINDOW - 1 :], running_mean(data), label=f"mean of the last {WINDOW}")
    axes.plot(steps[-1], data["test"].mean(), "*", markersize=13, label="final policy, tested")
    limits = (0, 520) if data["returns"].max() > 0 else (-2000, 50)  # CartPole's, or Pendulum's
    axes.set(xlabel="environment steps", ylabel="return", ylim=limits)
    figure.legend(loc="outside upper center", ncols=3)
