"""Known mistakes in policy evaluation. Each docstring is the hint that the student reads."""

import numpy as np
import torch
from torch import Tensor

from grader.judging import mistake

from ...policy_evaluation import (
    Array,
    bellman_operator,
    growth_factor,
    objective,
    projected_step,
    semi_gradient_step,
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
def stays_in_place(P: Array, r: Array, gamma: float) -> object:
    """These are the values if no state were ever left. Where does P enter?"""
    return r / (1 - gamma)


@mistake("true_values")
def looks_one_step_ahead(P: Array, r: Array, gamma: float) -> object:
    """You count two rewards only. How long does the chain go on?"""
    return bellman_operator(r, P, r, gamma)


@mistake("true_values")
def stops_after_100_sweeps(P: Array, r: Array, gamma: float) -> object:
    """Your iteration stops before it has converged. How much of the error is left after 100 sweeps
    when γ = 0.99?
    """
    v = np.zeros_like(r)
    for _ in range(100):
        v = bellman_operator(v, P, r, gamma)
    return v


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


@mistake("objective")
def target_carries_gradient(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """The value is right, but the gradient also flows through the target. How do you tell torch to
    treat a tensor as a constant?
    """
    return 0.5 * (r + gamma * P @ X @ w - X @ w).square().sum()


@mistake("objective")
def freezes_prediction(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """The gradient flows through the target instead of the prediction. Which of the two uses the
    frozen copy?
    """
    return 0.5 * (r + gamma * P @ X @ w - X @ w.detach()).square().sum()


@mistake("objective")
def freezes_everything(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """The value is right, but no gradient reaches w. Which occurrence of w has to stay in the
    graph?
    """
    return objective(w.detach(), X, P, r, gamma)


@mistake("objective")
def omits_half(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """Your objective is twice too large. Which constant stands in front of the norm?"""
    return 2 * objective(w, X, P, r, gamma)


@mistake("objective")
def averages_over_states(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """You take a mean over the states. Is a squared norm a mean or a sum?"""
    return objective(w, X, P, r, gamma) / len(r)


@mistake("objective")
def uses_mean_squared_error(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """This is the mean squared error. How does it differ from half a squared norm?"""
    return 2 * objective(w, X, P, r, gamma) / len(r)


@mistake("objective")
def leaves_norm_unsquared(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """You use the norm itself. Which power does it have in J?"""
    return 0.5 * (r + gamma * P @ X @ w.detach() - X @ w).norm()


@mistake("objective")
def squares_the_sum(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """You add the errors and then square, so they can cancel. Which comes first?"""
    return 0.5 * (r + gamma * P @ X @ w.detach() - X @ w).sum().square()


@mistake("objective")
def leaves_states_unsummed(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """You return a term for each state. How many numbers is J?"""
    return 0.5 * (r + gamma * P @ X @ w.detach() - X @ w).square()


@mistake("objective")
def target_transposes_P(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """Your target averages over the states that lead to each state. Does row i of P say where state
    i comes from, or where it goes?
    """
    return objective(w, X, P.T, r, gamma)


@mistake("objective")
def target_omits_discount(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """The future counts in full in your target. Where does γ enter?"""
    return objective(w, X, P, r, 1)


@mistake("objective")
def target_omits_reward(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """Your target has only the future in it. What else is in T?"""
    return objective(w, X, P, 0 * r, gamma)


@mistake("objective")
def target_omits_transitions(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """In your target each state looks at its own value. Where does P enter?"""
    return objective(w, X, torch.eye(len(r), dtype=P.dtype), r, gamma)


@mistake("objective")
def target_discounts_reward(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """Your target discounts the immediate reward too. When is it collected?"""
    return objective(w, X, P, gamma * r, gamma)


@mistake("semi_gradient_step")
def differentiates_target(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """You differentiate through the target as well. What is the gradient of the frozen copy?"""
    slopes = X - gamma * P @ X
    return w + alpha * slopes.T @ (r - slopes @ w)


@mistake("semi_gradient_step")
def ascends(w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Your step makes J larger. Which sign does the prediction have inside the norm, and which way
    does descent go?
    """
    return semi_gradient_step(w, X, P, r, gamma, -alpha)


@mistake("semi_gradient_step")
def doubles_gradient(w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Your step is twice too long. What does the 1/2 in J cancel?"""
    return semi_gradient_step(w, X, P, r, gamma, 2 * alpha)


@mistake("semi_gradient_step")
def halves_gradient(w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """Your step is half as long as it should be. What does differentiating a square bring down?"""
    return semi_gradient_step(w, X, P, r, gamma, alpha / 2)


@mistake("semi_gradient_step")
def averages_gradient(w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You average the gradient over the states. Is J a mean or a sum?"""
    return semi_gradient_step(w, X, P, r, gamma, alpha / len(r))


@mistake("semi_gradient_step")
def ignores_learning_rate(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """Your step is the whole gradient. Where does α enter?"""
    return semi_gradient_step(w, X, P, r, gamma, 1)


@mistake("semi_gradient_step")
def returns_step_alone(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """You return the change alone. What is it to be added to?"""
    return semi_gradient_step(w, X, P, r, gamma, alpha) - w


@mistake("semi_gradient_step")
def returns_gradient(w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float) -> object:
    """You return the gradient of J. What was to be done with it?"""
    return w - semi_gradient_step(w, X, P, r, gamma, 1)


@mistake("semi_gradient_step")
def returns_new_values(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """You return the new values of the states. Which vector was asked for?"""
    return X @ semi_gradient_step(w, X, P, r, gamma, alpha)


@mistake("semi_gradient_step")
def update_transposes_P(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """Your target averages over the states that lead to each state. Does row i of P say where state
    i comes from, or where it goes?
    """
    return semi_gradient_step(w, X, P.T, r, gamma, alpha)


@mistake("semi_gradient_step")
def update_omits_reward(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """The rewards play no part in your step. What is in the target?"""
    return semi_gradient_step(w, X, P, 0 * r, gamma, alpha)


@mistake("semi_gradient_step")
def update_omits_discount(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """The future counts in full in your target. Where does γ enter?"""
    return semi_gradient_step(w, X, P, r, 1, alpha)


@mistake("semi_gradient_step")
def update_omits_transitions(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """In your target each state looks at its own value. Where does P enter?"""
    return semi_gradient_step(w, X, np.eye(len(r)), r, gamma, alpha)


@mistake("semi_gradient_step")
def update_discounts_reward(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """Your target discounts the immediate reward too. When is it collected?"""
    return semi_gradient_step(w, X, P, gamma * r, gamma, alpha)


@mistake("semi_gradient_step")
def update_flips_future(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """The future is subtracted in your target. Did a sign get lost when you expanded a bracket?"""
    return semi_gradient_step(w, X, P, r, -gamma, alpha)


@mistake("semi_gradient_step")
def update_omits_prediction(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """You step along the target, not along the error. What should happen when the values already
    equal the target?
    """
    return w + alpha * X.T @ bellman_operator(X @ w, P, r, gamma)


@mistake("semi_gradient_step")
def update_omits_features(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """Every weight gets the same total error. How much does each weight affect each
    state's value?
    """
    return w + alpha * np.sum(bellman_operator(X @ w, P, r, gamma) - X @ w)


@mistake("semi_gradient_step")
def steps_towards_projection(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """You move part of the way to the best-fitting weights. Does the gradient of J contain an
    inverse?
    """
    return w + alpha * (projected_step(w, X, P, r, gamma) - w)


@mistake("semi_gradient_step")
def updates_state_by_state(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """You change the weights after each state, so later states see new ones. What does synchronous
    mean?
    """
    for state in range(len(r)):
        w = w + alpha * X[state] * (bellman_operator(X @ w, P, r, gamma) - X @ w)[state]
    return w


@mistake("update_formula")
def update_through_target() -> str:
    """This differentiates through the target as well. What is the gradient of the frozen copy?"""
    return "w + alpha*(X - gamma*P X)^T(r + gamma*P X w - X w)"


@mistake("update_formula")
def update_uphill() -> str:
    """This step makes J larger. Which sign does the prediction have inside the norm, and which way
    does descent go?
    """
    return "w - alpha*X^T(r + gamma*P X w - X w)"


@mistake("update_formula")
def update_without_reward() -> str:
    """The rewards play no part here. What is in the target?"""
    return "w + alpha*X^T(gamma*P X w - X w)"


@mistake("update_formula")
def update_without_discount() -> str:
    """The future counts in full here. Where does γ enter?"""
    return "w + alpha*X^T(r + P X w - X w)"


@mistake("update_formula")
def update_with_transposed_P() -> str:
    """This averages over the states that lead to each state. Does row i of P say where state i
    comes from, or where it goes?
    """
    return "w + alpha*X^T(r + gamma*P^T X w - X w)"


@mistake("update_formula")
def update_with_factor_two() -> str:
    """This step is twice too long. What does the 1/2 in J cancel?"""
    return "w + 2*alpha*X^T(r + gamma*P X w - X w)"


@mistake("update_formula")
def update_without_learning_rate() -> str:
    """This step is the whole gradient. Where does α enter?"""
    return "w + X^T(r + gamma*P X w - X w)"


@mistake("update_formula")
def update_without_old_weights() -> str:
    """This is the change alone. What is it to be added to?"""
    return "alpha*X^T(r + gamma*P X w - X w)"


@mistake("update_formula")
def update_without_prediction() -> str:
    """This steps along the target, not along the error. What should happen when the values already
    equal the target?
    """
    return "w + alpha*X^T(r + gamma*P X w)"


@mistake("projected_step")
def assumes_orthonormal_features(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """Multiplying by the transpose of X fits the target only if its columns are orthonormal. Which
    equations do least-squares weights satisfy?
    """
    return X.T @ bellman_operator(X @ w, P, r, gamma)


@mistake("projected_step")
def fits_features_separately(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You fit each feature as if it were the only one. What if two columns of X overlap?"""
    return X.T @ bellman_operator(X @ w, P, r, gamma) / (X**2).sum(axis=0)


@mistake("projected_step")
def returns_projected_values(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You return the projected values. Which vector was asked for?"""
    return X @ projected_step(w, X, P, r, gamma)


@mistake("projected_step")
def returns_target(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You return the target itself. Which weights come closest to it?"""
    return bellman_operator(X @ w, P, r, gamma)


@mistake("projected_step")
def fits_the_error(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You fit the error, which gives the change in the weights. Which vector was asked for?"""
    return projected_step(w, X, P, r, gamma) - w


@mistake("projected_step")
def takes_one_gradient_step(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You take a gradient step of size 1. Does that reach the minimum?"""
    return semi_gradient_step(w, X, P, r, gamma, 1)


@mistake("projected_step")
def solves_for_fixed_point(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """Your result does not depend on w: it is the fixed point of the steps. How many steps were
    asked for?
    """
    return np.linalg.pinv(X.T @ (X - gamma * P @ X)) @ X.T @ r


@mistake("projected_step")
def minimises_bellman_residual(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You let the target move with the new weights. Which weights is the target computed from?"""
    return np.linalg.lstsq(X - gamma * P @ X, r)[0]


@mistake("projected_step")
def projects_true_values(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You fit the true values. Which target was to be fitted?"""
    return np.linalg.lstsq(X, true_values(P, r, gamma))[0]


@mistake("projected_step")
def projection_transposes_P(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """Your target averages over the states that lead to each state. Does row i of P say where state
    i comes from, or where it goes?
    """
    return projected_step(w, X, P.T, r, gamma)


@mistake("projected_step")
def projection_omits_reward(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """The rewards play no part in your fit. What is in the target?"""
    return projected_step(w, X, P, 0 * r, gamma)


@mistake("projected_step")
def projection_omits_discount(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """The future counts in full in your target. Where does γ enter?"""
    return projected_step(w, X, P, r, 1)


@mistake("growth_factor")
def omits_old_weight(alpha: float, gamma: float, epsilon: float) -> object:
    """This is the change in the weight, per unit of weight. What should A be when α is tiny?"""
    return growth_factor(alpha, gamma, epsilon) - 1


@mistake("growth_factor")
def grows_by_ascent(alpha: float, gamma: float, epsilon: float) -> object:
    """Your step goes up the gradient. With γ near 0 and a small α, should the weight grow or
    shrink?
    """
    return growth_factor(-alpha, gamma, epsilon)


@mistake("growth_factor")
def swaps_destinations(alpha: float, gamma: float, epsilon: float) -> object:
    """The two destinations have changed places. Which state is reached with probability ε?"""
    return growth_factor(alpha, gamma, 1 - epsilon)


@mistake("growth_factor")
def uses_other_chain(alpha: float, gamma: float, epsilon: float) -> object:
    """This belongs to a chain whose first state always moves to the second. Where does the first
    state go here?
    """
    return 1 + alpha * (gamma * (6 - 4 * epsilon) - 5)


@mistake("growth_factor")
def grows_by_mean_gradient(alpha: float, gamma: float, epsilon: float) -> object:
    """You average the gradient over the two states. Is J a mean or a sum?"""
    return growth_factor(alpha / 2, gamma, epsilon)


@mistake("growth_factor")
def grows_by_double_gradient(alpha: float, gamma: float, epsilon: float) -> object:
    """Your step is twice too long. What does the 1/2 in J cancel?"""
    return growth_factor(2 * alpha, gamma, epsilon)


@mistake("growth_factor")
def grows_without_discount(alpha: float, gamma: float, epsilon: float) -> object:
    """Your factor does not depend on γ. Where does it enter the target?"""
    return growth_factor(alpha, 1, epsilon)


@mistake("growth_factor")
def grows_without_features(alpha: float, gamma: float, epsilon: float) -> object:
    """You add the two states' errors as they are. How much does the weight affect each state's
    value?
    """
    return 1 + alpha * (2 * gamma * (2 - epsilon) - 3)


@mistake("growth_factor")
def grows_through_target(alpha: float, gamma: float, epsilon: float) -> object:
    """You differentiate through the target as well. What is the gradient of the frozen copy?"""
    future = gamma * (2 - epsilon)
    return 1 - alpha * ((1 - future) ** 2 + (2 - future) ** 2)


@mistake("growth_factor")
def grows_by_projection(alpha: float, gamma: float, epsilon: float) -> object:
    """This is the factor of a full projection. Where does α enter a gradient step?"""
    return 3 * gamma * (2 - epsilon) / 5


@mistake("growth_factor")
def drops_the_sign(alpha: float, gamma: float, epsilon: float) -> object:
    """Your factor is never negative. What happens to the weight when a step overshoots 0?"""
    return abs(growth_factor(alpha, gamma, epsilon))


@mistake("growth_formula")
def growth_without_old_weight() -> str:
    """This is the change in the weight, per unit of weight. What should A be when α is tiny?"""
    return "alpha*(3*gamma*(2 - epsilon) - 5)"


@mistake("growth_formula")
def growth_uphill() -> str:
    """This step goes up the gradient. With γ near 0 and a small α, should the weight grow or
    shrink?
    """
    return "1 - alpha*(3*gamma*(2 - epsilon) - 5)"


@mistake("growth_formula")
def growth_with_swapped_destinations() -> str:
    """The two destinations have changed places. Which state is reached with probability ε?"""
    return "1 + alpha*(3*gamma*(1 + epsilon) - 5)"


@mistake("growth_formula")
def growth_of_other_chain() -> str:
    """This belongs to a chain whose first state always moves to the second. Where does the first
    state go here?
    """
    return "1 + alpha*(gamma*(6 - 4*epsilon) - 5)"


@mistake("growth_formula")
def growth_without_features() -> str:
    """This adds the two states' errors as they are. How much does the weight affect each state's
    value?
    """
    return "1 + alpha*(2*gamma*(2 - epsilon) - 3)"


@mistake("growth_formula")
def growth_through_target() -> str:
    """This differentiates through the target as well. What is the gradient of the frozen copy?"""
    return "1 - alpha*((1 - gamma*(2 - epsilon))^2 + (2 - gamma*(2 - epsilon))^2)"


@mistake("growth_formula")
def growth_of_projection() -> str:
    """This is the factor of a full projection. Where does α enter a gradient step?"""
    return "3*gamma*(2 - epsilon)/5"


@mistake("contraction_choice")
def mixes_two_norms() -> str:
    """T shrinks distances in one norm, and Π never stretches them in another. Do those two facts
    combine?
    """
    return "B"


@mistake("contraction_choice")
def blames_the_step_size() -> str:
    """A smaller α shortens each step. Does it change the direction of the step?"""
    return "C"


@mistake("contraction_choice")
def overlooks_overshoot() -> str:
    """A gradient step has a length as well as a direction. What can a long step do that a full
    projection cannot?
    """
    return "E"


@mistake("contraction_choice")
def blames_the_features() -> str:
    """The trouble is not a poor fit. What are the true values of a chain with no rewards?"""
    return "F"
