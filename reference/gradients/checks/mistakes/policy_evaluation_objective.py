"""Known mistakes in the objective with a frozen target."""

import torch
from torch import Tensor

from grader.judging import mistake

from ...policy_evaluation import (
    objective,
)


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
def returns_plain_norm(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """This is the length of the error. Which power and which constant does J give it?"""
    return (r + gamma * P @ X @ w.detach() - X @ w).norm()


@mistake("objective")
def compares_all_pairs(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """Every target is compared with every prediction. What shape does a column minus a flat vector
    have?
    """
    return 0.5 * ((r + gamma * P @ X @ w.detach())[:, None] - X @ w).square().sum()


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


@mistake("objective")
def squares_the_half(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> object:
    """Your objective is half of what it should be. Is the 1/2 inside the square or outside it?"""
    return objective(w, X, P, r, gamma) / 2
