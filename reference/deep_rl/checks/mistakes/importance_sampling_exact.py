from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...importance_sampling import (
    exact_value,
)


@mistake("exact_value")
def one_reward_too_many(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """One reward too many is counted. What is the value with no steps left?"""
    return exact_value(P, R, policy, gamma, horizon + 1)


@mistake("exact_value")
def one_reward_too_few(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """One reward too few is counted. What should a horizon of 1 give?"""
    return exact_value(P, R, policy, gamma, horizon - 1)


@mistake("exact_value")
def infinite_horizon(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """This is the value of an endless episode. Where does `horizon` come in?"""
    chain = np.einsum("sa,san->sn", policy, P)
    return np.linalg.solve(np.eye(len(P)) - gamma * chain, np.sum(policy * R, axis=1))


@mistake("exact_value")
def first_reward_only(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """Only the first reward is counted. What comes after it?"""
    return exact_value(P, R, policy, gamma, 1)


@mistake("exact_value")
def undiscounted_value(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """All rewards count in full. Where does γ come in?"""
    return exact_value(P, R, policy, 1.0, horizon)


@mistake("exact_value")
def discounts_first_reward(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    """The first reward is already discounted. Which power of γ does r_0 get?"""
    return gamma * exact_value(P, R, policy, gamma, horizon)


@mistake("exact_value")
def acts_greedily(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """This is the value of the best policy. Which policy was to be evaluated?"""
    values = np.zeros(len(P))
    for _ in range(horizon):
        values = np.max(R + gamma * P @ values, axis=1)
    return values


@mistake("exact_value")
def likeliest_action_only(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    """Only the policy's likeliest action is followed. What do the others contribute?"""
    return exact_value(P, R, np.eye(R.shape[1])[policy.argmax(axis=1)], gamma, horizon)


@mistake("exact_value")
def uniform_policy(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """All actions count equally. Where does `policy` come in?"""
    return exact_value(P, R, np.full(R.shape, 1 / R.shape[1]), gamma, horizon)


@mistake("exact_value")
def sums_actions(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """The actions' values are added up in full. How likely is each action?"""
    return exact_value(P, R, np.ones(R.shape), gamma, horizon)


@mistake("exact_value")
def averages_weighted_actions(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    """The actions are weighted by the policy and then averaged too. What do its probabilities sum
    to?
    """
    return exact_value(P, R, policy / R.shape[1], gamma, horizon)


@mistake("exact_value")
def transposes_chain(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """The transitions run backwards. In your state-to-state matrix, which index is the
    next state?
    """
    chain = np.einsum("sa,san->ns", policy, P)
    return exact_value(np.repeat(chain[:, None], R.shape[1], axis=1), R, policy, gamma, horizon)


@mistake("exact_value")
def swaps_state_axes(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """P is read from the next state to the current one. Which axis of P sums to 1?"""
    return exact_value(P.transpose(2, 1, 0), R, policy, gamma, horizon)


@mistake("exact_value")
def transitions_ignore_policy(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    """The policy weights the rewards but not the transitions. What decides where the agent goes?"""
    return exact_value(
        np.broadcast_to(P.mean(axis=1, keepdims=True), P.shape), R, policy, gamma, horizon
    )


@mistake("exact_value")
def rewards_ignore_policy(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    """The policy weights the transitions but not the rewards. What decides which reward
    is earned?
    """
    return exact_value(P, R.mean(axis=1, keepdims=True), policy, gamma, horizon)


@mistake("exact_value")
def never_moves(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """The agent is assumed to stay where it starts. Whose value follows the first reward?"""
    return np.sum(policy * R, axis=1) * np.sum(gamma ** np.arange(horizon))


@mistake("exact_value")
def likeliest_successor_only(
    P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int
) -> Any:
    """Only the likeliest next state is followed. What do the others contribute?"""
    return exact_value(np.eye(len(P))[P.argmax(axis=2)], R, policy, gamma, horizon)


@mistake("exact_value")
def last_successor_only(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """Only the last next state counts. Does your loop over next states add, or overwrite?"""
    return exact_value(P * np.eye(len(P))[-1], R, policy, gamma, horizon)


@mistake("exact_value")
def sweeps_in_place(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """Some states read values that this sweep has already changed. How many steps do those values
    cover?
    """
    values = np.zeros(len(P))
    for _ in range(horizon):
        for s in range(len(P)):
            values[s] = policy[s] @ (R[s] + gamma * P[s] @ values)
    return values


@mistake("exact_value")
def discounts_twice(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """A growing power of γ is applied inside the recursion. Are the next state's values not
    discounted already?
    """
    values = np.zeros(len(P))
    for t in range(horizon):
        values = np.sum(policy * (R + gamma**t * P @ values), axis=1)
    return values


@mistake("exact_value")
def elementwise_power(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """The transition matrix is raised to a power entry by entry. How do two steps of a chain
    combine?
    """
    chain = gamma * np.einsum("sa,san->sn", policy, P)
    return sum(chain**t @ np.sum(policy * R, axis=1) for t in range(horizon))


@mistake("exact_value")
def discounts_only_once(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """All later rewards are discounted just once. How does the discount depend on t?"""
    first = exact_value(P, R, policy, gamma, 1)
    return first + gamma * (exact_value(P, R, policy, 1.0, horizon) - first)


@mistake("exact_value")
def last_reward_only(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """Only the last reward is counted. Does your loop add each step's reward, or overwrite the
    total?
    """
    return exact_value(P, R, policy, gamma, horizon) - exact_value(P, R, policy, gamma, horizon - 1)


@mistake("exact_value")
def action_values(P: ndarray, R: ndarray, policy: ndarray, gamma: float, horizon: int) -> Any:
    """This gives a value for each action. What turns Q(s, a) into V(s)?"""
    return R + gamma * P @ exact_value(P, R, policy, gamma, horizon - 1)
