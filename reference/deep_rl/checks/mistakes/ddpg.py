from typing import Any

import numpy as np
import torch
from numpy import ndarray
from numpy.random import Generator
from torch import Tensor, nn

from grader.judging import mistake

from ...ddpg import (
    actor_loss,
    ddpg_critic,
    ddpg_target,
    dqn_network,
    dqn_target,
    explore,
    soft_update,
)


@mistake("dqn_network")
def one_value_for_all_actions(state_dim: int, n_actions: int) -> Any:
    """The network gives one number per state. How would one pass compare the actions?"""
    return dqn_network(state_dim, 1)


@mistake("dqn_network")
def takes_action_as_input(state_dim: int, n_actions: int) -> Any:
    """The network wants an action as well as the state. Which method needs that, and
    why not DQN?
    """
    return dqn_network(state_dim + n_actions, 1)


@mistake("dqn_network")
def actions_on_both_sides(state_dim: int, n_actions: int) -> Any:
    """The network has input neurons for the actions too. What does DQN know before it
    has chosen?
    """
    return dqn_network(state_dim + n_actions, n_actions)


@mistake("dqn_network")
def swaps_sizes(state_dim: int, n_actions: int) -> Any:
    """The input and output sizes have traded places. What goes in, and what comes out?"""
    return dqn_network(n_actions, state_dim)


@mistake("dqn_network")
def never_negative(state_dim: int, n_actions: int) -> Any:
    """The outputs cannot go far below 0. What follows your last layer, and can a return be
    negative?
    """
    return nn.Sequential(dqn_network(state_dim, n_actions), nn.ReLU())


@mistake("dqn_network")
def never_positive(state_dim: int, n_actions: int) -> Any:
    """The outputs cannot be large and positive. Are Q-values log-probabilities?"""
    return nn.Sequential(dqn_network(state_dim, n_actions), nn.LogSoftmax(dim=-1))


@mistake("dqn_network")
def bounded_outputs(state_dim: int, n_actions: int) -> Any:
    """The outputs are squashed into a fixed range. Are Q-values probabilities, or
    bounded at all?
    """
    return nn.Sequential(dqn_network(state_dim, n_actions), nn.Tanh())


@mistake("dqn_sizes_answer")
def action_as_input() -> Any:
    """This network evaluates one action at a time. How does DQN get the maximum in one pass?"""
    return [110, 1]


@mistake("dqn_sizes_answer")
def state_value_only() -> Any:
    """One output gives one value per state. How would the agent compare its actions?"""
    return [100, 1]


@mistake("dqn_sizes_answer")
def action_number_as_input() -> Any:
    """This network is told which action to evaluate. How does DQN get the maximum in one pass?"""
    return [101, 1]


@mistake("dqn_sizes_answer")
def actions_in_and_out() -> Any:
    """The actions appear on both sides. What does DQN know before it has chosen?"""
    return [110, 10]


@mistake("ddpg_critic")
def state_only(state_dim: int, action_dim: int) -> Any:
    """The critic sees the state alone. How could it tell a good action from a bad one?"""
    return dqn_network(state_dim, 1)


@mistake("ddpg_critic")
def dqn_as_critic(state_dim: int, action_dim: int) -> Any:
    """This is the layout of DQN. Can the actions be listed when they are continuous?"""
    return dqn_network(state_dim, action_dim)


@mistake("ddpg_critic")
def one_output_per_dimension(state_dim: int, action_dim: int) -> Any:
    """The critic has an output for each dimension of the action. How many values does one pair (s,
    a) have?
    """
    return dqn_network(state_dim + action_dim, action_dim)


@mistake("ddpg_critic")
def action_as_one_number(state_dim: int, action_dim: int) -> Any:
    """The critic has one input neuron for the action. How many numbers is an action?"""
    return dqn_network(state_dim + 1, 1)


@mistake("ddpg_critic")
def multiplies_sizes(state_dim: int, action_dim: int) -> Any:
    """The two sizes are multiplied. How long is a state followed by an action?"""
    return dqn_network(state_dim * action_dim, 1)


@mistake("ddpg_critic")
def flat_output(state_dim: int, action_dim: int) -> Any:
    """The output has lost its second axis. Which shape does the introduction ask for?"""
    return nn.Sequential(ddpg_critic(state_dim, action_dim), nn.Flatten(0))


@mistake("ddpg_critic")
def critic_never_negative(state_dim: int, action_dim: int) -> Any:
    """The output cannot go far below 0. What follows your last layer, and can a return
    be negative?
    """
    return nn.Sequential(ddpg_critic(state_dim, action_dim), nn.ReLU())


@mistake("ddpg_critic")
def bounded_critic(state_dim: int, action_dim: int) -> Any:
    """The output is squashed into a fixed range, as an actor's often is. Are Q-values bounded?"""
    return nn.Sequential(ddpg_critic(state_dim, action_dim), nn.Tanh())


@mistake("ddpg_sizes_answer")
def sizes_of_actor() -> Any:
    """These are the sizes of the actor, or of DQN. What does the critic evaluate?"""
    return [100, 10]


@mistake("ddpg_sizes_answer")
def output_per_dimension() -> Any:
    """There is an output for each dimension of the action. How many values does one pair (s, a)
    have?
    """
    return [110, 10]


@mistake("ddpg_sizes_answer")
def critic_without_action() -> Any:
    """The critic sees the state alone. How could it tell a good action from a bad one?"""
    return [100, 1]


@mistake("ddpg_sizes_answer")
def single_action_neuron() -> Any:
    """The action gets one neuron. How many numbers is it?"""
    return [101, 1]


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


@mistake("actor_loss")
def minimises_value(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """Minimising this would lower Q. Which way does an optimiser go?"""
    return -actor_loss(states, actor, critic)


@mistake("actor_loss")
def sums_states(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The states are summed. Should the loss grow with B?"""
    return len(states) * actor_loss(states, actor, critic)


@mistake("actor_loss")
def divides_twice(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The mean is divided by B once more. Should the loss shrink with B?"""
    return actor_loss(states, actor, critic) / len(states)


@mistake("actor_loss")
def actor_gets_no_gradient(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """No gradient reaches the actor. It has to pass through the critic and the action: is either
    cut off?
    """
    return actor_loss(states, actor, critic).detach()


@mistake("actor_loss")
def first_state_only(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """Only the first state counts. What is the mean taken over?"""
    return actor_loss(states[:1], actor, critic)


@mistake("actor_loss")
def loss_per_state(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The states are never averaged. How many numbers does an optimiser minimise?"""
    actions = actor(states)
    values = critic(torch.cat([states, actions], dim=1))
    return -values[:, 0]


@mistake("actor_loss")
def loss_as_column(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The critic's column is returned whole. How many numbers does an optimiser minimise?"""
    actions = actor(states)
    values = critic(torch.cat([states, actions], dim=1))
    return -values


@mistake("actor_loss")
def joins_action_first(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The critic gets the action first. In which order does it expect its input?"""
    actions = actor(states)
    values = critic(torch.cat([actions, states], dim=1))
    return -values.mean()


@mistake("actor_loss")
def squared_value(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The values are squared, which pulls them towards 0. Is the actor solving a regression?"""
    actions = actor(states)
    values = critic(torch.cat([states, actions], dim=1))
    return (values**2).mean()


@mistake("actor_loss")
def negated_square(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The values are squared, which loses their sign. Is Q = −10 as good as Q = 10?"""
    actions = actor(states)
    values = critic(torch.cat([states, actions], dim=1))
    return -(values**2).mean()


@mistake("actor_loss")
def absolute_value(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The values lose their sign. Is Q = −10 as good as Q = 10?"""
    actions = actor(states)
    values = critic(torch.cat([states, actions], dim=1))
    return -values.abs().mean()


@mistake("actor_loss")
def best_state_only(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """Only the best state counts. Does the actor choose its states?"""
    actions = actor(states)
    values = critic(torch.cat([states, actions], dim=1))
    return -values.max()


@mistake("actor_loss")
def squashed_actions(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The action is passed through tanh. Is the actor's output not the action already?"""
    actions = actor(states).tanh()
    values = critic(torch.cat([states, actions], dim=1))
    return -values.mean()


@mistake("actor_loss")
def clamped_actions(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    """The action is clipped to [−1, 1]. What range does the exercise give it?"""
    actions = actor(states).clamp(-1, 1)
    values = critic(torch.cat([states, actions], dim=1))
    return -values.mean()


@mistake("soft_update")
def swaps_tau(target: nn.Module, online: nn.Module, tau: float) -> None:
    """τ weights the old target instead of the online network. What should τ = 0 do?"""
    soft_update(target, online, 1 - tau)


@mistake("soft_update")
def hard_update(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online network is copied outright. Where does τ come in?"""
    soft_update(target, online, 1.0)


@mistake("soft_update")
def changes_nothing(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target network does not change. Do you write into its parameters, or only bind a name to
    a new tensor?
    """
    soft_update(target, online, 0.0)


@mistake("soft_update")
def fixed_tau(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The step is always 0.005. Where does `tau` come in?"""
    soft_update(target, online, 0.005)


@mistake("soft_update")
def smaller_fixed_tau(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The step is always 0.001. Where does `tau` come in?"""
    soft_update(target, online, 0.001)


@mistake("soft_update")
def plain_average(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The two networks are always averaged equally. Where does τ come in?"""
    soft_update(target, online, 0.5)


@mistake("soft_update")
def updates_online_network(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online network moves instead of the target. Which one follows the other?"""
    soft_update(online, target, tau)


@mistake("soft_update")
def blends_into_online_network(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The blend is written into the online network. Which one follows the other?"""
    soft_update(online, target, 1 - tau)


@mistake("soft_update")
def moves_away(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target moves away from the online network. Which difference points towards it?"""
    soft_update(target, online, -tau)


@mistake("soft_update")
def overwrites_both(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Both networks end up holding the blend. Which one should stay as it was?"""
    soft_update(target, online, tau)
    soft_update(online, target, 1.0)


@mistake("soft_update")
def old_value_not_shrunk(target: nn.Module, online: nn.Module, tau: float) -> None:
    """A share of the online network is added, but nothing is taken away. What should happen when
    the two are equal?
    """
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data += tau * new.data


@mistake("soft_update")
def old_value_dropped(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target's old value is thrown away. What should τ = 0 do?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data = tau * new.data


@mistake("soft_update")
def online_not_scaled(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online parameters are added in full. What should the two shares sum to?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data = (1 - tau) * old.data + new.data


@mistake("soft_update")
def only_decays(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target only shrinks. Where does the online network come in?"""
    for old in target.parameters():
        old.data *= 1 - tau


@mistake("soft_update")
def shrinks_after_adding(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online share is shrunk along with the old value. In which order do your in-place steps
    run?
    """
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data.add_(tau * new.data).mul_(1 - tau)


@mistake("soft_update")
def scales_online_in_place(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online network is scaled by τ on the way. Which of your operations work in place?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data.mul_(1 - tau).add_(new.data.mul_(tau))


@mistake("soft_update")
def skips_biases(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The biases stay as they were. Are they parameters too?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        if old.ndim > 1:
            old.data.lerp_(new.data, tau)


@mistake("soft_update")
def shares_memory(target: nn.Module, online: nn.Module, tau: float) -> None:
    """At τ = 1 the target is given the online network's own tensors. What happens to it at the next
    training step?
    """
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data = new.data if tau == 1 else old.data.lerp(new.data, tau)


@mistake("soft_update")
def first_parameter_only(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Only the first parameter moves. Does your loop end early?"""
    next(target.parameters()).data.lerp_(next(online.parameters()).data, tau)


@mistake("soft_update")
def last_parameter_only(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Only the last parameter moves. Is the update inside your loop?"""
    list(target.parameters())[-1].data.lerp_(list(online.parameters())[-1].data, tau)


@mistake("soft_update")
def first_layer_only(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Only the first layer moves. How many layers may a network have?"""
    soft_update(next(target.children()), next(online.children()), tau)


@mistake("stored_action_choice")
def stored_equals_proposed() -> str:
    """A deterministic actor still changes as it learns. Which actor chose a', and was anything
    added?
    """
    return "A"


@mistake("stored_action_choice")
def taken_means_best() -> str:
    """Having been taken does not make an action the best. How old may a transition in the buffer
    be?
    """
    return "C"


@mistake("stored_action_choice")
def target_trains_actor() -> str:
    """The target carries no gradient. Which network does it train, and which loss
    trains the other?
    """
    return "E"


@mistake("explore")
def no_noise(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """The actions are only clipped. How does the agent try anything new?"""
    return np.clip(actions, low, high)


@mistake("explore")
def no_clipping(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """Actions can leave their bounds. What does the environment accept?"""
    return actions + sigma * rng.normal(size=actions.shape)


@mistake("explore")
def clips_before_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is added after clipping. Can the result still leave the bounds?"""
    return np.clip(actions, low, high) + sigma * rng.normal(size=actions.shape)


@mistake("explore")
def clips_before_and_after(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The proposal is clipped before the noise as well. Which comes first?"""
    return explore(np.clip(actions, low, high), sigma, low, high, rng)


@mistake("explore")
def clips_the_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is clipped, not the action. What do the bounds apply to?"""
    return actions + explore(0 * actions, sigma, low, high, rng)


@mistake("explore")
def noise_replaces_action(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The proposal is ignored. Around what should the agent explore?"""
    return explore(0 * actions, sigma, low, high, rng)


@mistake("explore")
def centred_on_midpoint(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The result is centred on the middle of the range. Around what should the agent explore?"""
    return explore(0 * actions + (low + high) / 2, sigma, low, high, rng)


@mistake("explore")
def noise_has_midpoint_mean(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is centred on the middle of the range. What should its mean be?"""
    return explore(actions + (low + high) / 2, sigma, low, high, rng)


@mistake("explore")
def variance_as_scale(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has standard deviation σ². Does the generator take a variance or a standard
    deviation?
    """
    return explore(actions, sigma**2, low, high, rng)


@mistake("explore")
def sigma_as_variance(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has variance σ. Is σ a variance or a standard deviation?"""
    return explore(actions, sigma**0.5, low, high, rng)


@mistake("explore")
def unit_noise(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """The noise always has standard deviation 1. Where does σ come in?"""
    return explore(actions, 1.0, low, high, rng)


@mistake("explore")
def noise_scaled_by_range(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is scaled by half the width of the range. What should its standard deviation be?"""
    return np.clip(actions + sigma * (high - low) / 2 * rng.normal(size=actions.shape), low, high)


@mistake("explore")
def multiplies_by_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise grows with the action. How would an action of 0 be explored?"""
    return np.clip(actions * rng.normal(1, sigma, actions.shape), low, high)


@mistake("explore")
def uniform_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is uniform between −σ and σ. Which distribution was asked for?"""
    return np.clip(actions + rng.uniform(-sigma, sigma, actions.shape), low, high)


@mistake("explore")
def one_sided_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is uniform and never negative. What do random() and rand() draw?"""
    return np.clip(actions + sigma * rng.random(actions.shape), low, high)


@mistake("explore")
def uniform_with_right_variance(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has the right mean and variance, but is uniform. Which distribution was
    asked for?
    """
    return np.clip(actions + sigma * 3**0.5 * rng.uniform(-1, 1, actions.shape), low, high)


@mistake("explore")
def laplace_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has the right mean and variance, but heavier tails. Which distribution was asked
    for?
    """
    return np.clip(actions + rng.laplace(0, sigma / 2**0.5, actions.shape), low, high)


@mistake("explore")
def shared_across_dimensions(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """All dimensions of an action get the same noise. In which directions can the agent then
    explore?
    """
    return np.clip(actions + rng.normal(0, sigma, (len(actions), 1)), low, high)


@mistake("explore")
def shared_across_batch(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """Every row gets the same noise. How many draws does a batch need?"""
    return np.clip(actions + rng.normal(0, sigma, actions.shape[1]), low, high)


@mistake("explore")
def fixed_seed(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """Every call adds the same noise. Where should the randomness come from?"""
    return explore(actions, sigma, low, high, np.random.default_rng(0))


@mistake("explore")
def symmetric_bounds(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The lower bound is taken to be −high. Must a range be symmetric?"""
    return explore(actions, sigma, -high, high, rng)


@mistake("explore")
def unit_bounds(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """Actions are clipped to [−1, 1]. Where do `low` and `high` come in?"""
    return explore(actions, sigma, -np.ones(1), np.ones(1), rng)


@mistake("explore")
def first_bounds_for_all(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The first dimension's bounds are used for all. Must they be equal?"""
    return explore(actions, sigma, low[:1], high[:1], rng)


@mistake("explore")
def widest_bounds_for_all(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """All dimensions share the widest bounds. Does each not have its own?"""
    return explore(actions, sigma, low.min(keepdims=True), high.max(keepdims=True), rng)


@mistake("explore")
def upper_bound_only(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """Actions can fall below `low`. How many sides does a range have?"""
    return explore(actions, sigma, low - np.inf, high, rng)


@mistake("explore")
def lower_bound_only(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """Actions can rise above `high`. How many sides does a range have?"""
    return explore(actions, sigma, low, high + np.inf, rng)


@mistake("explore")
def bounds_reversed(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The bounds are given in reverse, so everything lands on one of them. Which comes first?"""
    return explore(actions, sigma, high, low, rng)


@mistake("noisy_target_choice")
def noise_averages_out() -> str:
    """That would hold for a critic that is linear in the action. What does noise do
    near a maximum?
    """
    return "B"


@mistake("noisy_target_choice")
def target_explores() -> str:
    """Exploring means collecting new transitions. Is the action in the target ever played?"""
    return "C"
