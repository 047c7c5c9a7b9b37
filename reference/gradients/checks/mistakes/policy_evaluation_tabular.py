"""Known mistakes in the Bellman operator and the tabular step."""

import numpy as np

from grader.judging import mistake

from ...policy_evaluation import (
    Array,
    bellman_operator,
    tabular_step,
    true_values,
)


@mistake("bellman_operator")
def transposes_P(v: Array, P: Array, r: Array, gamma: float) -> object:
    """You average over the states that lead to each state. Does row i of P say where state i comes
    from, or where it goes?
    """
    return bellman_operator(v, P.T, r, gamma)


@mistake("bellman_operator")
def omits_discount(v: Array, P: Array, r: Array, gamma: float) -> object:
    """The future counts in full. Where does γ enter?"""
    return bellman_operator(v, P, r, 1)


@mistake("bellman_operator")
def discounts_reward(v: Array, P: Array, r: Array, gamma: float) -> object:
    """The immediate reward is discounted too. When is it collected?"""
    return bellman_operator(v, P, gamma * r, gamma)


@mistake("bellman_operator")
def omits_reward(v: Array, P: Array, r: Array, gamma: float) -> object:
    """Your result has only the future in it. What is collected before moving on?"""
    return gamma * P @ v


@mistake("bellman_operator")
def omits_transitions(v: Array, P: Array, r: Array, gamma: float) -> object:
    """Each state looks at its own value. Whose values should it look at?"""
    return r + gamma * v


@mistake("bellman_operator")
def rewards_on_arrival(v: Array, P: Array, r: Array, gamma: float) -> object:
    """You collect the reward of the next state. In which state is r[i] collected?"""
    return bellman_operator(v, P, P @ r, gamma)


@mistake("bellman_operator")
def multiplies_entrywise(v: Array, P: Array, r: Array, gamma: float) -> object:
    """Your result is a matrix. Does * give a matrix product in numpy?"""
    return r + gamma * P * v


@mistake("bellman_operator")
def sweeps_in_place(v: Array, P: Array, r: Array, gamma: float) -> object:
    """Later states see values that you have already replaced. What does synchronous mean?"""
    v = v.copy()
    for state in range(len(v)):
        v[state] = r[state] + gamma * P[state] @ v
    return v


@mistake("bellman_operator")
def keeps_last_successor(v: Array, P: Array, r: Array, gamma: float) -> object:
    """Only the last successor counts. Do you add to the total inside your loop, or overwrite it?"""
    return r + gamma * P[:, -1] * v[-1]


@mistake("bellman_operator")
def maximises_over_successors(v: Array, P: Array, r: Array, gamma: float) -> object:
    """You keep the largest term. With a fixed policy, is there anything left to choose?"""
    return r + gamma * (P * v).max(axis=1)


@mistake("bellman_operator")
def averages_twice(v: Array, P: Array, r: Array, gamma: float) -> object:
    """You divide by the number of states. What do the weights in a row of P already sum to?"""
    return bellman_operator(v / len(v), P, r, gamma)


@mistake("bellman_operator")
def subtracts_future(v: Array, P: Array, r: Array, gamma: float) -> object:
    """The future is subtracted from the reward. Should a better successor lower a state's value?"""
    return bellman_operator(-v, P, r, gamma)


@mistake("bellman_operator")
def returns_residual(v: Array, P: Array, r: Array, gamma: float) -> object:
    """This is how far v is from Tv. Which of them was asked for?"""
    return bellman_operator(v, P, r, gamma) - v


@mistake("bellman_operator")
def repeats_reward(v: Array, P: Array, r: Array, gamma: float) -> object:
    """The reward is added once for every successor. Does it belong inside the sum over them?"""
    return bellman_operator(v, P, len(r) * r, gamma)


@mistake("bellman_operator")
def truncates_to_integers(v: Array, P: Array, r: Array, gamma: float) -> object:
    """Your values have lost their fractional parts. Which dtype has the array that you store them
    in?
    """
    return np.trunc(bellman_operator(v, P, r, gamma))


@mistake("tabular_step")
def ignores_step_size(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You jump all the way to the target. Where does α enter?"""
    return tabular_step(v, P, r, gamma, 1)


@mistake("tabular_step")
def swaps_step_weights(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """α weights the old values instead of the target. What should a tiny α do?"""
    return tabular_step(v, P, r, gamma, 1 - alpha)


@mistake("tabular_step")
def adds_whole_target(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You add a fraction of the target, not of the distance to it. What should happen when v
    already equals Tv?
    """
    return v + alpha * bellman_operator(v, P, r, gamma)


@mistake("tabular_step")
def steps_away(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You move away from the target. Which way does the difference point?"""
    return tabular_step(v, P, r, gamma, -alpha)


@mistake("tabular_step")
def returns_increment(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You return the change alone. What is it to be added to?"""
    return tabular_step(v, P, r, gamma, alpha) - v


@mistake("tabular_step")
def drops_old_values(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You return a fraction of the target, and nothing of v. What should a tiny α do?"""
    return alpha * bellman_operator(v, P, r, gamma)


@mistake("tabular_step")
def steps_with_transposed_P(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Your target averages over the states that lead to each state. Does row i of P say where state
    i comes from, or where it goes?
    """
    return tabular_step(v, P.T, r, gamma, alpha)


@mistake("tabular_step")
def steps_without_discount(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """The future counts in full in your target. Where does γ enter?"""
    return tabular_step(v, P, r, 1, alpha)


@mistake("tabular_step")
def steps_without_reward(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Your target has only the future in it. What is collected before moving on?"""
    return tabular_step(v, P, 0 * r, gamma, alpha)


@mistake("tabular_step")
def discounts_old_values(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """γ multiplies the current value as well as the next one. Where does that bracket close?"""
    return v + alpha * (r + gamma * (P @ v - v))


@mistake("tabular_step")
def steps_in_place(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Later states see values that you have already updated. What does synchronous mean?"""
    v = v.copy()
    for state in range(len(v)):
        v[state] = tabular_step(v, P, r, gamma, alpha)[state]
    return v


@mistake("tabular_step")
def steps_by_absolute_error(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Your values can only rise. What if the target is below the current value?"""
    return v + np.abs(tabular_step(v, P, r, gamma, alpha) - v)


@mistake("tabular_step")
def swaps_gamma_and_alpha(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """γ and α have changed places. Which one discounts, and which sets the size of the step?"""
    return tabular_step(v, P, r, alpha, gamma)


@mistake("tabular_step")
def shrinks_old_values_twice(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You scale v down and also subtract it from the target. What should happen when v already
    equals Tv?
    """
    return tabular_step(v, P, r, gamma, alpha) - alpha * v


@mistake("tabular_step")
def steps_towards_true_values(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You move towards the true values. Which target does the update use?"""
    return v + alpha * (true_values(P, r, gamma) - v)


@mistake("tabular_step")
def steps_without_transitions(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """In your target each state looks at its own value. Where does P enter?"""
    return tabular_step(v, np.eye(len(r)), r, gamma, alpha)
