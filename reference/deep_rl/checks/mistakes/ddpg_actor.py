from typing import Any

import torch
from torch import Tensor, nn

from grader.judging import mistake

from ...ddpg import (
    actor_loss,
)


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
