"""DDPG on Pendulum

The agent must swing a pendulum up and hold it there. A random policy scores about −1200. A good
one scores about −150, with a wide spread, because some episodes start further from the top.
"""

import copy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from grader.simulation import Claims, Data, Functions, at_least
from grader.simulation.learning import Adam, Perceptron

from ._curves import draw as draw
from ._off_policy import Buffer
from ._playing import Actors, Policy, record

NEEDS = ("ddpg_target", "actor_loss", "soft_update", "explore")
TORQUE = 2.0  # the largest that the environment allows


@dataclass(frozen=True)
class Settings:
    environment: str = "Pendulum-v1"
    steps: int = 8000
    warm_up: int = 1000
    batch: int = 128
    hidden: tuple[int, ...] = (64, 64)
    gamma: float = 0.98
    rate: float = 2e-3
    tau: float = 0.01
    noise: float = 0.1  # as a share of the largest torque


class Actor(Perceptron):
    def forward(self, x: Tensor) -> Tensor:
        return TORQUE * torch.tanh(super().forward(x))

    def predict(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(TORQUE * np.tanh(super().predict(x)))


def train(f: Functions, rng: np.random.Generator, s: Settings) -> tuple[Actors, Policy]:
    actors, buffer = Actors(s.environment, 1, rng), Buffer(s.steps)
    actor = Actor([3, *s.hidden, 1], "relu", rng)
    critic = Perceptron([4, *s.hidden, 1], "relu", rng)
    target_actor, target_critic = copy.deepcopy((actor, critic))
    actor_optimiser, critic_optimiser = Adam(actor.parameters()), Adam(critic.parameters())
    high = np.array([TORQUE])
    for _ in range(s.warm_up):
        buffer.add(actors.step(rng.uniform(-high, high, (1, 1))))
    while actors.steps < s.steps:
        played = f.explore(actor.predict(actors.states), s.noise * TORQUE, -high, high, rng)
        buffer.add(actors.step(played.array(1, 1)))

        states, actions, rewards, next_states, ended = buffer.sample(s.batch, rng)
        with torch.no_grad():
            y = f.ddpg_target(rewards, next_states, ended, target_actor, target_critic, s.gamma)
        inputs, targets = np.hstack([states.numpy(), actions.numpy()]), y.array(s.batch)[:, None]
        critic_optimiser.step(critic.squared_error_gradient(inputs, targets), s.rate)
        actor_optimiser.descend(f.actor_loss(states, actor, critic).tensor(), s.rate)
        f.soft_update(target_actor, actor, s.tau)
        f.soft_update(target_critic, critic, s.tau)
    return actors, actor.predict


def run(f: Functions, rng: np.random.Generator) -> Data:
    return record(*train(f, rng, Settings()), rng)


def claims(data: Data) -> Claims:
    yield at_least("The final policy swings it up: mean test return", data["test"].mean(), -400)
