"""Environments, and what every training run records about them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from grader.simulation import Data

Policy = Callable[[np.ndarray], np.ndarray]  # a batch of states -> an action for each
TEST_EPISODES = 20


class Step(NamedTuple):
    """One row per actor."""

    states: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray
    next_states: np.ndarray  # where the action led, even if the episode then started again
    terminated: np.ndarray  # the episode really ended, so no value follows
    truncated: np.ndarray  # it was only cut short by the time limit, so value does follow


class Actors:
    """Copies of an environment, side by side. Each starts again as soon as its episode is over."""

    def __init__(self, name: str, count: int, rng: np.random.Generator) -> None:
        self._copies: list[gymnasium.Env[Any, Any]] = [gymnasium.make(name) for _ in range(count)]
        starts = [each.reset(seed=int(rng.integers(1 << 31)))[0] for each in self._copies]
        self.name, self.states, self.steps = name, np.array(starts, dtype=float), 0
        self.episodes: list[tuple[int, int, float]] = []  # actor, steps so far, return
        self._returns = np.zeros(count)

    def step(self, actions: np.ndarray) -> Step:
        plain = actions.tolist()  # which gymnasium validates much faster than numpy's numbers
        results = [each.step(action)[:4] for each, action in zip(self._copies, plain, strict=True)]
        reached, rewards, terminated, truncated = map(np.array, zip(*results, strict=True))
        cut_short = truncated & ~terminated
        step = Step(self.states, actions, rewards, reached.astype(float), terminated, cut_short)
        self.states = step.next_states.copy()
        self.steps += len(actions)
        self._returns += rewards
        for actor in (terminated | truncated).nonzero()[0]:
            self.episodes.append((actor, self.steps, self._returns[actor]))
            self.states[actor], self._returns[actor] = self._copies[actor].reset()[0], 0
        return step


def evaluate(name: str, policy: Policy, rng: np.random.Generator) -> np.ndarray:
    """The return of each of a number of fresh episodes."""
    actors = Actors(name, TEST_EPISODES, rng)
    while len({actor for actor, _, _ in actors.episodes}) < TEST_EPISODES:
        actors.step(policy(actors.states))
    first_episodes = {actor: total for actor, _, total in reversed(actors.episodes)}
    return np.array(list(first_episodes.values()))


def record(actors: Actors, policy: Policy, rng: np.random.Generator) -> Data:
    _, steps, returns = np.transpose(actors.episodes)
    return {"steps": steps, "returns": returns, "test": evaluate(actors.name, policy, rng)}
