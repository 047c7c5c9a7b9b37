from typing import Any

from torch import Tensor, nn

from grader.judging import mistake

from ...ddpg import (
    ddpg_critic,
    dqn_network,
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


@mistake("dqn_network")
def averages_over_batch(state_dim: int, n_actions: int) -> Any:
    """The states of a batch affect each other. Does a mean, max or sum in your network run over the
    batch as well as the actions?
    """

    class Centred(nn.Linear):
        def forward(self, input: Tensor) -> Tensor:
            values = super().forward(input)
            return values - values.mean()

    return Centred(state_dim, n_actions)


@mistake("dqn_network")
def squeezes_output(state_dim: int, n_actions: int) -> Any:
    """Axes of length 1 are dropped from the output. What does squeeze() do to a batch of one?"""

    class Squeezed(nn.Linear):
        def forward(self, input: Tensor) -> Tensor:
            return super().forward(input).squeeze()

    return Squeezed(state_dim, n_actions)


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


@mistake("ddpg_critic")
def drops_the_action(state_dim: int, action_dim: int) -> Any:
    """Part of the input never reaches the output. Do both the state and the action get there?"""

    class StateValue(nn.Linear):
        def forward(self, input: Tensor) -> Tensor:
            return super().forward(input[:, :state_dim])

    return StateValue(state_dim, 1)


@mistake("ddpg_critic")
def softmax_of_one_output(state_dim: int, action_dim: int) -> Any:
    """The output is the same for every input. What is the softmax of a single number?"""
    return nn.Sequential(ddpg_critic(state_dim, action_dim), nn.Softmax(dim=1))
