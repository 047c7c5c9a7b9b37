from typing import Any

import torch
from torch import Tensor, nn

from grader.judging import mistake

from ...ddpg import (
    dqn_target,
)


@mistake("dqn_target")
def dqn_ignores_termination(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state counts even after the episode has ended. What is left to earn then?"""
    return dqn_target(rewards, next_states, torch.zeros_like(terminated), target_q, gamma)


@mistake("dqn_target")
def dqn_inverts_flags(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state counts only where the episode has ended. What does a true flag mean?"""
    return dqn_target(rewards, next_states, ~terminated, target_q, gamma)


@mistake("dqn_target")
def dqn_masks_reward(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The last reward of an episode is dropped with the future. Was it received?"""
    return dqn_target(rewards * ~terminated, next_states, terminated, target_q, gamma)


@mistake("dqn_target")
def dqn_omits_gamma(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state's value counts in full. Where does γ come in?"""
    return dqn_target(rewards, next_states, terminated, target_q, 1.0)


@mistake("dqn_target")
def dqn_fixed_gamma(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The discount is always 0.99. Where does `gamma` come in?"""
    return dqn_target(rewards, next_states, terminated, target_q, 0.99)


@mistake("dqn_target")
def dqn_discounts_reward(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The reward is discounted too. Which term does γ multiply?"""
    return dqn_target(gamma * rewards, next_states, terminated, target_q, gamma)


@mistake("dqn_target")
def dqn_omits_reward(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The reward is missing. What does the transition itself earn?"""
    return dqn_target(0 * rewards, next_states, terminated, target_q, gamma)


@mistake("dqn_target")
def dqn_subtracts_future(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state's value is subtracted. Should a better future raise the target or lower it?"""
    return dqn_target(rewards, next_states, terminated, target_q, -gamma)


@mistake("dqn_target")
def dqn_first_state_for_all(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The first next state is used for the whole batch. Does each transition not have its own?"""
    return dqn_target(rewards, next_states[:1], terminated, target_q, gamma)


@mistake("dqn_target")
def dqn_one_end_ends_all(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """One finished episode cuts off the whole batch. Do the transitions share an episode?"""
    return dqn_target(rewards, next_states, terminated.any(), target_q, gamma)


@mistake("dqn_target")
def dqn_column_of_targets(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The targets form a column. What would (B, 1) minus (B,) broadcast to in the loss?"""
    return dqn_target(rewards, next_states, terminated, target_q, gamma)[:, None]


@mistake("dqn_target")
def dqn_all_pairs(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """Every reward meets every next value. What do shapes (B,) and (B, 1) broadcast to?"""
    values = target_q(next_states).amax(dim=1, keepdim=True).detach()
    return rewards + gamma * ~terminated * values


@mistake("dqn_target")
def dqn_carries_gradient(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The target still carries a gradient. Should the loss be able to move the target towards the
    prediction?
    """
    values = target_q(next_states).amax(dim=1, keepdim=True)[:, 0]
    return rewards + gamma * ~terminated * values


@mistake("dqn_target")
def index_for_value(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The target holds the number of the best action. Do you want its index or its value?"""
    values = target_q(next_states).argmax(dim=1)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def mean_over_actions(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state is valued by its average action. Which action does Q-learning assume there?"""
    values = target_q(next_states).mean(dim=1)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def sum_over_actions(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The values of all actions are added. How many will the agent take?"""
    values = target_q(next_states).sum(dim=1)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def min_over_actions(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state is valued by its worst action. Which action does Q-learning assume there?"""
    values = target_q(next_states).amin(dim=1)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def first_action_only(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next state is always valued by action 0. Which action does Q-learning assume there?"""
    values = target_q(next_states)[:, 0]
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def max_over_batch(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """One maximum is taken over the whole batch. Along which axis do the actions lie?"""
    values = target_q(next_states).max()
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def max_down_columns(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The maximum is taken over the transitions. Along which axis do the actions lie?"""
    values = target_q(next_states).amax(dim=0)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def best_action_of_first_row(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The first transition's best action is used for all. Is one action best in every state?"""
    q = target_q(next_states)
    values = q[:, q[0].argmax()]
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def value_never_negative(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The best next value is never taken to be below 0. What if every action is bad?"""
    values = target_q(next_states).amax(dim=1).clamp(min=0)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def soft_maximum(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """This is a soft maximum, which exceeds the best value. What does the target of DQN take?"""
    values = target_q(next_states).logsumexp(dim=1)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def squeezes_batch_of_one(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """A batch of one loses its axis. Which axes does squeeze() remove?"""
    return dqn_target(rewards, next_states, terminated, target_q, gamma).squeeze()


@mistake("dqn_target")
def value_never_below_minus_one(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The best next value is never taken to be below −1. What if every action is worse?"""
    values = target_q(next_states).amax(dim=1).clamp(min=-1)
    return rewards + gamma * ~terminated * values.detach()


@mistake("dqn_target")
def gamma_minus_value(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    """The next value is subtracted from γ. How should the two combine?"""
    return rewards + ~terminated * (gamma - target_q(next_states).amax(dim=1).detach())
