from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...q_learning import tabular_update


@mistake("tabular_update")
def changes_the_table(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The caller's table is changed. Does assigning an array to a new name copy it?"""
    q[:] = tabular_update(q, s, a, r, s_next, done, alpha, gamma)
    return q


@mistake("tabular_update")
def ignores_done(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state counts even after the episode has ended. What is left to earn then?"""
    return tabular_update(q, s, a, r, s_next, False, alpha, gamma)


@mistake("tabular_update")
def inverts_done(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state counts only when the episode has ended. What does done = True mean?"""
    return tabular_update(q, s, a, r, s_next, not done, alpha, gamma)


@mistake("tabular_update")
def never_bootstraps(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The target is the reward alone. What else does an action lead to?"""
    return tabular_update(q, s, a, r, s_next, True, alpha, gamma)


@mistake("tabular_update")
def masks_final_reward(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The last reward of an episode is dropped with the future. Was it received?"""
    return tabular_update(q, s, a, 0.0 if done else r, s_next, done, alpha, gamma)


@mistake("tabular_update")
def skips_final_step(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """Nothing is learned from an episode's last step. What is its target?"""
    return tabular_update(q, s, a, r, s_next, done, 0.0 if done else alpha, gamma)


@mistake("tabular_update")
def overwrites_at_the_end(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """At an episode's end the entry jumps straight to the reward. Does α still apply?"""
    return tabular_update(q, s, a, r, s_next, done, 1.0 if done else alpha, gamma)


@mistake("tabular_update")
def omits_gamma(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state's value counts in full. Where does γ come in?"""
    return tabular_update(q, s, a, r, s_next, done, alpha, 1.0)


@mistake("tabular_update")
def discounts_reward(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The reward is discounted along with the next value. Which term does γ multiply?"""
    return tabular_update(q, s, a, r if done else gamma * r, s_next, done, alpha, gamma)


@mistake("tabular_update")
def omits_alpha(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The entry jumps straight to the target. How far should it move?"""
    return tabular_update(q, s, a, r, s_next, done, 1.0, gamma)


@mistake("tabular_update")
def swaps_old_and_new(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """α weights the old value instead of the target. What should α = 0 do?"""
    return tabular_update(q, s, a, r, s_next, done, 1 - alpha, gamma)


@mistake("tabular_update")
def swaps_alpha_and_gamma(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """α and γ have traded places. Which one is the learning rate?"""
    return tabular_update(q, s, a, r, s_next, done, gamma, alpha)


@mistake("tabular_update")
def moves_away_from_target(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The entry moves away from its target. If the target is higher, which way should it go?"""
    return tabular_update(q, s, a, r, s_next, done, -alpha, gamma)


@mistake("tabular_update")
def bootstraps_from_current_state(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The maximum is taken in the state that was left. Where is the agent after the step?"""
    return tabular_update(q, s, a, r, s, done, alpha, gamma)


@mistake("tabular_update")
def same_action_next(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state is valued by the action just taken. Which action does Q-learning
    assume there?
    """
    return tabular_update(
        q, s, a, r + (not done) * gamma * q[s_next, a], s_next, True, alpha, gamma
    )


@mistake("tabular_update")
def argmax_for_max(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The target holds the number of the best action. Do you want its index or its value?"""
    target = r if done else r + gamma * q[s_next].argmax()
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def mean_for_max(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state is valued by its average action. Which action does Q-learning assume there?"""
    target = r if done else r + gamma * q[s_next].mean()
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def min_for_max(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state is valued by its worst action. Which action does Q-learning assume there?"""
    target = r if done else r + gamma * q[s_next].min()
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def max_starts_at_zero(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The best next value is never taken to be below 0. What if every action is bad?"""
    target = r if done else r + gamma * max(0, q[s_next].max())
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def max_starts_at_minus_one(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The best next value is never taken to be below −1. What if every action is worse?"""
    target = r if done else r + gamma * max(-1, q[s_next].max())
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def max_over_table(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The maximum is taken over the whole table. Which state's actions are available next?"""
    return tabular_update(q, s, a, r if done else r + gamma * q.max(), s_next, True, alpha, gamma)


@mistake("tabular_update")
def max_over_states(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The maximum is taken down a column. Does a column hold actions or states?"""
    target = r if done else r + gamma * q[:, a].max()
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def adds_target(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """A fraction of the target is added, so the entry never settles. What should happen once it
    equals the target?
    """
    return tabular_update(q, s, a, r + q[s, a], s_next, done, alpha, gamma)


@mistake("tabular_update")
def discounts_current_value(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The current value has slipped inside the discount. Which term does γ multiply?"""
    updated = q.copy()
    updated[s, a] += alpha * (r + gamma * ((not done) * q[s_next].max() - q[s, a]))
    return updated


@mistake("tabular_update")
def absolute_error(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The entry can only go up. What should a target below it do?"""
    return q + np.abs(tabular_update(q, s, a, r, s_next, done, alpha, gamma) - q)


@mistake("tabular_update")
def replaces_by_increment(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The entry is replaced by the step. What should α = 0 leave there?"""
    updated = tabular_update(q, s, a, r, s_next, done, alpha, gamma)
    updated[s, a] -= q[s, a]
    return updated


@mistake("tabular_update")
def updates_whole_row(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """Every action of the state is changed. Which one was tried?"""
    updated = q.copy()
    updated[s] += tabular_update(q, s, a, r, s_next, done, alpha, gamma)[s, a] - q[s, a]
    return updated


@mistake("tabular_update")
def returns_one_entry(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """Only the new entry is returned. What does the docstring ask for?"""
    return tabular_update(q, s, a, r, s_next, done, alpha, gamma)[s, a]


@mistake("tabular_update")
def reads_half_updated_table(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The entry is scaled down before the target is read. What if the next state is the
    same state?
    """
    updated = q.copy()
    updated[s, a] *= 1 - alpha
    updated[s, a] += alpha * (r if done else r + gamma * updated[s_next].max())
    return updated


@mistake("tabular_update")
def self_loop_as_end(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """Staying in a state is treated as the end of the episode. What alone says that it
    has ended?
    """
    return tabular_update(q, s, a, r, s_next, done or s == s_next, alpha, gamma)


@mistake("tabular_update")
def gamma_minus_value(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next value is subtracted from γ. How should the two combine?"""
    target = r if done else r + gamma - q[s_next].max()
    return tabular_update(q, s, a, target, s_next, True, alpha, gamma)


@mistake("tabular_update")
def subtracts_target(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The target is subtracted from the old value's share. If the target is higher, which way
    should the entry go?
    """
    return tabular_update(q, s, a, -r, s_next, done, alpha, -gamma)


@mistake("tabular_update")
def action_zero_is_no_action(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """The next state is ignored when its best action is number 0. Does `if action:` do what you
    mean?
    """
    return tabular_update(q, s, a, r, s_next, done or q[s_next].argmax() == 0, alpha, gamma)


@mistake("tabular_update")
def alpha_on_reward_only(
    q: ndarray, s: int, a: int, r: float, s_next: int, done: bool, alpha: float, gamma: float
) -> Any:
    """α scales the reward but not the rest of the error. Where does your bracket close?"""
    updated = tabular_update(q, s, a, r, s_next, done, 1.0, gamma)
    updated[s, a] -= (1 - alpha) * r
    return updated
