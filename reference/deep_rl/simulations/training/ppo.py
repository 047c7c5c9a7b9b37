"""PPO on CartPole

The same actors as for A2C, but every rollout serves for 20 gradient steps. The return should climb
from about 22 to the limit of 500, and stay there. Now and then a run falls back, even with
right code.
"""

from dataclasses import dataclass

import numpy as np
import torch

from grader.simulation import Claims, Data, Functions, at_least
from grader.simulation.learning import Adam

from ._curves import draw as draw
from ._curves import running_mean
from ._on_policy import ActorCritic, roll_out, to_batch
from ._playing import Actors, Policy, record

NEEDS = ("n_step_returns", "ppo_loss")


@dataclass(frozen=True)
class Settings:
    environment: str = "CartPole-v1"
    steps: int = 50_000
    actors: int = 8
    rollout: int = 32
    epochs: int = 20  # each is one step on the whole rollout
    hidden: tuple[int, ...] = (64, 64)
    gamma: float = 0.98
    lam: float = 0.8
    rate: float = 1e-3  # falls linearly to 0
    epsilon: float = 0.2
    value_coef: float = 0.5
    max_norm: float = 0.5


def train(f: Functions, rng: np.random.Generator, s: Settings) -> tuple[Actors, Policy]:
    actors = Actors(s.environment, s.actors, rng)
    agent = ActorCritic(4, s.hidden, 2, rng)
    optimiser = Adam(agent.parameters(), s.max_norm)
    timesteps = torch.zeros(s.actors * s.rollout, dtype=torch.int64)  # late steps count in full
    while (remaining := 1 - actors.steps / s.steps) > 0:
        batch = to_batch(f, roll_out(actors, agent, s.rollout, rng), agent, s.gamma, s.lam)
        advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
        old = agent.log_policy(batch.states).gather(1, batch.actions)[:, 0].detach()
        for _ in range(s.epochs):
            new = agent.log_policy(batch.states).gather(1, batch.actions)[:, 0]
            policy_loss = f.ppo_loss(new, old, advantages, timesteps, s.gamma, s.epsilon).tensor()
            value_loss = torch.nn.functional.mse_loss(
                agent.critic(batch.states)[:, 0], batch.returns
            )
            optimiser.descend(policy_loss + s.value_coef * value_loss, s.rate * remaining)
    return actors, agent.likeliest


def run(f: Functions, rng: np.random.Generator) -> Data:
    return record(*train(f, rng, Settings()), rng)


def claims(data: Data) -> Claims:
    best = np.max([running_mean(data).max(), data["test"].mean()])
    yield at_least(
        "It learns to balance: best mean return, of 10 episodes or of the test", best, 400
    )
