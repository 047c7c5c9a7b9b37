"""The figure of every training run."""

import numpy as np

from grader.simulation import Data, Figure

WINDOW = 10


def running_mean(data: Data) -> np.ndarray:
    return np.convolve(data["returns"], np.ones(WINDOW) / WINDOW, mode="valid")


def draw(figure: Figure, data: Data) -> None:
    axes = figure.subplots()
    steps = data["steps"]
    axes.plot(steps, data["returns"], ".", color="0.7", markersize=3, label="one episode")
    axes.plot(steps[WINDOW - 1 :], running_mean(data), label=f"mean of the last {WINDOW}")
    axes.plot(steps[-1], data["test"].mean(), "*", markersize=13, label="final policy, tested")
    axes.set(xlabel="environment steps", ylabel="return")
    axes.legend()
