"""Known mistakes in the semi-gradient step."""

import numpy as np

from grader.judging import mistake

from ...policy_evaluation import (
    Array,
    bellman_operator,
    projected_step,
    semi_gradient_step,
)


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
def leaves_X_untransposed(
    w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float
) -> object:
    """Your product with the error fits together only when S = d. Which axis of X runs over the
    states?
    """
    return w + alpha * X @ (bellman_operator(X @ w, P, r, gamma) - X @ w)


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


@mistake("update_formula")
def update_with_X_on_the_right() -> str:
    """The factors do not fit together. The error is a column with an entry for each state: what
    turns it into a column with an entry for each weight?
    """
    return "w + alpha*(r + gamma*P X w - X w) X"


@mistake("update_formula")
def update_with_untransposed_X() -> str:
    """X is multiplied by a column with an entry for each state. Which axis of X runs over the
    states?
    """
    return "w + alpha*X (r + gamma*P X w - X w)"


@mistake("update_formula")
def update_with_weights_as_values() -> str:
    """A matrix with a column for each state, such as P, is applied to the weights. What turns
    weights into values?
    """
    return "w + alpha*X^T(r + gamma*P w - X w)"


@mistake("update_formula")
def update_without_features() -> str:
    """This adds an entry for each state to an entry for each weight. How much does each weight
    affect each state's value?
    """
    return "w + alpha*(r + gamma*P X w - X w)"
