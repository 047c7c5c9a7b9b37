from typing import Any

import torch
from torch import Tensor, nn

from grader.judging import mistake

from ...ddpg import (
    ddpg_target,
)


@mistake("ddpg_target")
def ddpg_ignores_termination(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The next state counts even after the episode has ended. What is left to earn then?"""
    return ddpg_target(
        rewards, next_states, torch.zeros_like(terminated), target_actor, target_critic, gamma
    )


@mistake("ddpg_target")
def ddpg_inverts_flags(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The next state counts only where the episode has ended. What does a true flag mean?"""
    return ddpg_target(rewards, next_states, ~terminated, target_actor, target_critic, gamma)


@mistake("ddpg_target")
def ddpg_masks_reward(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The last reward of an episode is dropped with the future. Was it received?"""
    return ddpg_target(
        rewards * ~terminated, next_states, terminated, target_actor, target_critic, gamma
    )


@mistake("ddpg_target")
def ddpg_omits_gamma(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The next state's value counts in full. Where does γ come in?"""
    return ddpg_target(rewards, next_states, terminated, target_actor, target_critic, 1.0)


@mistake("ddpg_target")
def ddpg_fixed_gamma(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The discount is always 0.99. Where does `gamma` come in?"""
    return ddpg_target(rewards, next_states, terminated, target_actor, target_critic, 0.99)


@mistake("ddpg_target")
def ddpg_discounts_reward(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The reward is discounted too. Which term does γ multiply?"""
    return ddpg_target(gamma * rewards, next_states, terminated, target_actor, target_critic, gamma)


@mistake("ddpg_target")
def ddpg_omits_reward(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The reward is missing. What does the transition itself earn?"""
    return ddpg_target(0 * rewards, next_states, terminated, target_actor, target_critic, gamma)


@mistake("ddpg_target")
def ddpg_subtracts_future(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The next state's value is subtracted. Should a better future raise the target or lower it?"""
    return ddpg_target(rewards, next_states, terminated, target_actor, target_critic, -gamma)


@mistake("ddpg_target")
def ddpg_first_state_for_all(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The first next state is used for the whole batch. Does each transition not have its own?"""
    return ddpg_target(rewards, next_states[:1], terminated, target_actor, target_critic, gamma)


@mistake("ddpg_target")
def ddpg_one_end_ends_all(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """One finished episode cuts off the whole batch. Do the transitions share an episode?"""
    return ddpg_target(rewards, next_states, terminated.any(), target_actor, target_critic, gamma)


@mistake("ddpg_target")
def ddpg_column_of_targets(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The targets form a column. What would (B, 1) minus (B,) broadcast to in the loss?"""
    return ddpg_target(rewards, next_states, terminated, target_actor, target_critic, gamma)[
        :, None
    ]


@mistake("ddpg_target")
def ddpg_all_pairs(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """Every reward meets every next value. What do shapes (B,) and (B, 1) broadcast to?"""
    values = target_critic(torch.cat([next_states, target_actor(next_states)], dim=1)).detach()
    return rewards + gamma * ~terminated * values


@mistake("ddpg_target")
def ddpg_carries_gradient(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The target still carries a gradient. Should the loss be able to move the target towards the
    prediction?
    """
    values = target_critic(torch.cat([next_states, target_actor(next_states)], dim=1))[:, 0]
    return rewards + gamma * ~terminated * values


@mistake("ddpg_target")
def action_before_state(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The critic gets the action first. In which order does it expect its input?"""
    values = target_critic(torch.cat([target_actor(next_states), next_states], dim=1))[:, 0]
    return rewards + gamma * ~terminated * values.detach()


@mistake("ddpg_target")
def clamps_action(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The action is clipped to [−1, 1]. What range does the exercise give it?"""
    actions = target_actor(next_states).clamp(-1, 1)
    values = target_critic(torch.cat([next_states, actions], dim=1))[:, 0]
    return rewards + gamma * ~terminated * values.detach()


@mistake("ddpg_target")
def squashes_action(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The action is passed through tanh. Is the actor's output not the action already?"""
    actions = target_actor(next_states).tanh()
    values = target_critic(torch.cat([next_states, actions], dim=1))[:, 0]
    return rewards + gamma * ~terminated * values.detach()


@mistake("ddpg_target")
def zero_action(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The critic evaluates the zero action. Who proposes the next action?"""
    actions = 0 * target_actor(next_states)
    values = target_critic(torch.cat([next_states, actions], dim=1))[:, 0]
    return rewards + gamma * ~terminated * values.detach()


@mistake("ddpg_target")
def best_value_of_batch(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """One maximum is taken over the whole batch. With one action per state, what is there to
    maximise?
    """
    actions = target_actor(next_states)
    values = target_critic(torch.cat([next_states, actions], dim=1)).max()
    return rewards + gamma * ~terminated * values.detach()


@mistake("ddpg_target")
def mean_value_of_batch(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The next values are averaged over the batch. Does each transition not have its own?"""
    actions = target_actor(next_states)
    values = target_critic(torch.cat([next_states, actions], dim=1)).mean()
    return rewards + gamma * ~terminated * values.detach()


@mistake("ddpg_target")
def noisy_target(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    """The target is random: noise is added to the next action. Is the agent exploring here, or
    estimating the value of its best action?
    """
    actions = target_actor(next_states)
    actions = actions + 0.1 * torch.randn_like(actions)
    values = target_critic(torch.cat([next_states, actions], dim=1))[:, 0]
    return rewards + gamma * ~terminated * values.detach()
