"""A grid through the block and back

A square grid of points (x₁, x₂) goes through `forward` and comes back through `inverse`. The third
panel should look just like the first. Each cell is coloured by `log_det`: cells that the block has
stretched should be yellow, and cells that it has squeezed dark blue.
"""

import numpy as np
import torch

from grader.simulation import Claims, Data, Figure, Functions, near

NEEDS = ("forward", "inverse", "log_det")
LINES, STEP = 21, 1e-2


def run(f: Functions, rng: np.random.Generator) -> Data:
    networks = (lambda x: 0.8 * torch.sin(2 * x)), (lambda x: 0.6 * torch.tanh(x))
    block = *networks, torch.tensor([rng.uniform(0.25, 0.35)], dtype=torch.float64)

    def halves(points: np.ndarray) -> tuple[torch.Tensor, ...]:
        return tuple(torch.tensor(points).reshape(2, -1, 1))

    def through(name: str, points: np.ndarray) -> np.ndarray:
        outputs = getattr(f, name)(*halves(points), *block).parts(2)
        return np.reshape([half.array(LINES**2, 1) for half in outputs], points.shape)

    grid = np.array(np.meshgrid(*[np.linspace(-2, 2, LINES)] * 2))
    warped = through("forward", grid)
    (a, c), (b, d) = (
        (through("forward", grid + side) - through("forward", grid - side)) / (2 * STEP)
        for side in STEP * np.eye(2).reshape(2, 2, 1, 1)
    )
    return {
        "grid": grid,
        "warped": warped,
        "recovered": through("inverse", warped),
        "log_det": f.log_det(*halves(grid), *block).array(LINES**2).reshape(LINES, LINES),
        "stretch": np.abs(a * d - b * c),  # of the area of a tiny square about each point
    }


def claims(data: Data) -> Claims:
    yield near("`inverse` undoes `forward`: largest error", data["recovered"], data["grid"], 1e-4)
    yield near(
        "`log_det` is the logarithm of the change in area: largest error",
        data["log_det"],
        np.log(data["stretch"]),
        1e-3,
    )


def draw(figure: Figure, data: Data) -> None:
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    titles = {"grid": "input", "warped": "after forward", "recovered": "after forward and inverse"}
    for axes, (name, title) in zip(panels, titles.items(), strict=True):
        points, letter = np.nan_to_num(data[name]), "y" if name == "warped" else "x"
        cells = axes.pcolormesh(
            *points, data["log_det"][:-1, :-1], cmap="cividis", edgecolors="white", linewidth=0.1
        )
        axes.set(title=title, xlabel=f"{letter}₁", ylabel=f"{letter}₂")
    figure.colorbar(cells, label="log_det")
