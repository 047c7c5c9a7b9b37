from typing import Any

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from grader.judging import mistake

from ...ddpg import (
    explore,
)


@mistake("explore")
def no_noise(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """The actions are only clipped. How does the agent try anything new?"""
    return np.clip(actions, low, high)


@mistake("explore")
def no_clipping(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """Actions can leave their bounds. What does the environment accept?"""
    return actions + sigma * rng.normal(size=actions.shape)


@mistake("explore")
def clips_before_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is added after clipping. Can the result still leave the bounds?"""
    return np.clip(actions, low, high) + sigma * rng.normal(size=actions.shape)


@mistake("explore")
def clips_before_and_after(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The proposal is clipped before the noise as well. Which comes first?"""
    return explore(np.clip(actions, low, high), sigma, low, high, rng)


@mistake("explore")
def clips_the_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is clipped, not the action. What do the bounds apply to?"""
    return actions + explore(0 * actions, sigma, low, high, rng)


@mistake("explore")
def noise_replaces_action(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The proposal is ignored. Around what should the agent explore?"""
    return explore(0 * actions, sigma, low, high, rng)


@mistake("explore")
def centred_on_midpoint(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The result is centred on the middle of the range. Around what should the agent explore?"""
    return explore(0 * actions + (low + high) / 2, sigma, low, high, rng)


@mistake("explore")
def noise_has_midpoint_mean(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is centred on the middle of the range. What should its mean be?"""
    return explore(actions + (low + high) / 2, sigma, low, high, rng)


@mistake("explore")
def variance_as_scale(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has standard deviation σ². Does the generator take a variance or a standard
    deviation?
    """
    return explore(actions, sigma**2, low, high, rng)


@mistake("explore")
def sigma_as_variance(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has variance σ. Is σ a variance or a standard deviation?"""
    return explore(actions, sigma**0.5, low, high, rng)


@mistake("explore")
def unit_noise(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """The noise always has standard deviation 1. Where does σ come in?"""
    return explore(actions, 1.0, low, high, rng)


@mistake("explore")
def noise_scaled_by_range(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is scaled by half the width of the range. What should its standard deviation be?"""
    return np.clip(actions + sigma * (high - low) / 2 * rng.normal(size=actions.shape), low, high)


@mistake("explore")
def multiplies_by_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise grows with the action. How would an action of 0 be explored?"""
    return np.clip(actions * rng.normal(1, sigma, actions.shape), low, high)


@mistake("explore")
def uniform_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is uniform between −σ and σ. Which distribution was asked for?"""
    return np.clip(actions + rng.uniform(-sigma, sigma, actions.shape), low, high)


@mistake("explore")
def one_sided_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is uniform and never negative. What do random() and rand() draw?"""
    return np.clip(actions + sigma * rng.random(actions.shape), low, high)


@mistake("explore")
def uniform_with_right_variance(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has the right mean and variance, but is uniform. Which distribution was
    asked for?
    """
    return np.clip(actions + sigma * 3**0.5 * rng.uniform(-1, 1, actions.shape), low, high)


@mistake("explore")
def laplace_noise(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise has the right mean and variance, but heavier tails. Which distribution was asked
    for?
    """
    return np.clip(actions + rng.laplace(0, sigma / 2**0.5, actions.shape), low, high)


@mistake("explore")
def shared_across_dimensions(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """All dimensions of an action get the same noise. In which directions can the agent then
    explore?
    """
    return np.clip(actions + rng.normal(0, sigma, (len(actions), 1)), low, high)


@mistake("explore")
def shared_across_batch(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """Every row gets the same noise. How many draws does a batch need?"""
    return np.clip(actions + rng.normal(0, sigma, actions.shape[1]), low, high)


@mistake("explore")
def fixed_seed(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """Every call adds the same noise. Where should the randomness come from?"""
    return explore(actions, sigma, low, high, np.random.default_rng(0))


@mistake("explore")
def symmetric_bounds(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The lower bound is taken to be −high. Must a range be symmetric?"""
    return explore(actions, sigma, -high, high, rng)


@mistake("explore")
def unit_bounds(actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator) -> Any:
    """Actions are clipped to [−1, 1]. Where do `low` and `high` come in?"""
    return explore(actions, sigma, -np.ones(1), np.ones(1), rng)


@mistake("explore")
def first_bounds_for_all(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The first dimension's bounds are used for all. Must they be equal?"""
    return explore(actions, sigma, low[:1], high[:1], rng)


@mistake("explore")
def widest_bounds_for_all(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """All dimensions share the widest bounds. Does each not have its own?"""
    return explore(actions, sigma, low.min(keepdims=True), high.max(keepdims=True), rng)


@mistake("explore")
def upper_bound_only(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """Actions can fall below `low`. How many sides does a range have?"""
    return explore(actions, sigma, low - np.inf, high, rng)


@mistake("explore")
def lower_bound_only(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """Actions can rise above `high`. How many sides does a range have?"""
    return explore(actions, sigma, low, high + np.inf, rng)


@mistake("explore")
def bounds_reversed(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The bounds are given in reverse, so everything lands on one of them. Which comes first?"""
    return explore(actions, sigma, high, low, rng)


@mistake("explore")
def clips_noise_as_in_td3(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The noise is cut off at ±0.5. Is it the noise that should be clipped?"""
    return np.clip(actions + np.clip(rng.normal(0, sigma, actions.shape), -0.5, 0.5), low, high)


@mistake("explore")
def squashes_into_range(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    """The action is squashed by tanh. Should one that is already within its bounds be moved?"""
    return low + (high - low) * (1 + np.tanh(rng.normal(actions, sigma))) / 2
