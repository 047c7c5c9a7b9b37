from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...importance_sampling import (
    per_decision_weights,
    trajectory_weights,
)


@mistake("trajectory_weights")
def inverts_ratio(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The ratio is upside down. Should an episode that π favours more than b count more or less?"""
    with np.errstate(all="ignore"):
        return np.prod(behaviour_probs / target_probs, axis=1)


@mistake("trajectory_weights")
def sums_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The steps' ratios are added. How do the probabilities of successive steps combine?"""
    return np.sum(target_probs / behaviour_probs, axis=1)


@mistake("trajectory_weights")
def averages_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The steps' ratios are averaged. How do the probabilities of successive steps combine?"""
    return np.mean(target_probs / behaviour_probs, axis=1)


@mistake("trajectory_weights")
def averages_log_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The log-ratios are averaged, which gives a geometric mean. What is the logarithm of an
    episode's probability?
    """
    return trajectory_weights(target_probs, behaviour_probs) ** (1 / target_probs.shape[1])


@mistake("trajectory_weights")
def stays_in_log_space(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """These are the logarithms of the weights. What should the weight be when π = b?"""
    with np.errstate(all="ignore"):
        return np.log(trajectory_weights(target_probs, behaviour_probs))


@mistake("trajectory_weights")
def last_ratio_only(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Only the last action is corrected for. Who chose the earlier ones?"""
    return target_probs[:, -1] / behaviour_probs[:, -1]


@mistake("trajectory_weights")
def first_ratio_only(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Only the first action is corrected for. Who chose the later ones?"""
    return target_probs[:, 0] / behaviour_probs[:, 0]


@mistake("trajectory_weights")
def drops_last_ratio(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The last action is left out. Does any reward depend on it?"""
    return trajectory_weights(target_probs[:, :-1], behaviour_probs[:, :-1])


@mistake("trajectory_weights")
def drops_first_ratio(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The first action is left out, as it would be for Q(s, a). Who chooses it when V(s) is
    estimated?
    """
    return trajectory_weights(target_probs[:, 1:], behaviour_probs[:, 1:])


@mistake("trajectory_weights")
def combines_episodes(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The ratios are combined across episodes. Which axis is time?"""
    return trajectory_weights(target_probs.T, behaviour_probs.T)


@mistake("trajectory_weights")
def one_weight_for_all(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """All episodes are merged into one number. How many weights do N episodes need?"""
    return np.prod(trajectory_weights(target_probs, behaviour_probs))


@mistake("trajectory_weights")
def ratio_of_sums(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The probabilities are added before they are divided. How do the probabilities of successive
    steps combine?
    """
    return target_probs.sum(axis=1) / behaviour_probs.sum(axis=1)


@mistake("trajectory_weights")
def ignores_behaviour(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Only the target policy is used. What should the weight be when π = b?"""
    return target_probs.prod(axis=1)


@mistake("trajectory_weights")
def normalises_weights(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The weights are rescaled to sum to 1. Should an episode's weight depend on the other
    episodes?
    """
    weights = trajectory_weights(target_probs, behaviour_probs)
    return weights / weights.sum()


@mistake("trajectory_weights")
def normalises_mean_weight(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The weights are rescaled to average 1. Should an episode's weight depend on the other
    episodes?
    """
    weights = trajectory_weights(target_probs, behaviour_probs)
    return weights / weights.mean()


@mistake("trajectory_weights")
def truncates_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Each ratio is capped at 1. Can the estimate stay unbiased if no episode counts extra?"""
    return trajectory_weights(np.minimum(target_probs, behaviour_probs), behaviour_probs)


@mistake("trajectory_weights")
def caps_ratios_at_ten(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Large ratios are clipped. What does that do to the expectation?"""
    return np.prod(np.minimum(target_probs / behaviour_probs, 10), axis=1)


@mistake("trajectory_weights")
def caps_weights_at_ten(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Weights are clipped at 10. What does that do to the expectation?"""
    return np.minimum(trajectory_weights(target_probs, behaviour_probs), 10)


@mistake("trajectory_weights")
def caps_weights_at_hundred(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Weights are clipped at 100. What does that do to the expectation?"""
    return np.minimum(trajectory_weights(target_probs, behaviour_probs), 100)


@mistake("trajectory_weights")
def pads_denominators(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A small constant is added to each probability under b. Can one be 0, and what if
    it is tiny?
    """
    return trajectory_weights(target_probs, behaviour_probs + 1e-8)


@mistake("trajectory_weights")
def pads_episode_probability(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A small constant is added to the episode's probability under b. How small can a long
    episode's probability be?
    """
    return target_probs.prod(axis=1) / (behaviour_probs.prod(axis=1) + 1e-8)


@mistake("trajectory_weights")
def skips_impossible_actions(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Steps that π would never take are skipped. How likely is such an episode under π?"""
    return trajectory_weights(
        np.where(target_probs > 0, target_probs, behaviour_probs), behaviour_probs
    )


@mistake("trajectory_weights")
def per_decision_for_trajectory(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """This gives a weight for every step. How many does an episode get here?"""
    return per_decision_weights(target_probs, behaviour_probs)


@mistake("trajectory_weights")
def pads_both_in_trajectory(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A small constant is added to every probability. What if a probability is smaller still?"""
    return trajectory_weights(target_probs + 1e-8, behaviour_probs + 1e-8)


@mistake("trajectory_weights")
def pads_slightly_in_trajectory(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A very small constant is added to each probability under b. What if that is smaller still?"""
    return trajectory_weights(target_probs, behaviour_probs + 1e-12)
