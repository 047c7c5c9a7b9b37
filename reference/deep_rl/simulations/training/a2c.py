"""A2C on CartPole

Eight actors balance a pole, and one network learns from their last few steps. The return counts
the steps before the pole falls: about 22 for a random policy, and 500 at most. It should climb into
the hundreds, though A2C often loses ground again.
"""

from dataclasses import dataclass

import numpy as np

from grader.simulation import Claims, Data, Functions, at_least
from grader.simulation.learning import Adam

from ._curves import draw as draw
from ._curves import running_mean
from ._on_policy import ActorCritic, roll_out, to_batch
from ._playing import Actors, Policy, record

NEEDS = ("n_step_returns", "a2c_loss")


@dataclass(frozen=True)
class Settings:
    environment: str = "CartPole-v1"
    steps: int = 60_000
    actors: int = 8
    rollout: int = 16
    hidden: tuple[int, ...] = (64, 64)
    gamma: float = 0.98
    rate: float = 2e-3  # falls linearly to 0
    value_coef: float = 0.5
    entropy_coef: float = 0.0
    max_norm: float = 0.5


def train(f: Functions, rng: np.random.Generator, s: Settings) -> tuple[Actors, Policy]:
    actors = Actors(s.environment, s.actors, rng)
    agent = ActorCritic(4, s.hidden, 2, rng)
    optimiser = Adam(agent.parameters(), s.max_norm)
    while (remaining := 1 - actors.steps / s.steps) > 0:
        batch = to_batch(f, roll_out(actors, agent, s.rollout, rng), agent, s.gamma)
        log_policy = agent.log_policy(batch.states)
        log_probs = log_policy.gather(1, batch.actions)[:, 0]
        entropies = -(log_policy.exp() * log_policy).sum(dim=1)
        values = agent.critic(batch.states)[:, 0]
        loss = f.a2c_loss(log_probs, values, batch.returns, entropies, s.value_coef, s.entropy_coef)
        optimiser.descend(loss.tensor(), s.rate * remaining)
    return actors, agent.likeliest


def run(f: Functions, rng: np.random.Generator) -> Data:
    return record(*train(f, rng, Settings()), rng)


def claims(data: Data) -> Claims:
    yield at_least("It learns: best mean return of 10 episodes", running_mean(data).max(), 150)
