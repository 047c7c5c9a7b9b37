"""DQN on CartPole

One actor fills a replay buffer, at first with random actions. The return should climb well above
the 22 of a random policy. Sudden falls along the way are usual for DQN.
"""

import copy
from dataclasses import dataclass

import numpy as np
import torch

from grader.simulation import Claims, Data, Functions, at_least
from grader.simulation.learning import Adam, Perceptron

from ._curves import draw as draw
from ._curves import running_mean
from ._off_policy import Buffer
from ._playing import Actors, Policy, record

NEEDS = ("dqn_target", "soft_update")


@dataclass(frozen=True)
class Settings:
    environment: str = "CartPole-v1"
    steps: int = 30_000
    warm_up: int = 1000
    period: int = 256  # steps between bursts of training; the target network is copied before each
    burst: int = 128
    batch: int = 64
    hidden: tuple[int, ...] = (64, 64)
    gamma: float = 0.98
    rate: float = 2.3e-3
    exploring_steps: int = 5000  # over which the share of random actions falls from 1
    least_exploration: float = 0.04
    max_norm: float = 10


def train(f: Functions, rng: np.random.Generator, s: Settings) -> tuple[Actors, Policy]:
    actors, buffer = Actors(s.environment, 1, rng), Buffer(s.steps)
    q = Perceptron([4, *s.hidden, 2], "relu", rng)
    target_q, optimiser = copy.deepcopy(q), Adam(q.parameters(), s.max_norm)

    def policy(states: np.ndarray) -> np.ndarray:
        return np.asarray(q.predict(states).argmax(axis=1))

    for step in range(1, s.steps + 1):
        exploration = 1 - (1 - s.least_exploration) * min(step / s.exploring_steps, 1)
        at_random = step <= s.warm_up or rng.random() < exploration
        buffer.add(actors.step(rng.integers(2, size=1) if at_random else policy(actors.states)))
        if step <= s.warm_up or step % s.period:
            continue
        f.soft_update(target_q, q, 1.0)
        for _ in range(s.burst):
            states, actions, rewards, next_states, terminated = buffer.sample(s.batch, rng)
            with torch.no_grad():
                y = f.dqn_target(rewards, next_states, terminated, target_q, s.gamma).array(s.batch)
            values = q(states).gather(1, actions[:, None])[:, 0]
            optimiser.descend(torch.nn.functional.huber_loss(values, torch.from_numpy(y)), s.rate)
    return actors, policy


def run(f: Functions, rng: np.random.Generator) -> Data:
    return record(*train(f, rng, Settings()), rng)


def claims(data: Data) -> Claims:
    yield at_least("It learns: best mean return of 10 episodes", running_mean(data).max(), 100)
