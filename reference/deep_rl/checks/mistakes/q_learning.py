from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...q_learning import (
    exact_weights,
    greedy_policy,
    linear_update,
    replay,
    tabular_update,
)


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


@mistake("greedy_policy")
def first_of_ties(q: ndarray) -> Any:
    """The first of several best actions gets everything. How should a tie be shared?"""
    return np.eye(q.shape[1])[q.argmax(axis=1)]


@mistake("greedy_policy")
def last_of_ties(q: ndarray) -> Any:
    """The last of several best actions gets everything. How should a tie be shared?"""
    return np.eye(q.shape[1])[q[:, ::-1].argmax(axis=1)][:, ::-1]


@mistake("greedy_policy")
def ties_not_shared(q: ndarray) -> Any:
    """Each tied action gets probability 1. What must a row sum to?"""
    return (greedy_policy(q) > 0).astype(float)


@mistake("greedy_policy")
def returns_actions(q: ndarray) -> Any:
    """These are action numbers. What should the result say about each action?"""
    return q.argmax(axis=1)


@mistake("greedy_policy")
def picks_worst(q: ndarray) -> Any:
    """The lowest value wins. Are Q-values costs or returns?"""
    return greedy_policy(-q)


@mistake("greedy_policy")
def best_state_per_action(q: ndarray) -> Any:
    """States compete for each action. Along which axis does the agent choose?"""
    return greedy_policy(q.T).T


@mistake("greedy_policy")
def best_of_whole_table(q: ndarray) -> Any:
    """Only the best entries of the whole table count. What does the agent do in the
    other states?
    """
    return greedy_policy(q.reshape(1, -1)).reshape(q.shape)


@mistake("greedy_policy")
def normalises_whole_table(q: ndarray) -> Any:
    """The whole table sums to 1. Over what is a policy a distribution?"""
    best = greedy_policy(q) > 0
    return best / best.sum()


@mistake("greedy_policy")
def divides_by_all_actions(q: ndarray) -> Any:
    """The best actions get 1/A each. What must a row sum to?"""
    return (greedy_policy(q) > 0) / q.shape[1]


@mistake("greedy_policy")
def softmax_policy(q: ndarray) -> Any:
    """Every action gets some probability. How often does a greedy agent take a worse one?"""
    scores = np.exp(q - q.max(axis=1, keepdims=True))
    return scores / scores.sum(axis=1, keepdims=True)


@mistake("greedy_policy")
def best_starts_at_zero(q: ndarray) -> Any:
    """A state whose values are all negative gets no action. Where does your search for the best
    start?
    """
    return greedy_policy(q) * (q >= 0)


@mistake("greedy_policy")
def largest_magnitude(q: ndarray) -> Any:
    """The value furthest from 0 wins. Is −5 better than 1?"""
    return greedy_policy(np.abs(q))


@mistake("greedy_policy")
def near_ties_count(q: ndarray) -> Any:
    """Values that are merely close are treated as tied. How far apart may two different
    values be?
    """
    return greedy_policy(q.round(2))


@mistake("q_after_s2_answer")
def values_spread_by_themselves() -> Any:
    """The row of s1 has changed. Has any transition from s1 been replayed yet?"""
    return [[2, 1], [1, 2]]


@mistake("q_after_s2_answer")
def states_as_columns() -> Any:
    """The table is transposed. Does a row hold a state or an action?"""
    return [[0, 1], [0, 2]]


@mistake("q_after_s2_answer")
def rewards_in_wrong_row() -> Any:
    """The values sit in the row of s1. Which state is trained first?"""
    return [[1, 2], [0, 0]]


@mistake("q_after_s2_answer")
def fills_in_every_reward() -> Any:
    """The row of s1 holds its rewards. Does storing a transition update the table?"""
    return [[0, 1], [1, 2]]


@mistake("q_after_s1_answer")
def immediate_rewards_only() -> Any:
    """Q(s1, a1) holds only its immediate reward. What can be earned after it?"""
    return [[0, 1], [1, 2]]


@mistake("q_after_s1_answer")
def averages_next_actions() -> Any:
    """Q(s1, a1) averages the actions of s2. Which action does Q-learning assume there?"""
    return [[1.5, 1], [1, 2]]


@mistake("q_after_s1_answer")
def repeats_action() -> Any:
    """Q(s1, a1) assumes that a1 is taken again. Which action does Q-learning assume in s2?"""
    return [[1, 1], [1, 2]]


@mistake("q_after_s1_answer")
def bootstraps_past_the_end() -> Any:
    """Q(s1, a2) includes the value of s2. Where does that action lead?"""
    return [[2, 3], [1, 2]]


@mistake("q_after_s1_answer")
def forgets_stage_one() -> Any:
    """The row of s2 is empty again. Does training s1 touch it in a table?"""
    return [[2, 1], [0, 0]]


@mistake("optimal_stage_choice")
def tie_is_optimal() -> str:
    """Look at the row of s1 after stage 1. How does the greedy policy choose there, and are both
    actions equally good?
    """
    return "A"


@mistake("optimal_stage_choice")
def greedy_means_myopic() -> str:
    """Greedy refers to Q-values, not to rewards. What does Q(s1, a1) include?"""
    return "D"


@mistake("optimal_stage_choice")
def order_is_irrelevant() -> str:
    """Values travel backwards, one update at a time. What would s1 bootstrap from if it were
    trained first?
    """
    return "E"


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


@mistake("replay")
def single_sweep(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """However many sweeps are asked for, the result is that of one. Does each sweep run, and start
    where the last one ended?
    """
    return replay(w, transitions, alpha, gamma, 1)


@mistake("replay")
def one_sweep_too_few(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """One sweep is missing. How often does your loop run for sweeps = 1?"""
    return replay(w, transitions, alpha, gamma, sweeps - 1)


@mistake("replay")
def one_sweep_too_many(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """There is one sweep too many. How often does your loop run for sweeps = 1?"""
    return replay(w, transitions, alpha, gamma, sweeps + 1)


@mistake("replay")
def discards_updates(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The weights come back unchanged. What do you do with the array that linear_update returns?"""
    return w


@mistake("replay")
def keeps_last_update_only(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Every update starts from the initial weights. Which weights should the second one see?"""
    return replay(w, transitions[-1:], alpha, gamma, 1)


@mistake("replay")
def returns_after_first_update(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Only the first transition is used, once. Is your return statement inside the loop?"""
    return replay(w, transitions[:1], alpha, gamma, 1)


@mistake("replay")
def replays_backwards(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The list is replayed from its end. In which order does a sweep go?"""
    return replay(w, transitions[::-1], alpha, gamma, sweeps)


@mistake("replay")
def swaps_loops(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Each transition is repeated before the next is touched. Which loop is the outer one?"""
    return replay(w, [step for step in transitions for _ in range(sweeps)], alpha, gamma, 1)


@mistake("replay")
def sweeps_as_updates(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """`sweeps` is taken as a number of single updates. How many does one sweep make?"""
    return replay(w, (transitions * sweeps)[:sweeps], alpha, gamma, 1)


@mistake("replay")
def skips_last_transition(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The last transition is never used. Where does your loop stop?"""
    return replay(w, transitions[:-1], alpha, gamma, sweeps)


@mistake("replay")
def stops_at_episode_end(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """A sweep stops at the first transition that ends an episode. Does the list end there?"""
    ends = [i for i, step in enumerate(transitions) if step[4]] + [len(transitions)]
    return replay(w, transitions[: ends[0] + 1], alpha, gamma, sweeps)


@mistake("replay")
def skips_terminal_transitions(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Transitions that end an episode are skipped. What do they teach?"""
    return replay(w, [step for step in transitions if not step[4]], alpha, gamma, sweeps)


@mistake("replay")
def forgets_done(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The next state counts even after an episode has ended. Is `done` passed on?"""
    return replay(w, [(*step[:4], False) for step in transitions], alpha, gamma, sweeps)


@mistake("replay")
def passes_rates_swapped(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """α and γ have traded places. In which order does linear_update take them?"""
    return replay(w, transitions, gamma, alpha, sweeps)


@mistake("replay")
def starts_from_zero(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Learning starts from zero weights. Where does `w` come in?"""
    return replay(np.zeros_like(w), transitions, alpha, gamma, sweeps)


@mistake("replay")
def sums_a_batch(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """All updates of a sweep are computed from the same weights. Which weights should the second
    one see?
    """
    for _ in range(sweeps):
        w = w + sum(linear_update(w, *step, alpha, gamma) - w for step in transitions)
    return w


@mistake("replay")
def averages_a_batch(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """A sweep makes one averaged update. How many should it make?"""
    for _ in range(sweeps):
        w = np.mean([linear_update(w, *step, alpha, gamma) for step in transitions], axis=0)
    return w


@mistake("replay")
def targets_frozen_per_sweep(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Targets use the weights from the start of the sweep, like a target network. Which weights
    does linear_update use?
    """
    for _ in range(sweeps):
        frozen = w
        for x, a, r, x_next, done in transitions:
            target = r if done else r + gamma * np.max(frozen @ x_next)
            w = linear_update(w, x, a, target, x_next, True, alpha, gamma)
    return w


@mistake("replay")
def targets_from_initial_weights(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Targets always use the initial weights. How could a value then travel back through several
    states?
    """
    fixed = [
        (x, a, r if done else r + gamma * np.max(w @ x_next), x_next, True)
        for x, a, r, x_next, done in transitions
    ]
    return replay(w, fixed, alpha, gamma, sweeps)


@mistake("replay")
def decays_learning_rate(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The learning rate shrinks from sweep to sweep. Was that asked for?"""
    for sweep in range(sweeps):
        w = replay(w, transitions, alpha / (sweep + 1), gamma, 1)
    return w


@mistake("w_after_s2_answer")
def each_weight_holds_the_value() -> Any:
    """Each active weight holds the whole value. What would the network then predict for s2?"""
    return [[0, 1, 1], [0, 2, 2]]


@mistake("w_after_s2_answer")
def spares_shared_feature() -> Any:
    """Only the third feature has learned. Does an update know which features are shared?"""
    return [[0, 0, 1], [0, 0, 2]]


@mistake("w_after_s2_answer")
def trains_inactive_feature() -> Any:
    """The first weight has moved. What is its gradient in s2?"""
    return [[1 / 3, 1 / 3, 1 / 3], [2 / 3, 2 / 3, 2 / 3]]


@mistake("w_after_s2_answer")
def features_of_s1() -> Any:
    """These weights follow the features of s1. Which state is trained in stage 1?"""
    return [[0.5, 0.5, 0], [1, 1, 0]]


@mistake("q_s1_answer")
def untouched_as_in_table() -> Any:
    """A table would say so. Which weights does s1 read, and has any of them moved?"""
    return [0, 0]


@mistake("q_s1_answer")
def already_optimal() -> Any:
    """These are the values that s1 should have in the end. Has it been trained yet?"""
    return [2, 1]


@mistake("q_s1_answer")
def same_as_s2() -> Any:
    """These are the values of s2. How many of its active features does s1 have?"""
    return [1, 2]


@mistake("interference_choice")
def blames_bootstrapping() -> str:
    """Bootstrapping changes the state that a transition starts from. Does any in stage 1 start from
    s1?
    """
    return "A"


@mistake("interference_choice")
def generalisation_is_right() -> str:
    """Compare your two values for s1 with the true ones. Which action does each pair prefer?"""
    return "B"


@mistake("interference_choice")
def small_steps_avoid_it() -> str:
    """The learning rate sets how fast the weights move. Does it set their direction, or where they
    stop?
    """
    return "D"


@mistake("interference_choice")
def nothing_is_forgotten() -> str:
    """Stage 2 moves weights too. Which of them does s2 read?"""
    return "E"


@mistake("exact_weights")
def weights_transposed(features: ndarray, q: ndarray) -> Any:
    """The weights have one row per feature. What does a row of w belong to?"""
    return exact_weights(features, q).T


@mistake("exact_weights")
def transpose_as_inverse(features: ndarray, q: ndarray) -> Any:
    """Multiplying by the features does not undo them. Which equations must the weights solve?"""
    return q.T @ features


@mistake("exact_weights")
def fits_each_state_alone(features: ndarray, q: ndarray) -> Any:
    """Each state is fitted as if it were alone. What do the other states' weights add to its
    prediction?
    """
    return q.T @ (features / np.sum(features**2, axis=1, keepdims=True))


@mistake("exact_weights")
def copies_the_table(features: ndarray, q: ndarray) -> Any:
    """The table is copied into the weights. For which features would that be right?"""
    return q.T @ np.eye(*features.shape)


@mistake("exact_weights")
def first_columns_only(features: ndarray, q: ndarray) -> Any:
    """Only the first S features are used. Must those alone tell the states apart?"""
    return q.T @ np.linalg.pinv(features[:, : len(q)]).T @ np.eye(*features.shape)


@mistake("exact_weights")
def inverts_wrong_side(features: ndarray, q: ndarray) -> Any:
    """For square features, the system solved is that of their transpose. Is a state a row or a
    column?
    """
    return exact_weights(features.T if features.shape[0] == features.shape[1] else features, q)


@mistake("exact_weights")
def reshapes_for_transpose(features: ndarray, q: ndarray) -> Any:
    """The solution is reshaped rather than transposed. Does reshaping keep each action's weights
    together?
    """
    return exact_weights(features, q).T.reshape(q.shape[1], -1)


@mistake("uniqueness_choice")
def unique_values_unique_weights() -> str:
    """Unique values need not have unique weights. How many equations and how many unknowns does
    each action have?
    """
    return "A"


@mistake("uniqueness_choice")
def shared_feature_must_vanish() -> str:
    """That is one way, but must it be so? Could the other weights make up for a non-zero one?"""
    return "B"


@mistake("uniqueness_choice")
def constant_shift_is_free() -> str:
    """That would keep the greedy policy. What does it do to the Q-values themselves?"""
    return "C"


@mistake("tabular_features")
def constant_features(n_states: int) -> Any:
    """All states look alike. How could an update change one of them only?"""
    return np.ones((n_states, n_states))


@mistake("tabular_features")
def zero_features(n_states: int) -> Any:
    """All features are 0. Could any weight affect a Q-value?"""
    return np.zeros((n_states, n_states))


@mistake("tabular_features")
def thermometer_code(n_states: int) -> Any:
    """These features can represent any table, but they overlap. What does an update in one state do
    to the others?
    """
    return np.tri(n_states)


@mistake("tabular_features")
def reversed_thermometer_code(n_states: int) -> Any:
    """These rows are independent, but they overlap. What does an update in one state do to the
    others?
    """
    return np.tri(n_states).T


@mistake("tabular_features")
def complement_code(n_states: int) -> Any:
    """Each state switches on the features of all others. What does an update in one state do to
    them?
    """
    return 1 - np.eye(n_states)


@mistake("tabular_features")
def binary_code(n_states: int) -> Any:
    """Binary numbers share digits. What does an update in one state do to those that share one?"""
    return (np.arange(n_states)[:, None] >> np.arange(n_states)) & 1


@mistake("tabular_features")
def overlapping_neighbours(n_states: int) -> Any:
    """Neighbouring states share a feature. What does an update in one do to the other?"""
    return np.eye(n_states) + np.eye(n_states, k=1)


@mistake("tabular_features")
def doubled_features(n_states: int) -> Any:
    """The states are kept apart, but each update moves its value too far. How does the step depend
    on the length of x?
    """
    return 2 * np.eye(n_states)


@mistake("tabular_features")
def shrunken_features(n_states: int) -> Any:
    """The states are kept apart, but each update moves its value too little. How does the step
    depend on the length of x?
    """
    return np.eye(n_states) / n_states


@mistake("tabular_features")
def state_number_as_feature(n_states: int) -> Any:
    """The states are kept apart, but they learn at different speeds. How does the step depend on
    the length of x?
    """
    return np.diag(np.arange(1, n_states + 1))
