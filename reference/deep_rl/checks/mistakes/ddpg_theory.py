from typing import Any

from grader.judging import mistake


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
