"""Which next action belongs in the target

Here the critic is known: Q(s, a) = 1 − (a − s)², and the target actor plays its best action.
`ddpg_target` is computed 5,000 times for one transition: with that actor, with noise from `explore`
added, and with a stored action, which came from an older actor that was 0.4 off and exploring.
Compare each with `dqn_target` over a fine grid of actions, which is the zero of the first panel.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from grader.simulation import Claims, Data, Figure, Functions, near

NEEDS = ("ddpg_target", "dqn_target", "explore")
DRAWS, GAMMA, REWARD, NEXT_STATE, OUTDATED_BY = 5000, 0.9, 0.5, 1.5, 0.4
SIGMAS = np.linspace(0, 0.6, 7)
LOW, HIGH = np.array([-5.0]), np.array([5.0])
KINDS = ("target actor", "noisy action", "stored action")


class Known(nn.Module):
    def __init__(self, function: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: Tensor) -> Tensor:
        return self.function(x)


def value(states: Tensor, actions: Tensor) -> Tensor:
    return 1 - (actions - states) ** 2


def run(f: Functions, rng: np.random.Generator) -> Data:
    best = np.full((DRAWS, 1), NEXT_STATE)
    batch = torch.tensor(np.full(DRAWS, REWARD)), torch.tensor(best), torch.zeros(DRAWS).bool()
    critic = Known(lambda rows: value(*rows.chunk(2, dim=-1)))

    def targets(actor: Callable[[Tensor], Tensor]) -> np.ndarray:
        return f.ddpg_target(*batch, Known(actor), critic, GAMMA).array(DRAWS)

    def explored(offset: float, sigma: float) -> Callable[[Tensor], Tensor]:
        return lambda states: torch.tensor(
            f.explore(states.numpy() + offset, sigma, LOW, HIGH, rng).array(*states.shape)
        )

    every_action = Known(lambda states: value(states, torch.arange(-50, 51) / 10))
    ideal = f.dqn_target(*batch, every_action, GAMMA).array(DRAWS)
    errors = [
        [
            targets(actor) - ideal
            for actor in (torch.clone, explored(0, s), explored(OUTDATED_BY, s))
        ]
        for s in SIGMAS.tolist()
    ]
    noise = [f.explore(best, s, LOW, HIGH, rng).array(DRAWS, 1) - best for s in SIGMAS.tolist()]
    return {
        "bias": np.mean(errors, axis=2),
        "variance": np.var(errors, axis=2),
        "noise": np.sqrt(np.mean(np.square(noise), axis=(1, 2))),
    }


def claims(data: Data) -> Claims:
    yield near(
        "With a perfect actor, `ddpg_target` is `dqn_target`: largest mean gap",
        data["bias"][:, 0],
        0,
        1e-4,
    )
    yield near("`explore` adds noise of size σ: largest error", data["noise"], SIGMAS, 0.03)


def draw(figure: Figure, data: Data) -> None:
    left, right = figure.subplots(1, 2)
    for i, style in enumerate(("o-", "s--", "^:")):
        left.plot(SIGMAS, data["bias"][:, i], style, label=KINDS[i])
        right.plot(SIGMAS, data["variance"][:, i], style)
    left.set(xlabel="exploration noise σ", ylabel="bias of the target")
    right.set(xlabel="exploration noise σ", ylabel="variance of the target")
    left.legend()
