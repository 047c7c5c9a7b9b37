from typing import Any

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from grader.judging import mistake

from ...importance_sampling import (
    estimate_value,
    exact_value,
    per_decision_weights,
    sample_episodes,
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
    with np.errstate(all="ignore"):
        return weights / weights.sum()


@mistake("trajectory_weights")
def normalises_mean_weight(target_probs: ndarray, behaviour_probs: ndarray) -> Any:
    """The weights are rescaled to average 1. Should an episode's weight depend on the other
    episodes?
    """
    weights = trajectory_weights(target_probs, behaviour_probs)
    with np.errstate(all="ignore"):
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
    with np.errstate(all="ignore"):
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
    with np.errstate(all="ignore"):
        return estimate_value(rewards, weights / weights.mean(axis=0), gamma)


@mistake("estimate_value")
def divides_by_all_weights(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The total is divided by the sum of all weights. What does a plain mean divide by?"""
    with np.errstate(all="ignore"):
        return estimate_value(rewards, weights / weights.sum() * len(rewards), gamma)


@mistake("estimate_value")
def divides_by_mean_weight(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """The estimate is divided by the mean weight, which biases it. What does a plain mean divide
    by?
    """
    with np.errstate(all="ignore"):
        return estimate_value(rewards, weights / weights.mean(), gamma)


@mistake("estimate_value")
def self_normalises_trajectories(rewards: ndarray, weights: ndarray, gamma: float) -> Any:
    """With one weight per episode, the total is divided by the sum of the weights. What does a
    plain mean divide by?
    """
    with np.errstate(all="ignore"):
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
    return np.linalg.pinv(np.eye(len(P)) - gamma * chain) @ np.sum(policy * R, axis=1)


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


@mistake("sample_episodes")
def fixed_seed(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every call plays the same episodes. Where should the randomness come from?"""
    return sample_episodes(P, R, policy, start, horizon, n, np.random.default_rng(0))


@mistake("sample_episodes")
def copies_one_episode(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All n episodes are the same. Does each get draws of its own?"""
    episode = sample_episodes(P, R, policy, start, horizon, 1, rng)
    return [np.repeat(part, n, axis=0) for part in episode]


@mistake("sample_episodes")
def greedy_actions(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The likeliest action is always taken. How often should the others be?"""
    return sample_episodes(P, R, np.eye(R.shape[1])[policy.argmax(axis=1)], start, horizon, n, rng)


@mistake("sample_episodes")
def likeliest_next_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The likeliest next state always follows. How often should the others?"""
    return sample_episodes(np.eye(len(P))[P.argmax(axis=2)], R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def starts_in_state_zero(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every episode begins in state 0. Where does `start` come in?"""
    return sample_episodes(P, R, policy, 0, horizon, n, rng)


@mistake("sample_episodes")
def continues_previous_episode(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """An episode begins where the last one ended. When should the state be reset?"""
    states, actions, rewards = sample_episodes(P, R, policy, start, horizon * n, 1, rng)
    steps = horizon * np.arange(n)[:, None] + np.arange(horizon + 1)
    return states[0, steps], actions.reshape(n, horizon), rewards.reshape(n, horizon)


@mistake("sample_episodes")
def reward_of_next_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The reward is looked up in the state reached. In which state was the action taken?"""
    states, actions, _ = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states, actions, R[states[:, 1:], actions]


@mistake("sample_episodes")
def reward_of_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every reward is looked up in the start state. In which state was the action taken?"""
    states, actions, _ = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states, actions, R[start, actions]


@mistake("sample_episodes")
def expected_reward(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The reward is averaged over the policy's actions. Which action was really taken?"""
    states, actions, _ = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states, actions, np.sum(policy * R, axis=1)[states[:, :-1]]


@mistake("sample_episodes")
def omits_final_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The last state is missing. How many states do T steps visit?"""
    states, actions, rewards = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states[:, :-1], actions, rewards


@mistake("sample_episodes")
def omits_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The start state is missing. How many states do T steps visit?"""
    states, actions, rewards = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states[:, 1:], actions, rewards


@mistake("sample_episodes")
def integer_rewards(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The rewards are cut to whole numbers. What is the dtype of the array you fill?"""
    return sample_episodes(P, R.astype(int), policy, start, horizon, n, rng)


@mistake("sample_episodes")
def policy_of_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every action is drawn as if in the start state. Which row of the policy applies at step t?"""
    return sample_episodes(P, R, np.tile(policy[start], (len(P), 1)), start, horizon, n, rng)


@mistake("sample_episodes")
def transitions_of_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every move is made as if from the start state. Which state is the agent in at step t?"""
    return sample_episodes(np.tile(P[start], (len(P), 1, 1)), R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def never_leaves_start(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every step is played from the start state. Does the next state become the current one?"""
    steps = sample_episodes(P, R, policy, start, 1, n * horizon, rng)
    reached, actions, rewards = (part[:, -1].reshape(n, horizon) for part in steps)
    return np.hstack([np.full((n, 1), start), reached]), actions, rewards


@mistake("sample_episodes")
def next_state_ignores_action(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The next state does not depend on the action recorded. Which row of P applies once the action
    is drawn?
    """
    chain = np.einsum("sa,san->sn", policy, P)[:, None]
    return sample_episodes(np.broadcast_to(chain, P.shape), R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def one_draw_for_action_and_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """One random number picks both the action and the next state. Given the action, is the next
    state still random in the right way?
    """
    states, actions = np.full((n, horizon + 1), start), np.empty((n, horizon), dtype=int)
    for t in range(horizon):
        u = rng.random((n, 1))
        actions[:, t] = np.argmax(u < policy[states[:, t]].cumsum(axis=1), axis=1)
        states[:, t + 1] = np.argmax(u < P[states[:, t], actions[:, t]].cumsum(axis=1), axis=1)
    return states, actions, R[states[:, :-1], actions]


@mistake("sample_episodes")
def same_draws_every_step(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """An episode uses the same random numbers at every step. Should an early choice predict a later
    one?
    """
    states, actions = np.full((n, horizon + 1), start), np.empty((n, horizon), dtype=int)
    u, v = rng.random((2, n, 1))
    for t in range(horizon):
        actions[:, t] = np.argmax(u < policy[states[:, t]].cumsum(axis=1), axis=1)
        states[:, t + 1] = np.argmax(v < P[states[:, t], actions[:, t]].cumsum(axis=1), axis=1)
    return states, actions, R[states[:, :-1], actions]


@mistake("sample_episodes")
def uniform_actions(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All actions are equally likely. Where does `policy` come in?"""
    return sample_episodes(P, R, np.full(R.shape, 1 / R.shape[1]), start, horizon, n, rng)


@mistake("sample_episodes")
def uniform_next_states(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All next states are equally likely. Where does P come in?"""
    return sample_episodes(np.full(P.shape, 1 / len(P)), R, policy, start, horizon, n, rng)


@mistake("weights_choice")
def same_mean_same_variance() -> str:
    """Equal means do not make equal variances. What do the later ratios do to an early reward?"""
    return "B"


@mistake("weights_choice")
def per_decision_always_better() -> str:
    """That is usual, but not guaranteed. What if an episode's rewards always cancel each other
    exactly?
    """
    return "C"


@mistake("weights_choice")
def normalising_is_unbiased() -> str:
    """A ratio of unbiased estimates need not be unbiased. What does this one give for N = 1?"""
    return "E"


@mistake("weights_choice")
def one_ratio_is_enough() -> str:
    """This corrects the action but not the state. Which policy brought the agent there?"""
    return "F"
