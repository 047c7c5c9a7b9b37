"""What A2C and PPO share: a softmax policy with a critic, and rollouts turned into returns."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from grader.simulation import Functions
from grader.simulation.learning import Perceptron

from ._playing import Actors, Step


class ActorCritic(nn.Module):
    def __init__(
        self, inputs: int, hidden: tuple[int, ...], actions: int, rng: np.random.Generator
    ) -> None:
        super().__init__()
        self.actor = Perceptron([inputs, *hidden, actions], "tanh", rng, gain=0.01)
        self.critic = Perceptron([inputs, *hidden, 1], "tanh", rng)

    def sample(self, states: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        logits = self.actor.predict(states)
        return np.asarray((logits + rng.gumbel(size=logits.shape)).argmax(axis=1))

    def likeliest(self, states: np.ndarray) -> np.ndarray:
        return np.asarray(self.actor.predict(states).argmax(axis=1))

    def value(self, states: np.ndarray) -> np.ndarray:
        return self.critic.predict(states)[..., 0]

    def log_policy(self, states: Tensor) -> Tensor:
        logits: Tensor = self.actor(states)
        return logits - logits.logsumexp(dim=1, keepdim=True)


class Batch(NamedTuple):
    states: Tensor
    actions: Tensor  # a column, for `gather`
    returns: Tensor
    advantages: Tensor


def roll_out(actors: Actors, agent: ActorCritic, length: int, rng: np.random.Generator) -> Step:
    """`length` steps of every actor, stacked as (T, K, ...)."""
    steps = [actors.step(agent.sample(actors.states, rng)) for _ in range(length)]
    return Step(*map(np.array, zip(*steps, strict=True)))


def to_batch(f: Functions, steps: Step, agent: ActorCritic, gamma: float, lam: float = 1) -> Batch:
    """λ-returns, which for λ = 1 are the plain n-step returns.

    Each step is paid the part of the next state's value that the recursion does not carry: 1 − λ
    of it as a rule, all of it at a time limit, and none of it after a real end.
    """
    following = agent.value(steps.next_states)
    share = np.where(steps.truncated, 1, 1 - lam) * ~steps.terminated
    rewards = steps.rewards + gamma * share * following
    over = steps.terminated | steps.truncated
    returns = f.n_step_returns(rewards, over, following[-1], gamma * lam).array(*rewards.shape)
    return Batch(
        torch.tensor(steps.states).flatten(0, 1),
        torch.tensor(steps.actions).reshape(-1, 1),
        torch.tensor(returns).flatten(),
        torch.tensor(returns - agent.value(steps.states)).flatten(),
    )
