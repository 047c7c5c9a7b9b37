from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...q_learning import linear_update


@mistake("linear_update")
def changes_the_weights(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The caller's weights are changed. Does assigning an array to a new name copy it?"""
    w[:] = linear_update(w, x, a, r, x_next, done, alpha, gamma)
    return w


@mistake("linear_update")
def bootstraps_when_done(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The next state counts even after the episode has ended. What is left to earn then?"""
    return linear_update(w, x, a, r, x_next, False, alpha, gamma)


@mistake("linear_update")
def bootstraps_only_when_done(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The next state counts only when the episode has ended. What does done = True mean?"""
    return linear_update(w, x, a, r, x_next, not done, alpha, gamma)


@mistake("linear_update")
def reward_as_target(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The target is the reward alone. What else does an action lead to?"""
    return linear_update(w, x, a, r, x_next, True, alpha, gamma)


@mistake("linear_update")
def drops_final_reward(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The last reward of an episode is dropped with the future. Was it received?"""
    return linear_update(w, x, a, 0.0 if done else r, x_next, done, alpha, gamma)


@mistake("linear_update")
def no_update_when_done(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """Nothing is learned from an episode's last step. What is its target?"""
    return linear_update(w, x, a, r, x_next, done, 0.0 if done else alpha, gamma)


@mistake("linear_update")
def undiscounted_target(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The next state's value counts in full. Where does γ come in?"""
    return linear_update(w, x, a, r, x_next, done, alpha, 1.0)


@mistake("linear_update")
def no_learning_rate(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step always has size 1. Where does α come in?"""
    return linear_update(w, x, a, r, x_next, done, 1.0, gamma)


@mistake("linear_update")
def climbs_the_error(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step increases the error. Does descent follow the gradient or oppose it?"""
    return linear_update(w, x, a, r, x_next, done, -alpha, gamma)


@mistake("linear_update")
def keeps_factor_two(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step is twice too long. What does the ½ in the loss do to its gradient?"""
    return linear_update(w, x, a, r, x_next, done, 2 * alpha, gamma)


@mistake("linear_update")
def averages_over_features(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step is divided by the number of features. Is there a mean in the loss?"""
    return linear_update(w, x, a, r, x_next, done, alpha / len(x), gamma)


@mistake("linear_update")
def normalises_step(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step is divided by the squared length of x. Does the gradient contain that?"""
    return linear_update(w, x, a, r, x_next, done, alpha / (x @ x or 1), gamma)


@mistake("linear_update")
def next_value_from_current_features(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The maximum is taken in the state that was left. Which features describe the next state?"""
    return linear_update(w, x, a, r, x, done, alpha, gamma)


@mistake("linear_update")
def evaluates_same_action(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The next state is valued by the action just taken. Which action does Q-learning
    assume there?
    """
    target = r if done else r + gamma * w[a] @ x_next
    return linear_update(w, x, a, target, x_next, True, alpha, gamma)


@mistake("linear_update")
def index_in_target(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The target holds the number of the best action. Do you want its index or its value?"""
    target = r if done else r + gamma * np.argmax(w @ x_next)
    return linear_update(w, x, a, target, x_next, True, alpha, gamma)


@mistake("linear_update")
def average_in_target(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The next state is valued by its average action. Which action does Q-learning assume there?"""
    target = r if done else r + gamma * np.mean(w @ x_next)
    return linear_update(w, x, a, target, x_next, True, alpha, gamma)


@mistake("linear_update")
def next_value_never_negative(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The best next value is never taken to be below 0. What if every action is bad?"""
    target = r if done else r + gamma * max(0, np.max(w @ x_next))
    return linear_update(w, x, a, target, x_next, True, alpha, gamma)


@mistake("linear_update")
def best_action_of_current_state(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The next state is valued by the action that is best in the current one. Where is the next
    action chosen?
    """
    target = r if done else r + gamma * w[np.argmax(w @ x)] @ x_next
    return linear_update(w, x, a, target, x_next, True, alpha, gamma)


@mistake("linear_update")
def error_of_best_action(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The target is compared with the best value of the state. Which action's prediction is being
    corrected?
    """
    return linear_update(w, x, a, r + w[a] @ x - np.max(w @ x), x_next, done, alpha, gamma)


@mistake("linear_update")
def prediction_not_subtracted(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step follows the target, not the error. What should happen once the
    prediction is right?
    """
    return linear_update(w, x, a, r + w[a] @ x, x_next, done, alpha, gamma)


@mistake("linear_update")
def omits_features(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """Every weight of the row moves by the same amount. What is the derivative of Q(s, a) by one
    weight?
    """
    error = r + (not done) * gamma * np.max(w @ x_next) - w[a] @ x
    return w + alpha * error * np.eye(len(w))[:, [a]]


@mistake("linear_update")
def assumes_binary_features(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """Every active feature's weight moves by the same amount. What if a feature is
    neither 0 nor 1?
    """
    error = r + (not done) * gamma * np.max(w @ x_next) - w[a] @ x
    return w + alpha * error * np.outer(np.eye(len(w))[a], x != 0)


@mistake("linear_update")
def steps_along_next_features(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step follows the next state's features. Which prediction is being differentiated?"""
    error = r + (not done) * gamma * np.max(w @ x_next) - w[a] @ x
    return w + alpha * error * np.outer(np.eye(len(w))[a], x_next)


@mistake("linear_update")
def updates_every_row(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """Every action's weights take the step. On which row does Q(s, a) depend?"""
    return w + (linear_update(w, x, a, r, x_next, done, alpha, gamma) - w)[a]


@mistake("linear_update")
def fits_every_action(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """Every action is moved towards the target. Which one was tried?"""
    target = r if done else r + gamma * np.max(w @ x_next)
    return w + alpha * np.outer(target - w @ x, x)


@mistake("linear_update")
def differentiates_target(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The gradient flows through the target too. What does "semi" hold constant?"""
    error = r + (not done) * gamma * np.max(w @ x_next) - w[a] @ x
    updated = linear_update(w, x, a, r, x_next, done, alpha, gamma)
    updated[np.argmax(w @ x_next)] -= (not done) * alpha * error * gamma * x_next
    return updated


@mistake("linear_update")
def differentiates_target_in_one_row(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The step also subtracts the next state's features. What does "semi" hold constant?"""
    error = r + (not done) * gamma * np.max(w @ x_next) - w[a] @ x
    return w + alpha * error * np.outer(np.eye(len(w))[a], x - (not done) * gamma * x_next)


@mistake("linear_update")
def recomputes_error_per_feature(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The error is recomputed after each weight changes. At which weights is the whole gradient
    taken?
    """
    w = w.copy()
    for i in range(len(x)):
        w[a, i] = linear_update(w, x, a, r, x_next, done, alpha, gamma)[a, i]
    return w


@mistake("linear_update")
def recomputes_prediction_per_feature(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The prediction is recomputed after each weight changes. At which weights is the whole
    gradient taken?
    """
    target, w = r if done else r + gamma * np.max(w @ x_next), w.copy()
    for i in range(len(x)):
        w[a, i] += alpha * (target - w[a] @ x) * x[i]
    return w


@mistake("linear_update")
def unsigned_error(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The sign of the error is lost. What should a target below the prediction do?"""
    error = r + (not done) * gamma * np.max(w @ x_next) - w[a] @ x
    return w + alpha * abs(error) * np.outer(np.eye(len(w))[a], x)


@mistake("linear_update")
def returns_the_step(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """This is the change in the weights. What should α = 0 return?"""
    return linear_update(w, x, a, r, x_next, done, alpha, gamma) - w


@mistake("linear_update")
def returns_one_row(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """Only the changed row is returned. What does the docstring ask for?"""
    return linear_update(w, x, a, r, x_next, done, alpha, gamma)[a]


@mistake("linear_update")
def reward_inside_discount(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The reward is discounted along with the next value. Which term does γ multiply?"""
    return linear_update(w, x, a, r if done else gamma * r, x_next, done, alpha, gamma)


@mistake("linear_update")
def prediction_inside_discount(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The prediction has slipped inside the discount. Which term does γ multiply?"""
    return linear_update(w, x, a, r + (1 - gamma) * w[a] @ x, x_next, done, alpha, gamma)


@mistake("linear_update")
def shrinks_old_weights(
    w: ndarray,
    x: ndarray,
    a: int,
    r: float,
    x_next: ndarray,
    done: bool,
    alpha: float,
    gamma: float,
) -> Any:
    """The row is blended with the target times x, as a table entry would be. For which features is
    that the gradient step?
    """
    updated = w.copy()
    updated[a] = (1 - alpha) * w[a] + alpha * (r + (not done) * gamma * np.max(w @ x_next)) * x
    return updated
