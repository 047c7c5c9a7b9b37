"""Known mistakes in tabular policy evaluation."""

import numpy as np

from grader.judging import mistake

from ...policy_evaluation import (
    Array,
    bellman_operator,
    tabular_step,
    true_values,
)


def _after_sweeps(count: int, P: Array, r: Array, gamma: float) -> Array:
    v = np.zeros_like(r)
    for _ in range(count):
        v = r + gamma * P @ v
    return v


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


@mistake("true_values")
def solves_transposed_chain(P: Array, r: Array, gamma: float) -> object:
    """Your values belong to the transposed matrix. Does row i of P say where state i comes from, or
    where it goes?
    """
    return true_values(P.T, r, gamma)


@mistake("true_values")
def moves_term_without_sign(P: Array, r: Array, gamma: float) -> object:
    """A term kept its sign when it crossed the equation. Does your result satisfy v = Tv?"""
    return true_values(P, r, -gamma)


@mistake("true_values")
def negates_the_system(P: Array, r: Array, gamma: float) -> object:
    """Your values have the wrong sign. If all rewards are positive, which sign must the values
    have?
    """
    return -true_values(P, r, gamma)


@mistake("true_values")
def multiplies_instead_of_solving(P: Array, r: Array, gamma: float) -> object:
    """You multiply r by the matrix of the linear system. Which side of the equation is that matrix
    on?
    """
    return r - gamma * P @ r


@mistake("true_values")
def inverts_entrywise(P: Array, r: Array, gamma: float) -> object:
    """You take the reciprocal of each entry of a matrix. Is that its inverse?"""
    return 1 / (np.eye(len(r)) - gamma * P) @ r


@mistake("true_values")
def uses_ones_for_identity(P: Array, r: Array, gamma: float) -> object:
    """Your system has a 1 in every entry where it needs a matrix that leaves v unchanged. What does
    `1 - matrix` do in numpy?
    """
    return np.linalg.solve(1 - gamma * P, r)


@mistake("true_values")
def divides_by_matrix(P: Array, r: Array, gamma: float) -> object:
    """Your result is a matrix. Does / solve a linear system in numpy?"""
    return r / (np.eye(len(r)) - gamma * P)


@mistake("true_values")
def stays_in_place(P: Array, r: Array, gamma: float) -> object:
    """These are the values if no state were ever left. Where does P enter?"""
    return r / (1 - gamma)


@mistake("true_values")
def looks_one_step_ahead(P: Array, r: Array, gamma: float) -> object:
    """You count two rewards only. How long does the chain go on?"""
    return bellman_operator(r, P, r, gamma)


@mistake("true_values")
def stops_after_10_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 10 sweeps when γ = 0.99?"""
    return _after_sweeps(10, P, r, gamma)


@mistake("true_values")
def stops_after_50_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 50 sweeps when γ = 0.99?"""
    return _after_sweeps(50, P, r, gamma)


@mistake("true_values")
def stops_after_100_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 100 sweeps when γ = 0.99?"""
    return _after_sweeps(100, P, r, gamma)


@mistake("true_values")
def stops_after_200_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 200 sweeps when γ = 0.99?"""
    return _after_sweeps(200, P, r, gamma)


@mistake("true_values")
def stops_after_500_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 500 sweeps when γ = 0.99?"""
    return _after_sweeps(500, P, r, gamma)


@mistake("true_values")
def discounts_first_reward(P: Array, r: Array, gamma: float) -> object:
    """The first reward is discounted too. What should the values be when γ = 0?"""
    return gamma * true_values(P, r, gamma)


@mistake("true_values")
def skips_first_reward(P: Array, r: Array, gamma: float) -> object:
    """Your sum starts with the next state's reward. In which state is r[i] collected?"""
    return true_values(P, P @ r, gamma)


@mistake("true_values")
def normalises_values(P: Array, r: Array, gamma: float) -> object:
    """Your values are a weighted average of the rewards. Is a value an average or a sum?"""
    return (1 - gamma) * true_values(P, r, gamma)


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
