"""Known mistakes in projection and divergence."""

import numpy as np

from grader.judging import mistake

from ...policy_evaluation import (
    Array,
    bellman_operator,
    growth_factor,
    projected_step,
    semi_gradient_step,
    true_values,
)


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
def inverts_X(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You look for weights that match the target exactly, which needs a square X. What can you
    still ask for when there are more states than features?
    """
    return np.linalg.solve(X, bellman_operator(X @ w, P, r, gamma))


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


@mistake("projected_step")
def returns_whole_fit(w: Array, X: Array, P: Array, r: Array, gamma: float) -> object:
    """You return all that lstsq gives back. Which of its results holds the weights?"""
    return np.linalg.lstsq(X, bellman_operator(X @ w, P, r, gamma))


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


@mistake("growth_factor")
def reads_epsilon_as_staying(alpha: float, gamma: float, epsilon: float) -> object:
    """In your chain each state stays put with probability ε. Where does the second state go with
    probability ε?
    """
    return 1 + alpha * (gamma * (4 + epsilon) - 5)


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


@mistake("growth_formula")
def growth_with_epsilon_as_staying() -> str:
    """In this chain each state stays put with probability ε. Where does the second state go with
    probability ε?
    """
    return "1 + alpha*(gamma*(4 + epsilon) - 5)"


@mistake("growth_formula")
def growth_with_flipped_epsilon() -> str:
    """This makes the next state's feature larger than 2 on average. Did a sign get lost when you
    expanded a bracket?
    """
    return "1 + alpha*(3*gamma*(2 + epsilon) - 5)"


@mistake("growth_formula")
def growth_of_mean_gradient() -> str:
    """This averages the gradient over the two states. Is J a mean or a sum?"""
    return "1 + alpha*(3*gamma*(2 - epsilon) - 5)/2"


@mistake("diverging_setting")
def picks_decaying_setting() -> object:
    """With your setting A is positive, but each step brings the weight closer to 0. How large must
    |A| be for its powers to grow?
    """
    return 0.1, 0.5, 0.5


@mistake("diverging_setting")
def picks_damped_oscillation() -> object:
    """With your setting the weight changes sign at every step, but it still dies away. Is the sign
    of A enough, or does its size matter?
    """
    return 0.5, 0.5, 0.5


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
