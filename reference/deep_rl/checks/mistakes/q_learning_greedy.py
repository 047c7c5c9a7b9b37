from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...q_learning import greedy_policy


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


@mistake("greedy_policy")
def draws_among_ties(q: ndarray) -> Any:
    """One of the tied actions is drawn and gets everything. Is the result a choice, or the
    probability of each?
    """
    return np.eye(q.shape[1])[[np.random.choice(np.flatnonzero(row)) for row in greedy_policy(q)]]


@mistake("greedy_policy")
def tie_means_uniform(q: ndarray) -> Any:
    """A tie spreads the probability over all actions. Should the worse ones get any?"""
    policy = greedy_policy(q)
    return np.where(policy.max(axis=1, keepdims=True) < 1, 1 / q.shape[1], policy)


@mistake("greedy_policy")
def normalises_columns(q: ndarray) -> Any:
    """The columns sum to 1. Over what is a policy a distribution?"""
    best = greedy_policy(q) > 0
    with np.errstate(all="ignore"):
        return best / best.sum(axis=0)


@mistake("greedy_policy")
def unshifted_softmax(q: ndarray) -> Any:
    """This is a softmax policy. How often does a greedy agent take a worse action?"""
    with np.errstate(all="ignore"):
        return np.exp(q) / np.exp(q).sum(axis=1, keepdims=True)


@mistake("greedy_policy")
def shares_among_no_actions(q: ndarray) -> Any:
    """In a state whose values are all negative, no action counts as best. Where does your search
    for the best start?
    """
    best = (greedy_policy(q) > 0) & (q >= 0)
    with np.errstate(all="ignore"):
        return best / best.sum(axis=1, keepdims=True)


@mistake("greedy_policy")
def ties_are_pairs(q: ndarray) -> Any:
    """Every tied action gets ½. What if three are tied?"""
    policy = greedy_policy(q)
    return np.where(policy > 0, np.maximum(policy, 0.5), 0)
