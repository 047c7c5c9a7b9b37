from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...importance_sampling import (
    estimate_value,
)


@mistake("estimate_value")
def drops_discount(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """All rewards count in full. Where does γ come in?"""
    return estimate_value(rewards, weights, 1.0)


@mistake("estimate_value")
def discount_starts_at_one(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The first reward is already discounted. Which power of γ does r_0 get?"""
    return gamma * estimate_value(rewards, weights, gamma)


@mistake("estimate_value")
def same_discount_throughout(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """Every reward is discounted once. How does the discount depend on t?"""
    return gamma * estimate_value(rewards, weights, 1.0)


@mistake("estimate_value")
def discounts_backwards(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The last reward is discounted least. Which reward should count in full?"""
    return estimate_value(rewards[:, ::-1], weights.reshape(len(rewards), -1)[:, ::-1], gamma)


@mistake("estimate_value")
def discounts_episodes(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """Later episodes are discounted, not later steps. Which axis is time?"""
    return estimate_value(rewards * gamma ** np.arange(len(rewards))[:, None], weights, 1.0)


@mistake("estimate_value")
def ignores_weights(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """This estimates the value of b. What turns it into the value of π?"""
    return estimate_value(rewards, np.ones_like(weights), gamma)


@mistake("estimate_value")
def sums_episodes(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The episodes are added up. Should the estimate grow with N?"""
    return len(rewards) * estimate_value(rewards, weights, gamma)


@mistake("estimate_value")
def averages_steps_too(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The steps are averaged as well as the episodes. Is a return a sum or a mean?"""
    return estimate_value(rewards, weights, gamma) / rewards.shape[1]


@mistake("estimate_value")
def divides_by_horizon(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The total is divided by the number of steps. What is the mean taken over?"""
    return estimate_value(rewards, weights, gamma) * len(rewards) / rewards.shape[1]


@mistake("estimate_value")
def self_normalises(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """Each step's sum is divided by the sum of its weights, a different and biased estimator. What
    does a plain mean divide by?
    """
    return estimate_value(rewards, weights / weights.mean(axis=0), gamma)


@mistake("estimate_value")
def divides_by_all_weights(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The total is divided by the sum of all weights. What does a plain mean divide by?"""
    return estimate_value(rewards, weights / weights.sum() * len(rewards), gamma)


@mistake("estimate_value")
def divides_by_mean_weight(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The estimate is divided by the mean weight, which biases it. What does a plain mean divide
    by?
    """
    return estimate_value(rewards, weights / weights.mean(), gamma)


@mistake("estimate_value")
def self_normalises_trajectories(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """With one weight per episode, the total is divided by the sum of the weights. What does a
    plain mean divide by?
    """
    return estimate_value(
        rewards, weights / weights.mean() if weights.ndim == 1 else weights, gamma
    )


@mistake("estimate_value")
def last_weight_for_all(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """With one weight per reward, only the last is used. Which weight belongs to r_t?"""
    return estimate_value(rewards, weights.reshape(len(rewards), -1)[:, -1], gamma)


@mistake("estimate_value")
def first_weight_for_all(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """With one weight per reward, only the first is used. Which weight belongs to r_t?"""
    return estimate_value(rewards, weights.reshape(len(rewards), -1)[:, 0], gamma)


@mistake("estimate_value")
def averages_weights_over_time(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """An episode's weights are averaged into one. Which weight belongs to r_t?"""
    return estimate_value(rewards, weights.reshape(len(rewards), -1).mean(axis=1), gamma)


@mistake("estimate_value")
def accumulates_weights_again(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The given weights are accumulated over time once more. Are they single ratios, or already the
    c_t?
    """
    return estimate_value(rewards, np.cumprod(weights.reshape(len(rewards), -1), axis=1), gamma)


@mistake("estimate_value")
def weights_along_time(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """Weights of shape (N,) are laid along the steps when N = T. From which end does numpy align
    shapes?
    """
    if weights.shape == rewards.shape[1:]:
        weights = np.tile(weights, (len(rewards), 1))
    return estimate_value(rewards, weights, gamma)


@mistake("estimate_value")
def one_estimate_per_episode(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The episodes are never averaged. How many numbers is an estimate of V(s)?"""
    return (weights.reshape(len(rewards), -1) * rewards) @ gamma ** np.arange(rewards.shape[1])


@mistake("estimate_value")
def skips_zero_weights(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """Episodes of weight 0 are left out of the count. Were they sampled too?"""
    counted = weights.reshape(len(rewards), -1).any(axis=1).sum()
    return estimate_value(rewards, weights, gamma) * len(rewards) / max(counted, 1)


@mistake("estimate_value")
def divides_by_final_weights(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The total is divided by the sum of the episodes' last weights. What does a plain mean divide
    by?
    """
    final = weights.reshape(len(rewards), -1)[:, -1]
    return estimate_value(rewards, weights, gamma) / final.mean()


@mistake("estimate_value")
def broadcasts_episode_weights(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """Weights of shape (N,) are multiplied straight into (N, T). From which end does numpy align
    shapes?
    """
    return np.mean((weights * rewards) @ gamma ** np.arange(rewards.shape[1]))
