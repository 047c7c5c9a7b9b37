"""The Jacobian, block by block

The Jacobian at one point, for h = 4: on the left from `jacobian`, and on the right from nudging
each input of `forward` in turn. The two should agree. Look at the pattern in each of the four
blocks, where white is zero, and think what it means for the determinant.
"""

import numpy as np
import torch

from grader.simulation import Claims, Data, Figure, Functions, near

NEEDS = ("forward", "jacobian", "log_det")
H, STEP = 4, 3e-3


def run(f: Functions, rng: np.random.Generator) -> Data:
    shift, scale = torch.tensor(rng.normal(0, 0.5, (2, H, H)))
    s = torch.tensor(rng.uniform(0.1, 0.6, H))
    block = (lambda x: torch.sin(x @ shift.to(x))), (lambda x: 0.5 * torch.tanh(x @ scale.to(x))), s
    point = torch.tensor(rng.uniform(-1, 1, 2 * H))

    def outputs(rows: torch.Tensor) -> np.ndarray:
        halves = f.forward(*rows.chunk(2, dim=1), *block).parts(2)
        return np.hstack([half.array(2 * H, H) for half in halves])

    nudges = STEP * torch.eye(2 * H, dtype=torch.float64)
    return {
        "jacobian": f.jacobian(*point.chunk(2), *block).array(2 * H, 2 * H),
        "nudged": (outputs(point + nudges) - outputs(point - nudges)).T / (2 * STEP),
        "log_det": f.log_det(*point[None].chunk(2, dim=1), *block).array(1),
    }


def claims(data: Data) -> Claims:
    yield near(
        "`jacobian` agrees with finite differences: largest error",
        data["jacobian"],
        data["nudged"],
        2e-3,
    )
    yield near(
        "`log_det` agrees with the determinant of `jacobian`: error",
        data["log_det"],
        np.linalg.slogdet(data["jacobian"]).logabsdet,
        5e-3,
    )


def draw(figure: Figure, data: Data) -> None:
    titles = {"jacobian": "jacobian", "nudged": "finite differences of forward"}
    middles = [H / 2 - 0.5, 1.5 * H - 0.5]
    for axes, (name, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        image = axes.imshow(data[name], cmap="bwr", vmin=-2, vmax=2, aspect="auto")
        axes.axhline(H - 0.5, color="black", linewidth=1)
        axes.axvline(H - 0.5, color="black", linewidth=1)
        axes.set_xticks(middles, ["x₁", "x₂"])
        axes.set_yticks(middles, ["y₁", "y₂"])
        axes.set(title=title, xlabel="input", ylabel="output")
        axes.spines[:].set_visible(True)
    figure.colorbar(image, label="derivative")
