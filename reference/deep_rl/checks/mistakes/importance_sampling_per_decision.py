from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...importance_sampling import (
    per_decision_weights,
    trajectory_weights,
)


@mistake("per_decision_weights")
def latest_ratio_only(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Each reward is corrected for its own action only. What decided the state in which that action
    was taken?
    """
    return target_probs / behaviour_probs


@mistake("per_decision_weights")
def inverts_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The ratios are upside down. Should steps that π favours more than b count more or less?"""
    with np.errstate(all="ignore"):
        return np.cumprod(behaviour_probs / target_probs, axis=1)


@mistake("per_decision_weights")
def accumulates_by_adding(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The steps' ratios are added. How do the probabilities of successive steps combine?"""
    return np.cumsum(target_probs / behaviour_probs, axis=1)


@mistake("per_decision_weights")
def stops_one_step_early(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The weight of r_t leaves out a_t. Has that action been taken when the reward arrives?"""
    weights = per_decision_weights(target_probs, behaviour_probs)
    return np.hstack([np.ones((len(weights), 1)), weights[:, :-1]])


@mistake("per_decision_weights")
def stops_one_step_late(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The weight of r_t includes a_{t+1}. Has that action been taken when the reward arrives?"""
    weights = per_decision_weights(target_probs, behaviour_probs)
    return np.hstack([weights[:, 1:], weights[:, -1:]])


@mistake("per_decision_weights")
def leaves_out_first_action(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The first action is left out, as it would be for Q(s, a). Who chooses it when V(s) is
    estimated?
    """
    ratios = target_probs / behaviour_probs
    ratios[:, 0] = 1
    return np.cumprod(ratios, axis=1)


@mistake("per_decision_weights")
def uses_future_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Each reward is corrected for the actions from its step onwards. Which actions can influence
    it?
    """
    return per_decision_weights(target_probs[:, ::-1], behaviour_probs[:, ::-1])[:, ::-1]


@mistake("per_decision_weights")
def walks_backwards(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The episode is read from its last step. Which ratio belongs in column 0?"""
    return per_decision_weights(target_probs[:, ::-1], behaviour_probs[:, ::-1])


@mistake("per_decision_weights")
def accumulates_over_episodes(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The ratios accumulate from one episode to the next. Which axis is time?"""
    return np.cumprod(target_probs / behaviour_probs, axis=0)


@mistake("per_decision_weights")
def never_resets(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The running weight carries over into the next episode. What should it be when an episode
    starts?
    """
    return np.cumprod(target_probs / behaviour_probs).reshape(target_probs.shape)


@mistake("per_decision_weights")
def flattens_episodes(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """All episodes are joined into one long one. Along which axis should the ratios accumulate?"""
    return np.cumprod(target_probs / behaviour_probs)


@mistake("per_decision_weights")
def whole_episode_everywhere(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Every reward gets the weight of the whole episode. Can later actions influence it?"""
    return np.outer(
        trajectory_weights(target_probs, behaviour_probs), np.ones(target_probs.shape[1])
    )


@mistake("per_decision_weights")
def last_two_ratios(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Only the last two actions are corrected for. Do you build on the previous ratio or on the
    previous weight?
    """
    ratios = target_probs / behaviour_probs
    return np.hstack([ratios[:, :1], ratios[:, 1:] * ratios[:, :-1]])


@mistake("per_decision_weights")
def repeats_current_ratio(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The current ratio stands in for the earlier ones. Is the ratio the same at every step?"""
    return (target_probs / behaviour_probs) ** np.arange(1, target_probs.shape[1] + 1)


@mistake("per_decision_weights")
def running_geometric_mean(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The log-ratios so far are averaged. What is the logarithm of the probability of several
    steps?
    """
    steps = np.arange(1, target_probs.shape[1] + 1)
    return per_decision_weights(target_probs, behaviour_probs) ** (1 / steps)


@mistake("per_decision_weights")
def accumulates_target_only(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Only the target's probabilities accumulate. What should the weights be when π = b?"""
    return np.cumprod(target_probs, axis=1) / behaviour_probs


@mistake("per_decision_weights")
def normalises_each_step(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Each column is rescaled to sum to 1. Should a weight depend on the other episodes?"""
    weights = per_decision_weights(target_probs, behaviour_probs)
    return weights / weights.sum(axis=0)


@mistake("per_decision_weights")
def truncates_each_ratio(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Each ratio is capped at 1. Can the estimate stay unbiased if no step counts extra?"""
    return per_decision_weights(np.minimum(target_probs, behaviour_probs), behaviour_probs)


@mistake("per_decision_weights")
def pads_each_denominator(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A small constant is added to each probability under b. Can one be 0, and what if
    it is tiny?
    """
    return per_decision_weights(target_probs, behaviour_probs + 1e-8)


@mistake("per_decision_weights")
def steps_over_zeros(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Steps that π would never take are skipped. How likely is what follows them under π?"""
    return per_decision_weights(
        np.where(target_probs > 0, target_probs, behaviour_probs), behaviour_probs
    )


@mistake("per_decision_weights")
def counts_current_ratio_twice(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The current ratio is counted twice. How often does each action appear in an episode's
    probability?
    """
    return per_decision_weights(target_probs, behaviour_probs) * target_probs / behaviour_probs


@mistake("per_decision_weights")
def current_ratio_replaces_previous(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The current ratio is used twice and the one before it is lost. Which actions lead
    up to r_t?
    """
    ratios = target_probs / behaviour_probs
    earlier = np.cumprod(np.hstack([np.ones((len(ratios), 2)), ratios]), axis=1)[:, 1:-2]
    return np.hstack([ratios[:, :1], earlier * ratios[:, 1:] ** 2])


@mistake("per_decision_weights")
def caps_running_weights(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """Weights are clipped at 10. What does that do to the expectation?"""
    return np.minimum(per_decision_weights(target_probs, behaviour_probs), 10)


@mistake("per_decision_weights")
def log_weights(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """These are the logarithms of the weights. What should they be when π = b?"""
    with np.errstate(all="ignore"):
        return np.log(per_decision_weights(target_probs, behaviour_probs))


@mistake("per_decision_weights")
def pads_both_per_decision(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A small constant is added to every probability. What if a probability is smaller still?"""
    return per_decision_weights(target_probs + 1e-8, behaviour_probs + 1e-8)


@mistake("per_decision_weights")
def pads_slightly_per_decision(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """A very small constant is added to each probability under b. What if that is smaller still?"""
    return per_decision_weights(target_probs, behaviour_probs + 1e-12)
