"""A normalising flow

Four blocks, with the halves swapped between them, learn to turn points on a wave into Gaussian
noise. The density that they define should follow the wave and integrate to 1, and noise sent back
through `inverse` should look like the data. Training differentiates `forward` and `log_det`, so
here they must be written with torch operations.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn import Module

from grader.simulation import Claims, Data, Figure, Functions, at_least, at_most, near
from grader.simulation.learning import Adam, Perceptron

NEEDS = ("forward", "inverse", "log_det")
BLOCKS, STEPS, BATCH, POINTS = 4, 300, 128, 1000
AXIS = np.linspace(-5, 5, 161)


def wave(count: int, rng: np.random.Generator) -> np.ndarray:
    across = rng.normal(size=count)
    return np.stack([across, np.sin(2 * across) + rng.normal(0, 0.25, count)], axis=1)


def run(f: Functions, rng: np.random.Generator) -> Data:
    networks = torch.nn.ModuleList(
        Perceptron([1, 24, 1], "tanh", rng, gain=0.1) for _ in range(2 * BLOCKS)
    )
    scales = torch.zeros(BLOCKS, 1, requires_grad=True)

    def blocks() -> list[tuple[Module, Module, Tensor]]:
        return [(networks[i], networks[BLOCKS + i], s) for i, s in enumerate(scales.double())]

    def log_density(points: np.ndarray) -> Tensor:
        x2, x1 = torch.tensor(points).chunk(2, dim=1)
        total = torch.zeros(len(points))
        for block in blocks():
            total = total + f.log_det(x1, x2, *block).tensor(len(points))
            x2, x1 = (half.tensor(len(points), 1) for half in f.forward(x1, x2, *block).parts(2))
        return total - (x1**2 + x2**2)[:, 0] / 2 - float(np.log(2 * np.pi))

    optimiser = Adam([*networks.parameters(), scales], max_norm=5)
    for step in range(STEPS):
        optimiser.descend(-log_density(wave(BATCH, rng)).mean(), 0.03 * (1 - step / STEPS))

    held_out, grid = wave(POINTS, rng), np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
    fit = {
        "data": held_out,
        "log_likelihood": log_density(held_out).mean().item(),
        "density": log_density(grid).exp().detach().reshape(len(AXIS), -1).numpy(),
    }
    x1, x2 = torch.tensor(rng.normal(size=(2, POINTS, 1)))
    with torch.no_grad():
        for block in reversed(blocks()):
            halves = f.inverse(x2, x1, *block).parts(2)
            x1, x2 = (torch.tensor(half.array(POINTS, 1)) for half in halves)
    return fit | {"samples": torch.cat([x2, x1], dim=1).numpy()}


def claims(data: Data) -> Claims:
    mass = data["density"].sum() * (AXIS[1] - AXIS[0]) ** 2
    yield near("The density integrates to 1: error", mass, 1, 0.02)
    gaussian = -np.linalg.slogdet(2 * np.pi * np.exp(1) * np.cov(data["data"].T)).logabsdet / 2
    yield at_least(
        "It fits new data better than the best Gaussian: gain in mean log-likelihood",
        data["log_likelihood"] - gaussian,
        0.5,
    )
    across, height = data["samples"].T
    yield at_most(
        "Its samples lie on the wave: median vertical distance, which is 0.17 for the data",
        np.median(np.abs(height - np.sin(2 * across))),
        0.3,
    )


def draw(figure: Figure, data: Data) -> None:
    left, middle, right = figure.subplots(1, 3, sharex=True, sharey=True)
    left.plot(*data["data"].T, ".", markersize=2)
    image = middle.pcolormesh(AXIS, AXIS, data["density"], cmap="Blues", rasterized=True)
    right.plot(*data["samples"].T, ".", markersize=2, color="C1")
    figure.colorbar(image, label="density")
    for axes, title in zip((left, middle, right), ("data", "fitted", "samples"), strict=True):
        axes.set(title=title, xlabel="first coordinate", xlim=(-3.5, 3.5), ylim=(-2.5, 2.5))
    left.set(ylabel="second coordinate")
